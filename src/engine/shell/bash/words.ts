import { type ArithmeticExpression, type Assignment, type HereDoc, parse, type Word, type WordPart } from 'unbash';
import { dirname, join } from '../../model/path.ts';
import { escapePattern, hasWildcard, matcher } from '../../model/pattern.ts';
import {
  concat,
  deferred,
  EMPTY,
  HOLE,
  known,
  mapText,
  splitText,
  textsOf,
  UNKNOWN,
  type Value,
} from '../../model/value.ts';
import { braceAlternatives } from './braces.ts';
import { expandParameter, simpleParameter } from './parameters.ts';
import type { Shell } from './shell.ts';

/** `quoted` is plain text; `pattern` holds live wildcards; `loose` is an unquoted expansion; `gap` ends a field. */
interface Piece {
  readonly value: Value;
  readonly role: 'quoted' | 'pattern' | 'loose' | 'gap';
  /** The names that a `!(a|b)` leaves out. */
  readonly except?: readonly string[];
}

const GAP: Piece = { value: known(' '), role: 'gap' };
/** A word that needs no expanding: bare, or in one pair of quotes. */
const PLAIN = /^(?:[\w@%+=:,./-]*|'[^'\uFDD0]*'|"[^"$`\\\uFDD0]*")$/;
const OPERANDS = { text: expandText, pattern: expandPattern };

function plainValue({ text }: Word): Value | undefined {
  if (!PLAIN.test(text)) return undefined;
  return known(text[0] === "'" || text[0] === '"' ? text.slice(1, -1) : text);
}

function literal(text: string, shell: Shell): Piece {
  return { value: known(text, text.includes(HOLE) ? shell.holeOrigins : undefined), role: 'quoted' };
}

function expanded(values: readonly Value[], role: Piece['role']): Piece[] {
  return values.flatMap((value, index) => (index === 0 ? [{ value, role }] : [GAP, { value, role }]));
}

