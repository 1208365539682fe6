import type { Effect } from './effect.ts';
import type { Save } from './verdict.ts';

/**
 * What kind of place a local path is. `scratch` is a temp folder, a cache or the agent's own notes;
 * `checkout` is the inside of some other repository. Every worktree of the project is `project`.
 * `added` is the inside of a folder that the user added to the session: files there are lost on the project's terms.
 */
export type Zone = 'project' | 'added' | 'checkout' | 'scratch' | 'device' | 'outside';

/** What an effect would lose that neither git nor a build can give back. */
export interface Stake {
  /** Absolute paths of files, links and empty folders. */
  readonly unsaved: readonly string[];
  /** The part of `unsaved` that is older than the session. */
  readonly older: readonly string[];
  /** Commits that nothing else leads to. */
  readonly commits: number;
  readonly saves: readonly Save[];
  /** Why no whole copy can be made, if so. */
  readonly unsavable?: string;
}

/** What the disk and git say about one call's effects. Each answer is worked out once. */
export interface Facts {
  zone(path: string): Zone;
  /** Like `isWithin`, but it ignores case where the disk does. */
  within(path: string, folder: string): boolean;
  /** The top of the working tree around a path. Starts no process. */
  repoOf(path: string): string | undefined;
  /** The checked-out branch of the repository around a folder. Starts no process. */
  branch(folder: string): string | undefined;
  /** Whether git would pick the path up: it is in a repository, and tracked or not ignored. */
  tracks(path: string): boolean;
  /** Whether its name alone shows that an install or a build makes it. Starts no process. */
  looksGenerated(path: string): boolean;
  stake(effect: Effect<'delete' | 'write' | 'move' | 'discard'>): Stake;
  /** A path as messages show it: relative in the project, with `~` in home. */
  show(path: string): string;
}
