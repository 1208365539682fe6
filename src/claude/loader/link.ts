/** What the hook's bundle can do. */
export interface Hook {
  handleEvent(text: string): string;
  runHook(): void;
  warmUp(folder: string, afterEachKind?: () => void): void;
}

/** Runs one part of the bundle, which fills its slots or says how to make their values. */
export type Part = (...shared: unknown[]) => void;

/** The line between two parts in the bundle's file. */
export const PART_BREAK = '\n// ---\n';

/** Joins up a bundle that `scripts/build/parts.ts` has cut apart. A part is loaded when it is first needed. */
export function link(load: (part: number) => Part, require: (name: string) => unknown): Hook {
  /** For each part, the slot after its last. */
  let ends: readonly number[] = [];
  let hook: Hook | undefined;
  const slots: unknown[] = [];
  const makers: (() => unknown)[] = [];
  const modules: Record<string, unknown> = {};
  const make = (slot: number): unknown => {
    if (!makers[slot]) load(ends.findIndex((end) => slot < end))(...shared);
    slots[slot] ??= makers[slot]?.();
    return slots[slot];
  };
  const start = (count: number, given: typeof ends): void => {
    slots.length = makers.length = count;
    ends = given;
  };
  const provide = (given: Hook): void => {
    hook = given;
  };
  const requireOnce = (name: string): unknown => {
    modules[name] ??= require(name);
    return modules[name];
  };
  const shared = [slots, makers, make, start, provide, requireOnce];
  load(0)(...shared);
  if (!hook) throw new Error('The bundle of the hook is incomplete.');
  return hook;
}
