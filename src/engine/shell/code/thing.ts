import type { Site } from '../../model/site.ts';
import {
  deferred,
  HOLE,
  known,
  originsOf,
  splitText,
  textsOf,
  UNKNOWN,
  unknown,
  type Value,
} from '../../model/value.ts';
import type { Dialect } from './tokens.ts';
import { eachOf, gathered } from './views.ts';

/** What an expression stands for, as far as we follow it. */
export interface Thing {
  readonly value: Value;
  /** The dotted name of something that the code did not define: `os.path.join`, `fs.promises`. */
  readonly name?: string;
  readonly items?: readonly Thing[];
  readonly fields?: ReadonlyMap<string, Thing>;
  /** A path object, a file that is open at this path, or a table whose `fields`, if it has them, are all its keys. */
  readonly is?: 'path' | 'file' | 'environment' | 'table';
  readonly path?: Value;
  /** It is a collection whose items are only worked out if they are needed. */
  readonly series?: Series;
  /** It depends on a loop's variable, as a value or as a test. */
  readonly view?: View;
  readonly test?: Test;
  /** It is a regular expression, written like this. */
  readonly pattern?: string;
  /** It is a function that was handed this element, and gave this result. */
  readonly callback?: { readonly element: Thing; readonly result: Thing };
}

/** The rounds of a loop. Those of a nested loop may each belong to a round of its `parent`. */
export interface Series {
  rows(): readonly Row[];
  readonly parent?: Series;
}

export interface Row {
  readonly item: Thing;
  readonly above?: Row;
}

export interface View {
  readonly series: Series;
  /** How many operations lie behind it. */
  readonly size: number;
  /** Undefined in a round that does not get here. */
  at(row: Row): Thing | undefined;
}

/** Undefined if it may go either way. */
export type Truth = boolean | undefined;

export interface Test extends Omit<View, 'at'> {
  holds(row: Row): Truth;
}

/** What stands between brackets. */
export interface Group {
  readonly items: Thing[];
  readonly fields: Map<string, Thing>;
  /** Its one item is what a comprehension makes. */
  readonly isMade?: boolean;
}

/** One call in the code. */
export interface Use {
  /** The function's whole dotted name, or just a method's. */
  readonly name: string;
  readonly receiver: Thing | undefined;
  readonly args: readonly Thing[];
  /** Keyword arguments, and the fields of an options object. */
  readonly options: ReadonlyMap<string, Thing>;
  readonly site: Site;
  readonly dialect: Dialect;
  print(value: Value): void;
  moveTo(folder: string | undefined): void;
}

// biome-ignore lint/suspicious/noConfusingVoidType: most functions return nothing worth following
export type Model = (use: Use) => Thing | void;

/** Models by name. A key may hold several, separated by spaces. One that starts with a dot is a method of anything. */
export type Models = Readonly<Record<string, Model>>;

/** Of a longer list or table, the single items are not followed. */
export const MAX_ITEMS = 64;
const MAX_COLUMNS = 8;

export const NOTHING: Thing = { value: UNKNOWN };

export function text(content: string): Thing {
  return { value: known(content) };
}

export function pathThing(value: Value): Thing {
  return { value, is: 'path' };
}

/** Something unknown that was made from these. */
export function madeFrom(things: readonly (Thing | undefined)[]): Thing {
  return { value: unknown(originsOf(things.map((thing) => thing?.value))) };
}

/** A list. As one value it is any of its items, which is what a loop's variable needs. */
export function list(items: readonly Thing[]): Thing {
  const values = items.map(({ value }) => value);
  const swept = values.some((value) => value.swept);
  return { items, value: deferred(() => [...new Set(values.flatMap(textsOf))], { origins: originsOf(values), swept }) };
}

export function argument({ args }: Use, index: number): Value {
  return args[index]?.value ?? UNKNOWN;
}

export function isOn({ options }: Use, name: string): boolean {
  const option = options.get(name);
  return option !== undefined && !/^(?:false|none|null|undefined)$/i.test(option.name ?? '');
}

/** Stands for each name in the environment. It is no secret, but what is looked up by it is. */
const EACH_VARIABLE = `${HOLE}name`;

export function linesOf(content: Value): Thing {
  return { value: splitText(content, (all) => all.split(/\r?\n/)) };
}

/** What a loop over the thing goes through: of a file its lines, of the environment or a table only the names. */
export function iterated(thing: Thing): Thing {
  if (thing.is === 'table') return thing.fields ? list([...thing.fields.keys()].map(text)) : NOTHING;
  if (thing.is === 'file') return linesOf(thing.value);
  return thing.is === 'environment' ? text(EACH_VARIABLE) : thing;
}

/** Any one item of a list. If the items are rows, each of its own items is any one of that column. */
export function elementOf(thing: Thing): Thing {
  const { items, value } = thing;
  if (!items) return value.choices ? eachOf(thing) : thing;
  const column = (index: number): Thing => list(items.map((row) => row.items?.[index] ?? NOTHING));
  const first = items.length < MAX_ITEMS ? items[0] : undefined;
  const columns = first?.items?.slice(0, MAX_COLUMNS).map((_, index) => ({ value: column(index).value }));
  if (first && items.length === 1) return first.view ? eachOf(gathered(first)) : first.series ? eachOf(first) : first;
  const any: Thing = { value, is: items[0]?.is === 'path' ? 'path' : undefined, items: columns };
  return columns ? any : eachOf(any);
}

/** An environment variable that code looks up. */
export function variableIn(site: Site, name: string, otherwise?: Value): Value {
  if (name === EACH_VARIABLE) return unknown([{ kind: 'environment' }]);
  return site.variable(name) ?? otherwise ?? unknown([{ kind: 'variable', name }], name);
}
