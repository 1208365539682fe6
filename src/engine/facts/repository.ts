import { below, dirname, join } from '../model/path.ts';
import type { World } from '../model/world.ts';

/** What git knows of the files below some paths. All paths are absolute. */
export interface Listing {
  /** Tracked files whose content differs from the index, or that git was told not to check. */
  readonly changed: readonly string[];
  /** Untracked or ignored files, and the topmost of such folders. */
  readonly others: readonly string[];
  readonly submodules: readonly string[];
}

export interface Change {
  readonly path: string;
  readonly staged: boolean;
  readonly unstaged: boolean;
}

/** Past this many paths, one question about their folders is cheaper, and fits on a command line. */
const MAX_PATHSPECS = 100;
/** About 20,000 files. */
const LARGE_INDEX_BYTES = 2_000_000;

/** The questions that we put to one repository. An answer is undefined if git could not give it. */
export class Repository {
  constructor(
    private readonly world: World,
    readonly top: string,
  ) {}

  private absolute(name: string): string {
    return name === './' ? this.top : join(this.top, name.replace(/\/$/, ''));
  }

  private names(folder: string, args: readonly string[], input?: string): string[] | undefined {
    return this.world.git(folder, args, input)?.split('\0').filter(Boolean);
  }

  text(...args: string[]): string | undefined {
    return this.world.git(this.top, args)?.trim();
  }

  list(paths: readonly string[]): Listing | undefined {
    let asked = paths;
    while (asked.length > MAX_PATHSPECS)
      asked = [...new Set(asked.map((path) => (path === this.top ? path : dirname(path))))];
    const pathspecs = asked.map((path) => `:(literal)${below(path, this.top) || '.'}`);
    // `status` checks the files of a large index on several threads, which is worth a process of its own.
    const isLarge = (this.world.stat(join(this.top, '.git/index'))?.size ?? 0) > LARGE_INDEX_BYTES;
    const flags = ['-z', '-v', '-s', '-c', '-o', '--directory', ...(isLarge ? [] : ['-m'])];
    const output = this.world.git(this.top, ['ls-files', ...flags, '--', ...pathspecs]);
    const changes = isLarge ? this.changes(this.top, pathspecs) : [];
    if (output === undefined || !changes) return undefined;
    const changed = changes.filter(({ unstaged }) => unstaged).map(({ path }) => path);
    const listing = { changed, others: [] as string[], submodules: [] as string[] };
    for (const [, other, mode, name = ''] of output.matchAll(
      /(?:^|\0)(?:\? ([^\0]+)|(?!H 1[02]0)\S (\d+) [^\t]+\t([^\0]+))/g,
    )) {
      if (other) listing.others.push(this.absolute(other));
      else listing[mode === '160000' ? 'submodules' : 'changed'].push(this.absolute(name));
    }
    return listing;
  }

  /** Those of the paths that git ignores and that hold nothing tracked. */
  ignored(paths: readonly string[]): ReadonlySet<string> {
    if (paths.length === 0) return new Set();
    const input = paths.map((path) => `./${below(path, this.top)}\0`).join('');
    return new Set(
      this.names(this.top, ['check-ignore', '-z', '--stdin'], input)?.map((name) => this.absolute(name.slice(2))),
    );
  }

  /** Tracked files that differ from the last commit. Pathspecs are relative to `folder`. */
  changes(folder: string, pathspecs: readonly string[]): Change[] | undefined {
    const args = [
      'status',
      '--porcelain',
      '-z',
      '-uno',
      '--no-renames',
      '--ignore-submodules=all',
      '--',
      ...bounded(pathspecs),
    ];
    return this.names(folder, args)?.map((entry) => ({
      path: this.absolute(entry.slice(3)),
      staged: entry[0] !== ' ',
      unstaged: entry[1] !== ' ',
    }));
  }

  /** Untracked files and folders, chosen by `ls-files` flags. */
  untracked(folder: string, flags: readonly string[], pathspecs: readonly string[]): string[] | undefined {
    const args = ['ls-files', '-z', '-o', '--full-name', ...flags, '--', ...bounded(pathspecs)];
    return this.names(folder, args)?.map((name) => this.absolute(name));
  }

  /** Files that a commit has and HEAD lacks: checking it out overwrites whatever lies there. */
  added(folder: string, commit: string, pathspecs: readonly string[]): string[] {
    const args = [
      'diff-tree',
      '-r',
      '-z',
      '--name-only',
      '--no-renames',
      '--diff-filter=A',
      '--end-of-options',
      'HEAD',
      commit,
      '--',
      ...bounded(pathspecs),
    ];
    return this.names(folder, args)?.map((name) => this.absolute(name)) ?? [];
  }

  commitOf(revision: string): string | undefined {
    return this.text('rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`);
  }

  count(...revisions: string[]): number {
    return Number(this.text('rev-list', '--count', ...revisions, '--') ?? 0);
  }
}

function bounded(pathspecs: readonly string[]): readonly string[] {
  return pathspecs.length > MAX_PATHSPECS * 10 ? [':/'] : pathspecs;
}
