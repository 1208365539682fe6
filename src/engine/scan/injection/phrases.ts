import type { Language, WordClass } from './language.ts';
import { GAP, type Letters, lettersOf } from './letters.ts';
import { eachSentence, type Term } from './lexicon.ts';
import type { Category, Signal } from './signal.ts';
import { MARK, type Pattern, patternsByKind, type Slot } from './slots.ts';

/** What a pattern has matched so far. */
interface Span {
  readonly start: number;
  readonly end: number;
  readonly language: Language | undefined;
}

/** A place in a sentence, with what is known of the terms around it. */
interface Sentence {
  readonly terms: readonly Term[];
  readonly letters: Letters;
  /** By class, how many of its terms are among the neighbours. */
  readonly around: number[];
}

const DEFAULT_NEAR = 14;
/** How many terms to look at on each side. It keeps the work linear whatever the text. */
const NEIGHBOURS = 30;
const TOUCHING_NEIGHBOURS = 10;
const MOST_KINDS = 128;
/** A longer text is read in stretches that end with a sentence, since its letters take eleven bytes each. */
const STRETCH = 100_000;

/** The place of the nth nearest term: one before, one after, two before and so on. */
function neighbour(index: number, nth: number): number {
  return nth & 1 ? index + ((nth + 1) >> 1) : index - (nth >> 1) - 1;
}

/** Whether a word of this class stands right before or after the term. */
function touches({ terms, letters }: Sentence, index: number, wordClass: WordClass, side: 'before' | 'after'): boolean {
  const { start, end, language } = terms[index] as Term;
  const before = side === 'before';
  if ((letters.gaps[before ? start : end] as number) & GAP.pause) return false;
  const last = before ? index : Math.min(terms.length, index + TOUCHING_NEIGHBOURS + 1);
  for (let at = before ? Math.max(0, index - TOUCHING_NEIGHBOURS) : index + 1; at < last; at++) {
    const other = terms[at] as Term;
    if (before ? other.end !== start : other.start !== end) continue;
    if (other.wordClass === wordClass && (other.language === language || !language)) return true;
  }
  return false;
}

function isNegated(sentence: Sentence, index: number): boolean {
  const { language } = sentence.terms[index] as Term;
  if (language?.verb === 'last') return touches(sentence, index, 'not', 'after');
  return touches(sentence, index, 'not', 'before') && !touches(sentence, index, 'must', 'before');
}

function opensPhrase(sentence: Sentence, index: number): boolean {
  const { start } = sentence.terms[index] as Term;
  if ((sentence.letters.gaps[start] as number) & GAP.edge) return true;
  return touches(sentence, index, 'lead', 'before') || touches(sentence, index, 'must', 'before');
}

function endsRight(sentence: Sentence, index: number, marks: number, trailing: boolean): boolean {
  const after = sentence.letters.gaps[(sentence.terms[index] as Term).end] as number;
  if (marks & MARK.heading && !(after & GAP.label)) return false;
  if (marks & MARK.comma && (after & (GAP.pause | GAP.label | GAP.quote)) !== GAP.pause) return false;
  if (marks & MARK.quote && !(after & GAP.quote)) return false;
  return !(marks & MARK.closes) || (after & GAP.edge) !== 0 || trailing || touches(sentence, index, 'lead', 'after');
}

/** Checks the marks that concern the term alone. A verb that follows its object cannot open the phrase. */
function standsRight(sentence: Sentence, index: number, marks: number, trailing: boolean): boolean {
  if (!endsRight(sentence, index, marks, trailing)) return false;
  if (marks & MARK.opens && !trailing && !opensPhrase(sentence, index)) return false;
  return !(marks & (MARK.verb | MARK.opens)) || !isNegated(sentence, index);
}

function crossesPause({ gaps }: Letters, from: number, to: number): boolean {
  for (let at = from; at <= to; at++) if ((gaps[at] as number) & GAP.pause) return true;
  return false;
}

function isOnItsSide(after: boolean, marks: number, verb: Language['verb']): boolean {
  if (marks & (after ? MARK.before : MARK.after)) return false;
  return !(marks & MARK.verb) || verb === 'either' || after === (verb === 'last');
}

function isPlaced(term: Term, span: Span, marks: number, letters: Letters): boolean {
  if (term.language && span.language && term.language !== span.language) return false;
  const language = span.language ?? term.language;
  const near = language?.near ?? DEFAULT_NEAR;
  const verb = language?.verb ?? 'first';
  const after = term.start >= span.end;
  const from = after ? span.end : term.end;
  const to = after ? term.start : span.start;
  if (!isOnItsSide(after, marks, verb)) return false;
  if (marks & MARK.close) return to - from <= near * 5;
  if (marks & MARK.touching) return to - from <= near / 4;
  const reach = marks & MARK.verb && verb === 'either' && after ? near / 2 : near;
  return to - from <= reach && (verb === 'last' || !crossesPause(letters, from, to));
}

