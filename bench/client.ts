import { join } from 'node:path';
import { quoted } from '../src/engine/model/words.ts';
import { type Call, type Options, runClaude } from '../test/support/client.ts';
import { pluginWithMod } from '../test/support/client-plugin.ts';
import { type SampleProject, sampleProject } from '../test/support/project.ts';
import { median, rounded, THEIR_HOOK } from './measure.ts';

const SESSIONS = 4;
const CALLS_OF_A_KIND = 40;
const COMMANDS = ['git status --short', 'ls src | head -3', 'grep -rn login src', 'cat README.md && echo done'];

const KINDS: Record<string, (file_path: string, index: number) => Call> = {
  Bash: (_, index) => COMMANDS[index % COMMANDS.length],
  Read: (file_path) => ({ tool: 'Read', input: { file_path } }),
  Edit: (file_path) => ({ tool: 'Edit', input: { file_path, old_string: 'before', new_string: 'after' } }),
  MCP: (_, index) => ({ tool: 'mcp__notes__search', input: { query: `login ${index}` } }),
};

const THEIRS = { type: 'command', command: ['node', ...THEIR_HOOK].map(quoted).join(' ') };

const IDLE = [{ hooks: [{ type: 'command', command: ':' }] }];

const GUARDS: Record<string, (sample: SampleProject) => Options> = {
  none: () => ({ plugins: [] }),
  catchfall: () => ({}),
  'catchfall without its mod': (sample) => ({ plugins: [pluginWithMod(sample, 'export function register() {}')] }),
  'two hooks that do nothing': () => ({
    plugins: [],
    args: ['--settings', JSON.stringify({ hooks: { PreToolUse: IDLE, PostToolUse: IDLE } })],
  }),
  'cc-safety-net': () => ({
    plugins: [],
    args: ['--settings', JSON.stringify({ hooks: { PreToolUse: [{ hooks: [THEIRS] }] } })],
  }),
};

/** Lets sessions work one call at a time, in turn, so that a busy moment hits all alike. */
class Turns {
  #last = Promise.resolve();

  /** Resolves when it is the caller's turn, to the function that ends it. */
  take(): Promise<() => void> {
    const previous = this.#last;
    return new Promise((start) => {
      this.#last = new Promise((end) => void previous.then(() => start(end)));
    });
  }
}

/** One session in which the kinds of call alternate. Gives each kind's times. */
async function session(guard: (sample: SampleProject) => Options, turns: Turns): Promise<number[][]> {
  const sample = sampleProject();
  const kinds = Object.values(KINDS);
  let endTurn = () => {};
  const before = async () => {
    endTurn();
    endTurn = await turns.take();
  };
  const steps = Array.from({ length: CALLS_OF_A_KIND }, (_, index) => {
    sample.write({ [`lib/part${index}.ts`]: "export const state = 'before';\n" });
    return kinds.map((kind) => ({ before, calls: [kind(join(sample.project, `lib/part${index}.ts`), index)] }));
  }).flat();
  const options = { ...guard(sample), quiet: true, mcp: { notes: { search: 'No notes.' } } };
  const { durations, results } = await runClaude(sample, steps, options).finally(() => endTurn());
  sample.remove();
  const failed = results.find(({ isError }) => isError !== false);
  if (failed) throw new Error(`A routine call failed: ${JSON.stringify(failed)}`);
  return kinds.map((_, kind) => durations.filter((_, step) => step % kinds.length === kind));
}

/** What each guard adds to a call in the real client, from the model's answer to its next request. */
export async function run(): Promise<void> {
  const contenders = Object.entries(GUARDS).map(([name, guard]) => ({ name, guard, runs: [] as number[][][] }));
  for (let round = 0; round < SESSIONS; round++) {
    const turns = new Turns();
    await Promise.all(contenders.map(async ({ guard, runs }) => runs.push(await session(guard, turns))));
  }
  const [bare, ...guarded] = contenders.map(({ name, runs }) => ({
    name,
    medians: Object.keys(KINDS).map((_, kind) => median(runs.flatMap((times) => times[kind]))),
  }));
  const row = (value: (kind: number) => number) =>
    Object.fromEntries(Object.keys(KINDS).map((name, kind) => [name, rounded(value(kind))]));
  const added = guarded.map(({ name, medians }) => [
    `added by ${name}`,
    row((kind) => medians[kind] - bare.medians[kind]),
  ]);
  console.log(
    `Milliseconds for one call in the real client, all its events included; median of ${SESSIONS * CALLS_OF_A_KIND}`,
  );
  console.table({ 'with no guard': row((kind) => bare.medians[kind]), ...Object.fromEntries(added) });
}
