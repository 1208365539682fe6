import type { PathStyle } from './path.js';
import { type Value } from './value.js';
/** Another machine or a container. Its paths never get a local check. */
export interface Place {
    readonly kind: 'host' | 'container';
    readonly name: string;
    /** A container made for this one command, so only its mounts matter. */
    readonly throwaway?: boolean;
    /** Local folders that are visible inside. */
    readonly mounts?: readonly {
        readonly inside: string;
        readonly outside: string;
    }[];
}
/** The home folder of a place whose real one we cannot know. */
export declare const REMOTE_HOME = "/~";
/** Where a piece of the call runs, and how the call got there. */
export interface Scope {
    /** Undefined after a `cd` to somewhere unknown. */
    readonly cwd: string | undefined;
    readonly style: PathStyle;
    /** Undefined on this machine. */
    readonly place?: Place;
    /** Exported by the call itself, on top of the inherited environment. */
    readonly variables: ReadonlyMap<string, Value>;
    /** Under `sudo` or its kin. */
    readonly elevated?: boolean;
    /** Inside a script that was on disk before the call: only harm that resolves counts there. */
    readonly inScript?: boolean;
    /** A failure here would not fail the call: a pipe, `||` or a later statement decides its exit status. */
    readonly masked?: boolean;
    /** The outer steps that led here, such as `npm run tidy`. */
    readonly trail: readonly string[];
    /** The script file being followed, and the line in it. */
    readonly file?: string;
    readonly line?: number;
    /** The program and arguments being judged. */
    readonly argv?: readonly Value[];
}
/** Where a call starts. Every field is there from the start, which keeps the many copies of a scope cheap. */
export declare function scopeIn(cwd: string | undefined, style: PathStyle): Scope;
/** The folders that a shell may be in, each once. Past `most`, the rest count as one that is unknown. */
export declare function fewFolders(folders: readonly Scope['cwd'][], most: number): Scope['cwd'][];
/** The command being judged, on one short line, for messages. */
export declare function commandOf({ argv }: Scope): string;
