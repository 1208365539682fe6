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
  /** A path object, or a file that is open at this path. */
  readonly is?: 'path' | 'file' | 'environment';
  readonly path?: Value;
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
  return { items, value: deferred(() => values.flatMap(textsOf), { origins: originsOf(values), swept }) };
}

export function argument({ args }: Use, index: number): Value {
  return args[index]?.value ?? UNKNOWN;
}

export function isOn({ options }: Use, name: string): boolean {
  const option = options.get(name);
  return option !== undefined && !/^(?:false|none|null)$/i.test(option.name ?? '');
}

/** Stands for each name in the environment. It is no secret, but what is looked up by it is. */
const EACH_VARIABLE = `${HOLE}name`;

/** What a loop over the thing goes through: of the environment, only the names. */
export function iterated(thing: Thing): Thing {
  return thing.is === 'environment' ? text(EACH_VARIABLE) : thing;
}

/** An environment variable that code looks up. */
export function variableIn(site: Site, name: string, otherwise?: Value): Value {
  if (name === EACH_VARIABLE) return unknown([{ kind: 'environment' }]);
  return site.variable(name) ?? otherwise ?? unknown([{ kind: 'variable', name }], name);
}
