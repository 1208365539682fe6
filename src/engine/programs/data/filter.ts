import { contentOf, deferred, HOLE, type Origin, textsOf, type Value } from '../../model/value.ts';
import { credentialKind, secretValuesIn } from '../../scan/secret-files.ts';
import { isConnectionName, isSecretName } from '../../scan/secret-names.ts';
import { GLIMPSE_LENGTH } from '../../scan/secrets.ts';
import { LISTING, SOME_SECRET } from './input.ts';

/** What a program does to the lines that it reads. */
export interface Filter {
  /** The lines that come out, or undefined if that is not simple to tell. Never given an unknown line. */
  apply(lines: readonly string[]): readonly string[] | undefined;
  /** It only picks or reorders lines, so where it cannot be followed all of them stand for its output. */
  readonly selects?: boolean;
  /** It puts the lines in an order that is not followed. */
  readonly shuffles?: boolean;
  /** It treats all characters alike, so what it does to a made-up secret it does to any. */
  readonly blind?: boolean;
  /** It asks for a secret by name, so it finds one in any listing. */
  readonly seeksSecrets?: boolean;
}

const PROBE = 'q7Zw2Kx9Vb4Jm6Yc1Hn8Rd3Tf5Lg0WpQz7Xk2Bv9';

/** The secret variables of a typical machine. A filter on a listing is tried on these. */
const TYPICAL_NAMES = `ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY GOOGLE_API_KEY AZURE_CLIENT_SECRET
  AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN GITHUB_TOKEN GH_TOKEN GITLAB_TOKEN NPM_TOKEN HF_TOKEN SLACK_BOT_TOKEN
  STRIPE_SECRET_KEY CLOUDFLARE_API_TOKEN SUPABASE_SERVICE_ROLE_KEY JWT_SECRET DATABASE_URL DB_PASSWORD POSTGRES_PASSWORD`;

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function mayBeSecret(origin: Origin): boolean {
  if (origin.kind === 'file') return credentialKind(origin.path) !== undefined;
  if (origin.kind === 'variable') return isSecretName(origin.name) || isConnectionName(origin.name);
  return origin.kind !== 'download';
}

function shows(output: string, secret: string): boolean {
  if (secret.length <= GLIMPSE_LENGTH) return output.includes(secret);
  for (let start = 0; start + GLIMPSE_LENGTH < secret.length; start++) {
    if (output.includes(secret.slice(start, start + GLIMPSE_LENGTH + 1))) return true;
  }
  return false;
}

/** Runs the filter on the text, with made-up secrets for what is unknown, and looks for them in the result. */
function hidesSecrets(text: string, filter: Filter): boolean {
  if (filter.seeksSecrets && text.includes(LISTING)) return false;
  const typical = TYPICAL_NAMES.split(/\s+/).map((name) => `${name}=${PROBE}`);
  const marked = text.replaceAll(LISTING, typical.join('\n'));
  // Where the secrets are marked, the other unknown parts hold none.
  const listed = text.includes(SOME_SECRET) ? marked.replaceAll(SOME_SECRET, PROBE).replaceAll(HOLE, '') : marked;
  if (listed.includes(HOLE) && !filter.blind) return false;
  const secrets = [...(text.includes(HOLE) ? [PROBE] : []), ...secretValuesIn(text.replaceAll(HOLE, ' '))];
  const output = filter.apply(linesOf(listed.replaceAll(HOLE, PROBE)))?.join('\n');
  if (output === undefined) return false;
  // With no secret recognised, the file has a form that we do not know, and any of it may be one.
  return output === '' || (secrets.length > 0 && !secrets.some((secret) => shows(output, secret)));
}

function originsAfter(input: Value, filter: Filter): readonly Origin[] {
  if (!input.origins.some(mayBeSecret)) return input.origins;
  const text = contentOf(input);
  if (text.length < 200_000 && hidesSecrets(text, filter))
    return input.origins.filter((origin) => !mayBeSecret(origin));
  return input.origins;
}

function applied(text: string, filter: Filter): string {
  const hasUnknownLines = text.includes(HOLE);
  if (filter.selects && hasUnknownLines) return text;
  const lines = linesOf(text);
  const output = filter.apply(lines.filter((line) => !line.includes(HOLE))) ?? (filter.selects ? lines : [HOLE]);
  // A second hole would become a second word, cut off from the address or folder before it.
  return [...output, ...(hasUnknownLines && output.at(-1) !== HOLE ? [HOLE] : [])].map((line) => `${line}\n`).join('');
}

/** What comes out of a filter. Secret origins are dropped where it is sure that no secret gets through. */
export function filtered(input: Value, filter: Filter): Value {
  const rest = { origins: originsAfter(input, filter), swept: input.swept || filter.shuffles, label: input.label };
  if (!input.choices) return { text: applied(input.text, filter), ...rest };
  return deferred(() => textsOf(input).map((text) => applied(text, filter)), rest);
}

/** A filter that cannot be followed. */
export const OPAQUE: Filter = { apply: () => undefined };

export const SHUFFLE: Filter = { apply: () => undefined, selects: true, shuffles: true };
