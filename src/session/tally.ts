import { statSync } from 'node:fs';
import type { Context } from '../engine/model/context.ts';
import { parsed, textOf } from '../engine/model/json.ts';
import type { Cursor } from './lines.ts';
import { isLongPrompt, type ModelUsage, tokensOf } from './prices.ts';
import type { Store } from './store.ts';
import {
  type CallEntry,
  type Entry,
  entriesIn,
  type ResultEntry,
  subagentTranscripts,
  type Usage,
  type UsageEntry,
} from './transcript.ts';
import { type Attempt, emptyWork, noteWork, type Work } from './work.ts';

/** The name of the thread that the user talks to. Subagents' threads go by their agent ids. */
export const MAIN = 'main';

const TALLY_BYTES = 32_000_000;
const RECENT_ANSWERS = 15;
const OPEN_CALLS = 50;
const COMMAND_LENGTH = 20_000;
/** Of a long backlog, only this many calls, from this near to its end, are worked out by the engine. */
const LATEST_ATTEMPTS = 400;
const LATEST_BYTES = 8_000_000;
const OUTPUT_END = 3000;
/** Keeps calls in order where their timestamps are equal or missing, in milliseconds. */
const TICK = 0.01;

/** One conversation: the main one, or a subagent's. */
export interface Thread extends Cursor {
  clock: number;
  calls: number;
  lastTool?: string;
  /** The end of the model's latest text. */
  lastText?: string;
  answer?: { readonly id: string; readonly usage: Usage };
  answers: number;
  /** The uncached tokens of the latest answers but the first, which has no cache to read. */
  recent: number[];
  /** Calls that have no result yet. */
  open: (CallEntry & { readonly at: number })[];
}

/** Everything that the guards count. It follows from the transcripts alone, so any hook's copy is as good as another's. */
export interface Tally {
  readonly threads: Record<string, Thread>;
  readonly models: ModelUsage[];
  /** Ids of calls for a subagent that never started. */
  readonly refusedAgents: string[];
  readonly work: Work;
  reads: { readonly count: number; readonly bytes: number };
  prompts: number;
  compactions: number;
  /** The tokens in the main thread's context. */
  context: number;
  /** The answer since the user's last prompt that stood out most. */
  spike?: { readonly tokens: number; readonly usual: number };
  credential?: string;
}

interface Transcripts {
  readonly main: string;
  /** A subagent's, which need not lie in the usual folder. */
  readonly agent?: string;
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function emptyTally(): Tally {
  const counts = { prompts: 0, compactions: 0, context: 0 };
  return { threads: {}, models: [], reads: { count: 0, bytes: 0 }, refusedAgents: [], work: emptyWork(), ...counts };
}

/** Reads what is new in one thread's transcript into a tally. */
class Reading {
  readonly attempts: Attempt[] = [];
  private readonly thread: Thread;
  private size = 0;

  constructor(
    private readonly tally: Tally,
    private readonly name: string,
  ) {
    this.thread = tally.threads[name] ?? { offset: 0, clock: 0, calls: 0, answers: 0, recent: [], open: [] };
  }

  read(path: string): this {
    this.size = sizeOf(path);
    for (const entry of entriesIn(path, this.thread)) this.take(entry);
    if (this.thread.offset > 0) this.tally.threads[this.name] = this.thread;
    return this;
  }

  private take(entry: Entry): void {
    if (entry.kind === 'usage') this.takeUsage(entry);
    else if (entry.kind === 'call') this.takeCall(entry);
    else if (entry.kind === 'result') this.takeResult(entry);
    else if (entry.kind === 'text') this.thread.lastText = entry.text.trimEnd().slice(-60);
    else if (this.name === MAIN) this.takeSessionEntry(entry);
  }

  private takeSessionEntry(entry: Entry): void {
    const { tally } = this;
    if (entry.kind === 'route') tally.credential = entry.credential;
    if (entry.kind === 'prompt') Object.assign(tally, { prompts: tally.prompts + 1, spike: undefined });
    if (entry.kind !== 'compaction') return;
    Object.assign(tally, { compactions: tally.compactions + 1, context: 0 });
    this.thread.answers = 0;
  }

