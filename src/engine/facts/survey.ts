import type { Context } from '../model/context.ts';
import { basename, below, dirname, isRoot, isWithin, join } from '../model/path.ts';
import type { Collector } from './collector.ts';
import { type Generated, generatedName } from './generated.ts';
import { type Listing, Repository } from './repository.ts';
import type { Zones } from './zones.ts';

const MANIFEST =
  /^(?:package\.json|Cargo\.toml|pyproject\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle.*|CMakeLists\.txt|Makefile|mix\.exs|.+\.csproj)$/;

/** Locks and leftovers that git makes again. */
const GIT_LEFTOVER = /\/\.git\/(?:.*\.lock|gc\.(?:log|pid)|(?:.*\/)?(?:COMMIT_EDITMSG|FETCH_HEAD))$/;

interface Named {
  readonly at: string;
  readonly kind: Generated;
}

function ancestors(path: string, top: string): string[] {
  const found: string[] = [];
  for (let at = path; at.length > top.length && !isRoot(at); at = dirname(at)) found.push(at);
  return found;
}

/** Finds the unsaved work at and below paths: what neither git nor a build can give back. */
export class Survey {
  private readonly names = new Map<string, readonly Named[]>();
  private readonly projects = new Map<string, boolean>();
  private readonly listings = new Map<string, Listing | undefined>();

  /** `touched` is every path that the call deletes or overwrites, so that git is asked once for all of them. */
  constructor(
    private readonly context: Context,
    private readonly zones: Zones,
    private readonly touched: () => readonly string[],
  ) {}

  /** The folder below which names count: a project that lies in `~/build` is no build output. */
  private base(path: string): string | undefined {
    const { home, project } = this.context.places;
    if (this.zones.within(path, project) && !this.zones.within(home, project)) return project;
    return (
      this.zones.repoAt(dirname(path)) ?? (isWithin(path, home) && below(path, home)[0] !== '.' ? home : undefined)
    );
  }

  /** The names on the way to a path that mark output. A folder's answer serves all that is in it. */
  private named(path: string): readonly Named[] {
    let found = this.names.get(path);
    if (!found) {
      const base = this.base(path);
      const isBelow = base !== undefined && path.length > base.length && !isRoot(path);
      const kind = isBelow ? generatedName(basename(path)) : undefined;
      const folder = dirname(path);
      const above = isBelow && folder !== base ? this.named(folder) : [];
      found = kind ? [{ at: path, kind }, ...above] : above;
      this.names.set(path, found);
    }
    return found;
  }

  /** Among somebody's documents, `build` or `logs` is just a name, unless a manifest stands beside it. */
  looksGenerated(path: string): boolean {
    const counts = ({ at, kind }: Named): boolean =>
      kind === 'always' || (kind !== 'if-ignored' && (this.zones.zone(at) !== 'outside' || this.isBesideManifest(at)));
    return this.named(path).some(counts);
  }

  private isDisposable(path: string): boolean {
    return (
      this.named(path).some(({ kind }) => kind === 'always') ||
      GIT_LEFTOVER.test(path) ||
      this.context.policy.isDisposable(path, this.context.world)
    );
  }

  /** Takes out the paths that are, or lie in, output that git ignores. */
  private withoutOutput(paths: readonly string[], repo: Repository | undefined): string[] {
    const kept = paths.filter((path) => !this.isDisposable(path));
    const candidates = kept.map((path) => this.named(path).filter(({ kind }) => kind !== 'scraps'));
    if (!repo)
      return kept.filter(
        (_, index) => !candidates[index]?.some(({ at, kind }) => kind === 'usually' && this.isBesideManifest(at)),
      );
    const ignored = repo.ignored(
      [...new Set(candidates.flat().map(({ at }) => at))].filter((at) => isWithin(at, repo.top)),
    );
    return kept.filter((_, index) => !candidates[index]?.some(({ at }) => ignored.has(at)));
  }

  /** With no git to ask, a build folder counts as one where it stands beside a project's manifest. */
  private isBesideManifest(path: string): boolean {
    const folder = dirname(path);
    const isProject =
      this.projects.get(folder) ?? (this.context.world.list(folder) ?? []).some(({ name }) => MANIFEST.test(name));
    this.projects.set(folder, isProject);
    return isProject;
  }

