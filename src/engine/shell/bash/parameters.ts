import type { ParameterExpansionPart, ParameterOperation, Word } from 'unbash';
import { matcher } from '../../model/pattern.ts';
import { EMPTY, HOLE, isKnown, known, mapText, originsOf, UNKNOWN, unknown, type Value } from '../../model/value.ts';
import { GLIMPSE_LENGTH } from '../../scan/secrets.ts';
import type { Shell } from './shell.ts';

/** How the words inside `${…}` are expanded. */
export interface Operands {
  text(word: Word, shell: Shell): Value;
  pattern(word: Word, shell: Shell): Value;
}

/** Longer values are not searched with a pattern. */
const MAX_SEARCHED = 400;

/** Undefined if it is not set. */
function parameter(name: string, shell: Shell): Value | undefined {
  if (name === '0' && shell.name) return shell.name;
  if (name === '0' || name === 'BASH_SOURCE') return known(shell.site.scope.file ?? 'bash');
  if (/^\d+$/.test(name)) return shell.args[Number(name) - 1];
  if (name === '#')
    return shell.args.every((arg) => isKnown(arg) && !arg.choices) ? known(String(shell.args.length)) : UNKNOWN;
  return /^(?:\W|_|RANDOM|SECONDS|PPID|BASHPID|LINENO|E?UID|OSTYPE)$/.test(name) ? UNKNOWN : shell.lookup(name);
}

/** The hook's environment is not quite the shell's, so a variable that looks unset may hold anything. */
function orUnset(value: Value | undefined, name: string): Value {
  if (value) return value;
  return /^\d/.test(name) ? EMPTY : unknown([{ kind: 'variable', name }], `$${name}`);
}

/** `$name`. An array or `$@` gives several values. */
export function simpleParameter(name: string, shell: Shell): readonly Value[] {
  if (name === '@' || name === '*') return shell.args;
  return (shell.isZsh && shell.variables.get(name)?.items) || [orUnset(parameter(name, shell), name)];
}

function trimmed(text: string, pattern: string, operator: string): string {
  const matches = matcher(pattern);
  const fromStart = operator[0] === '#';
  for (let step = 0; step <= text.length; step++) {
    const length = operator.length === 2 ? text.length - step : step;
    const cut = fromStart ? length : text.length - length;
    if (matches(fromStart ? text.slice(0, cut) : text.slice(cut)))
      return fromStart ? text.slice(cut) : text.slice(0, cut);
  }
  return text;
}

function replaced(text: string, pattern: string, replacement: string, operator: string): string {
  if (/(?<!\\)[*?[]/.test(pattern) || pattern === '') return HOLE;
  const literal = pattern.replace(/\\(.)/gs, '$1');
  if (operator === '/#') return text.startsWith(literal) ? replacement + text.slice(literal.length) : text;
  if (operator === '/%') return text.endsWith(literal) ? text.slice(0, -literal.length) + replacement : text;
  return operator === '//' ? text.split(literal).join(replacement) : text.replace(literal, () => replacement);
}

/** What an operator does to a known text. Undefined for those we do not follow, zsh's `${dir:h}` among them. */
function textOperation(
  operation: ParameterOperation,
  shell: Shell,
  operands: Operands,
): ((text: string) => string) | undefined {
  switch (operation.type) {
    case 'Remove': {
      const pattern = operands.pattern(operation.operand, shell);
      return isKnown(pattern) ? (text) => trimmed(text, pattern.text, operation.operator) : undefined;
    }
    case 'Replace': {
      const pattern = operands.pattern(operation.pattern, shell);
      const replacement = operands.text(operation.replacement, shell);
      return isKnown(pattern)
        ? (text) => replaced(text, pattern.text, replacement.text, operation.operator)
        : undefined;
    }
    case 'Slice': {
      const [from, length] = [operation.offset, operation.length].map(
        (word) => word && Number(operands.text(word, shell).text),
      );
      if (Number.isNaN(from) || Number.isNaN(length)) return undefined;
      return (text) => text.slice(from).slice(0, length);
    }
    case 'CaseModification':
      if (operation.operator.length < 2) return undefined;
      return (text) => (operation.operator === '^^' ? text.toUpperCase() : text.toLowerCase());
    default:
      return undefined;
  }
}

function withDefault(
  part: ParameterExpansionPart,
  operator: string,
  value: Value | undefined,
  operand: () => Value,
  shell: Shell,
): Value {
  const missing = value === undefined || (operator[0] === ':' && value.text === '');
  if (operator.endsWith('+')) return missing ? EMPTY : operand();
  if (!missing) {
    // The default of an unknown value may still be used, and a substitution in it then runs.
    if (!isKnown(value)) operand();
    return value;
  }
  if (operator.endsWith('?')) return unknown([], part.text);
  const fallback = operand();
  if (operator.endsWith('=')) shell.assign(part.parameter, [fallback]);
  return fallback;
}

function selected(
  { parameter: name, index }: ParameterExpansionPart,
  shell: Shell,
  operands: Operands,
): readonly (Value | undefined)[] {
  if (name === '@' || name === '*') return shell.args;
  const binding = shell.variables.get(name);
  if (!index || name === 'BASH_SOURCE') return [parameter(name, shell)];
  const items = binding?.items ?? [parameter(name, shell)];
  if (index.text === '@' || index.text === '*') return items;
  const position = Number(operands.text(index, shell).text) - (shell.isZsh ? 1 : 0);
  const certain = binding?.alternatives[0] === items[0] && Number.isInteger(position);
  return [certain ? items.at(position) : unknown(originsOf(items))];
}

/** `${name…}`. An array or `$@` gives several values. */
export function expandParameter(part: ParameterExpansionPart, shell: Shell, operands: Operands): readonly Value[] {
  const { parameter: name, operation } = part;
  if (name === '' || part.prefix) return [UNKNOWN];
  const values = selected(part, shell, operands);
  if (operation?.type === 'Default') {
    const operand = (): Value => operands.text(operation.operand, shell);
    return values.length > 1
      ? values.map((value) => orUnset(value, name))
      : [withDefault(part, operation.operator, values[0], operand, shell)];
  }
  const present = values.map((value) => orUnset(value, name));
  if (!operation) return present;
  if (operation.type === 'Slice' && name === '@') return present.slice(Math.max(0, Number(operation.offset.text) - 1));
  const change = textOperation(operation, shell, operands);
  // A few characters of a secret are a presence check, not the secret.
  const isGlimpse = operation.type === 'Slice' && Number(operation.length?.text) <= GLIMPSE_LENGTH;
  const isName = part.text.endsWith('%%=*}');
  return present.map((value) => {
    const changed = mapText(value, (text) =>
      change && text.length <= MAX_SEARCHED && !text.includes(HOLE) ? change(text) : HOLE,
    );
    const origins = changed.origins.filter(({ kind }) => !isName || kind === 'download');
    return { ...changed, label: part.text, origins: isGlimpse ? [] : origins };
  });
}
