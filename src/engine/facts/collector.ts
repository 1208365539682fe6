import { type Context, isSessionsOwn } from '../model/context.ts';
import type { Stake } from '../model/facts.ts';
import type { Save } from '../model/verdict.ts';
import { plural } from '../model/words.ts';
import type { Stat } from '../model/world.ts';

/** How much one call has set aside to save so far, over all of its effects. */
export interface Totals {
  readonly paths: Set<string>;
  bytes: number;
}

/** Builds up one effect's stake, within the limits on what a call may save. */
export class Collector implements Stake {
  readonly unsaved: string[] = [];
  readonly older: string[] = [];
  readonly saves: Save[] = [];
  commits = 0;
  unsavable: string | undefined;
  private readonly seen = new Set<string>();

  constructor(
    private readonly context: Context,
    private readonly totals: Totals,
    private readonly isSpared: (path: string) => boolean = () => false,
  ) {}

  /** Whether looking further could change nothing: the copy is out of reach and the loss is plain. */
  get full(): boolean {
    return this.seen.size > this.context.policy.limits.saveFiles;
  }

  /** A file, link or empty folder. A `minor` one is saved, but is no reason to ask. */
  add(path: string, minor = false, known?: Stat): void {
    const stat = this.seen.has(path) ? undefined : (known ?? this.context.world.stat(path));
    if (!stat || stat.kind === 'other') return;
    this.seen.add(path);
    this.saves.push({ kind: 'path', path });
    if (!this.totals.paths.has(path)) this.totals.bytes += stat.kind === 'file' ? stat.size : 0;
    this.totals.paths.add(path);
    const { saveBytes, saveFiles } = this.context.policy.limits;
    if (this.totals.paths.size > saveFiles)
      this.unsavable ??= `it is more than the limit of ${plural(saveFiles, 'file')}`;
    if (this.totals.bytes > saveBytes)
      this.unsavable ??= `it is larger than the limit of ${Math.round(saveBytes / 1e6)} MB`;
    if (minor || stat.kind === 'folder' || this.isSpared(path)) return;
    this.unsaved.push(path);
    if (!isSessionsOwn(stat, this.context.session)) this.older.push(path);
  }

  /** Content that only the index holds. */
  addStaged(repo: string, path: string, minor: boolean): void {
    this.saves.push({ kind: 'staged', repo, path });
    if (minor || this.seen.has(path)) return;
    this.unsaved.push(path);
    this.older.push(path);
  }

  addCommits(repo: string, ref: string, commit: string, count: number): void {
    this.saves.push({ kind: 'commits', repo, ref, commit });
    this.commits += count;
  }
}
