import type { Stats } from 'node:fs';
import { readContent, statOf } from './content.ts';
import type { Copy } from './list.ts';
import type { FileItem } from './manifest.ts';

/**
 * A SQLite or DuckDB database is its file together with the logs beside it. A log applied to another
 * version of the file repeats or corrupts changes, so they are saved and restored as one.
 */

const LOGS = ['-wal', '-journal', '.wal', '.wal.checkpoint', '.wal.recovery'];
/** The index of the write-ahead log. SQLite rebuilds it, but trusts a stale one that a program holds open. */
const INDEX = '-shm';
const SMALLEST_PAGE = 512;
/** DuckDB's name follows a checksum of eight bytes. */
const HEADER = /^(?:SQLite format 3\0|.{8}DUCK)/s;
const HEADER_BYTES = 16;

function isPaged(size: number): boolean {
  return size > 0 && size % SMALLEST_PAGE === 0;
}

export function logsOf(database: string): string[] {
  return LOGS.map((suffix) => database + suffix);
}

export function sideFilesOf(database: string): string[] {
  return [...logsOf(database), database + INDEX];
}

/** The files that must be saved with this one: a database's logs, or a log's database. */
export function companionsOf(path: string, { size }: Stats): string[] {
  const suffix = LOGS.find((each) => path.endsWith(each));
  if (suffix === undefined) return isPaged(size) ? logsOf(path).filter((log) => statOf(log)?.isFile()) : [];
  const database = path.slice(0, -suffix.length);
  const stat = statOf(database);
  return stat?.isFile() && isPaged(stat.size) ? [database] : [];
}

export function databasesIn({ items, folder }: Copy): FileItem[] {
  return items.filter(
    (item): item is FileItem =>
      item.kind === 'file' &&
      isPaged(item.content.size) &&
      HEADER.test(readContent(folder, { ...item.content, size: HEADER_BYTES }).toString('latin1')),
  );
}
