import { decodeBase64 } from './base64.ts';
import { isSecretName } from './secret-names.ts';
import type { Secret } from './secret-tokens.ts';
import { isDevelopmentHost, isRealPassword, isStandIn, looksRandom } from './secret-values.ts';

/** Secrets that have no format of their own, and are known by what stands around them. */

const MAX_KEY_LENGTH = 20_000;

/** The body of a key block: up to its END line or, if that was cut off, as far as the encoded lines go. */
function keyBody(text: string, start: number): string {
  const marker = text.indexOf('-----', start);
  const body = text.slice(start, Math.min(marker < 0 ? text.length : marker, start + MAX_KEY_LENGTH));
  if (text.startsWith('-----END', start + body.length)) return body;
  return /^(?:[^A-Za-z]{0,16}n?[A-Za-z\d+/=]{16,})*/.exec(body)?.[0] ?? '';
}

export function findPrivateKeys(text: string): Secret[] {
  if (!text.includes('-----BEGIN ') && !text.includes('LS0tLS1CRUdJTi')) return [];
  const found: Secret[] = [];
  for (const header of text.matchAll(/-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g)) {
    const start = header.index + header[0].length;
    const body = keyBody(text, start);
    const line = /[A-Za-z\d+/]{40,}/.exec(body.slice(0, 400))?.[0];
    const isCutShort = body.length < 200 && /\.\.\.|…/.test(body);
    if (line && !isCutShort && !isStandIn(line)) found.push({ kind: 'private key', start, end: start + body.length });
  }
  // A block that is encoded once more, as in a kubeconfig file.
  for (const { 0: encoded, index } of text.matchAll(/LS0tLS1CRUdJTi[A-Za-z\d+/]{100,}={0,2}/g)) {
    if (decodeBase64(encoded.slice(0, 64)).includes('PRIVATE KEY'))
      found.push({ kind: 'private key', start: index, end: index + encoded.length });
  }
  return found;
}

export function findPasswordsInAddresses(text: string): Secret[] {
  if (!text.includes('://') || !text.includes('@')) return [];
  const found: Secret[] = [];
  for (const match of text.matchAll(/:\/\/([^\s:@/"'`]{0,64}):([^\s@/"'`]{1,200})@([\w.-]{1,255})/g)) {
    const [, user = '', password = '', host = ''] = match;
    if (password === user || isDevelopmentHost(host) || !isRealPassword(password)) continue;
    const start = match.index + user.length + 4;
    found.push({ kind: 'password in an address', start, end: start + password.length });
  }
  return found;
}

/** The end of a name, then `=`, `:` or their kin in some language, then a value. */
const ASSIGNED =
  /(key|token|secret|pass(?:word|wd|phrase)?|pwd|auth|credentials?|bearer|basic)((?:_\w{1,10})?)(\\?["']?\]?[ \t]{0,20}(?:: ?(?:string|str|&str) ?=|:=|=>|[:=>,])[ \t]{0,20}| )(\\?["'`]|)(?=([^\s"'`\\<>,;]{12,512}))/gi;

/** Tests and manuals spell their passwords this way to satisfy a strength check. */
const DISGUISED_WORD = /p[a@4][s$5]{2}w[o0]?r?d|s[e3]c(?:r[e3]t|ur[e3])|str[o0]ng/i;

function nameBefore(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < 60 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, end);
}

/** The part of what follows a name that could be a literal secret. Code, paths and hashes are not. */
function literalIn(written: string, isQuoted: boolean, isPassword: boolean): string | undefined {
  if (
    /^(?:[$%@/~]|\.\.?\/|sha\d+[-:]|pbkdf2|ssh-|pk[_.]|phc_|AIza|eyJ|0x[\da-f]{40}$|ENC\[)|[{}]|:\/\/|\$\(/i.test(
      written,
    )
  )
    return undefined;
  if (isPassword && (isQuoted || !/[()[\].]/.test(written))) return written;
  const value = /^[\w+/.~-]{16,}={0,2}(?=$|[&)\]|])/.exec(written)?.[0];
  return value && !/^[A-Za-z_]+\d?(?:\.[A-Za-z_]\w*)+$|\.[a-z]{2,4}$/.test(value) ? value : undefined;
}

function namesSecret(name: string, joint: string, isQuoted: boolean): boolean {
  if (joint === ' ') return /^(?:bearer|basic)$/i.test(name) || (name.startsWith('--') && isSecretName(name));
  return (isQuoted || !joint.includes(',')) && isSecretName(name);
}

export function findNamedValues(text: string): Secret[] {
  if (!/key|token|secret|pass|pwd|auth|credential|bearer|basic/i.test(text)) return [];
  const found: Secret[] = [];
  for (const match of text.matchAll(ASSIGNED)) {
    const [whole, word = '', suffix = '', joint = '', quote, written = ''] = match;
    const isPassword = /^p/i.test(word);
    const value = literalIn(written, quote !== '', isPassword);
    if (!value || !namesSecret(nameBefore(text, match.index) + word + suffix, joint, quote !== '')) continue;
    if (!looksRandom(value) || isStandIn(value) || DISGUISED_WORD.test(value)) continue;
    const start = match.index + whole.length;
    found.push({ kind: isPassword ? 'password' : 'secret value', start, end: start + value.length });
  }
  return found;
}
