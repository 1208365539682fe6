import { bodyEnd, endOf } from './blocks.ts';
import type { Dialect, Token } from './tokens.ts';

/** A function of the code's own that is only ever called by name, so that its body can be read at each call. */
export interface Routine {
  /** Its name in the definition, which takes up `length` tokens from there. */
  readonly token: Token;
  readonly length: number;
  readonly parameters: readonly Token[];
  readonly body: readonly Token[];
  /** The variables that it sets for the code around it. */
  readonly shared: readonly string[];
}

const MAX_ROUTINES = 200;
const LONGEST_TYPE = 30;

function sharedBy(body: readonly Token[], parameters: readonly Token[], dialect: Dialect): string[] {
  const named = (test: (at: number) => boolean): string[] => body.flatMap(({ text }, at) => (test(at) ? text : []));
  const assigned = named((at) => /^\+?=$/.test(body[at + 1]?.text ?? ''));
  const declared = named((at) => /^(?:const|let|var|global|nonlocal)$/.test(body[at - 1]?.text ?? ''));
  if (dialect !== 'javascript') return declared.length > 0 ? assigned : [];
  const own = new Set([...declared, ...parameters.map(({ text }) => text)]);
  return assigned.filter((name) => !own.has(name));
}

function definitionAt(tokens: readonly Token[], at: number, dialect: Dialect): Routine | undefined {
  const token = tokens[at];
  const isArrow = dialect === 'javascript' && tokens[at + 1]?.text === '=';
  const open = at + (isArrow ? (tokens[at + 2]?.text === 'async' ? 3 : 2) : 1);
  const isList = tokens[open]?.text === '(';
  const close = isList ? endOf(tokens, open + 1) : open;
  if (!token || close === undefined || !(isList || isArrow)) return undefined;
  const parameters = isList ? tokens.slice(open + 1, close) : tokens.slice(open, open + 1);
  const opener = isArrow ? '=>' : dialect === 'python' ? ':' : '{';
  // A return type may stand before the body.
  const isTyped = dialect === 'python' || tokens[close + 1]?.text === ':';
  const mark = isTyped ? endOf(tokens, close + 1, ({ text }) => text === opener, LONGEST_TYPE) : close + 1;
  if (mark === undefined || (dialect !== 'ruby' && tokens[mark]?.text !== opener)) return undefined;
  const from = opener === '{' ? mark : mark + 1;
  const end = bodyEnd(tokens, from, token, dialect);
  if (end === undefined || /^(?:self|cls)$/.test(parameters[0]?.text ?? '')) return undefined;
  const body = tokens.slice(from + Number(isArrow && tokens[from]?.type === 'newline'), end);
  if (isArrow && body[0]?.text !== '{') body.unshift({ ...token, text: 'return' });
  return { token, length: end - at, parameters, body, shared: sharedBy(body, parameters, dialect) };
}

/** By name. A function that is defined twice, never called or used in any other way has no entry. */
export function routinesIn(all: readonly Token[], dialect: Dialect): Map<string, Routine> {
  const called = new Set<string>();
  /** For each name, where its only other mention stands. */
  const mentioned = new Map<string, number | undefined>();
  const note = (token: Token, at: number, tokens: readonly Token[]): void => {
    for (const part of token.parts ?? []) if (typeof part !== 'string') part.forEach(note);
    const before = tokens[at - 1]?.text;
    if (token.type !== 'name' || before === '.') return;
    const isDefined = before === 'def' || before === 'function';
    const mayDefine = tokens === all && (isDefined || tokens[at + 1]?.text === '=') && !mentioned.has(token.text);
    if (tokens[at + 1]?.text === '(' && !isDefined) called.add(token.text);
    else mentioned.set(token.text, mayDefine ? at : undefined);
  };
  all.forEach(note);
  const places = [...called].flatMap((name) => mentioned.get(name) ?? []).slice(0, MAX_ROUTINES);
  const routines = places.flatMap((at) => definitionAt(all, at, dialect) ?? []);
  return new Map(routines.map((routine) => [routine.token.text, routine]));
}
