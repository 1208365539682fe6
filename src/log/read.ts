import * as v from 'valibot';
import { presentable } from '../engine/explain.ts';
import type { Context } from '../engine/model/context.ts';
import { countOf, fieldsOf, parsed } from '../engine/model/json.ts';
import { isWithin } from '../engine/model/path.ts';
import { isOfRule } from '../engine/model/rule.ts';
import { plural } from '../engine/model/words.ts';
import { FORMAT_VERSION, fileNumbers, type LogEntry, logFile } from './layout.ts';

/** Far past the size at which a file is left for the next. */
const MAX_FILE_BYTES = 100_000_000;

/** From strictest to mildest. */
export const VERDICTS = ['deny', 'ask', 'warn', 'save'] as const;

export interface Filter {
  /** A folder: the project itself, or one around it. */
  readonly project?: string;
  /** A rule's id, or a family. */
  readonly rule?: string;
  readonly verdict?: LogEntry['verdict'];
  /** In milliseconds. */
  readonly since?: number;
  readonly until?: number;
}

export interface Log {
  /** Oldest first, and fit to show. */
  readonly entries: readonly LogEntry[];
  /** What had to be left out. */
  readonly problems: readonly string[];
}

/** One call's findings, strictest first. */
export type LoggedCall = readonly [LogEntry, ...LogEntry[]];

function entrySchema(): v.GenericSchema<LogEntry> {
  return v.object({
    version: v.literal(FORMAT_VERSION),
    time: v.pipe(
      v.string(),
      v.isoTimestamp(),
      v.check((time) => !Number.isNaN(Date.parse(time))),
    ),
    project: v.string(),
    session: v.optional(v.string()),
    tool: v.string(),
    command: v.string(),
    rule: v.string(),
    verdict: v.picklist(VERDICTS),
    decision: v.picklist(['pass', 'ask', 'deny']),
    message: v.string(),
    copy: v.optional(v.string()),
  });
}

/** A write that was cut short has no line end, so an entry also begins wherever its first key does. */
function* linesOfLog({ places, world }: Context, problems: string[]): Generator<string> {
  for (const number of fileNumbers(places)) {
    const path = logFile(places, number);
    const text = world.read(path, MAX_FILE_BYTES);
    if (text === undefined && world.stat(path)) problems.push(`${path} cannot be read, and is left out.`);
    yield* (text ?? '').split(/\n|(?=\{"version":)/).filter((line) => line.trim() !== '');
  }
}

/** Whether something that happened in a project at a time is asked for. */
export function isInScope(project: string, time: number, filter: Filter): boolean {
  const { since = 0, until = Number.POSITIVE_INFINITY } = filter;
  return time >= since && time < until && (filter.project === undefined || isWithin(project, filter.project));
}

function matches({ project, time, rule, verdict }: LogEntry, filter: Filter): boolean {
  return (
    isInScope(project, Date.parse(time), filter) &&
    isOfRule(rule, filter.rule ?? rule) &&
    verdict === (filter.verdict ?? verdict)
  );
}

/** Anything may have written to the files, so their text is not taken on trust. */
function fitToShow(entry: LogEntry): LogEntry {
  const fields = Object.entries(entry).map(([key, value]) => [
    key,
    typeof value === 'string' ? presentable(value) : value,
  ]);
  return Object.fromEntries(fields);
}

export function readLog(filter: Filter, context: Context): Log {
  const schema = entrySchema();
  const asLogged = { ...filter, project: filter.project && presentable(filter.project) };
  const entries: LogEntry[] = [];
  const problems: string[] = [];
  const leftOut = { newer: 0, damaged: 0 };
  for (const line of linesOfLog(context, problems)) {
    const json = parsed(line);
    const { success, output } = v.safeParse(schema, json);
    if (!success) leftOut[countOf(fieldsOf(json).version) > FORMAT_VERSION ? 'newer' : 'damaged']++;
    else if (matches(output as LogEntry, asLogged)) entries.push(fitToShow(output as LogEntry));
  }
  if (leftOut.newer > 0)
    problems.push(`Left out ${plural(leftOut.newer, 'log line')} of a newer catchfall: update it.`);
  if (leftOut.damaged > 0) problems.push(`Left out ${plural(leftOut.damaged, 'damaged log line')}.`);
  return { entries: entries.sort((a, b) => Date.parse(a.time) - Date.parse(b.time)), problems };
}

/** Puts the findings of each call back together. */
export function callsIn(entries: readonly LogEntry[]): LoggedCall[] {
  const calls: [LogEntry, ...LogEntry[]][] = [];
  for (const entry of entries) {
    const call = calls.at(-1);
    if (call && (['time', 'session', 'command'] as const).every((key) => call[0][key] === entry[key])) call.push(entry);
    else calls.push([entry]);
  }
  return calls;
}

/** What became of a call, even where a filter has dropped the finding that decided it. */
export function verdictOf([{ decision, verdict }]: LoggedCall): LogEntry['verdict'] {
  return decision === 'pass' ? verdict : decision;
}
