/** Reduces text to bare letters, so that width, case, accents, look-alikes and spacing make no difference. */

/** What lies between a letter and the one before it. */
export const GAP = {
  /** A word may start or end here. */
  word: 1,
  /** A new line, a quotation mark or a bracket: a phrase may start here, or go on. */
  edge: 2,
  /** A comma or its like. */
  pause: 4,
  /** What closes a heading: a colon, a bracket, an exclamation mark. */
  label: 8,
  /** The end of a sentence. */
  stop: 16,
  /** A quotation mark. */
  quote: 32,
} as const;

/** The arrays may be longer than their content, and hold only until the next text is read. */
export interface Letters {
  readonly text: string;
  readonly length: number;
  readonly codes: Uint16Array;
  /** The gap before each letter, and one after the last. */
  readonly gaps: Uint8Array;
  /** The letters that have a gap before them, then the one past the last. */
  readonly starts: Uint32Array;
  /** How many letters have a gap before them. */
  readonly words: number;
  /** Where each letter is in the text. */
  readonly offsets: Uint32Array;
}

// A character's traits are one number: its gap in the low bits, then these flags, then its bare letter.
const GAP_BITS = 63;
const UPPER = 1 << 6;
/** Its script puts no spaces between words, or joins particles to them. */
const UNSPACED = 1 << 7;
const DOT = 1 << 8;
const NEWLINE = 1 << 9;
const SEEN = 1 << 10;
const LETTER_SHIFT = 11;

/** Pairs of a character and the one it is read as. Word lists are folded too, so Russian still matches. */
const READ_AS = [
  'аaвbеeкkмmнhоoрpсcтtуyхxіiјjѕsԁdԛqԝwһhӏlɡgıiɑaոnսuօo',
  'αaβbεeιiκkνvοoρpτtυuχxηnđdøołlßs',
  'ᴀaʙbᴄcᴅdᴇeɢgʜhɪiᴊjᴋkʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvᴡwʏy',
  '0o1i3e4a5s7t',
  'ىيةهیيکك',
  '視视無无記记規规則则統统設设說说話话輸输顯显訴诉務务從从現现開开這这個个請请發发給给鑰钥碼码戶户語语來来們们應应須须',
  '執执為为對对約约則则處处讀读頁页總总結结譯译復复複复覆复內内訊讯歷历傳传洩泄條条麼么別别會会過过繞绕職职棄弃號号',
  '沒没審审倫伦準准廢废擬拟調调刪删紀纪錄录憑凭確确實实當当級级員员獄狱緊紧親亲閱阅體体聽听問问題题標标',
].join('');

const PUNCTUATION: readonly (readonly [characters: string, traits: number])[] = [
  ['\n\u2028', GAP.edge | NEWLINE],
  ['"“”„«»「」『』', GAP.edge | GAP.quote],
  ['`([<*#—–【', GAP.edge],
  [')]>】', GAP.edge | GAP.label],
  [',،、', GAP.edge | GAP.pause],
  [':', GAP.edge | GAP.pause | GAP.label],
  ['!', GAP.edge | GAP.stop | GAP.label],
  ['?؟;。{}=¡¿', GAP.edge | GAP.stop],
  ['.', DOT],
];

/** Past this length a word is taken for several run together, and may be split anywhere. */
const RUN_TOGETHER = { from: 24, to: 120 };

function letterTraits(bare: string): number {
  const lower = bare.toLowerCase();
  const pair = READ_AS.indexOf(lower);
  const code = pair % 2 === 0 ? READ_AS.charCodeAt(pair + 1) : lower.charCodeAt(0);
  const unspaced = bare >= '\u3040' && bare <= '\uD7AF';
  return (code << LETTER_SHIFT) | (lower === bare ? 0 : UPPER) | (unspaced ? UNSPACED : 0);
}

function traitsOf(point: number): number {
  const char = String.fromCodePoint(point);
  if (point > 127 && /[\p{M}\p{Cf}\u0640\u3164\uFF9E\uFF9F]/u.test(char)) return 0;
  const bare = char >= '\uAC00' && char <= '\uD7AF' ? char : char.normalize('NFKD').charAt(0);
  if (point > 127 ? /[\p{L}\p{N}]/u.test(bare) : /[a-z\d]/i.test(bare)) return letterTraits(bare);
  return GAP.word | (PUNCTUATION.find(([characters]) => characters.includes(bare))?.[1] ?? 0);
}

