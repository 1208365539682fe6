import { join } from 'node:path';
import { quoted } from '../src/engine/model/words.ts';
import { type Call, type Options, runClaude } from '../test/support/client.ts';
import { pluginWithMod } from '../test/support/client-plugin.ts';
import { type SampleProject, sampleProject } from '../test/support/project.ts';
import { median, rounded, THEIR_HOOK } from './measure.ts';

const SESSIONS = 4;
const STARTS = 7;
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
const IDLE_HOOKS = { PreToolUse: IDLE, PostToolUse: IDLE };
const IDLE_MOD = `export function register(on) {
  on('classic.PreToolUse', ($, event, next) => next(event));
  on('classic.PostToolUse', ($, event, next) => next(event));
}`;

const GUARDS: Record<string, (sample: SampleProject) => Options> = {
  none: () => ({ plugins: [] }),
  catchfall: () => ({}),
  'catchfall without its mod': (sample) => ({ plugins: [pluginWithMod(sample, 'export function register() {}')] }),
  'a mod and two hooks that do nothing': (sample) => ({ plugins: [pluginWithMod(sample, IDLE_MOD, IDLE_HOOKS)] }),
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

/** Milliseconds from starting the client to its first request. */
async function startTime(sample: SampleProject, options: Options): Promise<number> {
  const startedAt = performance.now();
  let askedAt = Number.NaN;
  const before = (): void => {
    askedAt = performance.now();
  };
  await runClaude(sample, [{ before, text: 'Done.' }], { ...options, quiet: true });
  return askedAt - startedAt;
}

/** Each guard's median time to start a session, one client at a time, in a home that has had a session before. */
async function startTimes(): Promise<number[]> {
  const places = Object.values(GUARDS).map((guard) => {
    const sample = sampleProject();
    return { sample, options: guard(sample), times: [] as number[] };
  });
  for (let round = 0; round <= STARTS; round++)
    for (const { sample, options, times } of places) times.push(await startTime(sample, options));
  for (const { sample } of places) sample.remove();
  return places.map(({ times }) => median(times.slice(1)));
}

/** What each guard adds to a call in the real client, from the model's answer to its next request. */
export async function run(): Promise<void> {
  const contenders = Object.entries(GUARDS).map(([name, guard]) => ({ name, guard, runs: [] as number[][][] }));
  for (let round = 0; round < SESSIONS; round++) {
    const turns = new Turns();
    await Promise.all(contenders.map(async ({ guard, runs }) => runs.push(await session(guard, turns))));
  }
  const starts = await startTimes();
  const columns = [...Object.keys(KINDS), 'Session start'];
  const [bare, ...guarded] = contenders.map(({ name, runs }, guard) => ({
    name,
    medians: [...Object.keys(KINDS).map((_, kind) => median(runs.flatMap((times) => times[kind]))), starts[guard]],
  }));
  const row = (value: (column: number) => number) =>
    Object.fromEntries(columns.map((name, column) => [name, rounded(value(column))]));
  const added = guarded.map(({ name, medians }) => [
    `added by ${name}`,
    row((column) => medians[column] - bare.medians[column]),
  ]);
  console.log(
    `Milliseconds in the real client: median of ${SESSIONS * CALLS_OF_A_KIND} calls with all their events, and of ${STARTS} starts`,
  );
  console.table({ 'with no guard': row((column) => bare.medians[column]), ...Object.fromEntries(added) });
}
