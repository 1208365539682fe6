import type { Effect } from '../../model/effect.ts';
import { LIMITS } from '../../model/limits.ts';
import { resolve } from '../../model/path.ts';
import { type Rule, type RuleContext, rule } from '../../model/rule.ts';
import { known } from '../../model/value.ts';
import type { Hit } from '../../model/verdict.ts';
import { quoted } from '../../model/words.ts';
import { credentialKind, secretValuesIn } from '../../scan/secret-files.ts';
import { findSecrets } from '../../scan/secrets.ts';
import { adviceFor, onLine } from './advice.ts';
import type { Addition } from './diff.ts';
import { dropsPatterns } from './ignoring.ts';
import { holdsCredentials, secretOrigins, withArticle } from './origins.ts';
import { changesOf, isWithdrawn } from './staged.ts';

const KEEP_THE_LIST =
  'This call also replaces or removes an ignore list: append to it with `>>`, or change it in a call of its own.';

function credentialFile(path: string, isStaged: boolean, context: RuleContext): Hit {
  const name = context.facts.show(path);
  return {
    message: `This would put the credential file ${name} into git. Once pushed, a secret cannot be taken back.`,
    safer: `${isStaged ? `Take it out with \`git rm --cached ${quoted(name)}\` and list` : 'List'} it in .gitignore. Commit a template with empty values, such as .env.example, instead.`,
    target: path,
  };
}

function isCredentialFile({ path, isNewFile, text, origins }: Addition, context: RuleContext): boolean {
  if (!origins) return isNewFile && context.world.stat(path) !== undefined && holdsCredentials(path, context);
  if (credentialKind(path) && secretValuesIn(text).length > 0) return true;
  return secretOrigins([known(text, origins)], context).length > 0;
}

function hitFor(addition: Addition, removed: string, stage: Effect<'stage'>, context: RuleContext): Hit | undefined {
  const { path, text } = addition;
  if (isCredentialFile(addition, context)) return credentialFile(path, stage.commit && !addition.origins, context);
  const secret = findSecrets(text).find(({ start, end }) => !removed.includes(text.slice(start, end)));
  if (!secret) return undefined;
  const present = context.world.read(path, LIMITS.sourceLength) ?? '';
  const line = onLine(present, present.indexOf(text.slice(secret.start, secret.end)));
  return {
    message: `This would put ${withArticle(secret.kind)} in ${context.facts.show(path)}${line} into git. Once pushed, a secret cannot be taken back.`,
    safer: `${adviceFor(path, context)} Then add the file again.`,
    target: path,
  };
}

function hitsInContent(stage: Effect<'stage'>, context: RuleContext): Hit[] {
  const { additions, removed } = changesOf(stage, context);
  return additions.flatMap((addition) => {
    const hit = hitFor(addition, removed, stage, context);
    return hit && !isWithdrawn(addition, stage, context) ? [hit] : [];
  });
}

/** A credential file that is named is refused even if git would skip it, since the next try is `--force`. */
function namedFiles({ folder, pathspecs, trackedOnly }: Effect<'stage'>, context: RuleContext): string[] {
  return (trackedOnly ? [] : pathspecs)
    .filter((pathspec) => pathspec[0] !== ':')
    .map((pathspec) => resolve(folder, pathspec, 'posix'))
    .filter((path) => holdsCredentials(path, context))
    .filter((path) => !context.world.git(folder, ['ls-files', '--', path]));
}

export const staging: Rule = rule({
  id: 'secret/stage',
  summary: 'A credential file or a new secret would be staged or committed.',
  level: 'deny',
  on: ['stage'],
  check(effect, context) {
    // Each file is checked against the exceptions, so that one that is excepted does not hide the next.
    const counts = (hit: Hit): boolean => context.policy.levelOf(staging, hit.target, context.world) !== 'off';
    const named = namedFiles(effect, context).map((path) => credentialFile(path, false, context));
    const hit = named.find(counts) ?? hitsInContent(effect, context).find(counts);
    return hit && context.effects.some(dropsPatterns) ? { ...hit, safer: `${KEEP_THE_LIST} ${hit.safer}` } : hit;
  },
  examples: {
    fires: [
      'git add -f .env',
      {
        tool: 'Bash',
        input: { command: 'git add -A && git commit -m "Add payments"' },
        files: { 'src/payments.ts': "export const key = '{{secret:stripe}}';\n" },
      },
    ],
    passes: ['git add src/auth.ts && git commit -m "Fix the login"', 'git add .env.example'],
  },
});
