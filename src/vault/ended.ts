import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync, type Stats, writeFileSync } from 'node:fs';
import type { Context, Places } from '../engine/model/context.ts';
import { jsonFields } from '../engine/model/json.ts';
import { matchesItem, statOf } from './content.ts';
import { logsOf } from './database.ts';
import { CHANGED, copiesFolder, MANIFEST, PRIVATE_FILE, UNTOUCHED } from './layout.ts';
import type { Manifest } from './manifest.ts';

/**
 * How a call left the files of its copy. It may fail early, and a formatter changes only some of the
 * files that it could. Whatever happens to any of them after its end is somebody's newer work.
 */

/** A larger file is known by its size and time, so that the end of a call stays quick. */
const HASHED_BYTES = 16_000_000;

/** What tells this state of a path from a later one. */
function stampOf(path: string, stat: Stats | undefined): string {
  if (stat?.isSymbolicLink()) return `link ${readlinkSync(path)}`;
  if (!stat?.isFile()) return 'no file';
  if (stat.size > HASHED_BYTES) return `${stat.size} ${stat.mtimeMs}`;
  return createHash('sha256').update(readFileSync(path)).digest('base64url');
}

function writeNotes(folder: string): void {
  const { items }: Manifest = JSON.parse(readFileSync(`${folder}/${MANIFEST}`, 'utf8'));
  const saved = new Map(
    items.flatMap((item) => (item.kind === 'file' || item.kind === 'link' ? [[item.path, item] as const] : [])),
  );
  const isAsSaved = (path: string): boolean => {
    const [item, stat] = [saved.get(path), statOf(path)];
    return item ? stat !== undefined && matchesItem(item, stat, folder) : !stat?.size;
  };
  const untouched: string[] = [];
  const changed: Record<string, string> = {};
  for (const path of saved.keys()) {
    if ([path, ...logsOf(path)].every(isAsSaved)) untouched.push(path);
    else changed[path] = stampOf(path, statOf(path));
  }
  if (untouched.length > 0) writeFileSync(`${folder}/${UNTOUCHED}`, untouched.join('\0'), { mode: PRIVATE_FILE });
  writeFileSync(`${folder}/${CHANGED}`, JSON.stringify(changed), { mode: PRIVATE_FILE });
}

/** To be called when the call of this copy has ended. */
export function noteEnd(id: string, places: Places): void {
  try {
    writeNotes(`${copiesFolder(places)}/${id}`);
  } catch {
    // The copy is gone, the disk is full or a file is unreadable. Without the notes, undo goes by the time.
  }
}

export interface Ending {
  readonly untouched: ReadonlySet<string>;
  /** Whether a file that the call changed has changed again since. Undefined if that is not known. */
  changedAgain(path: string, stat: Stats): boolean | undefined;
}

export function endingIn(folder: string, { world }: Context): Ending {
  const read = (name: string): string | undefined => world.read(`${folder}/${name}`, Number.MAX_SAFE_INTEGER);
  const stamps = jsonFields(read(CHANGED));
  return {
    untouched: new Set(read(UNTOUCHED)?.split('\0')),
    changedAgain: (path, stat) => (path in stamps ? stamps[path] !== stampOf(path, stat) : undefined),
  };
}
