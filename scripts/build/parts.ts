import type { Piece, Pieces } from './pieces.ts';

const SHORT_LITERAL = /^(?:\d+(?:e\d+)?|"[^"]{0,8}")$/;
const FUNCTION = /^(?:async )?function\b/;

/** The constants that need a place in a part. Numbers and short strings are written where they are used. */
export function placed({ constants }: Pieces): Piece[] {
  return constants.filter(({ value }) => !SHORT_LITERAL.test(value));
}

interface Place {
  readonly slot: number;
  readonly part: number;
  readonly isFunction: boolean;
}

/** A part's functions are there as soon as it has loaded, and the first part always has. */
function useOf(name: string, { slot, part, isFunction }: Place, from: number): string {
  if (isFunction && part === from) return `${name}$own`;
  return isFunction && part === 0 ? `(0, $slots[${slot}])` : `($slots[${slot}] ?? $make(${slot}))`;
}

/**
 * The code of each group of constants, as `src/claude/loader/link.ts` runs it. Every top-level name becomes a
 * slot, which is filled on its first use. The first part also has the index and the set-up. It relies on
 * module-level values having no side effects.
 */
export function partsOf(pieces: Pieces, groups: readonly (readonly Piece[])[]): string[] {
  const places = new Map<string, Place>();
  const ends: number[] = [];
  const bodies = groups.map((group, part) => {
    const lines = group.map(({ name, value }) => {
      const [slot, isFunction] = [places.size, FUNCTION.test(value)];
      places.set(name, { slot, part, isFunction });
      return isFunction ? `var ${name}$own = $slots[${slot}] = ${value};` : `$makers[${slot}] = () => (${value});`;
    });
    ends.push(places.size);
    return lines.join('\n');
  });
  const others = new Map([
    ...pieces.constants.map(({ name, value }) => [name, `(${value})`] as const),
    ...pieces.variables.map((name, index) => [name, `$slots[${places.size + index}]`] as const),
  ]);
  const slots = places.size + pieces.variables.length;
  bodies[0] += `\n$start({ slots: ${slots}, ends: [${ends}], setUp(provide) {\n${pieces.setUp}} });`;
  return bodies.map((body, part) => {
    const linked = body.replace(/(?<![\w$])([\w$]+)\$use\b/g, (_, name: string) => {
      const place = places.get(name);
      return place ? useOf(name, place, part) : (others.get(name) ?? name);
    });
    return `(function ($slots, $makers, $make, $start, require) {"use strict";\n${linked}})`;
  });
}