  /** Adds what is unsaved at or below each of these paths. */
  paths(paths: readonly string[], into: Collector): void {
    const byRepo = new Map<string | undefined, string[]>();
    for (const path of paths) {
      if (this.isDisposable(path) || !this.context.world.stat(path)) continue;
      const isRepo = this.zones.repoAt(path) === path && this.context.world.stat(path)?.kind === 'folder';
      const top = isRepo || /\/\.git(?:\/|$)/.test(path) ? undefined : this.zones.repoAt(dirname(path));
      if (isRepo) this.checkout(path, into, true);
      else if (byRepo.has(top)) byRepo.get(top)?.push(path);
      else byRepo.set(top, [path]);
    }
    for (const [top, group] of byRepo) {
      if (top === undefined) this.untracked(group, undefined, into);
      else this.inRepository(group, new Repository(this.context.world, top), into);
    }
  }

  /** A whole working tree. If its own `.git` goes too, and has commits that no remote has, all of it is at stake. */
  checkout(top: string, into: Collector, withStore: boolean): void {
    const repo = new Repository(this.context.world, top);
    const store = join(top, '.git');
    if (withStore && this.context.world.stat(store)?.kind === 'folder') {
      into.commits += repo.count('--branches', '--glob=refs/stash*', '--not', '--remotes');
      this.walk([store], into, true);
      const tracked = repo.text('ls-files', '-z')?.split('\0') ?? [];
      this.fromListing([top], repo.list([top]), repo, into);
      for (const name of tracked) if (name && !into.full) into.add(join(top, name), true);
    } else {
      this.fromListing([top], repo.list([top]), repo, into);
    }
  }

  private inRepository(group: readonly string[], repo: Repository, into: Collector): void {
    const paths = this.withoutOutput(group, repo);
    if (paths.length === 0) return;
    if (!this.listings.has(repo.top)) {
      const all = this.touched().filter(
        (path) =>
          this.zones.repoAt(dirname(path)) === repo.top && !this.isDisposable(path) && this.context.world.stat(path),
      );
      this.listings.set(repo.top, repo.list([...new Set([...paths, ...all])]));
    }
    this.fromListing(paths, this.listings.get(repo.top), repo, into);
  }

  private fromListing(paths: readonly string[], listing: Listing | undefined, repo: Repository, into: Collector): void {
    if (!listing) {
      this.untracked(paths, undefined, into);
      return;
    }
    const asked = new Set(paths);
    const others = new Set(listing.others);
    const isAsked = (path: string): boolean =>
      asked.has(repo.top) || ancestors(path, repo.top).some((at) => asked.has(at));
    for (const path of listing.changed.filter(isAsked)) into.add(path);
    for (const path of listing.submodules.filter(isAsked))
      if (this.zones.repoAt(path) === path) this.checkout(path, into, true);
    const inOthers = paths.filter(
      (path) => others.has(repo.top) || ancestors(dirname(path), repo.top).some((at) => others.has(at)),
    );
    const tops = listing.others
      .filter(isAsked)
      .flatMap((path) => (path === repo.top ? this.children(path).filter((at) => basename(at) !== '.git') : path));
    this.untracked([...inOthers.filter((path) => path !== repo.top), ...tops], repo, into);
  }

  private children(folder: string): string[] {
    return (this.context.world.list(folder) ?? []).map(({ name }) => join(folder, name));
  }

  /** Adds everything below paths that git does not hold, less the output among it. */
  untracked(paths: readonly string[], repo: Repository | undefined, into: Collector): void {
    for (let level = paths; level.length > 0 && !into.full; ) {
      level = this.withoutOutput(level, repo).flatMap((path) => {
        const stat = this.context.world.stat(path);
        const entries = stat?.kind === 'folder' && !into.full ? this.context.world.list(path) : [];
        if (!entries) into.unsavable ??= `${path} cannot be read`;
        if (!entries?.length) into.add(path, this.looksGenerated(path), stat);
        else if (entries.some(({ name }) => name === '.git')) this.checkout(path, into, true);
        else return entries.map(({ name }) => join(path, name));
        return [];
      });
    }
  }

  /** Adds every file, whatever its name. */
  private walk(paths: readonly string[], into: Collector, minor: boolean): void {
    for (const path of paths) {
      const children = this.context.world.stat(path)?.kind === 'folder' && !into.full ? this.children(path) : [];
      if (children.length === 0) into.add(path, minor);
      this.walk(children, into, minor);
    }
  }
}
