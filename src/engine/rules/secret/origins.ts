import { LIMITS } from '../../model/limits.ts';
import { join } from '../../model/path.ts';
import type { RuleContext } from '../../model/rule.ts';
import type { Origin, Value } from '../../model/value.ts';
import { listed, plural } from '../../model/words.ts';
import { credentialKind, isEnvFile, secretValuesIn } from '../../scan/secret-files.ts';
import { isConnectionName, isSecretName } from '../../scan/secret-names.ts';
import { findSecrets, type Secret } from '../../scan/secrets.ts';

/** Whether a file holds credentials, by its name and, where that leaves doubt, by its content. */
export function holdsCredentials(path: string, context: RuleContext): boolean {
  const { world, places } = context;
  const kind = credentialKind(path);
  if (kind === undefined) return false;
  // A project's `.aws` may hold only task definitions, and a Python environment is often named `.env`.
  if (world.stat(path)?.kind === 'folder')
    return (world.list(path) ?? []).some(({ name }) => holdsCredentials(join(path, name), context));
  if (kind === 'store') return true;
  const text = world.read(path, LIMITS.sourceLength);
  // Windows PowerShell's `>` writes UTF-16, in which no secret can be made out.
  if (text?.includes('\0') && isEnvFile(path)) return true;
  if (text !== undefined) return secretValuesIn(text).length > 0;
  return kind === 'likely' || path === join(places.home, '.npmrc');
}

/** Moving or copying a file that git sees already, such as a test's key, exposes nothing new. */
export function isTrackedAlready(path: string, { world, facts }: RuleContext): boolean {
  return !isEnvFile(path) && world.stat(path) !== undefined && facts.tracks(path);
}

function isSecretVariable(name: string, { world }: RuleContext): boolean {
  if (isSecretName(name)) return true;
  const value = world.env(name);
  return value === undefined ? isConnectionName(name) : findSecrets(value).length > 0;
}

function isSecret(origin: Origin, context: RuleContext): boolean {
  if (origin.kind === 'file') return holdsCredentials(origin.path, context);
  return origin.kind === 'variable' ? isSecretVariable(origin.name, context) : origin.kind !== 'download';
}

/** The credential files, secret variables and environment dumps that these values come from. */
export function secretOrigins(values: readonly Value[], context: RuleContext): Origin[] {
  return values.flatMap(({ origins }) => origins.filter((origin) => isSecret(origin, context)));
}

function described(origin: Origin, { facts }: RuleContext): string {
  if (origin.kind === 'file') return `the credentials in ${facts.show(origin.path)}`;
  if (origin.kind === 'variable') return `the value of $${origin.name}`;
  return origin.kind === 'credential' ? `a credential from ${origin.source}` : 'the secrets in the environment';
}

export function describeOrigins(origins: readonly Origin[], context: RuleContext): string {
  return listed([...new Set(origins.map((origin) => described(origin, context)))]);
}

/** `2 secrets (GitHub token and password)`, with any words on `where` they are before the bracket. */
export function describeSecrets(secrets: readonly Secret[], where = ''): string {
  return `${plural(secrets.length, 'secret')}${where} (${listed([...new Set(secrets.map(({ kind }) => kind))])})`;
}

/** `an AWS access key`. */
export function withArticle(kind: string): string {
  return `${/^(?:[aeio]|npm|NVIDIA|xAI)/i.test(kind) ? 'an' : 'a'} ${kind}`;
}
