import type { Call, Programs, Site } from '../model/site.ts';
import { contentOf, known, mapText, UNKNOWN, type Value } from '../model/value.ts';
import { parseArgs } from './args.ts';

/** The commands that an editor is told to run: shell lines, deletes and writes. */

/** What may come before a command's name: modifiers, a range and `:global`'s pattern. */
const LEAD = /^(?:[\s:%$.,;\d+-]|sil(?:ent)?!?|(?:arg|buf|win)do!?|[gv]?\/(?:\\.|[^\\/])*\/){0,100}/;
const SHELL = /^(?:!|r(?:ead)? *!|w(?:rite)? +!|ter(?:m(?:inal)?)?!? +(?:\+\+\S+ +)*)(.*)/;
/** One command: a substitution, whose parts may hold a bar, or else all up to a bar outside quotes. */
const COMMAND = /^(?:s([/#,@:])(?:(?:\\.|(?!\1)[^\\])*\1?){2})?(?:'[^']*'|"[^"]*"|[^|])*/;
const WRITE = /^(?:w(?:rite|q|q?a(?:ll)?)?|x(?:it|a)?|up(?:date)?|sav(?:eas)?)(?:!\s*|\s+|$)(>>)?\s*(.*)/;
/** Vim's, Lua's and Emacs Lisp's functions, with the text that they are given first. */
const FUNCTION =
  /\b(system(?:list)?|jobstart|os\.execute|io\.popen|shell-command(?:-to-string)?|delete(?:-file|-directory)?|exe(?:cute)?)[ (]+(?:'([^']*)'|"((?:\\.|[^"\\])*)")(, *["']rf| t\b)?/g;

interface Editing {
  readonly site: Site;
  readonly files: readonly Value[];
  readonly origins: Value['origins'];
}

function runShell(line: string, { site, origins }: Editing): void {
  site.enter({ language: 'bash', from: { text: known(line, origins) } });
}

function callFunctions(code: string, editing: Editing): void {
  for (const [, name = '', single, double = '', recursive] of code.matchAll(FUNCTION)) {
    const text = single ?? double.replace(/\\(.)/g, '$1');
    const home = name.includes('-') ? editing.site.variable('HOME')?.text : undefined;
    if (name.startsWith('exe')) runLine(text, editing);
    else if (!name.startsWith('delete')) runShell(text, editing);
    else if (recursive || name !== 'delete-directory')
      editing.site.files.delete([known(text.replace(/^~/, () => home ?? '~'))], { recursive: Boolean(recursive) });
  }
}

function runLine(line: string, editing: Editing): void {
  const { site, files } = editing;
  for (let rest = line.replace(LEAD, ''); rest !== ''; ) {
    site.spend(1);
    const shell = SHELL.exec(rest)?.[1];
    if (shell !== undefined) {
      // `%` stands for the file being edited.
      runShell(
        shell.replace(/(?<= )%(?= |$)/g, () => files[0]?.text ?? '%'),
        editing,
      );
      return;
    }
    const command = COMMAND.exec(rest)?.[0] ?? '';
    const [writes, appends, target] = WRITE.exec(command.trim()) ?? [];
    if (target) site.files.write(known(target), appends ? 'append' : 'replace');
    else if (writes) for (const file of files) site.files.write(file, 'edit');
    else if (/^(?:cal|let|ec|lua|exe)/.test(command)) callFunctions(command, editing);
    rest = rest.slice(command.length + 1).replace(LEAD, '');
  }
}

/** The lines from `a`, `i` or `c` to a lone dot are text. */
function runScript(script: Value, files: readonly Value[], site: Site): void {
  let isText = false;
  for (const line of contentOf(script).split('\n')) {
    if (isText) isText = line !== '.';
    else if (/^(?:a(?:ppend)?|i(?:nsert)?|c(?:hange)?)$/.test(line.replace(LEAD, ''))) isText = true;
    else runLine(line, { site, files, origins: script.origins });
  }
}

function vi({ name, args: words, site, stdin }: Call): undefined {
  const isLineEditor = name === 'ed' || name === 'ex';
  const args = parseArgs(words, { valued: `-c --cmd -S -u -U -i -T -t -w -W ${name === 'ed' ? '-p' : ''}` });
  const files = args.operands.filter(({ text }) => !/^\+|^-$/.test(text));
  const scripts = [
    ...args.values('--cmd -c'),
    ...args.operands.filter(({ text }) => text[0] === '+').map((word) => mapText(word, (text) => text.slice(1))),
    ...args.values('-S').map((file) => site.files.read(file)),
    ...(isLineEditor || args.has('-e -E') ? [stdin ?? UNKNOWN] : []),
  ];
  for (const script of scripts) runScript(script, files, site);
}

export const editorScripts: Programs = {
  'vi vim nvim gvim mvim view vimdiff ex ed': vi,
  'emacs emacsclient': ({ args, site }) => {
    for (const { text, origins } of args)
      if (/^(?:--\w+=)?\(/.test(text)) callFunctions(text, { site, files: [], origins });
  },
};
