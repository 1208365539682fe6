import { join } from 'node:path';
import { sampleProject } from '../test/support/project.ts';
import { corpusCommands } from './corpus.ts';
import {
  bashEvent,
  eventIn,
  medians,
  OUR_HOOK,
  peakMegabytes,
  processTime,
  rounded,
  startSession,
  THEIR_HOOK,
} from './measure.ts';

const ROUNDS = 200;
const ROUTINE = 'git status --short && npm test 2>&1 | tail -20';

/** A whole command hook process, from start to exit. */
export async function run(): Promise<void> {
  const sample = sampleProject({ '{{home}}/empty.cjs': '' });
  startSession(sample);
  const routine = bashEvent(sample, ROUTINE);
  const result = { tool_name: 'Bash', tool_input: { command: ROUTINE }, tool_response: { stdout: '12 tests passed' } };
  const commands = corpusCommands(sample);
  /** Each round takes another of the recorded commands, evenly spread. */
  const recorded = (round: number) => bashEvent(sample, commands[Math.floor((round * commands.length) / (ROUNDS + 1))]);
  const runs: Record<string, [readonly string[], (round: number) => string]> = {
    'empty Node script': [[join(sample.home, 'empty.cjs')], () => ''],
    'catchfall, routine command': [OUR_HOOK, () => routine],
    'catchfall, its result': [OUR_HOOK, () => eventIn(sample, { hook_event_name: 'PostToolUse', ...result })],
    'catchfall, git commit (asks git)': [OUR_HOOK, () => bashEvent(sample, 'git add src && git commit -m "Add login"')],
    'catchfall, recorded commands': [OUR_HOOK, recorded],
    'cc-safety-net, routine command': [THEIR_HOOK, () => routine],
    'cc-safety-net, recorded commands': [THEIR_HOOK, recorded],
  };
  const entries = Object.entries(runs);
  const contenders = entries.map(([name, [args, input]]) => [
    name,
    (round: number) => processTime(sample, args, input(round)),
  ]);
  const times = medians(ROUNDS, Object.fromEntries(contenders));
  const theirs = (name: string) =>
    times[`cc-safety-net, ${name.endsWith('commands') ? 'recorded commands' : 'routine command'}`];
  const rows = entries.map(([name, [args, input]]) => [
    name,
    {
      ms: rounded(times[name]),
      'over empty, ms': rounded(times[name] - times['empty Node script']),
      "share of cc-safety-net's": rounded(times[name] / theirs(name), 2),
      'peak MB': peakMegabytes(sample, args, input(0)),
    },
  ]);
  sample.remove();
  console.log(`One hook process, median of ${ROUNDS}. The routine command is: ${ROUTINE}`);
  console.table(Object.fromEntries(rows));
}
