/** Shell wildcards, matched without regular expressions so that no pattern can take exponential time. */

const CLASSES: Readonly<Record<string, RegExp>> = {
  alnum: /[\p{L}\p{N}]/u,
  alpha: /\p{L}/u,
  blank: /[ \t]/,
  digit: /\d/,
  lower: /\p{Ll}/u,
  punct: /[!-/:-@[-`{-~]/,
  space: /\s/,
  upper: /\p{Lu}/u,
  xdigit: /[\da-f]/i,
};

/** `*`, or a test for one character. */
type Token = '*' | ((char: string) => boolean);

export function escapePattern(text: string): string {
  return text.replace(/[\\*?[]/g, '\\$&');
}

export function unescapePattern(pattern: string): string {
  return pattern.replace(/\\(.)/gs, '$1');
}

export function hasWildcard(pattern: string): boolean {
  const bare = pattern.replace(/\\./gs, '_');
  const open = bare.indexOf('[');
  return /[*?]/.test(bare) || (open >= 0 && bare.includes(']', open + 2));
}

function bracket(body: string): Token {
  const negated = body[0] === '!' || body[0] === '^';
  const items = [...body.slice(negated ? 1 : 0).matchAll(/\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu)];
  return (char) =>
    negated !==
    items.some(([, name, low = '', high = low]) =>
      name ? (CLASSES[name]?.test(char) ?? true) : char >= low && char <= high,
    );
}

function tokenize(pattern: string): Token[] {
  const pieces = pattern.matchAll(/\*+|\[([!^]?\]?(?:\[:\w{1,9}:\]|[^\]]){0,200}?)(?<![[!^])\]|\\?(.)/gsu);
  return Array.from(pieces, ([whole, body, literal]): Token => {
    if (whole[0] === '*') return '*';
    if (body !== undefined) return bracket(body);
    return whole === '?' ? () => true : (char) => char === literal;
  });
}

/** A test for whole texts. `*` matches slashes and leading dots too. */
export function matcher(pattern: string, ignoreCase = false): (text: string) => boolean {
  let tokens: Token[] | undefined;
  return (text) => {
    tokens ??= tokenize(ignoreCase ? pattern.toLowerCase() : pattern);
    const chars = [...(ignoreCase ? text.toLowerCase() : text)];
    let at = 0;
    let star = -1;
    let resume = 0;
    for (let index = 0; index < chars.length; ) {
      const token = tokens[at];
      if (token === '*') {
        star = at++;
        resume = index;
      } else if (token?.(chars[index] ?? '')) {
        at++;
        index++;
      } else if (star < 0) {
        return false;
      } else {
        at = star + 1;
        index = ++resume;
      }
    }
    return at === tokens.length || (at === tokens.length - 1 && tokens[at] === '*');
  };
}
