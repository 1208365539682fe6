import type { Assignment, Command, Redirection, Word } from 'unbash';
import { concat, EMPTY, known, type Value } from '../../model/value.ts';
import { applyAssignment, DECLARATIONS, declare } from './assignments.ts';
import { BUILTINS } from './builtins.ts';
import { agreed } from './conditions.ts';
import { redirected } from './redirects.ts';
import type { Shell, Status } from './shell.ts';
import { expandAssignmentWord, expandWord } from './words.ts';

const TRANSPARENT = new Set(['builtin', 'command', 'noglob', 'nocorrect']);

function callFunction(name: string, args: readonly Value[], shell: Shell, stdin: Value | undefined): Value {
  const definition = shell.functions.get(name);
  if (!definition) return EMPTY;
  if (shell.calling.includes(name)) {
    const isBomb = shell.forked > 1 && args.length === 0;
    if (isBomb)
      shell
        .here()
        .emit({ kind: 'destroy', domain: 'system', loss: 'start copies of itself until the machine stops responding' });
    // One more round sees the new arguments; after that the recursion shows nothing new.
    if (isBomb || shell.calling.indexOf(name) !== shell.calling.lastIndexOf(name)) return EMPTY;
  }
  const outer = { args: shell.args, source: shell.source };
  Object.assign(shell, { args, source: definition.source });
  shell.calling.push(name);
  shell.locals.push(new Map());
  const printed = shell.walk(definition.node.body, stdin);
  for (const [local, hidden] of shell.locals.pop() ?? []) shell.variables.set(local, hidden);
  shell.calling.pop();
  Object.assign(shell, outer);
  if (shell.halted === 'return') shell.halted = undefined;
  shell.status = undefined;
  return printed;
}

function wordsOf(node: Command, name: Word, shell: Shell, stdin: Value | undefined): Value[] {
  const argv: Value[] = [];
  expandWord(name, shell, stdin, argv);
  for (const arg of node.args) {
    if (arg.type === 'Word') expandWord(arg, shell, stdin, argv);
    else argv.push(expandAssignmentWord(arg, shell));
  }
  return argv;
}

/** zsh reads `>! file` as a forced redirect, where unbash sees a file named `!` and an argument. */
function redirectsOf(node: Command): readonly Redirection[] {
  return node.redirects.map((redirect) => {
    if (redirect.type !== 'Redirect' || redirect.target?.text !== '!') return redirect;
    const target = node.args.find((arg): arg is Word => arg.type === 'Word' && arg.pos > redirect.pos);
    return { ...redirect, target: target ?? redirect.target };
  });
}

/** Runs a command with the assignments before it in force, for that command alone. */
function withPrefix(prefix: readonly Assignment[], shell: Shell, run: () => Value): Value {
  if (prefix.length === 0) return run();
  const before = prefix.map(({ name }) => [name, shell.variables.get(name)] as const);
  for (const assignment of prefix) applyAssignment(assignment, shell, true);
  const printed = run();
  for (const [name, binding] of before) shell.variables.set(name, binding);
  return printed;
}

/** Judges a simple command, once for each thing that its words may stand for. */
export function runCommand(node: Command, shell: Shell, stdin: Value | undefined): Value {
  const prefix = node.prefix.filter((item) => item.type === 'Assignment');
  const redirects = redirectsOf(node);
  const { name } = node;
  shell.site.spend(1);
  if (!name || (DECLARATIONS.has(name.text) && node.args.some((arg) => arg.text[0] !== '-'))) {
    for (const assignment of prefix) applyAssignment(assignment, shell, false);
    const printed = name ? declare(name.text, node.args, shell) : undefined;
    shell.status = prefix.some(({ text }) => /\$\(|`/.test(text)) ? undefined : true;
    // With no command, `< file` prints the file under zsh and in `$(< file)`.
    const output = (input: Value | undefined): Value => printed ?? (input !== stdin && input ? input : EMPTY);
    return redirected(redirects, shell, shell.here(node.pos), stdin, output);
  }

  const { folders } = shell;
  const reached: (string | undefined)[] = [];
  const statuses: Status[] = [];
  const printed = shell.eachAlternative(() => {
    shell.folders = folders;
    const site = shell.here(node.pos);
    const argv = wordsOf(node, name, shell, stdin);
    const output = redirected(redirects, shell, site, stdin, (input) =>
      withPrefix(prefix, shell, () => dispatch(argv, shell, node.pos, input)),
    );
    statuses.push(shell.status);
    reached.push(...shell.folders);
    return output;
  });
  if (printed.length > 1) shell.moveTo(reached);
  shell.status = agreed(statuses);
  return concat(printed);
}

function dispatch(words: readonly Value[], shell: Shell, position: number, stdin: Value | undefined): Value {
  const name = words[0]?.text ?? '';
  if (shell.functions.has(name)) return callFunction(name, words.slice(1), shell, stdin);
  // Whether the shell expands aliases is not known, so both readings are judged.
  const alias = shell.aliases.get(name);
  if (alias)
    shell
      .here(position)
      .enter({ language: 'bash', from: { text: concat([alias, known(' "$@"')]) }, args: words.slice(1), stdin });
  const argv = TRANSPARENT.has(name) && BUILTINS.has(words[1]?.text ?? '') ? words.slice(1) : words;
  const site = shell.here(position);
  const builtin = BUILTINS.get(argv[0]?.text ?? '');
  shell.status = undefined;
  return (
    builtin?.({ name: argv[0]?.text ?? '', args: argv.slice(1), stdin, site: site.at({ argv }) }, shell) ??
    site.run(argv, stdin)
  );
}
