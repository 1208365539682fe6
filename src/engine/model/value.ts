import { LIMITS, LimitError } from './limits.ts';

/** Stands for a stretch of text that cannot be known before the call runs. A Unicode non-character. */
export const HOLE = '\uFDD0';

/** Where some of a value's content comes from. It follows the value through variables, pipes and files. */
export type Origin = (
  | { readonly kind: 'download'; readonly url: string }
  | { readonly kind: 'file'; readonly path: string }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'environment' }
  /** Printed by a program that hands out secrets, such as `gh auth token`. */
  | { readonly kind: 'credential'; readonly source: string }
) & {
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

const NO_ORIGINS: readonly Origin[] = [];

export function known(text: string, origins: readonly Origin[] = NO_ORIGINS): Value {
  return { text, origins };
}

export function unknown(origins: readonly Origin[] = NO_ORIGINS, label?: string): Value {
  return { text: HOLE, origins, label };
}

export const EMPTY: Value = known('');
export const UNKNOWN: Value = unknown();

/** A value that is worked out only if somebody needs it, and then once. */
export function deferred(load: () => readonly string[] | undefined, rest: Partial<Value> = {}): Value {
  let loaded: { texts: readonly string[] | undefined } | undefined;
  const choices = (): readonly string[] | undefined => {
    loaded ??= { texts: load() };
    return loaded.texts;
  };
  return {
    text: rest.text ?? HOLE,
    origins: rest.origins ?? NO_ORIGINS,
    swept: rest.swept,
    label: rest.label,
    choices,
  };
}

export function isKnown(value: Value): boolean {
  return !value.text.includes(HOLE);
}

/** Every text the value may stand for, holes included. This is what forces a deferred value. */
export function textsOf(value: Value): readonly string[] {
  return value.choices?.() ?? [value.text];
}

/** The whole content of a stream, holes included. Forces a deferred value. */
export function contentOf(value: Value): string {
  return textsOf(value).join('\n');
}

/** Changes the text, and each choice when it is needed. */
export function mapText(value: Value, change: (text: string) => string): Value {
  const { choices } = value;
  const text = change(value.text);
  return choices ? deferred(() => choices()?.map(change), { ...value, text }) : { ...value, text };
}

/** Marks a value as a chosen part of its sources, such as one setting from a file. */
export function picked(value: Value): Value {
  if (value.origins.length === 0) return value;
  return { ...value, origins: value.origins.map((origin) => ({ ...origin, partial: true })) };
}

/** Splits a value into the items it lists, without forcing it. */
export function splitText(value: Value, split: (text: string) => readonly string[]): Value {
  return deferred(() => textsOf(value).flatMap(split), { ...value, text: HOLE });
}

export function originsOf(values: readonly (Value | undefined)[]): readonly Origin[] {
  let found: Set<Origin> | undefined;
  for (const value of values) {
    for (const origin of value?.origins ?? NO_ORIGINS) {
      found ??= new Set();
      found.add(origin);
    }
  }
  return found ? [...found] : NO_ORIGINS;
}

const MAX_COMBINATIONS = 200_000;

function combinations(parts: readonly Value[], separator: string): readonly string[] | undefined {
  let texts: readonly string[] = [''];
  for (const [index, part] of parts.entries()) {
    const tails = textsOf(part);
    if (texts.length * tails.length > MAX_COMBINATIONS) return undefined;
    const joint = index === 0 ? '' : separator;
    texts = texts.flatMap((head) => tails.map((tail) => head + joint + tail));
  }
  return texts;
}

export function concat(parts: readonly Value[], separator = ''): Value {
  if (parts.length <= 1) return parts[0] ?? EMPTY;
  let text: string | undefined;
  let swept = false;
  let isLazy = false;
  for (const part of parts) {
    text = text === undefined ? part.text : text + separator + part.text;
    swept ||= part.swept === true;
    isLazy ||= part.choices !== undefined;
    if (text.length > LIMITS.valueLength) throw new LimitError(LIMITS.valueLength, 'characters in one value');
  }
  const joined = { text: text ?? '', origins: originsOf(parts), swept };
  return isLazy ? deferred(() => combinations(parts, separator), joined) : joined;
}

/** The value as a message shows it. */
export function shown(value: Value): string {
  return isKnown(value) ? value.text : (value.label ?? value.text).replaceAll(HOLE, '…');
}
