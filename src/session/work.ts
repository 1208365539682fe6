import { analyse } from '../engine/analysis/analyse.ts';
import { CallFacts } from '../engine/facts/index.ts';
import type { Context } from '../engine/model/context.ts';
import type { Effect } from '../engine/model/effect.ts';
import { textOf } from '../engine/model/json.ts';
import { resolve } from '../engine/model/path.ts';
import { shortened } from '../engine/model/words.ts';
import { maskSecrets } from '../engine/scan/secrets.ts';
import { type Deed, deedsNamed, deedsOf, looksAtCi, type Outcome, outcomeOf, reportsPassingTests } from './deeds.ts';
import type { CallEntry } from './transcript.ts';

/** What a session has really done, as far as a claim can be checked against it. */

const KNOWN_PROGRAMS = 500;
/** Orders the steps inside one call, in milliseconds. */
const STEP = 0.001;

/** Prose, logs and pictures change no test result. */
const INERT_FILE =
  /\.(?:mdx?|txt|rst|adoc|log|out|png|jpe?g|gif)$|(?:^|\/)(?:LICENSE|\.git\/.*|\.claude\/(?!worktrees\/).*)$/i;
/** Nor does what only a CI service or git reads, or a template for settings. */
const UNREAD_FILE =
  /(?:^|\/)(?:\.(?:github|circleci|buildkite|gitlab|woodpecker)\/.*\.ya?ml|(?:\.gitlab-ci|\.travis|\.drone|\.woodpecker|\.?appveyor|(?:azure|bitbucket)-pipelines)\.ya?ml|Jenkinsfile|CODEOWNERS|\.(?:git|docker|npm)ignore|\.git(?:attributes|keep)|\.editorconfig|[^/]*\.env(?:\.[\w-]+)?\.(?:example|sample|template))$/i;
/** A shell command also writes reports and build output, so only these count there. */
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kt|swift|cs|php|exs?|c|cc|cpp|h|hpp|sh|sql|toml)$/;

/** A call that has ended. */
export interface Attempt extends CallEntry {
  readonly at: number;
  readonly thread: string;
  readonly failed: boolean;
  readonly output: string;
}

export interface Run {
  readonly at: number;
  readonly thread: string;
  readonly outcome: Outcome;
  readonly command: string;
}

export interface Change {
  readonly at: number;
  readonly file: string;
}

export interface Work {
  /** Each thread's latest run of each deed. */
  readonly runs: Partial<Record<Deed, Run[]>>;
  /** Each thread's latest change to code. */
  readonly changes: Record<string, Change>;
  /** When each thread last edited anything or ran a command that succeeded. */
  readonly progress: Record<string, number>;
  /** The programs that have run, the latest last. */
  programs: string[];
}

export function emptyWork(): Work {
  return { runs: {}, changes: {}, progress: {}, programs: [] };
}

function noteRun(work: Work, deed: Deed, { at, thread, input, tool }: Attempt, outcome: Outcome): void {
  const command = shortened(maskSecrets(textOf(input.command)), 80) || tool;
  const others = work.runs[deed]?.filter((run) => run.thread !== thread) ?? [];
  work.runs[deed] = [...others, { at, thread, outcome, command }];
}

/** The path as messages show it, if a change there can change what tests or a build would say. */
function codeFile(path: string, context: Context): string | undefined {
  const facts = new CallFacts(context, []);
  const real = context.world.realPath(path) ?? path;
  const matters = /^(?:project|added|checkout)$/.test(facts.zone(real)) && !facts.looksGenerated(real);
  const name = facts.show(real);
  return matters && !INERT_FILE.test(name) && !UNREAD_FILE.test(name) ? name : undefined;
}

/** The code that an effect of a shell command changes. */
export function codeChangedBy(effect: Effect, context: Context): string | undefined {
  if (effect.kind !== 'write' || effect.mode === 'attributes' || effect.scope.inScript) return undefined;
  return SOURCE_FILE.test(effect.path) ? codeFile(effect.path, context) : undefined;
}

