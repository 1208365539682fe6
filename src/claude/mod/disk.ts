import { resolve } from '../../engine/model/path.ts';
import type { Entry, EntryKind, Stat, World } from '../../engine/model/world.ts';
import type { HostEntry } from './api.ts';
import type { Host } from './host.ts';

/** One thing that the engine wants to know of the disk. */
export type Question =
  | { readonly ask: 'stat' | 'realPath' | 'list'; readonly path: string }
  | { readonly ask: 'read'; readonly path: string; readonly maxBytes: number };

export function keyOf(question: Question): string {
  return `${question.ask === 'read' ? question.maxBytes : question.ask} ${question.path}`;
}

/** The answer when Claude Code cannot say what the command hook would see. */
export const UNSURE = Symbol('unsure');

export type Answer = Stat | string | readonly Entry[] | undefined | typeof UNSURE;

/** A longer file is left to the command hook. */
const READ_BYTES = 1_000_000;

function kindOf({ kind, isLink }: Omit<HostEntry, 'name'>): EntryKind {
  if (isLink) return 'link';
  return kind === 'dir' ? 'folder' : kind;
}

async function read(fs: Host['fs'], path: string, maxBytes: number): Promise<Answer> {
  const limit = Math.min(maxBytes, READ_BYTES);
  const text = await fs.read(path, { offset: 0, length: limit + 1 });
  const mayBeCut = text.length * 3 > limit && new TextEncoder().encode(text).length > limit;
  return mayBeCut ? UNSURE : text.replace(/^\uFEFF/, '');
}

async function lookUp(fs: Host['fs'], platform: World['platform'], question: Question): Promise<Answer> {
  const { path } = question;
  if (question.ask === 'read') return read(fs, path, question.maxBytes);
  if (question.ask === 'list') return (await fs.list(path)).map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
  const stat = await fs.stat(path, { resolve: question.ask === 'realPath' });
  if (question.ask === 'stat') return { kind: kindOf(stat), size: stat.size };
  return stat.realPath === undefined
    ? UNSURE
    : resolve(path, stat.realPath, platform === 'win32' ? 'windows' : 'posix');
}

/** Asks Claude Code what `World` would answer. Only a path that is plainly not there counts as missing. */
export function answer(fs: Host['fs'], platform: World['platform'], question: Question): Promise<Answer> {
  return lookUp(fs, platform, question).catch((error: Error) =>
    / failed: (?:ENOENT|ENOTDIR|EISDIR)$/.test(error.message) ? undefined : UNSURE,
  );
}
