import { decodeBase64 } from './base64.ts';
import { FORMATS, INNER_FORMATS } from './secret-formats.ts';
import { isStandIn, looksRandom } from './secret-values.ts';

/** Where a secret lies in a text. It never holds the secret itself. */
export interface Secret {
  /** As messages name it: `GitHub token`. */
  readonly kind: string;
  readonly start: number;
  readonly end: number;
}

interface Candidate {
  readonly kind: string;
  /** Tried where the gate's literal ends. Its first group, if any, is the part before the literal. */
  readonly source: string;
  /** The shape alone proves too little: the rest must also look generated. */
  readonly isLoose?: boolean;
  pattern?: RegExp;
}

interface Index {
  readonly gate: RegExp;
  readonly candidates: ReadonlyMap<string, readonly Candidate[]>;
}

/** A token starts a word, or follows an escape such as `\n`, `%3D` or a terminal colour. */
const WORD_START = /(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}[mK])/y;
const REST_OF_WORD = /[\w-]*/y;

function literal(text: string): string {
  return text.replace(/[.$]/g, '\\$&');
}

function expanded(pattern: string): string {
  return pattern.replaceAll('@', '[A-Za-z\\d]').replaceAll('#', '[a-f\\d]').replaceAll('~', '[\\w-]');
}

function buildIndex(isWanted: (literal: string) => boolean): Index {
  const candidates = new Map<string, Candidate[]>();
  const add = (key: string, kind: string, source: string, isLoose?: boolean): void => {
    candidates.set(key, [...(candidates.get(key) ?? []), { kind, isLoose, source: `${source}(?![A-Za-z\\d])` }]);
  };
  for (const [kind, prefixes, rest] of FORMATS)
    for (const prefix of prefixes.split(' ')) if (isWanted(prefix)) add(prefix, kind, expanded(rest));
  // Providers change their lengths, so a prefix that says enough by itself takes any long random word.
  for (const [prefix, [first]] of candidates) {
    if (first && /^(?!key-).{3,}[_-]$/.test(prefix)) add(prefix, first.kind, '[A-Za-z\\d]{24}[\\w-]*', true);
  }
  for (const [kind, before, middle, rest] of INNER_FORMATS) {
    if (isWanted(middle)) add(middle, kind, `(?<=(${expanded(before)})${literal(middle)})${expanded(rest)}`);
  }
  // Reversed order puts `sk-ant-` before `sk-`, and keeps the literals that share a start together.
  const literals = [...candidates.keys()].sort().reverse().map(literal);
  return { gate: new RegExp(`(?:${literals.join('|')})`, 'g'), candidates };
}

/** A hook process searches a few short texts, and for those an index of the literals in them is far quicker to build. */
const SHORT_TEXTS = { count: 8, length: 8000 };

let searches = 0;
let whole: Index | undefined;

function indexFor(text: string): Index {
  const isEarly = searches++ < SHORT_TEXTS.count && text.length <= SHORT_TEXTS.length;
  if (isEarly) return buildIndex((literal) => text.includes(literal));
  whole ??= buildIndex(() => true);
  return whole;
}

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Keys that are made to be shipped to browsers, and those of a local emulator. */
function isPublic({ kind, start, end }: Secret, text: string): boolean {
  if (kind === 'Google API key') return /authDomain|AUTH_DOMAIN/.test(text.slice(Math.max(0, start - 200), end + 200));
  if (kind !== 'JSON Web Token') return false;
  const claims = decodeBase64(text.slice(start, Math.min(end, start + 600)).split('.')[1] ?? '');
  return /"role": ?"anon"|"supabase-demo"/.test(claims);
}

/** Long base64 data holds every short prefix somewhere, between its `+` and `/` signs. */
function isInEncodedData({ start, end }: Secret, text: string): boolean {
  return /[+/]/.test(text.charAt(start - 1)) && /^[A-Za-z\d+/]+$/.test(text.slice(Math.max(0, start - 40), end + 1));
}

function tokenAt(text: string, start: number, after: number, candidates: readonly Candidate[]): Secret | undefined {
  for (const candidate of candidates) {
    if (!candidate.source.startsWith('(?<=') && !matchAt(WORD_START, text, start)) continue;
    candidate.pattern ??= new RegExp(candidate.source, 'y');
    const match = matchAt(candidate.pattern, text, after);
    if (!match || (candidate.isLoose && !looksRandom(match[0].slice(0, 100)))) continue;
    return { kind: candidate.kind, start: start - (match[1]?.length ?? 0), end: after + match[0].length };
  }
  return undefined;
}

/** Spelled out rather than counted, which lets the regular expression engine skip ahead. */
const LONG_WORD = new RegExp('[\\w+/-]'.repeat(16));

/** Finds credentials by their providers' formats. One pass looks for the literals; a pattern runs only there. */
export function findTokens(text: string): Secret[] {
  // Most commands have no word long enough, and then never pay for building the index.
  if (!LONG_WORD.test(text)) return [];
  const index = indexFor(text);
  if (index.candidates.size === 0) return [];
  const found: Secret[] = [];
  let position = 0;
  let wordEnd = 0;
  let misses = 0;
  for (let hit = matchAt(index.gate, text, 0); hit; hit = matchAt(index.gate, text, position)) {
    position = hit.index + hit[0].length;
    const token = tokenAt(text, hit.index, position, index.candidates.get(hit[0]) ?? []);
    if (token) {
      const value = text.slice(token.start < hit.index ? token.start : position, token.end);
      if (!isStandIn(value) && !isPublic(token, text) && !isInEncodedData(token, text)) found.push(token);
      position = token.end;
    } else if (position > wordEnd) {
      wordEnd = position + (matchAt(REST_OF_WORD, text, position)?.[0].length ?? 0);
      misses = 0;
    } else if (++misses > 3) {
      // A word made of prefixes would otherwise be read to its end once for each of them.
      position = wordEnd;
    }
  }
  return found;
}
