import { readdirSync, statSync } from 'node:fs';
import { countOf, type Fields, fieldsOf, itemsOf, jsonFields, parsed, textOf } from '../engine/model/json.ts';
import { type Cursor, linesFrom } from './lines.ts';

/** The one reader of transcripts. Rows that it does not know yield nothing. */

export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  /** Written to the cache for five minutes, and for an hour. */
  cacheWrite: number;
  longCacheWrite: number;
}

export interface CallEntry {
  readonly kind: 'call';
  readonly id: string;
  readonly tool: string;
  readonly input: Fields;
  readonly cwd?: string;
  /** In milliseconds. */
  readonly at?: number;
}

export interface ResultEntry {
  readonly kind: 'result';
  /** The id of the call. */
  readonly id: string;
  readonly failed: boolean;
  readonly text: string;
  /** The call goes on in the background, and a second result follows when it ends. */
  readonly running?: boolean;
}

export interface UsageEntry {
  readonly kind: 'usage';
  /** Each block of an answer repeats its id and usage, and the last one counts. */
  readonly id: string;
  readonly model: string;
  readonly fast: boolean;
  readonly usage: Usage;
}

export type Entry =
  | CallEntry
  | ResultEntry
  | UsageEntry
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'prompt' }
  | { readonly kind: 'compaction' }
  /** How requests are paid for: `login` is a subscription, `key` and `token` are not. */
  | { readonly kind: 'route'; readonly credential: string };

/** Rows that copy whole requests are most of a transcript, and are not worth parsing. */
const REQUEST_COPY = /^\{"type":"api-request(?:-shape|-blob)?"/;
/** An attachment's type lies within this much of its row. */
const ROW_HEAD_BYTES = 1000;
const BACKGROUND_START = /^Command (?:running in|was [^\n]{0,80}) background/;

function usageOf(usage: Fields): Usage {
  const longCacheWrite = countOf(fieldsOf(usage.cache_creation).ephemeral_1h_input_tokens);
  return {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(countOf(usage.cache_creation_input_tokens) - longCacheWrite),
    longCacheWrite,
  };
}

function textIn(content: unknown): string {
  const texts = itemsOf(content).map((block) => textOf(fieldsOf(block).text));
  return textOf(content) || texts.join('\n');
}

function* answerEntries(row: Fields): Generator<Entry> {
  const message = fieldsOf(row.message);
  const usage = fieldsOf(message.usage);
  const model = textOf(message.model);
  // The client's own notices, such as an API error, look like answers from a model of this name.
  if (message.usage && model !== '<synthetic>') {
    yield { kind: 'usage', id: textOf(message.id), model, fast: usage.speed === 'fast', usage: usageOf(usage) };
  }
  for (const block of itemsOf(message.content).map(fieldsOf)) {
    if (block.type === 'text') yield { kind: 'text', text: textOf(block.text) };
    if (block.type !== 'tool_use') continue;
    const where = { cwd: textOf(row.cwd) || undefined, at: Date.parse(textOf(row.timestamp)) || undefined };
    yield { kind: 'call', id: textOf(block.id), tool: textOf(block.name), input: fieldsOf(block.input), ...where };
  }
}

/** The end of a background call, if the text announces one. */
function* notificationEntries(text: string): Generator<Entry> {
  const head = text.slice(0, 4000);
  const id = /^\s*<task-notification>/.test(head) && /<tool-use-id>([\w:-]+)</.exec(head)?.[1];
  const status = /<status>(\w+)</.exec(head)?.[1];
  if (id && status)
    yield { kind: 'result', id, failed: status !== 'completed' || /\(exit code [1-9]/.test(head), text: '' };
}

function* userEntries(row: Fields): Generator<Entry> {
  const { content } = fieldsOf(row.message);
  const results = itemsOf(content)
    .map(fieldsOf)
    .filter((block) => block.type === 'tool_result');
  for (const block of results) {
    const text = textIn(block.content);
    const running = 'backgroundTaskId' in fieldsOf(row.toolUseResult) || BACKGROUND_START.test(text);
    yield { kind: 'result', id: textOf(block.tool_use_id), failed: block.is_error === true, text, running };
  }
  if (results.length > 0) return;
  const text = textIn(content);
  if (text.startsWith('<task-notification>')) yield* notificationEntries(text);
  else if (!row.isMeta && !row.isCompactSummary) yield { kind: 'prompt' };
}

function entriesOf(row: Fields): Iterable<Entry> {
  switch (row.type) {
    case 'assistant':
      return answerEntries(row);
    case 'user':
      return userEntries(row);
    case 'attachment':
      return notificationEntries(textOf(fieldsOf(row.attachment).prompt));
    case 'system':
      return row.subtype === 'compact_boundary' ? [{ kind: 'compaction' }] : [];
    case 'api-request-route':
      return [{ kind: 'route', credential: textOf(row.credential) }];
    default:
      return [];
  }
}

/** Streams a transcript from the cursor on, and moves the cursor. A missing file is an empty one. */
export function* entriesIn(path: string, cursor: Cursor = { offset: 0 }): Generator<Entry> {
  for (const line of linesFrom(path, cursor)) {
    if (REQUEST_COPY.test(line.toString('latin1', 0, 32))) continue;
    const text = line.toString().trim();
    const row = parsed(text || '{}');
    if (row === undefined) cursor.onUnread?.();
    yield* entriesOf(fieldsOf(row));
  }
}

/** What the client last told the model of its folders and its machine. Empty if the transcript does not say. */
export function latestEnvironment(path: string): Fields {
  let latest: unknown;
  for (const line of linesFrom(path, { offset: 0 })) {
    if (!line.subarray(0, ROW_HEAD_BYTES).includes('"attachment":{"type":"environment"')) continue;
    latest = fieldsOf(jsonFields(line.toString()).attachment).snapshot;
  }
  return fieldsOf(latest);
}

/** The transcripts of a session's subagents, those of workflows included. */
export function subagentTranscripts(mainPath: string): string[] {
  const folder = `${mainPath.replace(/\.jsonl$/, '')}/subagents`;
  if (!mainPath.endsWith('.jsonl') || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?:^|[/\\])agent-[^/\\]+\.jsonl$/.test(name))
    .map((name) => `${folder}/${name}`);
}
