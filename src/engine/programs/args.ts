import { mapText, type Value } from '../model/value.ts';

/** How a program reads its options. Lists are separated by spaces, with the dashes: `-t --target-directory`. */
export interface Syntax {
  /** Options that take a value, joined or as the next word. */
  readonly valued?: string;
  /** Short options whose value, if any, is joined to them, as in `sed -i.bak`. */
  readonly joined?: string;
  /** Long options that may be cut short, as git and GNU tools allow. Valued ones need no listing. */
  readonly abbreviated?: string;
  /** Options end at the first operand, as for `sudo` and `ssh`. */
  readonly stopAtOperand?: boolean;
  /** `-force` is one option, not five. */
  readonly singleDash?: boolean;
}

export interface Option {
  readonly name: string;
  readonly value?: Value;
}

export interface Args {
  readonly options: readonly Option[];
  readonly operands: readonly Value[];
  /** How many operands came before `--`, if there was one. */
  readonly separator: number | undefined;
  /** Whether any of these options was given. */
  has(names: string): boolean;
  /** The last value given to any of these options. */
  value(names: string): Value | undefined;
  values(names: string): Value[];
}

const lists = new Map<string, ReadonlySet<string>>();

/** The words of a space-separated list from our own tables. */
export function wordSet(list = ''): ReadonlySet<string> {
  let set = lists.get(list);
  if (!set) {
    set = new Set(list.replaceAll('\n', ' ').split(' ').filter(Boolean));
    lists.set(list, set);
  }
  return set;
}

function fullName(name: string, syntax: Syntax): string {
  if (syntax.abbreviated === undefined || name.length < 3) return name;
  const names = wordSet(`${syntax.abbreviated} ${syntax.valued ?? ''}`);
  return names.has(name) ? name : ([...names].find((full) => full.startsWith(name)) ?? name);
}

function tail(word: Value, from: number): Value {
  return { ...mapText(word, (text) => text.slice(from)), label: word.label?.replace(/^-[\w-]+=/, '') };
}

function readLong(word: Value, syntax: Syntax, next: () => Value | undefined): Option {
  const equals = word.text.indexOf('=');
  if (equals >= 0) return { name: fullName(word.text.slice(0, equals), syntax), value: tail(word, equals + 1) };
  const name = fullName(word.text, syntax);
  return { name, value: wordSet(syntax.valued).has(name) ? next() : undefined };
}

function readCluster(word: Value, syntax: Syntax, next: () => Value | undefined, options: Option[]): void {
  for (let index = 1; index < word.text.length; index++) {
    const name = `-${word.text[index]}`;
    const valued = wordSet(syntax.valued).has(name);
    if (valued || wordSet(syntax.joined).has(name)) {
      const joined = index + 1 < word.text.length ? tail(word, index + 1) : undefined;
      options.push({ name, value: joined ?? (valued ? next() : undefined) });
      return;
    }
    options.push({ name });
  }
}

function among(options: readonly Option[], names: string): readonly Option[] {
  if (options.length === 0) return options;
  const wanted = wordSet(names);
  return options.filter(({ name }) => wanted.has(name));
}

function valuesOf(options: readonly Option[], names: string): Value[] {
  const values: Value[] = [];
  for (const { value } of among(options, names)) if (value) values.push(value);
  return values;
}

/** The one argument parser. Options may stand anywhere, clustered or with `=`. */
export function parseArgs(words: readonly Value[], syntax: Syntax = {}): Args {
  const options: Option[] = [];
  const operands: Value[] = [];
  let separator: number | undefined;
  let open = true;
  let index = 0;
  const next = (): Value | undefined => words[index++];
  for (let word = next(); word; word = next()) {
    const { text } = word;
    if (!open || text.length < 2 || text[0] !== '-') {
      operands.push(word);
      if (syntax.stopAtOperand) open = false;
    } else if (text === '--') {
      separator = operands.length;
      open = false;
    } else if (text[1] === '-' || syntax.singleDash || wordSet(syntax.valued).has(text)) {
      options.push(readLong(word, syntax, next));
    } else {
      readCluster(word, syntax, next, options);
    }
  }
  return {
    options,
    operands,
    separator,
    has: (names) => among(options, names).length > 0,
    value: (names) => valuesOf(options, names).at(-1),
    values: (names) => valuesOf(options, names),
  };
}
