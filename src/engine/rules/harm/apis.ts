import type { Effect } from '../../model/effect.ts';
import type { Harm } from '../../model/harm.ts';
import { contentOf } from '../../model/value.ts';
import { sqlHarm } from '../../scan/sql/index.ts';
import { isLoopback } from '../../scan/stages.ts';

/** Web APIs that do what a vendor's own program would be asked about. */

type Request = Effect<'send'>;

const MAIL =
  /^smtps?:|\/\/api\.(?:(?:eu\.)?sendgrid\.com\/v3\/mail\/send|resend\.com\/emails(?:\/batch)?$|(?:eu\.)?mailgun\.net\/v3\/[^/]+\/messages|postmarkapp\.com\/email|brevo\.com\/v3\/smtp\/email|twilio\.com\/.*\/(?:Messages|Calls)\.json)/;
const RUNS_SQL = /\/database\/(?:[^/]+\/)?query$|:8(?:123|443)\/?(?:\?|$)/;
const SQL_FIELD = /"(?:query|sql)": ?"((?:[^"\\]|\\.)*)/;

function bodyOf({ data }: Request): string {
  return data.map(contentOf).join('\n');
}

export function mailRequest({ url = '', method, host = '' }: Request): Harm | undefined {
  if (method === 'GET' || isLoopback(host) || !MAIL.test(url.slice(0, 300))) return undefined;
  return { loss: `send a message through ${host}, which cannot be called back`, target: host };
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
