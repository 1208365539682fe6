import type { Call, Code, Language, Program, Programs } from '../model/site.ts';
import { concat, contentOf, known, mapText, originsOf, textsOf, UNKNOWN, unknown, type Value } from '../model/value.ts';
import { parseArgs, wordSet } from './args.ts';
import { inputOf } from './data/input.ts';
import { substituted } from './data/perl.ts';
import { isUnpackedProgram } from './unpacked.ts';

interface Interpreter {
  readonly language: Language;
  /** Options whose value is the program. */
  readonly inline: string;
  readonly valued?: string;
  readonly joined?: string;
  /** Options with which it only checks or prints. */
  readonly idle?: string;
  /** The option that makes it edit its file operands in place. */
  readonly inPlace?: string;
  /** Options that make it read its file operands line by line, and those that print the program's value. */
  readonly filters?: string;
  readonly prints?: string;
}

const STDIN = /^(?:-|\/dev\/stdin)$/;

function runProgram(language: Language, operands: readonly Value[], { site, stdin }: Call): Value | undefined {
  const [file, ...args] = operands;
  if (file && !STDIN.test(file.text)) return site.enter({ language, from: { file }, args, stdin });
  return stdin && site.enter({ language, from: { text: stdin }, args });
}

function shell(language: Language): Program {
  return (call) => {
    const words = call.args.map((word) =>
      /^\+[a-zA-Z]+$/.test(word.text) ? known(`-${word.text.slice(1).replace('n', 'x')}`) : word,
    );
    const { operands, has } = parseArgs(words, { valued: '-o -O --rcfile --init-file', stopAtOperand: true });
    const [line, name, ...args] = operands;
    if (has('-n --help --version')) return undefined;
    if (has('-c --command'))
      return line && call.site.enter({ language, from: { text: line }, name, args, stdin: call.stdin });
    return runProgram(language, has('-s') ? [known('-'), ...operands] : operands, call);
  };
}

function printingLastStatement(code: string): string {
  const last = code.trimEnd().replace(/;$/, '').lastIndexOf(';') + 1;
  return `${code}\nconsole.log(${code.slice(last)})`;
}

function interpreter(spec: Interpreter): Program {
  const syntax = { valued: `${spec.inline} ${spec.valued ?? ''}`, joined: spec.joined, stopAtOperand: true };
  return (call) => {
    const { operands, separator, has, values } = parseArgs(call.args, syntax);
    const lines = values(spec.inline);
    if (has(`--help --version ${spec.idle ?? ''}`)) return undefined;
    const fromStdin = spec.language === 'php' && separator === 0;
    if (lines.length === 0) return runProgram(spec.language, fromStdin ? [known('-'), ...operands] : operands, call);
    const text = concat(lines, '\n');
    if (has(spec.inPlace ?? ''))
      for (const file of operands) call.site.files.write(file, 'edit', concat([UNKNOWN, text]));
    const source = has(spec.prints ?? '') ? mapText(text, printingLastStatement) : text;
    const printed = call.site.enter({
      language: spec.language,
      from: { text: source },
      args: operands,
      stdin: call.stdin,
    });
    const isFilter = has(spec.filters ?? '') && !has(spec.inPlace ?? '');
    return isFilter ? unknown(originsOf([printed, inputOf(operands, call)])) : printed;
  };
}

const pythonCode = interpreter({ language: 'python', inline: '-c', valued: '-W -X', idle: '-V -h' });

/** `python -m tool` is the tool. */
function python(call: Call): ReturnType<Program> {
  const module = call.args.findIndex(({ text }) => !/^-[BEIOsSuq]+$/.test(text));
  if (call.args[module]?.text !== '-m') return pythonCode(call);
  return call.site.run(call.args.slice(module + 1), call.stdin);
}

const node = interpreter({
  language: 'javascript',
  inline: '-e --eval -p --print -pe',
  valued:
    '-r --require --import --loader --experimental-loader --input-type --env-file -C --conditions --tsconfig --project -P',
  idle: '-v -h -c --check --test --run',
  prints: '-p --print -pe',
});

const perl = interpreter({
  language: 'perl',
  inline: '-e -E',
  valued: '-I',
  joined: '-i -M -m -F -C',
  idle: '-c -v',
  filters: '-n -p',
  inPlace: '-i',
});

function deno(call: Call): ReturnType<Program> {
  const [verb, ...rest] = parseArgs(call.args, { valued: '-c --config' }).operands;
  const [program] = rest;
  if (verb?.text === 'eval' && program) return call.site.enter({ language: 'javascript', from: { text: program } });
  if (verb?.text !== 'run') return undefined;
  if (program && /^https?:/.test(program.text)) return call.site.emit({ kind: 'execute', url: program.text });
  return runProgram('javascript', rest, call);
}

