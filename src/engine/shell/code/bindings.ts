import { endOf, nesting, splitAt } from './blocks.ts';
import { type Group, list, NOTHING, type Thing } from './thing.ts';
import type { Token } from './tokens.ts';

/** Gives names their values: in `a, b = …`, `const { a } = …`, a loop's head and a function's parameters. */

export interface Binder {
  set(name: string, thing: Thing): void;
  member(thing: Thing, key: string): Thing;
  evaluate(tokens: readonly Token[]): Thing;
}

const LONGEST_PATTERN = 200;

/** One name, or a pattern in brackets. A type or a default may follow it. */
function bindOne(pattern: readonly Token[], thing: Thing, binder: Binder): void {
  const [first] = pattern;
  if (first?.type === 'name') binder.set(first.text, thing);
  if (!first || nesting(first) <= 0) return;
  const inner = pattern.slice(1, endOf(pattern, 1, undefined, LONGEST_PATTERN) ?? 0);
  for (const [position, part] of splitAt(inner, ',').entries()) {
    const isKeyed = first.text === '{';
    const isRest = part[0]?.text === '*' || part[0]?.text === '...';
    const held = isRest
      ? { value: thing.value }
      : binder.member(thing, isKeyed ? (part[0]?.text ?? '') : `${position}`);
    bindOne(part.slice(isRest ? 1 : isKeyed && part[1]?.text === ':' ? 2 : 0), held, binder);
  }
}

/** As above, or several names with commas between them. */
export function bindPattern(pattern: readonly Token[], thing: Thing, binder: Binder): void {
  const parts = splitAt(pattern, ',');
  for (const [position, part] of parts.entries())
    bindOne(part, parts.length === 1 ? thing : binder.member(thing, `${position}`), binder);
}

/** Without `given`, nothing is known of the arguments. */
export function bindParameters(parameters: readonly Token[], given: Group | undefined, binder: Binder): void {
  const items = [...(given?.items ?? [])];
  for (const part of splitAt(parameters, ',')) {
    const first = part[0]?.text ?? '';
    if (first === '**') bindOne(part.slice(1), { ...NOTHING, fields: given?.fields }, binder);
    else if (first === '*' || first === '...') bindOne(part.slice(1), given ? list(items.splice(0)) : NOTHING, binder);
    else {
      const [, otherwise] = splitAt(part, '=');
      const thing = given?.fields.get(first) ?? items.shift() ?? (otherwise && binder.evaluate(otherwise));
      bindOne(part, (given && thing) ?? NOTHING, binder);
    }
  }
}