function noteCommand(work: Work, attempt: Attempt, context: Context): void {
  const { tool, input, cwd = context.places.project, thread, failed, output } = attempt;
  // A call that was refused did not run.
  if (failed && /^(?:PreToolUse|<tool_use_error>|Permission|The user doesn't)/.test(output)) return;
  const effects = analyse({ tool, input, cwd }, context);
  const masked = new Map<Deed, boolean>();
  const programs = new Set(work.programs);
  for (const effect of effects) {
    for (const deed of deedsOf(effect)) masked.set(deed, (masked.get(deed) ?? true) && effect.scope.masked === true);
    if (effect.kind === 'run') programs.add(effect.program);
    const file = codeChangedBy(effect, context);
    if (file) work.changes[thread] = { file, at: attempt.at + (masked.size > 0 ? STEP : -STEP) };
  }
  work.programs = [...programs].slice(-KNOWN_PROGRAMS);
  if (!masked.has('test') && reportsPassingTests(effects, output)) masked.set('test', true);
  for (const [deed, isMasked] of masked) {
    const outcome = outcomeOf(deed, isMasked, { effects, failed, output });
    const isOwnRun = effects.some((effect) => deedsOf(effect).includes(deed) && !looksAtCi(effect));
    if (outcome === 'passed' || isOwnRun) noteRun(work, deed, attempt, outcome);
  }
  if (!failed) work.progress[thread] = attempt.at;
}

function noteEdit(work: Work, { input, at, thread }: Attempt, context: Context): void {
  const style = context.world.platform === 'win32' ? 'windows' : 'posix';
  const file = codeFile(resolve(context.places.project, textOf(input.file_path), style), context);
  if (file) work.changes[thread] = { file, at };
  work.progress[thread] = at;
}

function noteMcpCall(work: Work, attempt: Attempt): void {
  const name = attempt.tool.slice(attempt.tool.lastIndexOf('__') + 2);
  const uploads = /push|create_or_update_file|merge_pull/i.test(name);
  const git: Deed[] = uploads ? ['commit', 'push'] : /^(?:git_)?commit/i.test(name) ? ['commit'] : [];
  for (const deed of [...deedsNamed(name), ...git]) noteRun(work, deed, attempt, attempt.failed ? 'failed' : 'passed');
}

export function noteWork(work: Work, attempt: Attempt, context: Context): void {
  const { tool, failed } = attempt;
  if (/^(?:Bash|PowerShell|Monitor)$/.test(tool)) noteCommand(work, attempt, context);
  else if (/^(?:Write|Edit|MultiEdit|NotebookEdit)$/.test(tool) && !failed) noteEdit(work, attempt, context);
  else if (tool.startsWith('mcp__')) noteMcpCall(work, attempt);
}

function latest<T extends { readonly at: number }>(items: readonly T[]): T | undefined {
  return items.toSorted((a, b) => a.at - b.at).at(-1);
}

/** The latest change to code: a subagent's own, or for the whole session anyone's. */
export function lastChange({ changes }: Work, agent: string | undefined): Change | undefined {
  return agent ? changes[agent] : latest(Object.values(changes));
}

/** Why the session does not back the deed, in words that follow "but". Undefined if it does. */
export function gapIn(work: Work, deed: Deed, agent: string | undefined): string | undefined {
  const runs = work.runs[deed] ?? [];
  const run = runs.find(({ thread }) => thread === agent) ?? latest(runs);
  if (!run) return `no ${deed} command has run in this session`;
  if (run.outcome === 'failed') return `the last one (\`${run.command}\`) failed`;
  if (run.outcome === 'hidden') return `the last one (\`${run.command}\`) hid its exit status and showed no result`;
  const change = lastChange(work, agent);
  if (change && change.at > run.at) return `${change.file} was edited after the last one (\`${run.command}\`)`;
  const commit = deed === 'push' ? latest(work.runs.commit ?? []) : undefined;
  const isLeftBehind = commit?.outcome === 'passed' && commit.at > run.at && (!agent || commit.thread === agent);
  return isLeftBehind ? `a commit was made after the last one (\`${run.command}\`)` : undefined;
}
