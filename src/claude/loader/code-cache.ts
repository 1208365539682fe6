import { mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { removeOlderThan } from './own-folder.ts';

// The file starts with a table that has each block's offset, length and sum, then the file's length.
// A part has two blocks: V8's compiled code, and the source.

const KEEP_DAYS = 30;
export const MAX_PARTS = 170;
const COLUMNS = 3;
const TABLE_LENGTH = MAX_PARTS * 2 * COLUMNS + 1;

export interface Compiled {
  readonly source: string;
  readonly script: Script;
}

/** V8 crashes on damaged code. A few bytes of every disk sector show a lost write, at a fraction of a checksum's cost. */
function sumOf(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let sum = bytes.length + 1;
  for (let at = 0; at + 4 <= bytes.length; at += 512) sum = (sum * 31 + words.getInt32(at)) >>> 0;
  return sum;
}

/** Reads one part at a time, or undefined for one that is damaged. Undefined if the file is missing or cut off. */
export function openCache(file: string, filename: string): ((part: number) => Script | undefined) | undefined {
  const table = new Uint32Array(TABLE_LENGTH);
  let descriptor: number;
  try {
    descriptor = openSync(file, 'r');
    readSync(descriptor, table, 0, table.byteLength, 0);
    if (readSync(descriptor, new Uint8Array(1), 0, 1, (table.at(-1) ?? 0) - 1) === 0) return undefined;
  } catch {
    return undefined;
  }
  const blockIn = (buffer: Buffer, block: number): Buffer | undefined => {
    const [offset = 0, length = 0, sum] = table.subarray(block * COLUMNS);
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, length, offset));
    return sumOf(bytes) === sum ? bytes : undefined;
  };
  return (part) => {
    try {
      // One buffer serves both reads, as every new page of memory costs time.
      const [, codeLength = 0, , , sourceLength = 0] = table.subarray(2 * part * COLUMNS);
      const buffer = Buffer.allocUnsafeSlow(Math.max(codeLength, sourceLength));
      const source = blockIn(buffer, 2 * part + 1)?.toString('latin1');
      const cachedData = blockIn(buffer, 2 * part);
      return source && cachedData ? new Script(source, { filename, cachedData }) : undefined;
    } catch {
      return undefined;
    }
  };
}

function contentsOf(parts: readonly Compiled[]): Buffer {
  const blocks = parts.flatMap(({ source, script }) => [script.createCachedData(), Buffer.from(source, 'latin1')]);
  const table = new Uint32Array(TABLE_LENGTH);
  let offset = table.byteLength;
  for (const [index, block] of blocks.entries()) {
    table.set([offset, block.length, sumOf(block)], index * COLUMNS);
    offset += block.length;
  }
  table[TABLE_LENGTH - 1] = offset;
  return Buffer.concat([new Uint8Array(table.buffer), ...blocks]);
}

/** The cache only saves time, so no failure here matters. */
export function removeCache(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // It stays.
  }
}

/** Asks for the parts only once the file is known to be writable. */
export function writeCache(file: string, parts: () => readonly Compiled[]): void {
  const draft = `${file}.${process.pid}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    removeOlderThan(dirname(file), KEEP_DAYS);
    writeFileSync(draft, '', { mode: 0o600 });
    writeFileSync(draft, contentsOf(parts()), { flush: true });
    renameSync(draft, file);
  } catch {
    removeCache(draft);
  }
}
