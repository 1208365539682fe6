/** Stands for a stretch of text that cannot be known before the call runs. A Unicode non-character. */
export declare const HOLE = "\uFDD0";
/** Where some of a value's content comes from. It follows the value through variables, pipes and files. */
export type Origin = ({
    readonly kind: 'download';
    readonly url: string;
} | {
    readonly kind: 'file';
    readonly path: string;
} | {
    readonly kind: 'variable';
    readonly name: string;
} | {
    readonly kind: 'environment';
}
/** Printed by a program that hands out secrets, such as `gh auth token`. */
 | {
    readonly kind: 'credential';
    readonly source: string;
}) & {
    /** It went through a program we do not model, so the content may or may not have survived. */
    readonly indirect?: boolean;
    /** A filter picked some of it, such as one line or field. */
    readonly partial?: boolean;
};
/** A word, a variable or a stream: known, one of several, or unknown with its origins. */
export interface Value {
    /** The text, with a HOLE for each unknown stretch. A glob keeps its pattern here. */
    readonly text: string;
    readonly origins: readonly Origin[];
    /**
     * The texts it really stands for (a glob's matches, a file's content, what `find` prints), or
     * undefined if they cannot be had. Lazy, so that a routine command never touches the disk.
     */
    readonly choices?: () => readonly string[] | undefined;
    /** A glob or a search picked it; nobody named it. */
    readonly swept?: boolean;
    /** How it was spelled, for messages about a value with holes. */
    readonly label?: string;
    /** Of a program's output: what it writes to standard error beside it, where that matters. */
    readonly errors?: Value;
}
export declare function known(text: string, origins?: readonly Origin[]): Value;
export declare function unknown(origins?: readonly Origin[], label?: string): Value;
export declare const EMPTY: Value;
export declare const UNKNOWN: Value;
/** A value that is worked out only if somebody needs it, and then once. */
export declare function deferred(load: () => readonly string[] | undefined, rest?: Partial<Value>): Value;
export declare function isKnown(value: Value): boolean;
/** Every text the value may stand for, holes included. This is what forces a deferred value. */
export declare function textsOf(value: Value): readonly string[];
/** The whole content of a stream, holes included. Forces a deferred value. */
export declare function contentOf(value: Value): string;
/** Changes the text, and each choice when it is needed. */
export declare function mapText(value: Value, change: (text: string) => string): Value;
/** Marks a value as a chosen part of its sources, such as one setting from a file. */
export declare function picked(value: Value): Value;
/** Splits a value into the items it lists, without forcing it. */
export declare function splitText(value: Value, split: (text: string) => readonly string[]): Value;
export declare function originsOf(values: readonly (Value | undefined)[]): readonly Origin[];
export declare function concat(parts: readonly Value[], separator?: string): Value;
/** The value as a message shows it. */
export declare function shown(value: Value): string;