  private takeUsage({ id, model, fast, usage }: UsageEntry): void {
    const { tally, thread } = this;
    const counted = id && thread.answer?.id === id ? thread.answer.usage : undefined;
    const long = isLongPrompt(usage);
    let total = tally.models.find((each) => each.model === model && each.fast === fast && each.long === long);
    if (!total) {
      total = { model, fast, long, input: 0, output: 0, cacheRead: 0, cacheWrite: 0, longCacheWrite: 0 };
      tally.models.push(total);
    }
    for (const kind of Object.keys(usage) as (keyof Usage)[]) total[kind] += usage[kind] - (counted?.[kind] ?? 0);
    thread.answer = { id, usage };
    if (this.name === MAIN) tally.context = tokensOf(usage);
    if (!counted) thread.answers++;
    if (thread.answers <= 1) return;
    if (counted) thread.recent.pop();
    this.compareWithUsual(tokensOf(usage) - usage.cacheRead);
  }

  private compareWithUsual(tokens: number): void {
    const { tally, thread } = this;
    const usual = thread.recent.toSorted((a, b) => a - b)[thread.recent.length >> 1];
    const excess = tally.spike ? tally.spike.tokens - tally.spike.usual : 0;
    if (usual !== undefined && thread.recent.length >= 2 && tokens - usual > excess) tally.spike = { tokens, usual };
    thread.recent = [...thread.recent.slice(1 - RECENT_ANSWERS), tokens];
  }

  private takeCall(call: CallEntry): void {
    const { thread } = this;
    thread.calls++;
    thread.lastTool = call.tool;
    thread.lastText = undefined;
    thread.clock = Math.max(call.at ?? 0, thread.clock + TICK);
    const { command, file_path, notebook_path } = call.input;
    const input = { command: textOf(command).slice(0, COMMAND_LENGTH), file_path: textOf(file_path ?? notebook_path) };
    thread.open = [...thread.open.slice(1 - OPEN_CALLS), { ...call, input, at: thread.clock }];
  }

  private takeResult({ id, failed, text, running }: ResultEntry): void {
    const { tally, thread, attempts } = this;
    const call = thread.open.find((each) => each.id === id);
    if (!call || running) return;
    thread.open = thread.open.filter((each) => each !== call);
    if (call.tool === 'Agent' || call.tool === 'Task') {
      if (failed) tally.refusedAgents.push(id);
    } else if (call.tool === 'Read') {
      if (!failed) tally.reads = { count: tally.reads.count + 1, bytes: tally.reads.bytes + Buffer.byteLength(text) };
    } else if (this.size - thread.offset < LATEST_BYTES) {
      const output = text.length > 2 * OUTPUT_END ? `${text.slice(0, OUTPUT_END)}\n${text.slice(-OUTPUT_END)}` : text;
      attempts.push({ ...call, thread: this.name, failed, output });
    }
  }
}

/** Brings a tally up to date. Returns the latest calls that have ended since, oldest first. */
function catchUp(tally: Tally, { main, agent }: Transcripts): Attempt[] {
  let latest = new Reading(tally, MAIN).read(main).attempts;
  for (const path of [...subagentTranscripts(main), ...(agent ? [agent] : [])]) {
    const name = path.replace(/^.*[/\\]agent-|\.jsonl$/g, '');
    const { attempts } = new Reading(tally, name).read(path);
    if (attempts.length > 0) latest = [...latest, ...attempts].sort((a, b) => a.at - b.at).slice(-LATEST_ATTEMPTS);
  }
  return latest.slice(-LATEST_ATTEMPTS);
}

/** Counts a whole session's usage, subagents included, and keeps no state. */
export function tallyOf(mainPath: string): Tally {
  const tally = emptyTally();
  catchUp(tally, { main: mainPath });
  return tally;
}

/** The session's tally as of now. Reads only what the transcripts have gained since it was last stored. */
export function currentTally(paths: Transcripts, store: Store, context: Context): Tally {
  const size = sizeOf(paths.main);
  const text = store.text('tally', TALLY_BYTES);
  const stored = parsed(text) as Tally | undefined;
  // A transcript that has shrunk was rewritten, and is counted afresh.
  const tally = stored?.threads && (stored.threads[MAIN]?.offset ?? 0) <= size ? stored : emptyTally();
  for (const attempt of catchUp(tally, paths)) noteWork(tally.work, attempt, context);
  const updated = JSON.stringify(tally);
  if (updated !== text) store.set('tally', updated);
  if (String(size) !== store.text('counted')) store.set('counted', String(size));
  return tally;
}
