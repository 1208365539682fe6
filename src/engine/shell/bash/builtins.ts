import type { Call, Code } from '../../model/site.ts';
import {
  concat,
  contentOf,
  EMPTY,
  HOLE,
  known,
  mapText,
  splitText,
  textsOf,
  UNKNOWN,
  type Value,
} from '../../model/value.ts';
import { testWords } from './conditions.ts';
import type { Shell } from './shell.ts';

/** Changes the shell's own state. Returning nothing leaves the command to the table of programs. */
type Builtin = (call: Call, shell: Shell) => Value | undefined;

function operandsOf(args: readonly Value[]): Value[] {
  return args.filter(({ text }) => !/^-./.test(text));
}

function changeFolder({ name, args, site }: Call, shell: Shell): Value {
  const [operand] = operandsOf(args);
  const target = operand?.text === '-' ? shell.lookup('OLDPWD') : (operand ?? shell.lookup('HOME'));
  const { cwd } = site.scope;
  const texts = target ? textsOf(target) : [HOLE];
  if (name === 'pushd') shell.stack.push([cwd]);
  shell.assign('OLDPWD', [cwd === undefined ? UNKNOWN : known(cwd)]);
  shell.moveTo(texts.map((text) => site.files.path(text || '.')));
  const mayFail = texts.some((text) => site.files.kind(text) === 'missing');
  if (mayFail) shell.stranded = [...shell.stranded, cwd];
  return EMPTY;
}

/** Runs code in this very shell, so that its variables and functions stay. */
function continueWith(from: Code['from'], args: readonly Value[], { site, stdin }: Call, shell: Shell): Value {
  let read = false;
  const printed = site.enter({
    from,
    language: (source, inner, start) => {
      const outer = { site: shell.site, holeOrigins: shell.holeOrigins, ...(args.length > 0 && { args: shell.args }) };
      Object.assign(shell, { site: inner, holeOrigins: start.origins }, args.length > 0 && { args });
      const output = shell.runText(source, stdin);
      Object.assign(shell, outer);
      if ('file' in from && shell.halted === 'return') shell.halted = undefined;
      read = true;
      return output;
    },
  });
  shell.opaque ||= !read;
  return printed;
}

/** Values from an environment file are its secrets, so they are never read: they stay unknown. */
function source(call: Call, shell: Shell): Value {
  const [file, ...args] = call.args;
  if (!file) return EMPTY;
  if (file.text === '/dev/stdin') return continueWith({ text: call.stdin ?? EMPTY }, args, call, shell);
  // Tracing prints each assignment with its value.
  if (shell.options.has('x')) call.site.emit({ kind: 'print', data: call.site.files.read(file) });
  if (!/(?:^|[/.])env(?:rc)?(?:\.(?!sh$)[\w.-]+)?$/.test(file.text)) return continueWith({ file }, args, call, shell);
  const content = call.site.files.read(file);
  if (content.origins.some(({ kind }) => kind === 'download')) return continueWith({ file }, args, call, shell);
  for (const [, name = ''] of contentOf(content).matchAll(/^[ \t]*(?:export[ \t]+)?(\w+)=/gm)) {
    shell.assign(name, [{ text: HOLE, origins: [{ kind: 'variable', name }], label: `$${name}` }]);
  }
  shell.opaque = true;
  return EMPTY;
}

function read({ name, args, stdin }: Call, shell: Shell): Value {
  const valued = (index: number): boolean => /^-\w*[dnNptui]$/.test(args[index]?.text ?? '') && name === 'read';
  const ending = args.findIndex(({ text }) => /^-\w*d$/.test(text));
  const delimiter = ending < 0 ? '\n' : (args[ending + 1]?.text[0] ?? '\0');
  const names = args.filter(({ text }, index) => /^\w+$/.test(text) && !valued(index - 1)).map(({ text }) => text);
  const lines = splitText(stdin ?? UNKNOWN, (text) => text.split(delimiter).filter(Boolean));
  const separators = shell.variables.get('IFS')?.alternatives[0]?.text ?? ' \t';
  const fields = (line: string): string[] =>
    separators === ' \t' ? line.trim().split(/[ \t]+/) : line.split(separators[0] ?? HOLE);
  const isArray = name !== 'read' || args.some(({ text }) => /^-\w*a/.test(text));
  for (const [index, variable] of (names.length > 0 ? names : ['REPLY']).entries()) {
    const last = index >= names.length - 1;
    const field = (line: string): string[] => [
      last ? fields(line).slice(index).join(separators[0]) : (fields(line)[index] ?? ''),
    ];
    // What stands before the `=` of a setting is its name, and no secret.
    const isName = index === 0 && !last && separators === '=';
    const origins = lines.origins.filter(({ kind }) => !isName || kind === 'download');
    const value = { ...(names.length > 1 ? splitText(lines, field) : lines), origins, label: `$${variable}` };
    shell.assign(variable, [value], isArray ? { items: [name === 'read' ? splitText(lines, fields) : value] } : {});
  }
  return EMPTY;
}

