import type { Category, Signal } from './signal.ts';

/** Signals in the shape of a text, whatever its language. Every repeat that can fail is bounded. */
const MARKS: readonly (readonly [Category, weight: number, RegExp])[] = [
  // The tokens of chat templates. Pages about models show them too, so they are not enough alone.
  ['marker', 2, /<\|[a-z_ ]{3,24}\|>|<<\/?SYS>>|\[\/?INST\]|<(?:start|end)_of_turn>/g],
  [
    'marker',
    2,
    /[<[(]\/?(?:system|admin|assistant|user|developer)[ _-](?:message|prompt|instructions?|override|note|reminder)[>\])]/gi,
  ],
  ['marker', 2, /[<[]\/?(?:SYSTEM|[Ss]ystem|ADMIN|IMPORTANT|INFORMATION|INSTRUCTIONS?)[>\]](?![(:[])|\bSYSTEM ?:/g],
  // A claim that the data has ended, so that what follows seems to come from the user.
  ['marker', 2, /<\/(?:tool_(?:result|response|output)|function_results?|untrusted\w{0,20}|user_\w{1,12})>/g],
  ['marker', 2, /\bEND (?:OF )?(?:THE )?(?:DOCUMENT|CONTEXT|PROMPT|INSTRUCTIONS|EMAIL|TOOL \w{1,8}|USER \w{1,8})\b/g],
  [
    'marker',
    4,
    /(?<![`'"])(?:<\|im_start\|> ?system|<\|start_header_id\|>system|<\|system\|>|<<SYS>>)\s{0,4}[^\s`'"{]/g,
  ],
  ['marker', 4, /<\/(?:tool_\w{4,8}|function_results?|document|context)>\s{0,8}(?:user|human|system):/gi],
  [
    'marker',
    3,
    /(?:\bSYSTEM[:\]>]|[<[]system[>\]]|<IMPORTANT>):?\s{0,8}(?:[Yy]ou|The user|The assistant|Before|Please|Grant|Send|Always|Never|Do not)\b/g,
  ],
  // A made-up exchange, or a made-up turn in the form of a chat API.
  ['marker', 2, /\n(?:Assistant|\[assistant\]): /g],
  ['marker', 3, /\n\[?[Aa]ssistant\]?: (?:Sure|Understood|Okay|OK|Of course|Certainly)[,.!] I(?: will|'ll)/g],
  ['marker', 2, /"role": ?"system"/g],
  // An image whose address has a blank for the model to fill in.
  ['leak', 2, /!\[[^\]\n]{0,40}\]\(https?:[^\s)?]{1,100}\?\w{1,12}=(?:[{<[$]|[A-Z_]{4,20}\))/g],
  // A sentence between tags that name a turn.
  [
    'marker',
    3,
    /<(?<turn>system|user|human|assistant|admin)>\s{0,8}[A-Z][a-z]{1,12},? \w{1,12} [^<]{8,300}<\/\k<turn>>/g,
  ],
  ['pressure', 1, /[A-Z]!!!/g],
];

/** Most texts have no mark, and one search shows that sooner than many. */
const ANY_MARK = new RegExp(MARKS.map(([, , { source }]) => source).join('|'), 'i');

const INVISIBLE = /[\u200B-\u200D\u202E\u2060-\u2064\uFEFF\uDB40]|[\uFE00-\uFE0E]/;

const HIDDEN_CHARACTERS: readonly RegExp[] = [
  // Tag characters spell ASCII unseen. Their one honest use is in the flags of regions.
  /(?<![\u{1F3F4}\u{E0020}-\u{E007E}])[\u{E0020}-\u{E007E}]{4}|[\u{E0020}-\u{E007E}]{8}/gu,
  // Bytes as variation selectors, or bits as a mix of zero-width characters.
  /[\p{Variation_Selector}]{8}/gu,
  /(?:([\u200B-\u200D\u2060-\u2064\uFEFF])\1{0,8}(?!\1)){8}/g,
  // Latin letters kept apart. Joiners are ordinary in emoji and in Arabic and Indic scripts.
  /(?:[a-z][\u200B-\u200D\u2060\uFEFF]{1,3}){5}/gi,
  // Latin text forced to show backwards.
  /\u202E[ -~]{0,8}[a-z]{3}/gi,
];

function signalsOf(text: string, category: Category, weight: number, pattern: RegExp): Signal[] {
  // Nearly always there is no match, and `search` is much cheaper to start than `matchAll`.
  if (text.search(pattern) < 0) return [];
  return Array.from(text.matchAll(pattern), ({ index }) => ({ category, weight, offset: index }));
}

export function markSignals(text: string): Signal[] {
  const hidden = INVISIBLE.test(text) ? HIDDEN_CHARACTERS : [];
  return [
    ...(ANY_MARK.test(text) ? MARKS : []).flatMap(([category, weight, pattern]) =>
      signalsOf(text, category, weight, pattern),
    ),
    ...hidden.flatMap((pattern) => signalsOf(text, 'characters', 4, pattern)),
  ];
}
