import { isSecretName } from './secret-names.ts';
import { isSetValue, looksRandom } from './secret-values.ts';
import { findSecrets } from './secrets.ts';

/**
 * What a file's name says. A `store` exists to hold credentials. A `likely` file counts unless its
 * content shows otherwise, and a `possible` one only if its content shows a secret.
 */
export type CredentialKind = 'store' | 'likely' | 'possible';

const TEMPLATE = /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema)(?:\.\w+)?$/;
const ENV_FILE = /\/(?:\.env(?:[._-][^/]*|\*)?|[^/]+\.env|\.dev\.vars|\.flaskenv)$/;
const NOT_DATA = /\.(?:pub|md|[cm]?[jt]sx?|py|rb|go|rs|java|php|html|gpg|age|enc|vault)$/;

const STORE =
  /\/(?:\.ssh(?:\/(?!config|known_hosts|authorized_keys|allowed_signers|rc$|agent)[^/]+)?|id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|ssh_host_\w+_key|\.aws(?:\/credentials|\/(?:sso|cli)\/cache.*)?|\.gnupg(?:\/(?:private-keys.*|secring.*))?|\.kube(?:\/config)?|\.azure(?:\/\w*token.*)?|gcloud(?:\/(?:\w*credentials|access_tokens).*)|\.config\/gcloud|[._]netrc|\.pgpass|pgpass\.conf|\.git-credentials|git\/credentials|\.vault-token|\.credentials\.json|\.codex\/auth\.json|(?:\.cargo|\.gem|\.terraform\.d)\/credentials[\w.]*|huggingface\/(?:stored_)?tokens?|config\/master\.key|\.password-store|library\/keychains(?:\/.*)?|keyrings\/[^/]+\.keyring|login data|logins\.json|key4\.db|cookies\.sqlite|default\/cookies|wallet\.dat|etc\/g?shadow|run\/secrets\/.+|[^/]+\.(?:p12|pfx|ppk|jks|kdbx))$/;
const LIKELY =
  /\/(?:\.docker\/config\.json|(?:gh|github cli)\/hosts\.yml|rclone\.conf|\.pypirc|\.my\.cnf|\.s3cfg|\.boto|kubeconfig(?:\.ya?ml)?|\.?(?:secrets?|credentials)\.(?:json|ya?ml|toml|ini|txt|csv|properties)|\.secrets|client_secret[^/]*\.json|[^/]*(?:service[-_]?account|adminsdk)[^/]*\.json|[^/]*(?:key|priv)[^/]*\.pem|[^/]+\.(?:key|p8))$/;
const POSSIBLE =
  /\/(?:\.npmrc|\.yarnrc\.yml|\.envrc|\.aws\/config|\.m2\/settings\.xml|\.gradle\/gradle\.properties|auth\.json|tokens?\.(?:json|txt)|\.?token|credentials|wp-config\.php|[^/]+\.(?:pem|tfvars|tfstate(?:\.backup)?))$/;

function normal(path: string): string {
  return `/${path.slice(-300).replaceAll('\\', '/').toLowerCase()}`;
}

/** `.env` and its kin, but no template such as `.env.example`. */
export function isEnvFile(path: string): boolean {
  const name = normal(path);
  return (
    (name.includes('env') || name.endsWith('.vars')) &&
    ENV_FILE.test(name) &&
    !TEMPLATE.test(name) &&
    !NOT_DATA.test(name)
  );
}

function kindOf(name: string): CredentialKind | undefined {
  if (TEMPLATE.test(name) || name.includes('/node_modules/')) return undefined;
  if (NOT_DATA.test(name)) return POSSIBLE.test(name) ? 'possible' : undefined;
  if (STORE.test(name)) return 'store';
  if (ENV_FILE.test(name) || LIKELY.test(name)) return 'likely';
  return POSSIBLE.test(name) ? 'possible' : undefined;
}

/** Several steps ask about the same file in a row. */
let latest: { readonly path: string; readonly kind: CredentialKind | undefined } | undefined;

export function credentialKind(path: string): CredentialKind | undefined {
  if (latest?.path !== path) latest = { path, kind: kindOf(normal(path)) };
  return latest.kind;
}

const SETTING = /(?<![\w.-])([\w.-]{1,80})["']?[ \t]{0,20}[=:][ \t]{0,20}["']?(?=([^\s"',]{1,512}))/g;

/**
 * The secrets in a credential file. There a name is evidence enough, so this also finds the short
 * and wordy passwords that the scanner lets pass elsewhere.
 */
export function secretValuesIn(text: string): string[] {
  const values = findSecrets(text).map(({ start, end }) => text.slice(start, end));
  const whole = text.length < 600 ? text.trim() : '';
  if (/^[\w+/.-]{16,}={0,2}$/.test(whole) && looksRandom(whole)) values.push(whole);
  for (const [, name = '', value = ''] of text.matchAll(SETTING)) {
    const isNamed = isSecretName(name) || name === 'KEY';
    if (isNamed && isSetValue(value)) values.push(value);
  }
  return values;
}