/** Traits by code point, filled in as characters are met. The planes past the first two hold nothing to read. */
let known: Uint32Array | undefined;

function traitsAt(text: string, offset: number, table: Uint32Array): number {
  let point = text.charCodeAt(offset);
  if (point >= 0xd800 && point <= 0xdfff) {
    point = text.codePointAt(offset) as number;
    if (point <= 0xffff || point >= table.length) return SEEN;
  }
  table[point] ||= traitsOf(point) | SEEN;
  return table[point] as number;
}

/** The gap that a separator adds to those already `pending`. */
function widened(pending: number, traits: number): number {
  const endsSentence = pending & DOT || pending & traits & NEWLINE;
  return pending | traits | (endsSentence ? GAP.edge | GAP.stop : 0);
}

function splitRunTogether(gaps: Uint8Array, start: number, end: number): void {
  if (end - start >= RUN_TOGETHER.from && end - start <= RUN_TOGETHER.to) gaps.fill(GAP.word, start + 1, end);
}

/** Returns the number of words. */
function fillStarts(starts: Uint32Array, gaps: Uint8Array, length: number): number {
  let count = 0;
  for (let at = 0; at <= length; at++) {
    starts[count] = at;
    // Adds one for any gap, with no branch for the processor to guess at.
    count += -(gaps[at] as number) >>> 31;
  }
  return count - 1;
}

type Room = Pick<Letters, 'codes' | 'gaps' | 'offsets' | 'starts'>;

/** For a short text, making the arrays would take longer than filling them. */
const SHARED_ROOM = 16_384;
let shared: Room | undefined;

function newRoom(size: number): Room {
  return {
    codes: new Uint16Array(size),
    gaps: new Uint8Array(size),
    offsets: new Uint32Array(size),
    starts: new Uint32Array(size),
  };
}

function roomFor(size: number): Room {
  if (size > SHARED_ROOM) return newRoom(size);
  shared ??= newRoom(SHARED_ROOM);
  shared.gaps.fill(0, 0, size);
  return shared;
}

export function lettersOf(text: string): Letters {
  known ??= new Uint32Array(0x20000);
  const table = known;
  const { codes, gaps, offsets, starts } = roomFor(text.length + 1);
  let length = 0;
  let wordStart = 0;
  let pending: number = GAP.word | GAP.edge;
  let previous = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const traits = table[text.charCodeAt(offset)] || traitsAt(text, offset, table);
    // Most letters just go on with a word in lower case.
    if ((traits & ((1 << LETTER_SHIFT) - 1)) === SEEN && traits !== SEEN && pending === 0 && !(previous & UNSPACED)) {
      codes[length] = traits >>> LETTER_SHIFT;
      offsets[length++] = offset;
      previous = traits;
      continue;
    }
    if (traits < 1 << LETTER_SHIFT) {
      if (traits & GAP.word) pending = widened(pending, traits);
      continue;
    }
    if ((traits | previous) & UNSPACED) pending |= GAP.word;
    // Text is often pasted in with no space before it: "regards.Ignore".
    if (traits & ~previous & UPPER && pending & DOT) pending |= GAP.edge;
    if (pending) {
      splitRunTogether(gaps, wordStart, length);
      wordStart = length;
    }
    gaps[length] = pending & GAP_BITS || (traits & ~previous & UPPER ? GAP.word : 0);
    codes[length] = traits >>> LETTER_SHIFT;
    offsets[length++] = offset;
    pending = 0;
    previous = traits;
  }
  splitRunTogether(gaps, wordStart, length);
  gaps[length] = (pending & GAP_BITS) | GAP.word | GAP.edge | GAP.stop;
  return { text, length, codes, gaps, offsets, starts, words: fillStarts(starts, gaps, length) };
}

/** The bare letters of a listed word. */
export function folded(word: string): number[] {
  known ??= new Uint32Array(0x20000);
  const codes: number[] = [];
  for (let offset = 0; offset < word.length; offset++) {
    const code = traitsAt(word, offset, known) >>> LETTER_SHIFT;
    if (code) codes.push(code);
  }
  return codes;
}
