import type { Site } from '../model/site.ts';
import { HOLE } from '../model/value.ts';

/** `mkdir /tmp/probe-$$` makes a folder whose name is not known. Like one from `mktemp`, it gets a made-up name. */

const TEMP_FOLDER = /^(?:(?:\/private|\/var)?\/tmp|\/var\/folders\/[\w+-]+\/[\w+-]+\/T)\/+[\w-][\w.-]*\uFDD0[^/]*/;

/** The path with the made-up name put in, if the call has made such a folder or `makes` it now. */
export function withStandIn(text: string, { memory, scope }: Site, makes = false): string {
  const folder = text.includes(HOLE) && !scope.place ? TEMP_FOLDER.exec(text)?.[0] : undefined;
  if (folder === undefined) return text;
  if (makes) memory.set(`folder ${folder}`, folder.replaceAll(HOLE, 'XXXXXX'));
  return (memory.get(`folder ${folder}`) ?? folder) + text.slice(folder.length);
}
