import type { Call, Programs } from '../../model/site.ts';
import { concat, HOLE, originsOf, picked, type Value } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { type Filter, filtered } from './filter.ts';
import { inputOf } from './input.ts';
import { compile, type Dialect, type Pattern, translated } from './regex.ts';

/** The common commands of sed: `p`, `d` and `s`, each with an optional line range or pattern. */

interface Command {
  readonly verb: string;
  readonly patterns: readonly Pattern[];
  selects(line: string, number: number): boolean;
  replace(line: string): string | undefined;
}

/** A replacement may be put in at every character. */
const MAX_OUTPUT = 20_000_000;

const COMMAND =
  /[\s;]*(?:(?<from>\d+)(?:,(?<to>\d+|\$))?|\/(?<address>(?:\\.|[^\\/])*)\/)?(?<not>!?) ?(?:(?<verb>[pd])|s(?<mark>[^\w\s\\])(?<find>(?:\\.|(?!\k<mark>)[^\\])*)\k<mark>(?<put>(?:\\.|(?!\k<mark>)[^\\])*)\k<mark>(?<flags>[gIip]*))(?:[\s;]+|$)/y;

function replacementOf(text: string): string {
  return text.replace(/\\(.)|[&$]/gs, (token, escaped: string | undefined) => {
    if (escaped === undefined) return token === '&' ? '$&' : '$$';
    return /\d/.test(escaped) ? `$${escaped}` : escaped.replace('n', '\n').replace('t', '\t');
  });
}

function commandOf(parts: Partial<Record<string, string>>, dialect: Dialect): Command | undefined {
  const { from, to = from, address, find, put = '', flags = '' } = parts;
  const where = compile(translated(address ?? '', dialect), '');
  const what = compile(translated(find ?? '', dialect), flags.replace('p', '').toLowerCase());
  if (!where || !what) return undefined;
  const inRange = (number: number): boolean =>
    !from || (number >= Number(from) && (to === '$' || number <= Number(to)));
  return {
    verb: parts.verb ?? (flags.includes('p') ? 'sp' : 's'),
    patterns: [where, what],
    selects: (line, number) => (inRange(number) && where.regex.test(line)) !== (parts.not === '!'),
    replace: (line) => (line.search(what.regex) < 0 ? undefined : line.replace(what.regex, replacementOf(put))),
  };
}

function commandsOf(script: string, dialect: Dialect): Command[] | undefined {
  if (script.length > 1000 || script.includes(HOLE)) return undefined;
  const commands: Command[] = [];
  for (COMMAND.lastIndex = 0; COMMAND.lastIndex < script.length; ) {
    const parts = COMMAND.exec(script)?.groups;
    const command = parts && commandOf(parts, dialect);
    if (!command) return undefined;
    commands.push(command);
  }
  return commands;
}

/** What sed prints for one line. */
function edited(original: string, number: number, commands: readonly Command[], isQuiet: boolean): string[] {
  const printed: string[] = [];
  let line = original;
  for (const { verb, selects, replace, patterns } of commands) {
    // An earlier command may have made the line longer.
    if (line !== original && !patterns.every(({ affords }) => affords([line]) && line.length < 10_000))
      return [original, HOLE];
    if (!selects(line, number)) continue;
    if (verb === 'd') return printed;
    const changed = verb === 'p' ? line : replace(line);
    line = changed ?? line;
    if (verb !== 's' && changed !== undefined) printed.push(line);
  }
  return isQuiet ? printed : [...printed, line];
}

function sed(call: Call): Value | undefined {
  const args = parseArgs(call.args, {
    valued: '-e --expression -f --file -l',
    joined: '-i -I',
    abbreviated: '--in-place',
  });
  if (args.has('-i -I --in-place')) return undefined;
  const isGiven = args.has('-e --expression -f --file');
  const script = concat(isGiven ? args.values('-e --expression') : args.operands.slice(0, 1), '\n');
  const isQuiet = args.has('-n --quiet --silent');
  const apply: Filter['apply'] = (lines) => {
    if (lines.join('').length * script.text.length > MAX_OUTPUT) return undefined;
    const commands = args.has('-f --file -z')
      ? undefined
      : commandsOf(script.text, args.has('-E -r --regexp-extended') ? 'extended' : 'basic');
    if (!commands?.every(({ patterns }) => patterns.every(({ affords }) => affords(lines)))) return undefined;
    return lines.flatMap((line, index) => edited(line, index + 1, commands, isQuiet));
  };
  const filter = {
    apply,
    blind: !isQuiet && /^s\W/.test(script.text),
    selects: /^(?:[\d,$]+|\/[^/]*\/)!?[pd]$/.test(script.text),
  };
  const output = filtered(inputOf(args.operands.slice(isGiven ? 0 : 1), call), filter);
  return { ...output, origins: originsOf([isQuiet ? picked(output) : output, script]) };
}

export const streamEditors: Programs = { 'sed gsed': sed };
