import { mkdirSync, readdirSync } from 'node:fs';
import type { Places } from '../engine/model/context.ts';

/**
 * A copy is built in `partial/<id>` and renamed to `copies/<id>` once it is whole, and it leaves the
 * same way. So whatever is in `copies` is whole, and no step needs a lock.
 */

export const FORMAT_VERSION = 1;
export const MANIFEST = 'manifest.json';
/** An empty file that marks a copy as restored. */
export const RESTORED = 'restored';
/** The saved paths that the call left as they were, with a NUL between them. */
export const UNTOUCHED = 'untouched';
/** The other saved paths, each with a stamp of what the call left there. */
export const CHANGED = 'changed.json';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

const TIME_DIGITS = 9;
const ID = /^[0-9a-z]{13}$/;

export function copiesFolder(places: Places): string {
  return `${places.own}/vault/copies`;
}

export function partialFolder(places: Places): string {
  return `${places.own}/vault/partial`;
}

/** Ids sort by time. */
function newId(): string {
  const time = Date.now().toString(36).padStart(TIME_DIGITS, '0');
  const chance = Math.floor(Math.random() * 36 ** 4).toString(36);
  return time + chance.padStart(4, '0');
}

export function timeOf(id: string): number {
  return Number.parseInt(id.slice(0, TIME_DIGITS), 36);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Whether a file system error says only that nothing is at the path. */
export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

/** The ids in one of the vault's two folders, newest first. */
export function idsIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => ID.test(name))
      .sort()
      .reverse();
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

/** Makes a private folder to work in. If its process dies, pruning removes it. */
export function startPartial(places: Places): { id: string; folder: string } {
  const id = newId();
  const folder = `${partialFolder(places)}/${id}`;
  mkdirSync(partialFolder(places), { recursive: true, mode: PRIVATE_FOLDER });
  mkdirSync(folder, PRIVATE_FOLDER);
  return { id, folder };
}
