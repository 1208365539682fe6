import { existsSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import type { Context } from '../engine/model/context.ts';
import { isWithin, join } from '../engine/model/path.ts';
import { statOf } from './content.ts';
import { copiesFolder, FORMAT_VERSION, idsIn, MANIFEST, RESTORED, timeOf } from './layout.ts';
import { type Content, type Item, type Manifest, manifestSchema } from './manifest.ts';
import { problemOf } from './problem.ts';

/** A whole copy in the vault. */
export interface Copy extends Manifest {
  readonly id: string;
  /** In milliseconds. */
  readonly time: number;
  readonly folder: string;
  /** The size of what it holds, shared or not. */
  readonly bytes: number;
  readonly restored: boolean;
}

/** A copy that this version cannot restore. The problem follows "Copy <id>". */
export interface Unusable {
  readonly id: string;
  readonly problem: string;
}

/** Several refs share one pack, which counts once. */
function contentsOf(items: readonly Item[]): Content[] {
  const contents = items.flatMap((item) => (item.kind === 'folder' ? [] : [item.content]));
  return [...new Map(contents.map((each) => [`${each.file} ${each.offset} ${each.size}`, each])).values()];
}

function isComplete(folder: string, contents: readonly Content[]): boolean {
  const needed = new Map<string, number>();
  for (const { file, offset, size } of contents) needed.set(file, Math.max(needed.get(file) ?? 0, offset + size));
  return [...needed].every(([file, size]) => (statOf(`${folder}/${file}`)?.size ?? -1) >= size);
}

function readCopy(id: string, folder: string, schema: v.GenericSchema<Manifest>): Copy | Unusable {
  try {
    const stored = JSON.parse(readFileSync(`${folder}/${MANIFEST}`, 'utf8'));
    if (stored.version > FORMAT_VERSION) return { id, problem: 'was saved by a newer catchfall: update to restore it' };
    const manifest = v.parse(schema, stored);
    const contents = contentsOf(manifest.items);
    if (!isComplete(folder, contents)) return { id, problem: 'is damaged: some of its data is missing' };
    const bytes = contents.reduce((sum, { size }) => sum + size, 0);
    return { ...manifest, id, time: timeOf(id), folder, bytes, restored: existsSync(`${folder}/${RESTORED}`) };
  } catch (error) {
    return { id, problem: `is damaged: its manifest cannot be read (${problemOf(error)})` };
  }
}

/** Everything in the vault, of any project, newest first. */
export function readVault({ places }: Context): (Copy | Unusable)[] {
  const schema = manifestSchema();
  const copies = copiesFolder(places);
  return idsIn(copies).map((id) => readCopy(id, `${copies}/${id}`, schema));
}

export function findCopy(id: string, { places }: Context): Copy | Unusable | undefined {
  const copies = copiesFolder(places);
  return idsIn(copies).includes(id) ? readCopy(id, `${copies}/${id}`, manifestSchema()) : undefined;
}

export function isWhole(copy: Copy | Unusable): copy is Copy {
  return !('problem' in copy);
}

/** Where an item belongs: a path, or the repository of a ref. */
export function placeOf(item: Item): string {
  return item.kind === 'commits' ? item.repo : item.path;
}

/**
 * A session may have started above or below the folder that a person is in. So a copy also counts if
 * it holds something from this folder, or, outside a repository, if the session's folder is around it.
 */
export function isOfProject(copy: Copy, { places: { project, home }, world }: Context): boolean {
  if (copy.project === project) return true;
  if (isWithin(home, project)) return false;
  const isAround = isWithin(project, copy.project) && !isWithin(home, copy.project);
  if (isAround && !world.stat(join(project, '.git'))) return true;
  return copy.items.some(
    (item) => isWithin(placeOf(item), project) || (item.kind === 'commits' && item.main === project),
  );
}

/** This project's whole copies, newest first. */
export function listCopies(context: Context): Copy[] {
  return readVault(context)
    .filter(isWhole)
    .filter((copy) => isOfProject(copy, context));
}
