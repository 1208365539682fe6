import { matcher } from '../../model/pattern.ts';
import type { Value } from '../../model/value.ts';
import { type Args, wordSet } from '../args.ts';

/**
 * The left side of a table row: terms separated by spaces, any of which may list choices with `|`.
 *
 *     delete|rm-*     the next operand, with shell wildcards
 *     ..              any operands in between, but never past a reading verb
 *     $               no operand follows
 *     -f|--force      one of these options is on
 *     --type=p5*      one of these options has such a value
 *     @production     a fact about where the command lands
 *     !-f  !@trial    the opposite
 */
export type Pattern = string;

export interface Operand {
  readonly value: Value;
  /** It follows an option that the table does not list, so it may be that option's value. */
  readonly loose: boolean;
}

/** A command line, ready for patterns. */
export interface Line {
  readonly args: Args;
  readonly operands: readonly Operand[];
  holds(fact: string): boolean;
}

export interface Match {
  /** The operands that the pattern went through. */
  readonly words: readonly string[];
  readonly rest: readonly Operand[];
}

const READING =
  'list ls describe get show read logs help search create ssh cp cat generate g runner publish pause execute call';
/** A subcommand is never further in than this. */
const FURTHEST = 16;
const OFF = /^(?:false|none|no|0)$/i;

function testFor(choices: string): (text: string) => boolean {
  const all = choices.toLowerCase().split('|');
  if (!/[*[]/.test(choices)) return (text) => all.includes(text.toLowerCase());
  const matchers = all.map((choice) => matcher(choice, true));
  return (text) => matchers.some((matches) => matches(text));
}

const tests = new Map<string, (text: string) => boolean>();

function fits(choices: string, text: string): boolean {
  let test = tests.get(choices);
  if (!test) {
    test = testFor(choices);
    tests.set(choices, test);
  }
  return test(text);
}

/** Whether one of these options is given, and not as `--force=false`. */
export function isOn({ options }: Args, names: string): boolean {
  return options.some(({ name, value }) => wordSet(names).has(name) && !OFF.test(value?.text ?? ''));
}

function isMet(term: string, line: Line): boolean {
  if (term[0] === '!') return !isMet(term.slice(1), line);
  if (term[0] === '@') return line.holds(term.slice(1));
  const equals = term.indexOf('=');
  const names = term.slice(0, equals < 0 ? undefined : equals).replaceAll('|', ' ');
  if (equals < 0) return isOn(line.args, names);
  return line.args.values(names).some(({ text }) => fits(term.slice(equals + 1), text));
}

function follow(path: readonly string[], operands: readonly Operand[], at: number, words: string[]): Match | undefined {
  const term = path[0];
  if (term === undefined) return { words, rest: operands.slice(at) };
  if (term === '$')
    return operands.slice(at).every(({ loose }) => loose) ? { words, rest: operands.slice(at) } : undefined;
  const operand = at < FURTHEST ? operands[at] : undefined;
  if (!operand) return undefined;
  const { text } = operand.value;
  if (term === '..') {
    const here = follow(path.slice(1), operands, at, words);
    if (here || wordSet(READING).has(text)) return here;
    return follow(path, operands, at + 1, operand.loose ? words : [...words, text]);
  }
  const taken = fits(term, text) ? follow(path.slice(1), operands, at + 1, [...words, text]) : undefined;
  return taken ?? (operand.loose && !wordSet(READING).has(text) ? follow(path, operands, at + 1, words) : undefined);
}

const parsed = new Map<Pattern, { readonly path: string[]; readonly conditions: string[] }>();

export function match(pattern: Pattern, line: Line): Match | undefined {
  let terms = parsed.get(pattern);
  if (!terms) {
    terms = { path: [], conditions: [] };
    for (const term of pattern.split(' ').filter(Boolean))
      ('-!@'.includes(term.charAt(0)) ? terms.conditions : terms.path).push(term);
    parsed.set(pattern, terms);
  }
  const found = follow(terms.path, line.operands, 0, []);
  return found && terms.conditions.every((term) => isMet(term, line)) ? found : undefined;
}

/** The options whose values a pattern tests. They need no listing as valued. */
export function valuedIn(pattern: Pattern): string[] {
  if (!pattern.includes('=')) return [];
  return pattern.split(' ').flatMap((term) => /^!?(-[^=]*)=/.exec(term)?.[1]?.split('|') ?? []);
}
