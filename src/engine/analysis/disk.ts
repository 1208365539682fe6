import { LIMITS, LimitError } from '../model/limits.ts';
import { basename, below, dirname, isRoot, isWithin, join } from '../model/path.ts';
import type { Value } from '../model/value.ts';
import type { Entry, EntryKind, World } from '../model/world.ts';

export type Change =
  | { readonly type: 'file'; readonly content: Value }
  | { readonly type: 'folder' | 'gone' }
  | { readonly type: 'link'; readonly target: string }
  /** `from` is where the data lies on the real disk. */
  | { readonly type: 'moved' | 'copied'; readonly from: string };

const MAX_LINKS = 40;

/** The real disk with the call's earlier steps laid over it. Paths are absolute. */
export class Disk {
  private readonly changes = new Map<string, Change>();
  /** The names that changed in each folder, and the folders on the way to them. */
  private readonly children = new Map<string, Set<string>>();
  private readonly realFolders = new Map<string, string>();
  /** What the real disk has at each path that was looked at. */
  private readonly realKinds = new Map<string, EntryKind | undefined>();
  private readonly spellings = new Map<string, ReadonlyMap<string, string>>();
  private redirects = false;
  private entries = 0;
  private temporaries = 0;

  constructor(private readonly world: World) {}

  record(path: string, change: Change): void {
    if (change.type === 'gone') for (const [inner] of this.changesBelow(path)) this.changes.delete(inner);
    this.changes.set(path, change);
    this.redirects ||= 'from' in change || change.type === 'link';
    for (let at = path; !isRoot(at); at = dirname(at)) {
      const names = this.children.get(dirname(at)) ?? new Set();
      if (names.has(basename(at))) break;
      this.children.set(dirname(at), names.add(basename(at)));
    }
  }

  changeAt(path: string): Change | undefined {
    return this.changes.get(path);
  }

  changesBelow(folder: string): [string, Change][] {
    return [...(this.children.get(folder) ?? [])].flatMap((name) => {
      this.count(1);
      const path = join(folder, name);
      const change = this.changes.get(path);
      return [...(change ? [[path, change] as [string, Change]] : []), ...this.changesBelow(path)];
    });
  }

  nextTemporary(): string {
    return `tmp.${String(++this.temporaries).padStart(10, 'X')}`;
  }

  /** The path with the links on the way followed, and the last one too if asked. */
  locate(path: string, followLast: boolean, links = 0): string {
    if (isRoot(path)) return path;
    if (!this.redirects) return followLast ? this.real(path) : join(this.real(dirname(path)), basename(path));
    const here = join(this.locate(dirname(path), true, links), basename(path));
    if (!followLast || links > MAX_LINKS) return here;
    const change = this.changes.get(here);
    if (change?.type === 'link') return this.locate(change.target, true, links + 1);
    const source = this.source(here);
    return source && this.realKind(source) === 'link' ? this.real(source) : here;
  }

  /** The path in the letter case that the disk has, which is the one that git knows it by. */
  spelled(path: string): string {
    if (isRoot(path)) return path;
    const folder = this.spelled(dirname(path));
    let names = this.spellings.get(folder);
    if (!names) {
      const all = (this.world.list(folder) ?? []).map(({ name }) => name);
      names = new Map([
        ...all.map((name) => [name.toLowerCase(), name] as const),
        ...all.map((name) => [name, name] as const),
      ]);
      this.spellings.set(folder, names);
    }
    const name = basename(path);
    return join(folder, names.get(name) ?? names.get(name.toLowerCase()) ?? name);
  }

  private real(path: string): string {
    let real = this.realFolders.get(path);
    if (real === undefined) {
      real = this.world.realPath(path) ?? (isRoot(path) ? path : join(this.real(dirname(path)), basename(path)));
      this.realFolders.set(path, real);
    }
    return real;
  }

  private realKind(path: string): EntryKind | undefined {
    if (!this.realKinds.has(path)) this.realKinds.set(path, this.world.stat(path)?.kind);
    return this.realKinds.get(path);
  }

  /** The nearest step that put something else at this located path or above it. */
  private replacement(path: string): [string, Change] | undefined {
    if (this.changes.size === 0) return undefined;
    for (let at = path; !isRoot(at); at = dirname(at)) {
      const change = this.changes.get(at);
      if (change && change.type !== 'folder' && change.type !== 'file') return [at, change];
    }
    return undefined;
  }

  /** Where on the real disk the content of a located path can be read. */
  private source(path: string): string | undefined {
    const [at, change] = this.replacement(path) ?? [];
    if (at === undefined || !change) return path;
    if (!('from' in change)) return undefined;
    return at === path ? change.from : join(change.from, below(path, at));
  }

  /** The real path whose data is lost if this located path goes. */
  origin(path: string): string {
    return this.replacement(path)?.[1].type === 'moved' ? (this.source(path) ?? path) : path;
  }

  kind(path: string): EntryKind | undefined {
    const change = this.changes.get(path);
    if (change && !('from' in change)) return change.type === 'gone' ? undefined : change.type;
    const source = this.source(path);
    return source === undefined ? undefined : this.realKind(source);
  }

  /** Whether the call itself made this path, where the real disk has nothing. */
  isNew(path: string): boolean {
    for (let at = path; this.changes.size > 0 && !isRoot(at); at = dirname(at)) {
      const type = this.changes.get(at)?.type;
      if (type === 'moved') return false;
      if (type !== undefined && type !== 'gone' && !this.realKind(at)) return true;
    }
    return false;
  }

  list(folder: string): readonly Entry[] {
    const source = this.source(folder);
    const real = (source !== undefined && this.world.list(source)) || [];
    this.count(real.length + 1);
    const changed = this.children.get(folder);
    if (!changed) return real;
    const made = [...changed].flatMap((name) => {
      const kind = this.kind(join(folder, name));
      return kind ? [{ name, kind }] : [];
    });
    return [...real.filter(({ name }) => !changed.has(name)), ...made];
  }

  /** The content that an earlier step wrote, or the real path to read it from. */
  content(path: string): Value | string | undefined {
    const change = this.changes.get(path);
    return change?.type === 'file' ? change.content : this.source(path);
  }

  /** The real paths that earlier steps moved out of this one, to somewhere that still exists. */
  movedOut(path: string): string[] {
    if (!this.redirects) return [];
    this.count(this.changes.size >> 4);
    return [...this.changes].flatMap(([to, change]) =>
      change.type === 'moved' && isWithin(change.from, path) && !isWithin(to, path) ? [change.from] : [],
    );
  }

  private count(entries: number): void {
    this.entries += entries;
    if (this.entries > LIMITS.entries) throw new LimitError(LIMITS.entries, 'folder entries');
  }
}
