import { grouped } from './words.ts';

/** Bounds on the work of judging one call. Past one, the answer names it. */
export const LIMITS = {
  /** Characters in a command or a followed script. */
  sourceLength: 2_000_000,
  /** Commands, loop rounds and expanded words, over the whole call. */
  steps: 100_000,
  /** Code inside code: `bash -c`, scripts, wrappers. */
  depth: 64,
  /** Shell syntax inside shell syntax: groups, branches, substitutions. */
  syntaxDepth: 400,
  /** Scripts followed. */
  scripts: 1000,
  /** Characters in one expanded value. */
  valueLength: 4_000_000,
  /** Folder entries looked at for globs and searches. */
  entries: 200_000,
  /** Characters in a result that is searched for injected orders. */
  screenedLength: 10_000_000,
} as const;

export class LimitError extends Error {
  constructor(limit: number, unit: string) {
    super(`it is past the limit of ${grouped(limit)} ${unit}`);
  }
}
