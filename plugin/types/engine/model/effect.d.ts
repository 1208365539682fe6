import type { Discard, Push, Stage } from './git.js';
import type { Destroy, Publish } from './harm.js';
import type { Scope } from './scope.js';
import type { Value } from './value.js';
/** Paths in file effects are where the data lies now: links and the call's earlier moves are followed. */
export interface Delete {
    readonly kind: 'delete';
    readonly paths: readonly string[];
    readonly recursive: boolean;
    /** A glob or a search picked the paths. */
    readonly swept: boolean;
    /** A folder whose whole content the paths are, as in `rm -rf ~/*`. */
    readonly emptied: readonly string[];
    /** What the call has moved out of these paths by then. */
    readonly spared: readonly string[];
    /** The files go to a trash that they can be taken out of. */
    readonly recoverable: boolean;
}
/**
 * `replace` loses the old content. `edit` rewrites it in place (`sed -i`, or a formatter on a
 * folder). `patch` is the agent's own Edit tool. `attributes` is a change of mode or owner.
 */
export type WriteMode = 'replace' | 'append' | 'edit' | 'patch' | 'attributes';
export interface Write {
    readonly kind: 'write';
    readonly path: string;
    readonly mode: WriteMode;
    /** The new text: all of it, or what is appended or patched in. */
    readonly content: Value;
    /** The text that a patch takes out. */
    readonly replaces?: string;
}
export interface Move {
    readonly kind: 'move';
    readonly from: string;
    readonly to: string;
}
/** Data reaches the conversation. Its origins say which files and variables. */
export interface Print {
    readonly kind: 'print';
    readonly data: Value;
}
/** A request to another machine, or to this one over the network. */
export interface Send {
    readonly kind: 'send';
    readonly host: string | undefined;
    /** For HTTP: the address, and the method in upper case. */
    readonly url?: string;
    readonly method?: string;
    /** Bodies, uploads and whatever is built into the address. */
    readonly data: readonly Value[];
    /** Values that only prove who is asking, such as an authorization header. */
    readonly credentials: readonly Value[];
}
/** Downloaded text runs as a program. */
export interface Execute {
    readonly kind: 'execute';
    readonly url: string;
}
/** Any program that starts, with wrappers already peeled off. Each wrapper has its own `run` too. */
export interface Run {
    readonly kind: 'run';
    readonly program: string;
    readonly args: readonly Value[];
}
/** The tool call itself. Every call that has yet to run has exactly one. */
export interface Use {
    readonly kind: 'use';
    readonly tool: string;
    readonly input: Readonly<Record<string, unknown>>;
}
/** Text comes back from a call that has run. */
export interface Receive {
    readonly kind: 'receive';
    /** `fetch` is a shell command that downloads; `shell` is any other. */
    readonly channel: 'web' | 'mcp' | 'fetch' | 'agent' | 'shell' | 'file';
    /** Names the source in messages: a URL, a tool or a command. */
    readonly source: string;
    readonly text: string;
    /** The call failed, so its output cannot be rewritten. */
    readonly failed?: boolean;
    /** It comes from a program that shows how something is set up. */
    readonly isSettings?: boolean;
    /** The id of the file that holds all of it, if it is long or goes on in the background. */
    readonly savedAs?: string;
    /** The ids of such files that it was read from. */
    readonly readsBack?: readonly string[];
}
/** Part of the call could not be worked out. */
export interface Unresolved {
    readonly kind: 'unresolved';
    /** A `target` of something destructive, `code` that will run, or a `failure` to judge (syntax, a limit). */
    readonly what: 'target' | 'code' | 'failure';
    /** In plain words: `it deletes $DIR/*, whose value is not known`. */
    readonly why: string;
    /** For a target: its path as far as it is known, with holes. For a failure: the text that went unjudged. */
    readonly text?: string;
    /** For a failure: a program that can destroy and that the unjudged text names. Analysis fills it in. */
    readonly names?: string;
}
export type Action = Delete | Write | Move | Discard | Push | Stage | Destroy | Publish | Print | Send | Execute | Run | Use | Receive | Unresolved;
export type EffectKind = Action['kind'];
/** An action, and where in the call it happens. */
export type Effect<K extends EffectKind = EffectKind> = Extract<Action, {
    kind: K;
}> & {
    readonly scope: Scope;
};
