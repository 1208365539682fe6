/** A tame expression is sure to be quick only on a text of up to this length. */
export const MAX_SUBJECT = 500;

/** A regular expression from the judged code, if it is simple enough to be sure to run quickly. */
export function tameExpression(pattern: string | undefined, flags: string): RegExp | undefined {
  if (pattern === undefined || pattern.length > 200) return undefined;
  const bare = pattern.replace(/\\./gs, '_');
  const count = (chars: RegExp): number => bare.match(chars)?.length ?? 0;
  if (count(/[*+{]/g) > 1 || count(/[(?]/g) > 3 || /\)[*+{]/.test(bare) || /\\[AZzGp]/.test(pattern)) return undefined;
  try {
    return new RegExp(pattern, flags);
  } catch {
    return undefined;
  }
}
