import type { Value } from '../model/value.ts';
import { findManifestSecrets, findSensitiveValues } from './secret-marks.ts';
import { isSecretName } from './secret-names.ts';
import type { Secret } from './secret-tokens.ts';
import { isSetValue } from './secret-values.ts';
import { findSecrets } from './secrets.ts';

/**
 * Programs that show how something is set up. That is everyday work and no reason to ask, but passwords stand among
 * the rest. They are live ones, so in such output a name is evidence enough to mask a value.
 */

/** For each program, the arguments with which it shows settings. */
export const SHOWS_SETTINGS: Readonly<Record<string, RegExp>> = {
  'docker podman nerdctl finch crictl': /\b(?:inspect|history|(?:compose|stack)\b.* config)\b/,
  'env printenv': /^$/,
  'terraform tofu terragrunt': /\b(?:state (?:pull|show)|show|output)\b|\bplan\b.* -json/,
  pulumi: /\bstack (?:export|output)|^config\b/,
  'kubectl oc': /\bdescribe\b|\bget\b.* (?:-o|--output)[ =]?(?:json|yaml|go-template)|\benv\b.* --list/,
  helm: /\bget (?:values|manifest|all|hooks)|\bstatus\b/,
  aws: /\b(?:(?:get|list|update)-function|describe-(?:task-definition|tasks|stacks|configuration-settings|service)|batch-get-projects|get-parameter)/,
  gcloud: /\b(?:run|functions|app|compute)\b.* describe\b/,
  az: /\b(?:container|containerapp|webapp|functionapp)\b.* (?:show|list)\b/,
  pm2: /^(?:env|jlist|prettylist)\b/,
  systemctl: /\b(?:show|cat)\b/,
};

let byProgram: ReadonlyMap<string, RegExp> | undefined;

export function showsSettings(program: string, args: readonly Value[]): boolean {
  byProgram ??= new Map(
    Object.entries(SHOWS_SETTINGS).flatMap(([names, form]) => names.split(' ').map((name) => [name, form] as const)),
  );
  const words = (): string[] => args.slice(0, 24).map(({ text }) => text.slice(0, 80));
  return byProgram.get(program)?.test(words().join(' ')) ?? false;
}

/** Fields of Terraform's providers and of charts that hold a secret, beside the usual names. */
const ALSO_SECRET = /(?:secret_?(?:string|data)|connection_?string|private_key_\w+|password_v4|kube_\w*config_raw)$/i;
/** These give the name of a secret that is kept elsewhere. */
const REFERENCE = /existing|pull_?secret|(?:tls|cert)[-_]?secret|^auth-secret$/i;
/** These switch something on or off. */
const SWITCH = /^automount|(?:^|[-_.])allow[-_]/i;
/** A mark, an answer, a way to log in, or the place where a secret is kept. */
const NO_SECRET =
  /^(?:\(sensitive|arn:|(?:[|>][-+]?|yes|no|on|off|[01]|(?:en|dis)abled|basic|oidc|oauth2?|saml|ldap|jwt|(?:\/[a-z\d_.-]+){2,})$)/;

export function isSecretSetting(name: string): boolean {
  return (isSecretName(name) || ALSO_SECRET.test(name)) && !REFERENCE.test(name) && !SWITCH.test(name);
}

/** A name with the quote before it, and then `=`, `:`, or the `value` field of a pair, in JSON that may be quoted again. */
const SETTING =
  /(\\?"|)(?<![\w.-])(?<!:\/\/|arn:\S{1,120})([\w.-]{1,80})(?:(?:\\?",|\r?\n)\s{0,80}\\?"?(?:Parameter)?[vV]alue)?(\\?"?: {0,40}| {1,40}= |=)(\\?["']|)/g;

/** How far a value goes, by the quote that is open. With none, it is a word or the rest of a line. */
const EXTENT: Readonly<Record<string, RegExp>> = {
  '"': /(?:[^"\\\n]|\\.){0,8000}/y,
  '\\"': /(?:[^"\\\n]|\\[^"]){0,8000}/y,
  "'": /[^'\n]{0,8000}/y,
  word: /\S{0,8000}/y,
  line: /.{0,8000}/y,
};

function findNamedSettings(text: string): Secret[] {
  const found: Secret[] = [];
  for (const { 0: whole, 1: before, 2: name = '', 3: joint = '', 4: quote, index } of text.matchAll(SETTING)) {
    const start = index + whole.length;
    // In JSON, a value without quotes is no text.
    const isText = quote !== '' || (joint !== ':' && !joint.includes('"'));
    if (!isText || start < (found.at(-1)?.end ?? 0) || !isSecretSetting(name)) continue;
    const isInLine = joint === '=' && index > 0 && text[index - 1] !== '\n';
    const extent = EXTENT[quote || (joint === '=' && before) || (isInLine ? 'word' : 'line')] as RegExp;
    extent.lastIndex = start;
    const value = extent.exec(text)?.[0] ?? '';
    if (isSetValue(value) && !NO_SECRET.test(value))
      found.push({ kind: /pass|pwd/i.test(name) ? 'password' : 'secret value', start, end: start + value.length });
  }
  return found;
}

/** Here a password counts whatever the host is: `db` is a live server to the containers beside it. */
function findLogins(text: string): Secret[] {
  return Array.from(text.matchAll(/(:\/\/[^\s:@/"]{0,64}:)([^\s@/"]{1,200})@/g)).flatMap(
    ({ 1: lead = '', 2: password = '', index }) => {
      const start = index + lead.length;
      return isSetValue(password) ? { kind: 'password in an address', start, end: start + password.length } : [];
    },
  );
}

/** The secrets in what one of these programs printed. */
export function findSecretSettings(text: string): Secret[] {
  const finders = [findNamedSettings, findLogins, findSensitiveValues, findManifestSecrets];
  return findSecrets(
    text,
    finders.flatMap((find) => find(text)),
  );
}
