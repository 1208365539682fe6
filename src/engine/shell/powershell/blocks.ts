import type { Code, Site } from '../../model/site.ts';
import { EMPTY, known } from '../../model/value.ts';
import { shortened } from '../../model/words.ts';
import { isReadable } from '../../scan/encoding.ts';
import { bool, eachOf, type Item, type Items, listedValue, opaque } from './items.ts';
import { type Argument, bind } from './parameters.ts';
import { parsePowerShell } from './parse/index.ts';
import type { Block } from './parse/tree.ts';
import type { Runspace } from './runspace.ts';

/** Code that may change files, and so is judged for each thing that a listing finds. */
const CHANGES_FILES =
  /remove|move|rename|copy|delete|clear|write(?!-)|set-c|out-file|\b(?:rm|rmdir|rd|ri|del|mv|cp|ren)\b/i;
const MAX_ROUNDS = 2000;

export function runBody(block: Block, shell: Runspace): Items {
  return shell.evaluate({ type: 'list', items: block.body });
}

function bindParameters({ parameters }: Block, args: readonly Argument[], shell: Runspace): void {
  const names = (switches: boolean): string =>
    parameters.flatMap(({ name, isSwitch }) => (isSwitch === switches ? [name] : [])).join(' ');
  shell.site.spend((parameters.length * args.length) >> 4);
  const bound = bind(args, { positional: names(false), switches: names(true) });
  for (const { name, isSwitch, fallback } of parameters) {
    const missing = isSwitch ? bool(false) : opaque([], `$${name}`);
    shell.assign(name, bound.get(name) ?? (fallback ? shell.evaluate(fallback) : missing));
  }
  shell.assign('args', bound.rest);
  if (bound.has('whatif', false)) shell.assign('whatifpreference', bool(true));
}

export interface Invocation {
  readonly args?: readonly Argument[];
  readonly input?: Items;
  /** It runs in the caller's scope. */
  readonly dotted?: boolean;
}

/** Runs a function, a script or a script block. One more round of a recursion shows its new arguments. */
export function invokeBlock(block: Block, { args = [], input, dotted }: Invocation, shell: Runspace): Items {
  if (shell.running.indexOf(block) !== shell.running.lastIndexOf(block)) return [];
  const run = (): Items => {
    bindParameters(block, args, shell);
    if (input) for (const name of ['input', '_']) shell.assign(name, input);
    return runBody(block, shell);
  };
  shell.running.push(block);
  const items = dotted ? run() : shell.inChildScope(run);
  shell.running.pop();
  if (shell.halted !== 'exit') shell.halted = undefined;
  return items;
}

export function runSource(source: string, invocation: Invocation, shell: Runspace): Items {
  if (!isReadable(source, shell.site)) return opaque();
  const { script, problem } = parsePowerShell(source);
  if (problem && !shell.site.scope.inScript) {
    const why = `its syntax is not understood (${shortened(problem.message, 60)})`;
    shell.site.emit({ kind: 'unresolved', what: 'failure', why, text: problem.rest });
  }
  return invokeBlock(script, invocation, shell);
}

/** Runs a script file, or text as code, in this very shell. */
export function enterCode(from: Code['from'], invocation: Invocation, site: Site, shell: Runspace): Items {
  let items: Items = opaque();
  const language: Code['language'] = (source, inner, { origins }) => {
    items = shell.with({ site: inner, holeOrigins: origins }, () => runSource(source, invocation, shell));
    if ('file' in from) shell.halted = undefined;
    return EMPTY;
  };
  const args = invocation.args?.map(({ parameter, items }) => items?.[0]?.value ?? known(parameter ?? ''));
  site.enter({ language, from, args });
  return items;
}

/** Runs a script block that is held in an object. Undefined if the object is none. */
export function invokeItem(item: Item, invocation: Invocation, site: Site, shell: Runspace): Items | undefined {
  if (item.block) return invokeBlock(item.block, invocation, shell);
  return item.kind === 'code' ? enterCode({ text: item.value }, invocation, site, shell) : undefined;
}

function roundsOf(item: Item, body: Block): Items {
  const whole = item.kind === 'lines' ? { value: listedValue(item) } : item;
  if (!whole.value.choices || !CHANGES_FILES.test(body.text)) return [whole];
  const each = eachOf(whole);
  return each.length > MAX_ROUNDS ? [whole] : each;
}

/** A loop over objects. In `ForEach-Object`, `return` only ends the round. */
export function forEach(variable: string, over: Items, body: Block, shell: Runspace): Items {
  const outer = shell.variables.get(variable);
  const output: Items[] = [];
  for (const item of over.flatMap((each) => roundsOf(each, body))) {
    shell.site.spend(1);
    shell.assign(variable, [item]);
    output.push(shell.with({ looping: shell.looping || Boolean(item.value.choices) }, () => runBody(body, shell)));
    if (shell.halted === 'exit') break;
    shell.halted = undefined;
  }
  if (outer && variable === '_') shell.assign(variable, outer);
  return output.flat();
}
