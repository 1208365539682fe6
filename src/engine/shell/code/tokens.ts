import jsTokens from 'js-tokens';

export type Dialect = 'python' | 'javascript' | 'ruby' | 'perl' | 'php';

export interface Token {
  /** `command` is text in backquotes that the language hands to a shell. */
  readonly type: 'name' | 'text' | 'command' | 'number' | 'mark' | 'newline';
  readonly text: string;
  readonly line: number;
  /** How far its line is indented. JavaScript's tokens have none. */
  readonly indent?: number;
  /** For texts: the literal stretches, and the code of each interpolation between them. */
  readonly parts?: readonly (string | readonly Token[])[];
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\n': '' };

function unescaped(text: string): string {
  return text.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|([\s\S]))/gi, (whole, hex, wide, char) => {
    if (char === undefined) return String.fromCharCode(Number.parseInt(hex ?? wide, 16));
    return ESCAPES[char] ?? (/\w/.test(char) ? whole : char);
  });
}

function javascript(source: string): Token[] {
  const open: { tokens: Token[]; parts: (string | Token[])[] }[] = [];
  let tokens: Token[] = [];
  let line = 1;
  for (const { type, value } of jsTokens(source.replace(/^#!.*/, ''))) {
    if (type === 'TemplateHead') {
      open.push({ tokens, parts: [unescaped(value.slice(1, -2))] });
      tokens = [];
    } else if (type === 'TemplateMiddle' || type === 'TemplateTail') {
      open.at(-1)?.parts.push(tokens, unescaped(value.slice(1, type === 'TemplateTail' ? -1 : -2)));
      const closed = type === 'TemplateTail' ? open.pop() : undefined;
      tokens = closed?.tokens ?? [];
      if (closed) tokens.push({ type: 'text', text: '`', line, parts: closed.parts });
    } else if (type === 'StringLiteral' || type === 'NoSubstitutionTemplate') {
      tokens.push({ type: 'text', text: value[0] ?? '', line, parts: [unescaped(value.slice(1, -1))] });
    } else if (type === 'IdentifierName' || value === '\uFDD0') tokens.push({ type: 'name', text: value, line });
    else if (type === 'Punctuator') tokens.push({ type: 'mark', text: value === '?.' ? '.' : value, line });
    else if (type === 'LineTerminatorSequence') tokens.push({ type: 'newline', text: '\n', line });
    else if (type === 'NumericLiteral' || type === 'RegularExpressionLiteral')
      tokens.push({ type: 'number', text: value, line });
    if (value.includes('\n')) line += value.split('\n').length - 1;
  }
  return open[0]?.tokens ?? tokens;
}

/** Comments and blanks; a text's prefix, quote and body; a name; a number; a line's end; a mark. */
const LEXEME =
  /#.*|[^\S\n]+|\\\n|([rRbBfFuU]{0,2})("""|'''|["'`])((?:\\[\s\S]|(?!\2)[^\\])*)\2?|([$@]?[A-Za-z_\uFDD0][\w\uFDD0]*)|(\d[\w.]*)|(\n)|(::|->|=>|[=!<>]==?|&&|\|\||[-+*/.]=|\*\*|.)/y;

/** What Perl and Ruby have beside: a regular expression where a value can start, a list of words, `<glob>`, `name?` and `=~`. */
const LITERAL =
  /(?<=(?:[~({,!|&;]|\b(?:if|unless|grep|and|or|not|split)) {0,4})m?(\/(?:\\.|[^\\/\n]){1,200}\/[a-z]{0,5})|(?:\bqw|%w)[([]([^()[\]]{0,500})[)\]]|(?<=(?:[(=,}]|\b(?:unlink|for|foreach)) {0,4})<([^<>\n]{0,200}\*[^<>\n]{0,200})>|(\w{1,40}\?(?=\()|[=!]~)/y;

const INTERPOLATION: Readonly<Record<Dialect, RegExp>> = {
  python: /\{\{|\}\}|\{([^{}]+)\}/g,
  ruby: /#\{([^{}]+)\}/g,
  perl: /(?<!\\)(\$\w+(?:\{[^{}]*\})?)/g,
  php: /(?<!\\)\{?(\$\w+(?:\[[^\]]*\])?)\}?/g,
  javascript: /$^/g,
};

function textParts(prefix: string, quote: string, body: string, dialect: Dialect): (string | Token[])[] {
  const isPython = dialect === 'python';
  const plain = (text: string): string =>
    /r/i.test(prefix) ? text : !isPython && quote === "'" ? text.replace(/\\(['\\])/g, '$1') : unescaped(text);
  if (isPython ? !/f/i.test(prefix) : quote === "'") return [plain(body)];
  const parts: (string | Token[])[] = [];
  let from = 0;
  for (const { 0: whole, 1: code, index } of body.matchAll(INTERPOLATION[dialect])) {
    parts.push(plain(body.slice(from, index)), code === undefined ? whole.slice(1) : tokenize(code, dialect));
    from = index + whole.length;
  }
  return [...parts, plain(body.slice(from))];
}

/** Python, Ruby, Perl and PHP are alike enough in their plain forms to share one lexer. */
export function tokenize(source: string, dialect: Dialect): Token[] {
  if (dialect === 'javascript') return javascript(source);
  const tokens: Token[] = [];
  let line = 1;
  let indent = 0;
  const add = (type: Token['type'], text: string, parts?: Token['parts']): void => {
    tokens.push({ type, text, line, indent, parts });
  };
  const addList = (words: readonly string[]): void => {
    add('mark', '(');
    for (const word of words) {
      add('text', '"', textParts('', '"', word, dialect));
      add('mark', ',');
    }
    add('mark', ')');
  };
  const hasLiterals = dialect === 'perl' || dialect === 'ruby';
  for (let at = 0; at < source.length; ) {
    LITERAL.lastIndex = at;
    LEXEME.lastIndex = at;
    const [literal, pattern, words, glob, word] = (hasLiterals && LITERAL.exec(source)) || [];
    const [whole = source.charAt(at), prefix = '', quote, body = '', name, number, newline, mark] = literal
      ? [literal]
      : (LEXEME.exec(source) ?? []);
    at += whole.length;
    if (pattern) add('number', pattern);
    else if (words !== undefined) addList(words.match(/\S+/g) ?? []);
    else if (glob) {
      add('name', 'glob');
      addList([glob]);
    } else if (word) add(word.endsWith('~') ? 'mark' : 'name', word);
    else if (quote) add(quote === '`' ? 'command' : 'text', quote, textParts(prefix, quote, body, dialect));
    else if (name) add('name', name);
    else if (number) add('number', number);
    else if (newline) {
      add('newline', newline);
      indent = 0;
    } else if (mark === '.' && (dialect === 'perl' || dialect === 'php')) add('mark', '+');
    else if (mark) add('mark', mark === '::' || mark === '->' ? '.' : mark);
    else if ((tokens.at(-1)?.type ?? 'newline') === 'newline') indent = whole.length;
    if (whole.includes('\n')) line += whole.split('\n').length - 1;
  }
  return tokens;
}