/** Only `bun file.ts` and inline code. Its package-manager side is among the runners. */
function bun(call: Call): ReturnType<Program> {
  const args = call.args.slice(call.args[0]?.text === 'run' ? 1 : 0);
  const runsCode = /^(?:-e?|-p|--eval|--print)$|\.[cm]?[jt]sx?$/.test(args[0]?.text ?? '-');
  return runsCode ? node({ ...call, args }) : undefined;
}

/** A script that is a program's own entry point, such as `artisan` or `manage.py`, is judged as that program. */
function withEntryPoints(program: Program, names: string): Program {
  return (call) => {
    const at = call.args.findIndex(({ text }, index) => text[0] !== '-' && call.args[index - 1]?.text !== '-d');
    const name = call.args[at]?.text.replace(/^.*[/\\]/s, '') ?? '';
    return wordSet(names).has(name)
      ? call.site.run([known(name.replace(/\.cjs$/, '')), ...call.args.slice(at + 1)], call.stdin)
      : program(call);
  };
}

export const interpreters: Programs = {
  'sh bash dash ash ksh mksh fish': shell('bash'),
  zsh: shell('zsh'),
  'python pypy py pythonw': withEntryPoints(python, 'manage.py django-admin'),
  'node nodejs tsx ts-node vite-node': withEntryPoints(node, 'catchfall.cjs ace prisma knex typeorm'),
  deno,
  osascript: ({ args, site }) => {
    for (const [, line = ''] of concat(args, '\n').text.matchAll(/do shell script "((?:\\.|[^"\\])*)"/g)) {
      site.enter({ language: 'bash', from: { text: known(line.replace(/\\(.)/g, '$1')) } });
    }
  },
  bun,
  ruby: withEntryPoints(
    interpreter({
      language: 'ruby',
      inline: '-e',
      valued: '-r -I -C',
      joined: '-i -F -0 -W',
      idle: '-c -v',
      filters: '-n -p',
      inPlace: '-i',
    }),
    'rails rake',
  ),
  perl: (call) => substituted(call) ?? perl(call),
  php: withEntryPoints(
    interpreter({ language: 'php', inline: '-r', valued: '-d -c -t', idle: '-l -v -i -m -S' }),
    'artisan console yii spark drush wp',
  ),
};

const BY_ENDING: readonly (readonly [RegExp, Language])[] = [
  [/\.ps1$/i, 'powershell'],
  [/\.(?:cmd|bat)$/i, 'cmd'],
  [/\.sh$/, 'bash'],
];

const BY_FIRST_LINE: readonly (readonly [RegExp, Language])[] = [
  [/\bzsh\b/, 'zsh'],
  [/\b(?:ba|da|k|a)?sh\b/, 'bash'],
  [/\bpython|\buv run\b/, 'python'],
  [/\b(?:node|bun|deno|tsx|ts-node|zx)\b/, 'javascript'],
  [/\bpwsh\b/, 'powershell'],
  [/\bruby\b/, 'ruby'],
  [/\bperl\b/, 'perl'],
];

/** Installed programs are judged by their name, never by reading them. */
const INSTALLED =
  /^\/(?:usr|s?bin|opt|nix|snap)\/|\/(?:node_modules|\.?venv|\.local|\.cargo|\.nvm|\.bun|vendor)\/|\/(?:gradlew|mvnw)$/;

/** Follows a script that is started by its path. One that shares its name with a program we model is read only if it is a shell script. */
export function runScriptFile(file: Value, { args, site, stdin }: Call, isModelled: boolean): Value | undefined {
  if (isUnpackedProgram(file.text, site)) return site.enter({ language: 'bash', from: { file } });
  if (INSTALLED.test(site.files.path(file.text) ?? '')) return undefined;
  const content = site.files.read(file);
  const downloaded = content.origins.some(({ kind }) => kind === 'download');
  const firstLine = (): string => /^#!.*/.exec(contentOf(content))?.[0] ?? '';
  const language = (BY_ENDING.find(([ending]) => ending.test(file.text)) ??
    BY_FIRST_LINE.find(([name]) => name.test(firstLine())))?.[1];
  if (isModelled && !downloaded && language !== 'bash' && language !== 'zsh') return undefined;
  const isPlainText = (): boolean => !/^#!|[\0\uFFFD\uFDD0]/.test(textsOf(content)[0]?.slice(0, 200) ?? '\0');
  const code: Code = { language: language ?? 'bash', from: { file }, args, stdin };
  return language || downloaded || isPlainText() ? site.enter(code) : undefined;
}
