import type { Effect } from './effect.ts';
import type { Policy } from './policy.ts';
import type { Stat, World } from './world.ts';

/** A tool call in the engine's terms. It carries a `response` once it has run. */
export interface ToolCall {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly cwd: string;
  readonly response?: unknown;
  /** The call failed, so its output cannot be rewritten. */
  readonly failed?: boolean;
  /** What it was found to do before it ran, if that is still known. */
  readonly foreseen?: readonly Effect[];
}

/** The folders that give a path its meaning, with links followed. */
export interface Places {
  readonly home: string;
  readonly project: string;
  /** Where the agent or the command was started. */
  readonly start: string;
  /** The top of the repository around `start`, or else `start` itself. */
  readonly top: string;
  /** catchfall's own folder, `~/.catchfall`. */
  readonly own: string;
  /** The agent's configuration folder, such as `~/.claude`. */
  readonly agent: string;
  /** The folder that the running guard was loaded from, if it is known. */
  readonly program?: string;
}

export interface SessionView {
  /** In milliseconds. Files created since then are the session's own. */
  readonly startedAt?: number;
  /** When each earlier run of a resumed session ended and began, latest first. Their files are its own too. */
  readonly earlier?: readonly number[];
  /** The folders that the user added to the project. Finding out takes work, so it is asked only of a path elsewhere. */
  readonly addedFolders?: (context: Context) => readonly string[];
  /** The source of injected orders seen since the user's last own prompt. */
  readonly wary?: string;
  /** Whether the saved output with this id came from a program that shows settings. */
  readonly savedSettings?: (id: string) => boolean;
}

/** Whether a file was created while the session was running. */
export function isSessionsOwn({ createdAt = 0 }: Stat, { startedAt, earlier = [] }: SessionView): boolean {
  // The latest time before its creation is then a beginning, not an end.
  return startedAt !== undefined && [startedAt, ...earlier].findIndex((time) => time <= createdAt) % 2 === 0;
}

/** Everything but the call that a verdict depends on. */
export interface Context {
  readonly world: World;
  readonly places: Places;
  readonly policy: Policy;
  readonly session: SessionView;
  /** How to type catchfall in a shell on this machine, for commands that messages suggest. */
  readonly command: string;
}
