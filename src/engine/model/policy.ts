import type { Rule, RuleInfo } from './rule.ts';
import type { Level } from './verdict.ts';
import type { World } from './world.ts';

export type Profile = 'balanced' | 'strict';

/** The limits that config can change. */
export interface VaultLimits {
  readonly keepDays: number;
  readonly keepBytes: number;
  /** The most that one call may save. */
  readonly saveBytes: number;
  readonly saveFiles: number;
}

/** Dollars per million tokens. Cache prices default to the usual multiples of `input`. */
export interface Price {
  readonly input: number;
  readonly output: number;
  readonly cacheRead?: number;
  readonly cacheWrite?: number;
}

/** The user's and the project's configuration, merged and ready to ask. */
export interface Policy {
  readonly profile: Profile;
  /** The packs that are on. */
  readonly packs: readonly string[];
  /** A rule's level. With a target, exceptions for it apply too, and with a `world` also in other worktrees. */
  levelOf(rule: RuleInfo, target?: string, world?: World): Level;
  /** One of the thresholds that the rule declares in its `options`. */
  option(rule: RuleInfo, name: string): number;
  /** The user's own rules. */
  readonly rules: readonly Rule[];
  readonly limits: VaultLimits;
  /** By model id. They override the built-in table. */
  readonly prices?: Readonly<Record<string, Price>>;
  isProtectedBranch(name: string): boolean;
  /** Whether config names this absolute path as disposable. */
  isDisposable(path: string, world: World): boolean;
  /** What is wrong in the config files, each with its file and line. */
  readonly problems: readonly string[];
}
