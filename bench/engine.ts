import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkCommand } from 'cc-safety-net/api';
import { PLUGIN } from '../test/support/client.ts';
import { sampleProject } from '../test/support/project.ts';
import { bundled } from './bundled.ts';
import { corpusCommands } from './corpus.ts';
import { median, millisecondsOf, rounded } from './measure.ts';

type Engine = typeof import('../src/engine/judge.ts') & typeof import('../src/node/context.ts');

/** The guards take turns of this many commands, so that a busy moment hits all alike. */
const TURN = 250;

function row(times: readonly number[], theirs: readonly number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => rounded(sorted[Math.floor((sorted.length - 1) * share)], 3);
  return {
    'median ms': at(0.5),
    '90%': at(0.9),
    '99%': at(0.99),
    'times faster': rounded(median(theirs) / median(times)),
  };
}

/** Each guard on every recorded command, once, in a running process. */
export async function run(): Promise<void> {
  const sample = sampleProject();
  const { project: cwd, env } = sample;
  const library: typeof import('../src/index.ts') = await import(pathToFileURL(join(PLUGIN, 'index.mjs')).href);
  const { judge, localContext } = await bundled<Engine>('../src/engine/judge.ts', '../src/node/context.ts');
  const context = localContext({ cwd, env });
  const commands = corpusCommands(sample);
  const [alone, whole, theirs]: number[][] = [[], [], []];
  const { HOME } = process.env;
  process.env.HOME = sample.home;
  for (let start = 0; start < commands.length; start += TURN) {
    const timesOf = (work: (command: string) => unknown) =>
      commands.slice(start, start + TURN).map((each) => millisecondsOf(() => work(each)));
    alone.push(...timesOf((command) => judge({ tool: 'Bash', input: { command }, cwd }, context)));
    whole.push(...timesOf((command) => library.judge(command, { cwd, env })));
    theirs.push(...timesOf((command) => checkCommand({ command, cwd })));
  }
  process.env.HOME = HOME;
  sample.remove();

  console.log(`Time to judge one of ${commands.length} recorded commands`);
  console.table({
    "catchfall's engine, config read once": row(alone, theirs),
    "catchfall's library, config read for each": row(whole, theirs),
    "cc-safety-net's library": row(theirs, theirs),
  });
}
