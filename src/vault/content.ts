import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { isMissing, PRIVATE_FILE } from './layout.ts';
import type { Content, FileItem, FolderItem } from './manifest.ts';

/** Reading and comparing saved content, a chunk at a time. */

const CHUNK = 1 << 20;

/** What is at a path, a final link not followed. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

export function modeOf(stat: Stats): number {
  return stat.mode & 0o7777;
}

/** It stays through edits in place, and changes when the file is deleted and made again. */
export function identityOf(stat: Stats): string {
  return `${stat.ino}@${stat.birthtimeMs}`;
}

function readRange(path: string, offset: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  const handle = openSync(path, 'r');
  try {
    for (let done = 0; done < size; ) {
      const read = readSync(handle, bytes, done, size - done, offset + done);
      if (read === 0) throw new Error(`${path} is cut short`);
      done += read;
    }
    return bytes;
  } finally {
    closeSync(handle);
  }
}

export function readContent(folder: string, { file, offset, size }: Content): Buffer {
  return readRange(`${folder}/${file}`, offset, size);
}

/** Whether a file of the same size holds the same bytes. */
export function holdsContent(path: string, folder: string, content: Content): boolean {
  for (let done = 0; done < content.size; done += CHUNK) {
    const size = Math.min(CHUNK, content.size - done);
    const saved = readContent(folder, { ...content, offset: content.offset + done, size });
    if (!saved.equals(readRange(path, done, size))) return false;
  }
  return true;
}

/** Whether what is at an item's path is what the copy in `folder` holds. */
export function matchesItem(item: FileItem | FolderItem, stat: Stats, folder: string): boolean {
  if (item.kind === 'folder') return stat.isDirectory();
  if (item.kind === 'link') {
    return stat.isSymbolicLink() && readlinkSync(item.path, 'buffer').equals(readContent(folder, item.content));
  }
  const isAlike = stat.isFile() && stat.size === item.content.size && modeOf(stat) === item.mode;
  return isAlike && holdsContent(item.path, folder, item.content);
}

/** A private copy-on-write clone where the file system has them, or else a private copy. */
export function cloneFile(from: string, to: string): void {
  copyFileSync(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  chmodSync(to, PRIVATE_FILE);
}

/** Writes saved content to a new, private file. */
export function extractContent(folder: string, content: Content, to: string): void {
  const from = `${folder}/${content.file}`;
  if (statSync(from).size === content.size) cloneFile(from, to);
  else writeFileSync(to, readContent(folder, content), { flag: 'wx', mode: PRIVATE_FILE });
}
