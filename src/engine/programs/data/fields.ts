import type { Call, Programs } from '../../model/site.ts';
import { known, originsOf, picked, UNKNOWN, unknown, type Value } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { type Filter, filtered, OPAQUE } from './filter.ts';
import { inputOf } from './input.ts';
import { compile, translated } from './regex.ts';
import { pickedSetting } from './settings.ts';

/** Programs that pick fields: awk from lines, jq and yq from documents. */

const AWK_PRINT = /^(?:\/((?:\\.|[^\\/])*)\/)? ?(?:\{ ?print(?: ?((?:\$(?:\d+|NF)|"[^"\\]*"|[, ])+))?;? ?\})?$/;

/** `system("…")`, `print "…" | "sh"` and `"…" | getline`. */
const AWK_STARTS =
  /\bsystem\("([^"\\]*)"\)|\bprintf? ?"([^"\\]*)(?:\\n)?" ?\| ?"(?:\/bin\/)?(?:ba)?sh"|"([^"\\]*)" ?\| ?getline\b/g;

/** Follows `/pattern/ { print $1, "text" }`. */
function printedFields(program: string, separator: string | undefined): Filter {
  const [whole, condition = '', items = '$0'] = AWK_PRINT.exec(program.slice(0, 500).trim().replace(/\s+/g, ' ')) ?? [];
  if (!whole || (separator?.length ?? 1) !== 1) return OPAQUE;
  const print = (line: string): string => {
    const fields = [line, ...(separator ? line.split(separator) : line.trim().split(/\s+/))];
    return items.replace(/\$(\d+|NF)|"([^"]*)"|[, ]/g, (token, field?: string, text?: string) => {
      if (field) return fields.at(field === 'NF' ? -1 : Number(field)) ?? '';
      return text ?? (token === ',' ? ' ' : '');
    });
  };
  const apply: Filter['apply'] = (lines) => {
    const pattern = compile(translated(condition, 'extended'), '');
    return pattern?.affords(lines) ? lines.filter((line) => pattern.regex.test(line)).map(print) : undefined;
  };
  return { apply, selects: items === '$0' };
}

/** Whether all that a program prints is the name before `=`, lengths and fixed text. */
function printsOnlyNames(program: string, separator: string | undefined): boolean {
  const bare = program.replace(/"[^"]*"|length\([^()]*\)|\$\d+ ?[!=]= ?/g, '');
  const printed = bare.match(/\bprintf?\b[^;}]*/g) ?? [];
  return (
    separator === '=' &&
    printed.length > 0 &&
    !/\$[02-9]\b[^{]*\bprint/.test(bare.replace(/^[^{]*/, '')) &&
    printed.every((statement) => /^printf?(?=.*\$1)(?:\$1\b|[\s,()?:>\d])*$/.test(statement))
  );
}

function awk(call: Call): Value | undefined {
  const args = parseArgs(call.args, { valued: '-F -v -f -i', stopAtOperand: true });
  if (args.has('-i')) return undefined;
  const program = args.has('-f') ? UNKNOWN : (args.operands[0] ?? UNKNOWN);
  const files = args.operands.slice(args.has('-f') ? 0 : 1).filter(({ text }) => !/^\w+=/.test(text));
  const separator = args.value('-F')?.text.replace('\\t', '\t');
  for (const [, ...lines] of program.text.matchAll(AWK_STARTS)) {
    call.site.enter({ language: 'bash', from: { text: known(lines.join('')) } });
  }
  const filter = printedFields(program.text, separator);
  if (filter === OPAQUE && program.text.length < 500 && printsOnlyNames(program.text, separator)) return UNKNOWN;
  const output = filtered(inputOf(files, call), filter);
  const variables = Array.from(program.text.matchAll(/\bENVIRON\["(\w+)"\]/g), ([, name = '']) =>
    call.site.variable(name),
  );
  return { ...output, origins: originsOf([/\$[1-9N]/.test(program.text) ? picked(output) : output, ...variables]) };
}

/** Follows a plain path such as `.scripts.build`, with `[]` at its end or not. */
function pathFilter(query: string, isRaw: boolean): Filter {
  if (!/^(?:\.[\w-]+)+(?:\[\])?$/.test(query)) return OPAQUE;
  const apply: Filter['apply'] = (lines) => {
    try {
      const keys = query.match(/[\w-]+/g) ?? [];
      const found = keys.reduce((at, key) => at?.[key], JSON.parse(lines.join('\n'))) ?? null;
      const items: unknown[] = query.endsWith('[]') ? Object.values(found) : [found];
      return items.map((item) => (isRaw && typeof item === 'string' ? item : JSON.stringify(item, null, 2)));
    } catch {
      return undefined;
    }
  };
  return { apply };
}

function environmentIn(query: string, { site }: Call): (Value | undefined)[] {
  return Array.from(query.matchAll(/(?:\$ENV|(?<![\w."$-])env)\b(?![(":])(?:\.(\w+))?/g), ([, name]) =>
    name ? site.variable(name) : unknown([{ kind: 'environment' }]),
  );
}

/** Takes out the options that have two values. Returns the other words, and what those options feed in. */
function withoutBindings(call: Call): { words: Value[]; bound: Value[] } {
  const words = [...call.args];
  const bound: Value[] = [];
  for (let index = 0; index < words.length; index++) {
    if (!/^--(?:arg|argjson|slurpfile|rawfile)$/.test(words[index]?.text ?? '')) continue;
    const [option, , value = UNKNOWN] = words.splice(index--, 3);
    bound.push(option?.text.endsWith('file') ? inputOf([value], call) : value);
  }
  return { words, bound };
}

function jq(call: Call): Value | undefined {
  const { words, bound } = withoutBindings(call);
  const args = parseArgs(words, { valued: '--indent -L -o -p -I' });
  const [query = known('.'), ...files] = args.operands.filter(({ text }) => !/^e(?:val)?$/.test(text));
  if (args.has('-i --inplace')) return undefined;
  if (/(?:^|\|) ?(?:keys|keys_unsorted|length|type|paths|empty|has\([^()|]*\))(?:\[\])? ?$/.test(query.text))
    return UNKNOWN;
  const input = args.has('-n --null-input') ? UNKNOWN : inputOf(files, call);
  const output = filtered(input, pathFilter(query.text, args.has('-r --raw-output -j')));
  const own = /^\.[\w"[]/.test(query.text) ? picked(output) : output;
  return {
    ...output,
    origins: originsOf([own, pickedSetting(input, query), query, ...bound, ...environmentIn(query.text, call)]),
  };
}

export const fieldFilters: Programs = { 'awk gawk mawk nawk': awk, 'jq gojq jaq yq': jq };