function partPieces(part: WordPart, shell: Shell, quoted: boolean, stdin: Value | undefined): Piece[] {
  const parameterRole = quoted || shell.isZsh ? 'quoted' : 'loose';
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [literal(part.value, shell)];
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.length === 0 ? [literal('', shell)] : piecesOf(part.parts, shell, true, stdin);
    case 'Glob': {
      const inside = part.parts && piecesOf(part.parts, shell, true, stdin).map(({ value }) => value);
      return [{ value: inside ? concat([known('['), ...inside, known(']')]) : known(part.text), role: 'pattern' }];
    }
    case 'SimpleExpansion':
      return expanded(simpleParameter(part.text.slice(1), shell), parameterRole);
    case 'ParameterExpansion':
      return expanded(expandParameter(part, shell, OPERANDS), parameterRole);
    case 'CommandExpansion': {
      const value = mapText(shell.substitute(part.script, part.text, stdin), (text) => text.trimEnd());
      return [{ value: { ...value, label: part.text }, role: quoted ? 'quoted' : 'loose' }];
    }
    case 'ProcessSubstitution': {
      const { files } = shell.here();
      const file = known(files.temporary());
      files.write(file, 'replace', shell.substitute(part.script, part.text, part.operator === '>' ? stdin : undefined));
      return [{ value: file, role: 'quoted' }];
    }
    case 'ArithmeticExpansion':
      expandArithmetic(part.expression, shell);
      return [{ value: UNKNOWN, role: 'quoted' }];
    case 'ExtendedGlob': {
      piecesOf(part.parts ?? [], shell, true, stdin);
      const code = /^e(.)(.*)\1/s.exec(part.pattern)?.[2];
      if (code) shell.substitute(undefined, code.replace(/^['"]|['"]$/g, ''));
      return [
        { value: known('*'), role: 'pattern', except: part.operator === '!' ? part.pattern.split('|') : undefined },
      ];
    }
    case 'BraceExpansion':
      return part.parts ? piecesOf(part.parts, shell, quoted, stdin) : [literal(part.text, shell)];
  }
}

function piecesOf(parts: readonly WordPart[], shell: Shell, quoted: boolean, stdin: Value | undefined): Piece[] {
  return parts.flatMap((part, index) => {
    const pieces = partPieces(part, shell, quoted, stdin);
    // zsh reads `$dir:h` and `$list[1]` as one expansion.
    const modified =
      shell.isZsh && part.type === 'SimpleExpansion' && /^(?::[htreaAul]|\[)/.test(parts[index + 1]?.text ?? '');
    return modified ? [{ value: UNKNOWN, role: 'quoted' }] : pieces;
  });
}

function tildeValue(user: string, shell: Shell): Value {
  const home = shell.lookup({ '': 'HOME', '+': 'PWD', '-': 'OLDPWD' }[user] ?? 'HOME') ?? UNKNOWN;
  if (/^[+-]?$/.test(user) || home.text.endsWith(`/${user}`)) return home;
  return user === 'root' ? known('/root') : mapText(home, (text) => join(dirname(text), user));
}

function wordPieces(word: Word, shell: Shell, stdin?: Value): Piece[] {
  const pieces = word.parts ? piecesOf(word.parts, shell, false, stdin) : [literal(word.value, shell)];
  const tilde = word.text.includes('~') ? /^(\w+=)?~([\w+-]*)(?=\/|$)/.exec(word.text) : null;
  const [first] = pieces;
  if (!tilde || !first) return pieces;
  const rest = first.value.text.slice(tilde[0].length);
  const home = concat([known(tilde[1] ?? ''), tildeValue(tilde[2] ?? '', shell), known(rest)]);
  return [{ value: home, role: 'quoted' }, ...pieces.slice(1)];
}

function joined(pieces: readonly Piece[]): Value {
  return concat(pieces.map(({ value }) => value));
}

function patternOf(pieces: readonly Piece[]): Value {
  return concat(pieces.map(({ value, role }) => (role === 'quoted' ? mapText(value, escapePattern) : value)));
}

function fieldValue(pieces: readonly Piece[], shell: Shell): Value {
  const isLive = ({ value, role }: Piece): boolean =>
    role === 'pattern' || (role === 'loose' && !value.choices && hasWildcard(value.text));
  if (!pieces.some(isLive)) return joined(pieces);
  const { files } = shell.here();
  const patterns = patternOf(pieces);
  const options = { dotfiles: shell.options.has('dotglob') };
  const left = pieces.flatMap(({ except }) => except ?? []).map((pattern) => matcher(pattern));
  const load = (): string[] =>
    textsOf(patterns)
      .flatMap((pattern) => textsOf(files.glob(pattern, options)))
      .filter((path) => !left.some((matches) => matches(path.slice(path.lastIndexOf('/') + 1))));
  return deferred(load, { ...joined(pieces), swept: true });
}

/** Splits at gaps, and at the blanks inside unquoted expansions. */
function fieldsOf(pieces: readonly Piece[], shell: Shell): Piece[][] {
  const separators = shell.variables.get('IFS')?.alternatives[0]?.text;
  const blanks =
    separators === undefined ? /\s+/ : new RegExp(`[${separators.slice(0, 20).replace(/[\\\]^-]/g, '\\$&')}]+`);
  const fields: Piece[][] = [[]];
  for (const piece of pieces) {
    const { value, role } = piece;
    if (role === 'gap') fields.push([]);
    else if (role !== 'loose') fields.at(-1)?.push(piece);
    else if (value.choices) {
      const items = splitText(value, (text) => text.split(blanks).filter(Boolean));
      fields.at(-1)?.push({ value: { ...items, text: value.text }, role });
    } else {
      for (const [index, text] of value.text.split(blanks).entries()) {
        if (index > 0) fields.push([]);
        if (text !== '') fields.at(-1)?.push({ value: { ...value, text }, role });
      }
    }
  }
  shell.site.spend(fields.length >> 2);
  return fields.filter((field) => field.length > 0);
}

/** Adds the arguments that one word becomes. */
export function expandWord(word: Word, shell: Shell, stdin: Value | undefined, into: Value[]): void {
  const plain = plainValue(word);
  if (plain) {
    into.push(plain);
    return;
  }
  const braces = word.parts?.find((part) => part.type === 'BraceExpansion');
  const alternatives = braces && braceAlternatives(braces.text);
  if (braces && alternatives) {
    const [before, after] = [word.text.slice(0, braces.pos - word.pos), word.text.slice(braces.end - word.pos)];
    shell.site.spend(alternatives.length * (4 + (word.text.length >> 5)));
    const command = parse(`: ${alternatives.map((text) => before + text + after).join(' ')}`).commands[0]?.command;
    for (const each of command?.type === 'Command' ? command.args : [])
      if (each.type === 'Word') expandWord(each, shell, stdin, into);
    return;
  }
  const fields = fieldsOf(wordPieces(word, shell, stdin), shell);
  for (const field of fields) {
    const value = fieldValue(field, shell);
    into.push(value.text.includes(HOLE) && (field.length > 1 || !value.label) ? { ...value, label: word.text } : value);
  }
}

/** The arguments that words become: braces, tilde, parameters, substitutions, splitting, globs. */
export function expandWords(words: readonly Word[], shell: Shell, stdin?: Value): Value[] {
  const values: Value[] = [];
  for (const word of words) expandWord(word, shell, stdin, values);
  return values;
}

/** One text, as in an assignment: no splitting and no globs. */
export function expandText(word: Word, shell: Shell): Value {
  return plainValue(word) ?? joined(wordPieces(word, shell));
}

/** A pattern to match against, with its quoted parts protected. */
export function expandPattern(word: Word, shell: Shell): Value {
  return word.parts ? patternOf(wordPieces(word, shell)) : known(word.text);
}

/** `name=value` given as an argument. */
export function expandAssignmentWord({ name, value }: Assignment, shell: Shell): Value {
  const text = value.type === 'Word' ? expandText(value, shell) : concat(expandWords(value.elements, shell), ' ');
  return concat([known(`${name}=`), text]);
}

export function expandHereDoc({ body, delimiter, operator }: HereDoc, shell: Shell): Value {
  const plain = (): Value =>
    literal(delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])/g, '$1'), shell).value;
  const text = body.parts ? joined(piecesOf(body.parts, shell, true, undefined)) : body.text === '' ? EMPTY : plain();
  return operator === '<<-' ? mapText(text, (lines) => lines.replace(/^\t+/gm, '')) : text;
}

/** Arithmetic is not worked out, but its substitutions run and what it assigns becomes unknown. */
export function expandArithmetic(node: ArithmeticExpression | undefined, shell: Shell): void {
  const changed = (target: ArithmeticExpression): void => {
    if (target.type === 'ArithmeticWord') shell.assign(target.value, [UNKNOWN]);
  };
  switch (node?.type) {
    case 'ArithmeticBinary':
      for (const side of [node.left, node.right]) expandArithmetic(side, shell);
      if (/^(?:[-+*/%&|^]|<<|>>)?=$/.test(node.operator)) changed(node.left);
      break;
    case 'ArithmeticUnary':
      expandArithmetic(node.operand, shell);
      if (node.operator.length === 2) changed(node.operand);
      break;
    case 'ArithmeticTernary':
      for (const side of [node.test, node.consequent, node.alternate]) expandArithmetic(side, shell);
      break;
    case 'ArithmeticGroup':
      expandArithmetic(node.expression, shell);
      break;
    case 'ArithmeticWord':
      piecesOf(node.parts ?? [], shell, true, undefined);
      break;
    case 'ArithmeticCommandExpansion':
      shell.substitute(node.script, node.text);
      break;
  }
}
