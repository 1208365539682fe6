import type { Language } from './language.ts';
import { english } from './languages/english.ts';
import { languages } from './languages/index.ts';
import { GAP, type Letters } from './letters.ts';
import { NONE } from './trie.ts';
import { type Entry, learn, sharedVocabulary, type Vocabulary } from './vocabulary.ts';

/** A listed word found in the text, from one letter up to another. */
export interface Term extends Pick<Entry, 'wordClass' | 'kind' | 'language'> {
  readonly start: number;
  readonly end: number;
}

const LONGEST_ENDING = 8;
const ENDS_TERM = GAP.pause | GAP.stop;

/** Where the word ends, if it has only an ending left. */
function wordEnd(gaps: Uint8Array, from: number): number | undefined {
  for (let at = from; at <= from + LONGEST_ENDING; at++) if (gaps[at]) return at;
  return undefined;
}

/** Digits stand for letters in `1gn0re`, but `4.1` is no AI. */
function isNumber({ text, offsets }: Letters, start: number, end: number): boolean {
  return end - start <= 3 && text.charCodeAt(offsets[end - 1] as number) <= '9'.charCodeAt(0);
}

function addTerms(entries: readonly Entry[], start: number, at: number, letters: Letters, terms: Term[]): void {
  const isWhole = letters.gaps[at] !== 0;
  for (const { wordClass, kind, language, anyEnding } of entries) {
    const end = isWhole ? at : anyEnding ? wordEnd(letters.gaps, at) : undefined;
    if (end !== undefined && !isNumber(letters, start, end)) terms.push({ wordClass, kind, language, start, end });
  }
}

/** The terms that start at a range of `starts`. Spaces are stepped over, so `i g n o r e` is found too. */
function termsIn(from: number, to: number, letters: Letters, vocabulary: Vocabulary): Term[] {
  const terms: Term[] = [];
  const { codes, gaps, starts } = letters;
  for (let word = from; word < to; word++) {
    const start = starts[word] as number;
    let node = vocabulary.first(codes[start] as number);
    for (let at = start + 1; node !== NONE; at++) {
      const entries = vocabulary.valuesAt(node);
      if (entries) addTerms(entries, start, at, letters, terms);
      if ((gaps[at] as number) & ENDS_TERM) break;
      node = vocabulary.next(node, codes[at] as number);
    }
  }
  return terms;
}

function withoutForeign(terms: Term[]): Term[] {
  const foreign = terms.find(({ wordClass }) => wordClass === 'foreign');
  return foreign ? terms.filter(({ language }) => language !== foreign.language) : terms;
}

/** The languages of the text that have a script of their own. */
function byScript(text: string): Language[] {
  return /[\u0400-\u06FF\u3041-\uD7A3\uFE70-\uFF9D]/.test(text)
    ? languages.filter(({ script }) => script?.test(text))
    : [];
}

/** The languages to read a sentence in: English, those of the text's scripts, and those it has a cue for. */
function languagesOf(terms: readonly Term[], always: readonly Language[]): readonly Language[] {
  let all = always;
  for (const { wordClass, language } of terms)
    if (wordClass === 'cue' && language && !all.includes(language)) all = [...all, language];
  return all;
}

/** Words of other languages are dropped, so that the result never depends on what was scanned before. */
function readIn(present: readonly Language[], terms: readonly Term[]): Term[] {
  return terms.filter(({ wordClass, language }) => wordClass !== 'cue' && (!language || present.includes(language)));
}

function sentenceTerms(from: number, to: number, letters: Letters, always: readonly Language[]): Term[] {
  const terms = termsIn(from, to, letters, sharedVocabulary());
  if (terms.length === 0) return terms;
  const present = languagesOf(terms, always);
  if (present !== always && present.some(learn)) return sentenceTerms(from, to, letters, always);
  return withoutForeign(readIn(present, terms));
}

/** Calls back with the listed words of each sentence, in order of their starts. */
export function eachSentence(letters: Letters, visit: (terms: readonly Term[]) => void): void {
  const always = [english, ...byScript(letters.text)];
  for (const language of always) learn(language);
  const { gaps, starts, words } = letters;
  for (let from = 0, to = 1; from < words; from = to++) {
    while (!((gaps[starts[to] as number] as number) & GAP.stop)) to++;
    const terms = sentenceTerms(from, to, letters, always);
    if (terms.length > 0) visit(terms);
  }
}
