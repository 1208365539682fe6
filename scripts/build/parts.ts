import type { Piece, Pieces } from './pieces.ts';

const SHORT_LITERAL = /^(?:\d+(?:e\d+)?|"[^"]{0,8}")$/;
const FUNCTION = /^(?:async )?function\b/;

/** The constants that need a place in a part. Numbers and short strings are written where they are used. */
export function placed({ all }: Pieces): Piece[] {
  return all.filter(({ name, code }) => name && !SHORT_LITERAL.test(code));
}

interface Place {
  readonly slot: number;
  readonly part: number;
  /** It is there as soon as its part has loaded: a function, or anything in the first part. */
  readonly isEager: boolean;
}

function useOf(name: string, { slot, part, isEager }: Place, from: number): string {
  if (isEager && part === from) return `${name}$own`;
  return part === 0 ? `(0, $slots[${slot}])` : `($slots[${slot}] ?? $make(${slot}))`;
}

function statementOf({ name, code }: Piece, place: Place | undefined): string {
  if (!place) return code;
  return place.isEager
    ? `var ${name}$own = $slots[${place.slot}] = ${code};`
    : `$makers[${place.slot}] = () => (${code});`;
}

/** Functions first, as they were hoisted, and all else in the order of the source. */
function firstPart({ all }: Pieces, group: readonly Piece[]): Piece[] {
  const members = new Set(group);
  const functions = group.filter(({ code }) => FUNCTION.test(code));
  return [...functions, ...all.filter((piece) => !piece.name || (members.has(piece) && !FUNCTION.test(piece.code)))];
}

/**
 * The code of each group of constants, as `src/claude/loader/link.ts` runs it. Every top-level name becomes a
 * slot. Beyond the first part it is filled on its first use, so module-level values must have no side effects.
 */
export function partsOf(pieces: Pieces, groups: readonly (readonly Piece[])[]): string[] {
  const places = new Map<string | undefined, Place>();
  const ends = groups.map((group, part) => {
    for (const { name, code } of group)
      places.set(name, { slot: places.size, part, isEager: part === 0 || FUNCTION.test(code) });
    return places.size;
  });
  const others = new Map([
    ...pieces.all.map(({ name, code }) => [name, `(${code})`] as const),
    ...pieces.variables.map((name, index) => [name, `$slots[${places.size + index}]`] as const),
  ]);
  return groups.map((group, part) => {
    const start = part === 0 ? `$start(${places.size + pieces.variables.length}, [${ends}]);` : '';
    const body = (part === 0 ? firstPart(pieces, group) : group)
      .map((piece) => statementOf(piece, places.get(piece.name)))
      .join('\n')
      .replace(/(?<![\w$])([\w$]+)\$use\b/g, (_, name: string) => {
        const place = places.get(name);
        return place ? useOf(name, place, part) : (others.get(name) ?? name);
      });
    return `(function ($slots, $makers, $make, $start, provide, require) {"use strict";${start}\n${body}})`;
  });
}
