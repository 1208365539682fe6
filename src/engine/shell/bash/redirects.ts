import type { Redirect, Redirection } from 'unbash';
import type { Site } from '../../model/site.ts';
import { concat, EMPTY, known, UNKNOWN, type Value } from '../../model/value.ts';
import type { Shell } from './shell.ts';
import { expandHereDoc, expandText, expandWords } from './words.ts';

function descriptorOf({ descriptor }: Redirection, fallback: number): number {
  if (!descriptor) return fallback;
  return descriptor.type === 'FileDescriptor' ? descriptor.value : -1;
}

interface Output {
  readonly file: Value;
  readonly append: boolean;
  readonly isStdout: boolean;
}

function outputsOf(node: Redirect, targets: readonly Value[]): Output[] {
  const isStdout = descriptorOf(node, 1) === 1;
  const append = node.operator.endsWith('>>') || node.operator === '<>';
  return targets.flatMap((file) => {
    if (node.operator !== '>&' || !/^(?:\d+|-)$/.test(file.text)) return [{ file, append, isStdout }];
    return isStdout && file.text !== '1' ? [{ file: known('/dev/stderr'), append, isStdout }] : [];
  });
}

/** Standard error joins the output after `2>&1`, and is shown unless it is sent elsewhere. */
function withErrors(output: Value, errors: Value, nodes: readonly Redirection[], site: Site): Value {
  const moved = nodes.findLast(
    (node) => node.type === 'Redirect' && (node.operator[0] === '&' || descriptorOf(node, 1) === 2),
  );
  if (!moved) site.emit({ kind: 'print', data: errors });
  const joins = moved?.type === 'Redirect' && moved.target?.text === '1';
  return concat([joins ? errors : EMPTY, output]);
}

/** Runs something with its redirections applied. Returns what is still printed. */
export function redirected(
  nodes: readonly Redirection[],
  shell: Shell,
  site: Site,
  stdin: Value | undefined,
  run: (stdin: Value | undefined) => Value,
): Value {
  let input = stdin;
  const outputs: Output[] = [];
  for (const node of nodes) {
    if (node.type === 'HereDoc') input = expandHereDoc(node, shell);
    else if (!node.target) continue;
    else if (node.type === 'HereString') input = concat([expandText(node.target, shell), known('\n')]);
    else {
      const targets = expandWords([node.target], shell, stdin);
      if (node.operator === '<') input = concat(targets.map((file) => site.files.read(file)));
      else if (node.operator !== '<&') outputs.push(...outputsOf(node, targets));
    }
  }
  const output = run(input);
  const printed = output.errors ? withErrors(output, output.errors, nodes, site) : output;
  for (const { file, append, isStdout } of outputs) {
    site.files.write(file, append ? 'append' : 'replace', isStdout ? printed : UNKNOWN);
  }
  return outputs.some(({ isStdout }) => isStdout) ? EMPTY : printed;
}
