const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** The milliseconds in `90s`, `1.5h` or `2w`. Undefined for any other text. */
export function durationOf(text: string): number | undefined {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?([smhdw])$/.exec(text.trim().toLowerCase()) ?? [];
  const length = UNIT_MS[unit];
  return length && Math.round(Number(count) * length);
}
