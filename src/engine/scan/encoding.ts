import type { Site } from '../model/site.ts';

export const NOT_UTF8 = 'the script that it runs is saved as UTF-16, and so cannot be read';

/** Files are read as UTF-8. That leaves two replacement characters of UTF-16's byte-order mark, and a NUL by each letter. */
const GARBLED = /^(?:\uFFFD\uFFFD.{0,200}\0|(?:[ -~]\0){2})/s;

/** Whether a script could be read. If not, that is reported. */
export function isReadable(script: string, site: Site): boolean {
  const isGarbled = GARBLED.test(script);
  if (isGarbled) site.emit({ kind: 'unresolved', what: 'code', why: NOT_UTF8 });
  return !isGarbled;
}
