import { dirname, isRoot, join, resolve } from './path.ts';

export type EntryKind = 'file' | 'folder' | 'link' | 'other';

export interface Stat {
  readonly kind: EntryKind;
  readonly size: number;
  /** When the entry was created, in milliseconds, where the file system records it. */
  readonly createdAt?: number;
}

export interface Entry {
  readonly name: string;
  readonly kind: EntryKind;
}

/**
 * All that the engine can learn about the machine. Paths are absolute and use forward slashes
 * (`C:/Users/me` on Windows). Whatever is missing or unreadable is `undefined`.
 */
export interface World {
  readonly platform: 'linux' | 'darwin' | 'win32';
  env(name: string): string | undefined;
  /** Does not follow a final link. */
  stat(path: string): Stat | undefined;
  /** The path with every link followed. */
  realPath(path: string): string | undefined;
  list(path: string): readonly Entry[] | undefined;
  /** The text of a regular file of at most `maxBytes`, without a byte-order mark. */
  read(path: string, maxBytes: number): string | undefined;
  /** The output of a read-only git command that succeeded. It runs no hook, filter or monitor. */
  git(folder: string, args: readonly string[], input?: string): string | undefined;
}

/** The nearest folder at or above `folder` that has a `.git`. `known` remembers the answers for many folders. */
export function repositoryAround(
  folder: string,
  world: World,
  known?: Map<string, string | undefined>,
): string | undefined {
  if (known?.has(folder)) return known.get(folder);
  const above = (): string | undefined =>
    isRoot(folder) ? undefined : repositoryAround(dirname(folder), world, known);
  const top = world.stat(join(folder, '.git')) ? folder : above();
  known?.set(folder, top);
  return top;
}

/** Where a working tree keeps its HEAD: its `.git`, or the folder that a `.git` file names. */
export function gitFolder(repo: string, world: World): string {
  const path = join(repo, '.git');
  const pointer = /^gitdir: (.+)/.exec(world.read(path, 4096) ?? '')?.[1];
  return pointer ? resolve(repo, pointer.trim(), world.platform === 'win32' ? 'windows' : 'posix') : path;
}

/** What all worktrees of a repository have in common: the main one, or the git folder where that lies apart. */
export function mainOf(repo: string, world: World): string {
  return gitFolder(repo, world).replace(/(?:\/\.git)?(?:\/worktrees\/[^/]+)?$/, '');
}