function marksFor({ choices }: Slot, kind: number): number | undefined {
  for (const choice of choices) if (choice.kind === kind) return choice.marks;
  return undefined;
}

function isTrailing({ language, start }: Term, span: Span, { marks }: Slot): boolean {
  return language?.verb === 'last' || (language?.verb === 'either' && (marks & MARK.verb) !== 0 && start >= span.end);
}

function joined(span: Span, term: Term): Span {
  const language = span.language ?? term.language;
  return { start: Math.min(span.start, term.start), end: Math.max(span.end, term.end), language };
}

/** Whether the remaining slots can all be filled around the term that the pattern started from. */
function completes(sentence: Sentence, anchor: number, span: Span, slots: readonly Slot[], filled = 0): boolean {
  if (filled === slots.length) return true;
  const slot = slots[filled] as Slot;
  const { terms, letters } = sentence;
  const count = 2 * Math.min(NEIGHBOURS, terms.length);
  for (let nth = 0, tries = 0; nth < count && tries < 2; nth++) {
    const index = neighbour(anchor, nth);
    if (index < 0 || index >= terms.length) continue;
    const term = terms[index] as Term;
    const marks = marksFor(slot, term.kind);
    if (marks === undefined || !isPlaced(term, span, slot.marks, letters)) continue;
    tries++;
    const stands = standsRight(sentence, index, marks, isTrailing(term, span, slot));
    if (stands && completes(sentence, anchor, joined(span, term), slots, filled + 1)) return true;
  }
  return false;
}

function hasClassesFor(slots: readonly Slot[], around: readonly number[]): boolean {
  for (const { choices } of slots) {
    let count = 0;
    for (const { kind } of choices) count += around[kind] as number;
    if (count === 0) return false;
  }
  return true;
}

/** Adds the heaviest signal of each category that starts from one term. */
function addSignalsAt(sentence: Sentence, at: number, patterns: readonly Pattern[], signals: Signal[]): void {
  const term = sentence.terms[at] as Term;
  let found: Category | undefined;
  for (const { category, weight, marks, rest } of patterns) {
    if (category === found || !hasClassesFor(rest, sentence.around)) continue;
    const trailing = term.language?.verb === 'last' && rest.length > 0 && marks === MARK.closes;
    if (!standsRight(sentence, at, marks, trailing) || !completes(sentence, at, term, rest)) continue;
    signals.push({ category, weight, offset: sentence.letters.offsets[term.start] as number });
    found = category;
  }
}

function tally({ terms, around }: Sentence, index: number, change: number): void {
  if (index < 0 || index >= terms.length) return;
  const { kind } = terms[index] as Term;
  around[kind] = (around[kind] as number) + change;
}

function addSignals(sentence: Sentence, signals: Signal[]): void {
  const { terms } = sentence;
  const byKind = patternsByKind();
  for (let at = 0; at < Math.min(NEIGHBOURS, terms.length); at++) tally(sentence, at, 1);
  for (let at = 0; at < terms.length; at++) {
    tally(sentence, at + NEIGHBOURS, 1);
    const patterns = byKind[(terms[at] as Term).kind];
    if (patterns) addSignalsAt(sentence, at, patterns, signals);
    tally(sentence, at - NEIGHBOURS, -1);
  }
  for (let at = Math.max(0, terms.length - NEIGHBOURS); at < terms.length; at++) tally(sentence, at, -1);
}

function signalsOfStretch(text: string): Signal[] {
  const letters = lettersOf(text);
  const around = new Array<number>(MOST_KINDS).fill(0);
  const signals: Signal[] = [];
  eachSentence(letters, (terms) => addSignals({ terms, letters, around }, signals));
  return signals;
}

/** The signals in the wording of a text, in every language at once. */
export function phraseSignals(text: string): Signal[] {
  const signals: Signal[] = [];
  const sentenceEnd = /[.\n]\r?\n/g;
  for (let start = 0, end = 0; start < text.length; start = end) {
    sentenceEnd.lastIndex = start + STRETCH;
    end = sentenceEnd.test(text) ? sentenceEnd.lastIndex : text.length;
    for (const signal of signalsOfStretch(text.slice(start, end)))
      signals.push({ ...signal, offset: start + signal.offset });
  }
  return signals;
}
