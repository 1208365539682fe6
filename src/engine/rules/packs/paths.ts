import type { Effect } from '../../model/effect.ts';
import { type Rule, type RuleContext, rule } from '../../model/rule.ts';
import { commandOf } from '../../model/scope.ts';
import { credentialKind, isEnvFile } from '../../scan/secret-files.ts';
import { named } from '../loss.ts';

/** The local file whose content a write changes. A folder that is written into is not one. */
export function changedFile({ path, mode, scope }: Effect<'write'>, { world }: RuleContext): string | undefined {
  return scope.place || mode === 'attributes' || world.stat(path)?.kind === 'folder' ? undefined : path;
}

const recursiveDelete = rule({
  id: 'fs/recursive-delete',
  summary: 'A recursive delete of anything but build output, caches and temp folders.',
  level: 'off',
  on: ['delete'],
  check({ paths, recursive, recoverable, scope }, { facts, policy, world, command }) {
    const isDisposable = (path: string): boolean =>
      facts.zone(path) === 'scratch' || facts.looksGenerated(path) || policy.isDisposable(path, world);
    const kept = !recursive || recoverable || scope.place ? [] : paths.filter((path) => !isDisposable(path));
    if (kept.length === 0) return undefined;
    return {
      message: `${commandOf(scope)} would delete ${named(kept, facts)} and all below, which no build makes again.`,
      safer: `Use \`${command} trash <paths>\`, which can be undone.`,
      target: kept.length === 1 ? kept[0] : undefined,
    };
  },
  examples: {
    fires: ['rm -rf docs', 'rm -r src'],
    passes: ['rm -rf node_modules dist', 'rm README.md', 'catchfall trash docs'],
  },
});

function writeTo(applies: (path: string) => boolean, what: string): Rule<'write'>['check'] {
  return (effect, context) => {
    const path = applies(effect.path) ? changedFile(effect, context) : undefined;
    if (path === undefined) return undefined;
    return {
      message: `${commandOf(effect.scope)} would change ${context.facts.show(path)}, which holds ${what}.`,
      safer: 'Tell the user what to put in it. A template such as `.env.example` may be edited.',
      target: path,
    };
  };
}

const envWrite = rule({
  id: 'secret/env-write',
  summary: 'Writing to a `.env` file.',
  level: 'off',
  on: ['write'],
  check: writeTo(isEnvFile, "the project's secrets"),
  examples: {
    fires: ['echo A=1 >> .env', 'cp README.md .env.local'],
    passes: ['echo A= >> .env.example', 'source .env'],
  },
});

const credentialWrite = rule({
  id: 'secret/credential-write',
  summary: 'Writing to a service-account file, a private key or another credential store.',
  level: 'off',
  on: ['write'],
  check: writeTo((path) => !isEnvFile(path) && /^(?:store|likely)$/.test(credentialKind(path) ?? ''), 'credentials'),
  examples: {
    fires: ['echo {} > service-account.json', 'echo x >> ~/.aws/credentials'],
    passes: ['echo {} > config.json'],
  },
});

export const pathRules: readonly Rule[] = [recursiveDelete, envWrite, credentialWrite];
