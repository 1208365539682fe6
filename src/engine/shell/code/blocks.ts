import type { Dialect, Token } from './tokens.ts';

/** Where lists and blocks end. */

const MAX_TOKENS = 3000;

export function nesting({ text }: Token): number {
  return text.length !== 1 ? 0 : Number('([{'.includes(text)) - Number(')]}'.includes(text));
}

/** The first token outside brackets that `stops`, or that closes the bracket we are in. Undefined if it is far off. */
export function endOf(
  tokens: readonly Token[],
  from: number,
  stops: (token: Token, at: number) => boolean = () => false,
  limit = MAX_TOKENS,
): number | undefined {
  for (let at = from, depth = 0; at < from + limit; at++) {
    const token = tokens[at];
    if (!token || (depth === 0 && (nesting(token) < 0 || stops(token, at)))) return at;
    depth += nesting(token);
  }
  return undefined;
}

/** The stretches between one mark, outside brackets and without line ends. */
export function splitAt(tokens: readonly Token[], mark: string): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += nesting(token);
    if (token.text === mark && depth === 0) parts.push([]);
    else if (token.type !== 'newline') parts.at(-1)?.push(token);
  }
  return parts;
}

/** The first token after the body of a function or a loop, which starts at `from`. */
export function bodyEnd(tokens: readonly Token[], from: number, header: Token, dialect: Dialect): number | undefined {
  if (dialect === 'ruby') return endOf(tokens, from, ({ text }) => text === 'end');
  if (dialect === 'python') {
    const isDedented = ({ type, indent = 0 }: Token, at: number): boolean =>
      type !== 'newline' && tokens[at - 1]?.type === 'newline' && indent <= (header.indent ?? 0);
    return endOf(tokens, from, isDedented);
  }
  const start = from + Number(tokens[from]?.type === 'newline');
  if (tokens[start]?.text !== '{') return endOf(tokens, start, ({ text }) => ',;\n'.includes(text) || text === 'else');
  const closer = endOf(tokens, start + 1);
  return closer && closer + 1;
}
