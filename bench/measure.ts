import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PLUGIN } from '../test/support/client.ts';
import type { SampleProject } from '../test/support/project.ts';

/** Arguments for Node that start each guard's command hook. */
export const OUR_HOOK = [join(PLUGIN, 'catchfall.cjs'), 'hook'];
export const THEIR_HOOK = [
  join(import.meta.dirname, '../node_modules/cc-safety-net/dist/bin/cc-safety-net.js'),
  'hook',
  '--claude-code',
];

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function rounded(value: number, digits = 1): number {
  return Number(value.toFixed(digits));
}

export function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median of what each contender measures. They take turns, so that a busy moment hits all alike. */
export function medians<Name extends string>(rounds: number, contenders: Record<Name, (round: number) => number>) {
  const entries = Object.entries<(round: number) => number>(contenders);
  const all = Array.from({ length: rounds + 1 }, (_, round) => entries.map(([, measure]) => measure(round))).slice(1);
  const found = entries.map(([name], index) => [name, median(all.map((round) => round[index] ?? 0))]);
  return Object.fromEntries(found) as Record<Name, number>;
}

/** The median time of each contender. */
export function race<Name extends string>(rounds: number, contenders: Record<Name, () => unknown>) {
  const timed = Object.entries<() => unknown>(contenders).map(([name, work]) => [name, () => millisecondsOf(work)]);
  return medians<Name>(rounds, Object.fromEntries(timed));
}

/** The text of an event in the benchmarks' session. By default it is about to make a call. */
export function eventIn({ home, project }: SampleProject, fields: Record<string, unknown>): string {
  const session = { session_id: 'bench', transcript_path: join(home, 'bench.jsonl'), cwd: project };
  return JSON.stringify({ ...session, hook_event_name: 'PreToolUse', tool_use_id: 'call', ...fields });
}

export function bashEvent(sample: SampleProject, command: string): string {
  return eventIn(sample, { tool_name: 'Bash', tool_input: { command } });
}

function output({ project, env }: SampleProject, [program = '', ...args]: readonly string[], input: string) {
  const options = { cwd: project, env: { ...env, CLAUDE_PROJECT_DIR: project }, maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(program, args, { ...options, input, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} ended with ${status}: ${stderr}`);
  return { stdout, stderr };
}

/** Runs Node in the sample project and gives what it printed. */
export function runNode(sample: SampleProject, args: readonly string[], input = ''): string {
  return output(sample, [process.execPath, ...args], input).stdout;
}

/** Milliseconds from the start of a run of Node to its end. Bash 5 times it, since this large process is slow to fork. */
export function processTime(sample: SampleProject, args: readonly string[], input = ''): number {
  const timing = 'start=$EPOCHREALTIME; "$@" || exit; echo $start $EPOCHREALTIME >&2';
  const { stderr } = output(sample, ['bash', '-c', timing, 'bash', process.execPath, ...args], input);
  const [start = Number.NaN, end = Number.NaN] = stderr.split(' ').map(Number);
  return (end - start) * 1000;
}

/** Starts the benchmarks' session, as Claude Code does before any call. */
export function startSession(sample: SampleProject): void {
  runNode(sample, OUR_HOOK, eventIn(sample, { hook_event_name: 'SessionStart', source: 'startup' }));
}

/** The most memory that a run of Node held. A shell starts it, since a child inherits its parent's peak. */
export function peakMegabytes(sample: SampleProject, args: readonly string[], input = ''): number {
  sample.write({ '{{home}}/peak.cjs': "process.on('exit', () => console.error(process.resourceUsage().maxRSS));" });
  const node = [process.execPath, '--require', join(sample.home, 'peak.cjs'), ...args];
  return Math.round(Number(output(sample, ['sh', '-c', '"$@"; exit', 'sh', ...node], input).stderr) / 1024);
}

/** What a hook's answer comes to. */
export function decisionIn(answer: string): string {
  return (answer && JSON.parse(answer).hookSpecificOutput?.permissionDecision) || 'pass';
}
