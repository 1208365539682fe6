import { HOLE } from '../../model/value.ts';
import { list, type Thing, text } from './thing.ts';
import type { Token } from './tokens.ts';

/** What the parameters of the code's own functions stand for, where every call spells the argument out. */

const MAX_TOKENS = 60;
const MAX_CALLS = 50;

/** The items of the list whose `(` is at `open`, and where it ends. Undefined if it is no such list, or a long one. */
function itemsAt(tokens: readonly Token[], open: number): { items: Token[][]; end: number } | undefined {
  if (tokens[open]?.text !== '(') return undefined;
  const items: Token[][] = [[]];
  let depth = 0;
  for (const [offset, token] of tokens.slice(open + 1, open + MAX_TOKENS).entries()) {
    if (/^[([{]$/.test(token.text)) depth++;
    else if (/^[)\]}]$/.test(token.text) && depth-- === 0) return { items, end: open + offset + 1 };
    if (token.text === ',' && depth === 0) items.push([]);
    else if (token.type !== 'newline') items.at(-1)?.push(token);
  }
  return undefined;
}

/** If the name at `at` is being defined as a function: its parameters, and the `def`, `function` or `=>` that says so. */
function definitionAt(tokens: readonly Token[], at: number): [Token, Token[][]] | undefined {
  const keyword = tokens[at - 1];
  if (keyword && /^(?:def|function)$/.test(keyword.text)) return [keyword, itemsAt(tokens, at + 1)?.items ?? []];
  if (tokens[at + 1]?.text !== '=') return undefined;
  const open = at + (tokens[at + 2]?.text === 'async' ? 3 : 2);
  const { items, end } = itemsAt(tokens, open) ?? { items: [tokens.slice(open, open + 1)], end: open };
  const arrow = tokens[end + 1];
  return arrow?.text === '=>' ? [arrow, items] : undefined;
}

function literalOf([token, more]: readonly Token[] = []): Thing[] {
  const [content, rest] = token?.type === 'text' && !more ? (token.parts ?? []) : [];
  return typeof content === 'string' && !rest && !content.includes(HOLE) ? [text(content)] : [];
}

/** By the token that defines each function. A function that is also used in any other way has no entry. */
export function spelledParameters(tokens: readonly Token[]): Map<Token, [string, Thing][]> {
  const uses = new Map<string, number[]>();
  const note = (token: Token, at: number): void => {
    if (token.type === 'name')
      uses
        .set(token.text, uses.get(token.text) ?? [])
        .get(token.text)
        ?.push(at);
    // A call inside an interpolation is a use that is not followed.
    for (const part of token.parts ?? []) if (typeof part !== 'string') for (const inner of part) note(inner, -2);
  };
  tokens.forEach(note);
  const found = new Map<Token, [string, Thing][]>();
  for (const places of uses.values()) {
    const at = places.length > MAX_CALLS ? undefined : places.find((each) => definitionAt(tokens, each));
    const [definer, parameters = []] = (at !== undefined && definitionAt(tokens, at)) || [];
    if (!definer || places.length < 2) continue;
    const calls = places.flatMap((each) =>
      each === at ? [] : [tokens[each - 1]?.text === '.' ? undefined : itemsAt(tokens, each + 1)?.items],
    );
    const spelled = parameters.flatMap(([name], position): [string, Thing][] => {
      const given = calls.flatMap((items) => literalOf(items?.[position]));
      if (name?.type !== 'name' || given.length < calls.length) return [];
      return [[name.text, given.length === 1 && given[0] ? given[0] : { value: list(given).value }]];
    });
    found.set(definer, spelled);
  }
  return found;
}
