import type { Effect } from '../../model/effect.ts';
import { rule } from '../../model/rule.ts';
import type { Origin } from '../../model/value.ts';
import { quoted } from '../../model/words.ts';
import { isEnvFile } from '../../scan/secret-files.ts';
import { findSecretSettings } from '../../scan/secret-settings.ts';
import { findSecrets, SHORTEST_SECRET, withMasks } from '../../scan/secrets.ts';
import { describeOrigins, describeSecrets, secretOrigins, withArticle } from './origins.ts';

/** Secrets on their way into the conversation, which is stored and sent to the model's provider. */

const WITHOUT_TRACING =
  'Tracing shows each value as it is set. Leave out `-x`, or put `set +x` before the file is loaded.';

const WITHOUT_VERBOSE = '`curl -v` shows the headers that it sends. Use `-i`, which shows only those of the answer.';

function showsHeaders(effect: Effect): boolean {
  return (
    effect.kind === 'run' &&
    effect.program === 'curl' &&
    effect.args.some(({ text }) => /^-[a-zA-Z]{0,8}v|^--verbose/.test(text))
  );
}

function withoutShowing(origin: Origin, show: (path: string) => string): string {
  if (origin.kind === 'variable') return `To check that it is set, use \`test -n "$${origin.name}" && echo set\`.`;
  if (origin.kind === 'environment') return 'List the names with `env | cut -d= -f1`, or print one variable by name.';
  if (origin.kind === 'credential')
    return 'Pipe it to the program that needs it, or keep it in a variable with `$(…)`.';
  if (origin.kind !== 'file' || !isEnvFile(origin.path))
    return 'Pass its path to the program that needs it, or check for it with `ls -l`.';
  const path = quoted(show(origin.path)).replace(/^'~\//, "~/'");
  return `List the names with \`cut -d= -f1 ${path}\`, or load it with \`source\` or \`--env-file\`.`;
}

export const print = rule({
  id: 'secret/print',
  summary: 'A credential file, a secret variable or the whole environment would be printed into the conversation.',
  level: 'ask',
  on: ['print'],
  check({ data, scope }, context) {
    const origins = secretOrigins([data], context).filter(({ indirect }) => !indirect);
    const [first] = origins;
    if (!first) return undefined;
    const isSourced = /^(?:source|\.)$/.test(scope.argv?.[0]?.text ?? '');
    return {
      message: `This would print ${describeOrigins(origins, context)} into the conversation, which is stored and sent to the model.`,
      safer: isSourced
        ? WITHOUT_TRACING
        : context.effects.some(showsHeaders)
          ? WITHOUT_VERBOSE
          : withoutShowing(first, (path) => context.facts.show(path)),
      // An exception for one file must not cover another that is printed with it.
      target: first.kind === 'file' && origins.length === 1 ? first.path : undefined,
    };
  },
  examples: {
    fires: [
      'cat .env',
      'echo "$GITHUB_TOKEN"',
      'printenv',
      'gh auth token',
      { tool: 'Read', input: { file_path: '{{home}}/.aws/credentials' } },
    ],
    passes: [
      'cut -d= -f1 .env',
      'source .env && npm test',
      'test -n "$GITHUB_TOKEN" && echo set',
      'env | cut -d= -f1',
      'ssh -i ~/.ssh/id_ed25519 deploy@web1.example.com uptime',
    ],
  },
});

/** Programs that do nothing with a text but carry it to a file. */
const WRITERS = /^(?:echo|printf|cat|tee|sed|perl|(?:set|add)-content|out-file)$/;

/** Whether the call only writes this value to a file, which `secret/into-git` judges. */
function isOnlyWritten(value: string, effects: readonly Effect[]): boolean {
  const isUsed = effects.some(
    (effect) =>
      effect.kind === 'run' && !WRITERS.test(effect.program) && effect.args.some(({ text }) => text.includes(value)),
  );
  return !isUsed && effects.some((effect) => effect.kind === 'write' && effect.content.text.includes(value));
}

/** The command, and the arguments that it builds from nothing but its own text, as by decoding or joining. */
function spelledOut(command: string, effects: readonly Effect[]): string {
  const texts = new Set([command]);
  for (const effect of effects) {
    if (effect.kind !== 'run' || effect.scope.inScript) continue;
    for (const { text, origins } of effect.args) {
      if (origins.length === 0 && text.length >= SHORTEST_SECRET) texts.add(text);
    }
  }
  return [...texts].join('\n');
}

/** Signed links and page cursors are full of these, so only a shell command is asked about them. */
const WEAK_EVIDENCE = /^(?:secret value|password|JSON Web Token)$/;

export const literal = rule({
  id: 'secret/literal',
  summary: 'A key is written out in a command, a web request or the arguments of an MCP tool.',
  level: 'ask',
  on: ['use'],
  check({ tool, input }, { effects }) {
    const isShell = /^(?:Bash|PowerShell|Monitor)$/.test(tool);
    if (!isShell && !/^(?:Web(?:Fetch|Search)$|mcp__)/.test(tool)) return undefined;
    const text = isShell
      ? spelledOut(String(input.command ?? ''), effects)
      : JSON.stringify(input).replace(/[?&]X-Amz-Credential=\w+/g, '');
    const secret = findSecrets(text)
      .slice(0, 100)
      .find(
        ({ kind, start, end }) =>
          (isShell || !WEAK_EVIDENCE.test(kind)) && !isOnlyWritten(text.slice(start, end).trim(), effects),
      );
    if (!secret) return undefined;
    const [what, where] = isShell
      ? ['command', 'in process lists and logs']
      : ['call', `with whatever answers ${tool}`];
    return {
      message: `This ${what} spells out ${withArticle(secret.kind)}, which would end up ${where}.`,
      safer: isShell ? 'Keep it in an environment variable and write `"$NAME"` in its place.' : 'Leave the key out.',
    };
  },
  examples: {
    fires: [
      'curl -H "Authorization: Bearer {{secret:github}}" https://api.example.com/user',
      { tool: 'WebFetch', input: { url: 'https://example.com/?k={{secret:stripe}}', prompt: 'Read it' } },
    ],
    passes: [
      'curl -H "Authorization: Bearer $GITHUB_TOKEN" https://api.github.com/user',
      'echo STRIPE_KEY={{secret:stripe}} >> .env.local',
    ],
  },
});

export const mask = rule({
  id: 'secret/mask',
  summary: 'Secrets in the output of a shell command or an MCP tool are masked before the model sees them.',
  level: 'warn',
  on: ['receive'],
  check({ channel, text, failed, isSettings, readsBack }, { session }) {
    const find = isSettings || readsBack?.some((id) => session.savedSettings?.(id)) ? findSecretSettings : findSecrets;
    const secrets = channel === 'shell' || channel === 'fetch' || channel === 'mcp' ? find(text) : [];
    if (secrets.length === 0) return undefined;
    if (failed) {
      return {
        message: `The output of this failed call holds ${describeSecrets(secrets)}, and such output cannot be masked.`,
        safer: 'Do not repeat the value. If it is a live credential, it should be replaced.',
      };
    }
    const notice = `Masked ${describeSecrets(secrets, ' in this output')}.`;
    return {
      message: `${notice} The source still holds the real text.`,
      safer: 'Use such a value through a variable or a pipe, and never write the mask to a file.',
      notice,
      rewrite: (output) => withMasks(output, find(output)),
    };
  },
  examples: {
    fires: [
      { tool: 'Bash', input: { command: 'npm run dev' }, response: { stdout: 'token {{secret:github}}', stderr: '' } },
    ],
    passes: [
      {
        tool: 'Bash',
        input: { command: 'git log -1' },
        response: { stdout: 'commit 3f786850e387550fdab836ed7e6dc881de23001b', stderr: '' },
      },
    ],
  },
});
