import type { Effect } from '../../model/effect.ts';
import type { Harm } from '../../model/harm.ts';
import { contentOf, HOLE, originsOf, type Value } from '../../model/value.ts';
import { sqlHarm } from '../../scan/sql/index.ts';
import { isLoopback } from '../../scan/stages.ts';

/** Web APIs that do what a vendor's own program would be asked about. */

type Request = Effect<'send'>;

const MAIL =
  /^smtps?:|\/\/api\.(?:(?:eu\.)?sendgrid\.com\/v3\/mail\/send|resend\.com\/emails(?:\/batch)?$|(?:eu\.)?mailgun\.net\/v3\/[^/]+\/messages|postmarkapp\.com\/email|brevo\.com\/v3\/smtp\/email|twilio\.com\/.*\/(?:Messages|Calls)\.json)/;
const CHAT =
  /\/\/(?:hooks\.slack\.com\/|slack\.com\/api\/chat\.(?:post|schedule)Message|discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\/)/;
const CHAT_VARIABLE = /(?:SLACK|DISCORD)_(?:\w{0,40}_)?WEBHOOK/;
const PAYS = /\/\/api\.stripe\.com\/v1\/(?:charges|refunds|payouts|transfers|payment_intents|subscriptions)\b/;
const RUNS_SQL = /\/database\/(?:[^/]+\/)?query$|:8(?:123|443)\/?(?:\?|$)/;
const SQL_FIELD = /"(?:query|sql)": ?"((?:[^"\\]|\\.)*)/;

function bodyOf({ data }: Request): string {
  return data.map(contentOf).join('\n');
}

function variablesIn(values: readonly Value[]): string[] {
  return originsOf(values).flatMap((origin) => (origin.kind === 'variable' ? origin.name : []));
}

export function messageRequest({ url = '', method, host, data }: Request): Harm | undefined {
  if (method === 'GET' || isLoopback(host ?? '')) return undefined;
  const hook = url === HOLE ? variablesIn(data).find((name) => CHAT_VARIABLE.test(name)) : undefined;
  if (!hook && ![MAIL, CHAT].some((address) => address.test(url.slice(0, 300)))) return undefined;
  const target = hook ? `$${hook}` : host;
  return { loss: `send a message through ${target ?? 'a mail server'}, which cannot be called back`, target };
}

/** Only the key tells Stripe's live mode from its test mode: its text, or the name of its variable. */
export function paymentRequest({ url = '', method, host, credentials }: Request): Harm | undefined {
  if (method !== 'POST' || !PAYS.test(url.slice(0, 300))) return undefined;
  const keys = [...variablesIn(credentials), ...credentials.map(contentOf)];
  const isLive = keys.some((key) => /\b[sr]k_live_|(?:\b|_)(?:LIVE|PROD(?:UCTION)?)(?:\b|_)/.test(key));
  return isLive ? { loss: 'change live payment data, which can move real money', target: host } : undefined;
}

/** Supabase, D1 and ClickHouse take SQL in the body of a request. */
export function sqlRequest(request: Request): Harm | undefined {
  if (!RUNS_SQL.test(request.url?.slice(0, 300) ?? '')) return undefined;
  const body = bodyOf(request);
  const field = SQL_FIELD.exec(body)?.[1];
  return sqlHarm(field?.replace(/\\(.)/g, (_, char: string) => (/[nrt]/.test(char) ? '\n' : char)) ?? body);
}

export function forgeRequest(request: Request): Harm | undefined {
  const [, target, part = ''] = /^https:\/\/api\.github\.com\/repos\/([^/]+\/[^/]+)(.*)/.exec(request.url ?? '') ?? [];
  if (target === undefined || request.method === 'GET') return undefined;
  const isSet = (field: string): boolean => new RegExp(`\\b${field}"?[=:] ?true`).test(bodyOf(request));
  if (part === '/transfer') return { target, loss: `hand the repository ${target} to another owner` };
  if (part === '' && isSet('archived')) return { target, loss: `make the repository ${target} read-only for everyone` };
  const ref = /^\/git\/refs\/(?:heads\/)?(.+)/.exec(part)?.[1];
  return ref && isSet('force') ? { target, loss: `overwrite ${ref}, losing the commits that only it has` } : undefined;
}
