import { LIMITS } from '../model/limits.ts';
import type { Program, Site } from '../model/site.ts';
import { EMPTY, HOLE, known, textsOf, UNKNOWN, unknown, type Value } from '../model/value.ts';
import { powerOf, programNamed } from '../programs/index.ts';
import { runScriptFile } from '../programs/interpreters.ts';

function nameOf(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).toLowerCase();
  return name[0] === '=' || name.includes('.') ? name.replace(/^=|\.(?:exe|cmd|bat|com)$/g, '') : name;
}

/** What an unmodelled program prints may hold whatever was piped into it. */
function passedThrough(stdin: Value | undefined): Value {
  if (!stdin?.origins.length) return UNKNOWN;
  return unknown(stdin.origins.map((origin) => (origin.indirect ? origin : { ...origin, indirect: true })));
}

function startUnknown(word: Value, args: readonly Value[], site: Site): void {
  const download = word.origins.find((origin) => origin.kind === 'download');
  if (download) site.emit({ kind: 'execute', url: download.url });
  site.emit({
    kind: 'unresolved',
    what: 'code',
    why: `it runs ${word.label ?? 'a program'}, which is not known before it runs`,
  });
  // Either the word is empty or a wrapper, as in `$SUDO rm …`, or these are only its arguments.
  if (args[0] && programNamed(nameOf(args[0].text))) site.run(args);
}

/** Dispatches one invocation to the model of its program, or to the script that it names. */
export function start(argv: readonly Value[], stdin: Value | undefined, outer: Site): Value {
  const word = argv[0];
  if (!word) return EMPTY;
  const args = argv.slice(1);
  if (word.choices) {
    const words = textsOf(word).map((text) => ({ ...known(text, word.origins), label: word.label }));
    if (word.swept && words.length > 1) for (const each of words) outer.run([each, ...args], stdin);
    else return outer.run([...words, ...args], stdin);
    return passedThrough(stdin);
  }
  const site = outer.at({ argv });
  const name = nameOf(word.text);
  if (name.includes(HOLE)) {
    startUnknown(word, args, site);
    return passedThrough(stdin);
  }
  site.emit({ kind: 'run', program: name, args });
  const call = { name, args, stdin, site };
  const program: Program | undefined = programNamed(name);
  const isPath = (word.text !== name || name.includes('.')) && /[/\\]|\.(?:cmd|bat|ps1)$/i.test(word.text);
  const followed = isPath ? runScriptFile(word, call, program !== undefined) : undefined;
  return program?.(call) ?? followed ?? passedThrough(stdin);
}

const STARTS_COMMAND = /(?:^|[\n;&|({`"'/]|\b(?:sudo|xargs|exec|run|npx|then|do|else)|\w=\S*|\s\d+)\s*$/;

/**
 * The first program that can destroy in a text that could not be judged. A vendor's name, which may be
 * an everyday word, counts only where a command can start, unless told to count `anywhere`.
 */
export function destroyerIn(text: string, anywhere = false): string | undefined {
  const harmless = new Set<string>();
  const words = /[A-Za-z](?:["'\\^]{0,2}[\w.-]){0,40}/g;
  for (let found = words.exec(text); found; found = words.exec(text)) {
    const { 0: spelled, index } = found;
    if (harmless.has(spelled)) continue;
    const word = spelled.replace(/["'\\^]/g, '');
    const power = powerOf(nameOf(word));
    if (!power && harmless.size < LIMITS.steps) harmless.add(spelled);
    if (
      power === 'core' ||
      (power === 'vendor' && (anywhere || STARTS_COMMAND.test(text.slice(Math.max(0, index - 40), index))))
    )
      return word;
  }
  return undefined;
}
