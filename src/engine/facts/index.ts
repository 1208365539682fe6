import type { Context } from '../model/context.ts';
import type { Effect } from '../model/effect.ts';
import type { Facts, Stake, Zone } from '../model/facts.ts';
import { below, dirname, isWithin, join } from '../model/path.ts';
import { gitFolder } from '../model/world.ts';
import { Collector, type Totals } from './collector.ts';
import { weighDiscard } from './discards.ts';
import { Repository } from './repository.ts';
import { Survey } from './survey.ts';
import { Zones } from './zones.ts';

type Losing = Effect<'delete' | 'write' | 'move' | 'discard'>;

export class CallFacts implements Facts {
  private readonly zones: Zones;
  private readonly survey: Survey;
  private readonly stakes = new Map<Losing, Stake>();
  private readonly tracked = new Map<string, boolean>();
  private readonly totals: Totals = { paths: new Set(), bytes: 0 };

  constructor(
    private readonly context: Context,
    private readonly effects: readonly Effect[],
  ) {
    this.zones = new Zones(context);
    this.survey = new Survey(context, this.zones, () => effects.flatMap((effect) => this.endangered(effect)));
  }

  zone(path: string): Zone {
    return this.zones.zone(path);
  }

  within(path: string, folder: string): boolean {
    return this.zones.within(path, folder);
  }

  repoOf(path: string): string | undefined {
    return this.zones.repoAt(this.context.world.stat(path)?.kind === 'folder' ? path : dirname(path));
  }

  branch(folder: string): string | undefined {
    const repo = this.zones.repoAt(folder);
    const { world } = this.context;
    const head = repo && world.read(join(gitFolder(repo, world), 'HEAD'), 4096);
    const name = /^ref: refs\/heads\/(.+)/.exec(head ?? '')?.[1];
    // The reftable format keeps a placeholder in that file.
    return name === '.invalid' ? world.git(folder, ['branch', '--show-current'])?.trim() : name;
  }

  tracks(path: string): boolean {
    let tracks = this.tracked.get(path);
    if (tracks === undefined) {
      const top = this.zones.repoAt(dirname(path));
      tracks =
        top !== undefined &&
        !path.includes('/.git/') &&
        !new Repository(this.context.world, top).ignored([path]).has(path);
      this.tracked.set(path, tracks);
    }
    return tracks;
  }

  looksGenerated(path: string): boolean {
    return this.survey.looksGenerated(path);
  }

  show(path: string): string {
    const { home, project } = this.context.places;
    if (path === home) return '~';
    if (isWithin(path, project) && path !== project && !isWithin(home, project)) return below(path, project);
    return isWithin(path, home) ? `~/${below(path, home)}` : path;
  }

  /** The local paths whose present content an effect may take away. */
  private endangered(effect: Effect): readonly string[] {
    if (effect.scope.place) return [];
    const matters = (path: string): boolean =>
      !/^(?:scratch|device)$/.test(this.zone(path)) && !this.within(this.context.places.home, path);
    if (effect.kind === 'delete') return effect.recoverable ? [] : effect.paths.filter(matters);
    if (effect.kind === 'move') return this.zone(effect.to) === 'scratch' && matters(effect.from) ? [effect.from] : [];
    if (effect.kind !== 'write' || (effect.mode !== 'replace' && effect.mode !== 'edit')) return [];
    const kind = this.context.world.stat(effect.path)?.kind;
    // Unpacking an archive elsewhere is how tools are installed; a formatter there rewrites somebody's files.
    const isUnpacking = effect.content.origins.length > 0 && this.zone(effect.path) === 'outside';
    const isFolderEdit = kind === 'folder' && effect.mode === 'edit' && !isUnpacking;
    return (kind === 'file' || kind === 'link' || isFolderEdit) && matters(effect.path) ? [effect.path] : [];
  }

  stake(effect: Losing): Stake {
    const known = this.stakes.get(effect);
    if (known) return known;
    const spared = effect.kind === 'delete' ? effect.spared : [];
    const into = new Collector(this.context, this.totals, (path) => spared.some((moved) => isWithin(path, moved)));
    this.stakes.set(effect, into);
    if (effect.kind === 'discard') this.discard(effect, into);
    else if (effect.kind === 'write') this.rewrite(this.endangered(effect), into);
    else this.survey.paths(this.endangered(effect), into);
    return into;
  }

  /** Rewriting a folder's files leaves its `.git`, and what git ignores, alone. */
  private rewrite([path]: readonly string[], into: Collector): void {
    if (path === undefined) return;
    const top = this.context.world.stat(path)?.kind === 'folder' ? this.zones.repoAt(path) : undefined;
    const repo = top === undefined ? undefined : new Repository(this.context.world, top);
    const changes = repo?.changes(path, ['.']);
    if (!repo || !changes) {
      this.survey.paths([path], into);
      return;
    }
    for (const change of changes) into.add(change.path);
    const untracked = repo.untracked(path, ['--exclude-standard', '--exclude=node_modules'], []) ?? [];
    this.survey.untracked(
      untracked.filter((file) => this.zones.repoAt(file) !== file),
      repo,
      into,
    );
  }

  private discard(effect: Effect<'discard'>, into: Collector): void {
    const { world } = this.context;
    const folder = world.realPath(effect.folder);
    const top = folder && this.zones.repoAt(folder);
    if (!folder || !top || (effect.what !== 'worktree' && this.zone(top) === 'scratch')) return;
    weighDiscard(
      { ...effect, folder },
      {
        world,
        into,
        repo: new Repository(world, top),
        survey: this.survey,
        effects: this.effects,
        branchOf: (at) => this.branch(at),
        repoAt: (at) => this.zones.repoAt(at),
      },
    );
  }
}
