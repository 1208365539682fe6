import type { Call, Program, Programs } from '../../model/site.ts';
import { concat, known, type Origin, UNKNOWN, unknown, type Value } from '../../model/value.ts';
import { isConnectionName, isSecretName } from '../../scan/secret-names.ts';
import { parseArgs } from '../args.ts';
import { listing } from './input.ts';

/** Programs that print the environment, or hand out a stored credential. */

function environment({ site }: Call): Value {
  return site.scope.place?.throwaway ? UNKNOWN : listing([{ kind: 'environment' }]);
}

function env(call: Call): Value | undefined {
  const args = parseArgs(call.args, { valued: '-u --unset -C --chdir -P', stopAtOperand: true });
  const startsNothing = args.operands.every(({ text }) => /^\w+=/.test(text));
  return startsNothing && !args.has('-i --ignore-environment -S --split-string --help --version')
    ? environment(call)
    : undefined;
}

function printenv(call: Call): Value {
  const { operands } = parseArgs(call.args);
  if (operands.length === 0) return environment(call);
  const values = operands.map(({ text: name }) => call.site.variable(name) ?? unknown([{ kind: 'variable', name }]));
  return concat(values.flatMap((value) => [value, known('\n')]));
}

/** `set`, `export -p` and their kin list every variable when they are given no name. */
function variableLister(call: Call): Value | undefined {
  return call.args.every(({ text }) => call.name !== 'set' && /^-[px]+$/.test(text)) ? environment(call) : undefined;
}

/**
 * For each program, the arguments with which it prints a credential. The group `name` is the one setting that is
 * asked for, and `all` marks a list of settings.
 */
const HANDS_OUT: Readonly<Record<string, RegExp>> = {
  'gh glab': /^auth (?:token|status .*(?:-t|--show-token)\b)/,
  git: /^credential(?:-\w+)? (?:fill|get)/,
  gcloud:
    /\bprint-(?:access|identity|refresh)-token|\bsecrets versions access|\bget-(?:key|auth)-string|\bgenerate-login-token|\breset-windows-password/,
  aws: /\b(?:configure (?:export-credentials|get \S*(?:secret|token))|get-(?:(?:session|federation|authorization)-token|login-password|secret-value|(?:role|cluster)-credentials)|sts assume-role|create-(?:access-key|key-pair)|generate-db-auth-token)|--with-decryption/,
  az: /^(?!.*(?:-o|--output)[ =]none).*\b(?:get-access-token|keyvault secret show|keys (?:list|renew)|(?:list|regenerate)-keys|credential (?:show|reset|renew)|show-connection-string|create-for-rbac|list-publishing-\w+|(?<all>appsettings list))/,
  'kubectl oc':
    /^(?=.*\bget (?:-\S+ (?:\S+ )?){0,3}(?:\S+,)?secrets?\b).*(?:-o|--output)[ =]?(?:json|yaml|go-template)|\bconfig view.*--(?:raw|flatten)|\bcreate token|^whoami -t/,
  security: /^(?:find-\w+-password.* -[wg]\b|dump-keychain.* -d)/,
  'secret-tool': /^(?:lookup|search)/,
  'gpg gpg2': /--export-secret-(?:sub)?keys?/,
  op: /^read |--reveal/,
  bw: /^get (?:password|item|notes)/,
  'pass gopass': /^show (?!-c|--clip)/,
  'vault bao': /^(?:kv get|read (?:-\S+ )*secret|print token|token create)/,
  'doppler infisical': /^secrets(?: get (?<name>\w+)|(?<all> download.*--no-file|$))/,
  heroku: /^(?:auth:token|redis:credentials|pg:credentials:url|config:get (?<name>\w+)|(?<all>config(?: -|$)))/,
  'netlify ntl': /^env:(?:get (?<name>\w+)|(?<all>list.* --(?:plain|json)))/,
  railway: /^(?<all>variables?(?: list)?(?: -|$))(?!.*-set)/,
  firebase: /^\w+:secrets:access/,
  supabase: /^projects api-keys/,
  'wrangler hf': /^auth token/,
  'terraform tofu terragrunt': /\boutput (?:-\S+ )*(?<name>\w[\w-]*)|-show-sensitive/,
  pulumi: /--show-secrets|^config get (?:\S+:)?(?<name>\w+)/,
  sops: /^(?=.*(?:^| )(?:-d|--decrypt|decrypt) )(?!.*(?:-i|--in-place|--output) )/,
  'ansible-vault': /^view /,
  rails: /^credentials:show/,
  rclone: /^config (?:show|dump)/,
  'fly flyctl': /^(?:auth token|tokens create)/,
  'npm pnpm yarn': /^config get \S*(?:_auth|[tT]oken|_password)/,
};

/** A query for one field that only describes a secret, such as `--query ARN` or `jsonpath={.metadata.name}`. */
const ABOUT_IT =
  /(?:--query[ =]|jsonpath=\{?)(?:[\w.[\]*]*\.)?(?:id|arn|name|keyName|type|version(?:Id)?|expir\w+|creat\w+)\}?(?: |$)/i;

function handsOut(pattern: RegExp): Program {
  return ({ name, args }) => {
    const words = args.slice(0, 24).map(({ text }) => text.slice(0, 80));
    const line = words.join(' ');
    const found = pattern.exec(line);
    if (!found || words.includes('--help') || words.at(-1) === 'help' || ABOUT_IT.test(line)) return undefined;
    const { name: setting, all } = found.groups ?? {};
    if (setting && !isSecretName(setting) && !isConnectionName(setting)) return undefined;
    const verbs = words.filter((word) => /^[a-z][a-z:-]*$/.test(word)).slice(0, 3);
    const origins: Origin[] = [{ kind: 'credential', source: `\`${[name, ...verbs].join(' ')}\`` }];
    return all ? listing(origins) : unknown(origins);
  };
}

export const credentialSources: Programs = {
  'env genv': env,
  printenv,
  'set export declare typeset': variableLister,
  ...Object.fromEntries(Object.entries(HANDS_OUT).map(([names, pattern]) => [names, handsOut(pattern)])),
};
