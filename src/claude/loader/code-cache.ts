import { mkdirSync, openSync, readSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { removeOlderThan } from './own-folder.ts';

// The file holds a table of offsets, then for each part of the bundle V8's compiled code and the source.

const KEEP_DAYS = 30;
export const MAX_PARTS = 255;

export interface Compiled {
  readonly source: string;
  readonly script: Script;
}

/** Reads one part at a time. Undefined if the file is missing or cut off. */
export function openCache(file: string, filename: string): ((part: number) => Script) | undefined {
  try {
    const descriptor = openSync(file, 'r');
    const table = new Uint32Array(2 * MAX_PARTS + 2);
    readSync(descriptor, table, 0, table.byteLength, 0);
    if (readSync(descriptor, new Uint8Array(1), 0, 1, Math.max(...table) - 1) !== 1) return undefined;
    return (part) => {
      const [start = 0, middle = 0, end = 0] = table.subarray(2 * part);
      // One buffer serves both reads, as every new page of memory costs time.
      const bytes = Buffer.allocUnsafeSlow(Math.max(middle - start, end - middle));
      const source = bytes.toString('latin1', 0, readSync(descriptor, bytes, 0, end - middle, middle));
      const cachedData = bytes.subarray(0, readSync(descriptor, bytes, 0, middle - start, start));
      return new Script(source, { filename, cachedData });
    };
  } catch {
    return undefined;
  }
}

function contentsOf(parts: readonly Compiled[]): Buffer {
  const blocks = parts.flatMap(({ source, script }) => [script.createCachedData(), Buffer.from(source, 'latin1')]);
  const table = new Uint32Array(2 * MAX_PARTS + 2);
  table[0] = table.byteLength;
  for (const [index, { length }] of blocks.entries()) table[index + 1] = (table[index] ?? 0) + length;
  return Buffer.concat([new Uint8Array(table.buffer), ...blocks]);
}

/** Asks for the parts only once the file is known to be writable. */
export function writeCache(file: string, parts: () => readonly Compiled[]): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    removeOlderThan(dirname(file), KEEP_DAYS);
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, '', { mode: 0o600 });
    writeFileSync(draft, contentsOf(parts()), { flush: true });
    renameSync(draft, file);
  } catch {
    // The cache only saves time.
  }
}
