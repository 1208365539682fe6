import type { Call, Site } from '../../model/site.ts';
import { hostOf } from '../../model/url.ts';
import { concat, known, mapText, shown, unknown, type Value } from '../../model/value.ts';
import { isSecretName } from '../../scan/secret-names.ts';
import { inputOf } from './input.ts';

/** What all HTTP clients share. */

export interface Request {
  readonly url: Value;
  /** In any case. Without one, a body makes it a POST. */
  readonly method?: string;
  readonly bodies?: readonly Value[];
  /** Each as `Name: value`. */
  readonly headers?: readonly Value[];
  readonly credentials?: readonly Value[];
}

function provesIdentity({ text }: Value): boolean {
  const name = /^[\w-]*/.exec(text)?.[0] ?? '';
  return /auth|cookie|signature|[-_]key$/i.test(name) || isSecretName(name);
}

/** Reports the request. Returns the body of the answer. */
export function request(site: Site, { url, method, bodies = [], headers = [], credentials = [] }: Request): Value {
  site.spend(bodies.length + headers.length);
  const hasOnlyLogin = /^\w+:\/\/[^/@]*@[^\uFDD0]*$/.test(url.text);
  site.emit({
    kind: 'send',
    host: hostOf(url.text),
    url: url.text,
    method: method?.toUpperCase() ?? (bodies.length > 0 ? 'POST' : 'GET'),
    data: [
      ...bodies,
      ...[...headers.filter((header) => !provesIdentity(header)), ...(hasOnlyLogin ? [] : [url])].filter(isBuilt),
    ],
    credentials: [...credentials, ...headers.filter(provesIdentity), ...(hasOnlyLogin ? [url] : [])],
  });
  return downloaded(url);
}

/** A header or an address carries data only if something was put into it. */
function isBuilt(value: Value): boolean {
  return value.origins.length > 0;
}

export function downloaded(source: Value): Value {
  return unknown([{ kind: 'download', url: shown(source) }]);
}

/** A word in which a marker such as `@` is followed by a file name, with the file's content put in. */
export function withFile(word: Value, marker: RegExp, call: Call): Value {
  const found = marker.exec(word.text);
  if (!found) return word;
  const file = mapText(word, (text) => text.slice(found[0].length).replace(/;(?:type|filename)=.*/s, ''));
  // The shell leaves a tilde in the middle of a word alone, but the intent is plain.
  const path = file.text.startsWith('~/')
    ? concat([call.site.variable('HOME') ?? file, known(file.text.slice(1))])
    : file;
  return concat([known(found[0].slice(0, -1)), inputOf([path], call)]);
}

/** The name that a download gets when none is given. */
export function remoteName(url: Value): Value {
  return known(/^(?:\w+:\/\/)?[^/]*\/(?:[^?#]*\/)?([^/?#]*)/.exec(url.text)?.[1] || 'index.html');
}

export function inside(folder: Value | undefined, file: Value): Value {
  return folder && file.text[0] !== '/' ? concat([folder, file], '/') : file;
}
