import { readFileSync, writeFileSync } from 'node:fs';
import type { Context, Places } from '../engine/model/context.ts';
import { matchesItem, statOf } from './content.ts';
import { logsOf } from './database.ts';
import { copiesFolder, MANIFEST, PRIVATE_FILE, UNTOUCHED } from './layout.ts';
import type { Manifest } from './manifest.ts';

/**
 * A call may fail early, and a formatter changes only some of the files that it could. Whatever happens
 * later to a file that it left as it was is somebody's newer work.
 */

/** To be called when the copy's call has ended. A copy that has been removed since needs no note. */
export function noteUntouched(id: string, places: Places): void {
  const folder = `${copiesFolder(places)}/${id}`;
  if (!statOf(`${folder}/${MANIFEST}`)) return;
  const { items }: Manifest = JSON.parse(readFileSync(`${folder}/${MANIFEST}`, 'utf8'));
  const saved = new Map(
    items.flatMap((item) => (item.kind === 'file' || item.kind === 'link' ? [[item.path, item] as const] : [])),
  );
  const isAsSaved = (path: string): boolean => {
    const [item, stat] = [saved.get(path), statOf(path)];
    return item ? stat !== undefined && matchesItem(item, stat, folder) : !stat?.size;
  };
  const paths = [...saved.keys()].filter((path) => [path, ...logsOf(path)].every(isAsSaved));
  if (paths.length > 0) writeFileSync(`${folder}/${UNTOUCHED}`, paths.join('\0'), { mode: PRIVATE_FILE });
}

export function untouchedIn(folder: string, { world }: Context): Set<string> {
  return new Set(world.read(`${folder}/${UNTOUCHED}`, Number.MAX_SAFE_INTEGER)?.split('\0'));
}