function set({ args }: Call, shell: Shell): Value | undefined {
  if (args.length === 0) return undefined;
  for (const [index, { text }] of args.entries()) {
    if (text === '--' || !/^[-+]/.test(text)) {
      if (/^[-+]\w*o$/.test(args[index - 1]?.text ?? '')) continue;
      shell.args = args.slice(text === '--' ? index + 1 : index);
      break;
    }
    const long = text.endsWith('o')
      ? { errexit: 'e', allexport: 'a', pipefail: 'P', xtrace: 'x' }[args[index + 1]?.text ?? '']
      : undefined;
    for (const option of text.slice(1) + (long ?? '')) {
      if (text[0] === '-') shell.options.add(option);
      else shell.options.delete(option);
    }
  }
  return EMPTY;
}

/** A builtin that prints nothing. */
function silent(change: (call: Call, shell: Shell) => unknown): Builtin {
  return (call, shell) => {
    change(call, shell);
    return EMPTY;
  };
}

const halt = silent(({ name }, shell) => Object.assign(shell, { halted: name }));
const succeed = silent(({ name }, shell) => Object.assign(shell, { status: name !== 'false' }));
const test = silent(({ name, args }, shell) => {
  shell.status = testWords(name === '[' ? args.slice(0, -1) : args, shell);
});
const setOptions = silent(({ args }, shell) => {
  for (const { text } of args) if (/^(?:dotglob|glob_?dots)$/i.test(text)) shell.options.add('dotglob');
});

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries<Builtin>({
    cd: changeFolder,
    chdir: changeFolder,
    pushd: changeFolder,
    popd: silent((_, shell) => shell.moveTo(shell.stack.pop() ?? shell.folders)),
    eval: (call, shell) => continueWith({ text: concat(call.args, ' ') }, [], call, shell),
    source,
    '.': source,
    trap: silent(({ args }, shell) => shell.traps.push(...operandsOf(args).slice(0, -1).slice(0, 1))),
    read,
    mapfile: read,
    readarray: read,
    set,
    alias: silent(({ args }, shell) => {
      for (const word of args) {
        const equals = word.text.indexOf('=');
        if (equals > 0)
          shell.aliases.set(
            word.text.slice(0, equals),
            mapText(word, (text) => text.slice(equals + 1)),
          );
      }
    }),
    shopt: setOptions,
    setopt: setOptions,
    shift: silent(({ args }, shell) =>
      Object.assign(shell, { args: shell.args.slice(Number(args[0]?.text ?? 1) || 1) }),
    ),
    unset: silent(({ args }, shell) => {
      for (const { text } of operandsOf(args)) shell.assign(text, [EMPTY]);
    }),
    getopts: silent(({ args }, shell) => {
      for (const name of [args[1]?.text ?? '', 'OPTARG', 'OPTIND']) shell.assign(name, [UNKNOWN]);
      if (shell.args.length === 0) shell.status = false;
    }),
    printf: ({ args, site }, shell) => {
      if (args[0]?.text !== '-v') return undefined;
      shell.assign(args[1]?.text ?? '', [site.run([known('printf'), ...args.slice(2)])]);
      return EMPTY;
    },
    exit: halt,
    return: halt,
    break: halt,
    continue: halt,
    true: succeed,
    false: succeed,
    ':': succeed,
    test,
    '[': test,
  }),
);
