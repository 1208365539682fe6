import type { Site } from '../../model/site.ts';
import { deferred, HOLE, known, originsOf, textsOf, UNKNOWN, unknown, type Value } from '../../model/value.ts';
import type { Dialect } from './tokens.ts';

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
  /** It is a test of `subject`, which only the choices in `kept` pass. */
  readonly test?: { readonly subject: Thing; readonly kept: Value };
}

/** What stands between brackets. */
export interface Group {
  readonly items: Thing[];
  readonly fields: Map<string, Thing>;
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

/** What a loop over the thing goes through: of the environment or a table, only the names. */
export function iterated(thing: Thing): Thing {
  if (thing.is === 'table') return thing.fields ? list([...thing.fields.keys()].map(text)) : NOTHING;
  return thing.is === 'environment' ? text(EACH_VARIABLE) : thing;
}

/** Any one item of a list. If the items are rows, each of its own items is any one of that column. */
export function elementOf(thing: Thing): Thing {
  const { items, value } = thing;
  if (!items) return thing;
  const column = (index: number): Thing => list(items.map((row) => row.items?.[index] ?? NOTHING));
  const first = items.length < MAX_ITEMS ? items[0] : undefined;
  const columns = first?.items?.slice(0, MAX_COLUMNS).map((_, index) => ({ value: column(index).value }));
  return items.length === 1 && items[0]
    ? items[0]
    : { value, is: items[0]?.is === 'path' ? 'path' : undefined, items: columns };
}

/** An environment variable that code looks up. */
export function variableIn(site: Site, name: string, otherwise?: Value): Value {
  if (name === EACH_VARIABLE) return unknown([{ kind: 'environment' }]);
  return site.variable(name) ?? otherwise ?? unknown([{ kind: 'variable', name }], name);
}
