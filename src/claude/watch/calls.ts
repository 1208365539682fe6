import { fieldsOf, itemsOf, textOf } from '../../engine/model/json.ts';
import { plural, shortened } from '../../engine/model/words.ts';
import { GUARDS } from '../../engine/rules/session/guards.ts';
import { deedsOf } from '../../session/deeds.ts';
import { digest } from '../../session/marks.ts';
import { codeChangedBy, gapIn, lastChange } from '../../session/work.ts';
import type { HookEvent } from '../event.ts';
import { commits, startsAgent } from '../quiet.ts';
import { type Guard, isFreshStart, type Moment, type Report } from './moment.ts';
import { isNewTask } from './prompts.ts';

/** Guards that weigh a call against the calls before it. */

/** A line of the `agents` journal. `idle` says that no subagent runs. */
interface AgentNote {
  readonly start?: string;
  readonly stop?: string;
  readonly idle?: true;
}

interface Failure {
  readonly call: string;
  readonly error: string;
  readonly at: number;
}

/** Compaction and workflows also stop agents, which no call of ours started. */
function agentNoteOf(event: HookEvent, store: Moment['store']): AgentNote | undefined {
  if (event.hook_event_name === 'PreToolUse')
    return startsAgent(event) ? { start: event.tool_use_id ?? '' } : undefined;
  if (!store.has('agents')) return undefined;
  if (event.hook_event_name === 'SubagentStop') {
    return event.agent_type === '' || event.agent_type === 'workflow-subagent' ? undefined : { stop: event.agent_id };
  }
  const isIdle = event.hook_event_name === 'Stop' && itemsOf(event.background_tasks).length === 0;
  return isIdle || isFreshStart(event) ? { idle: true } : undefined;
}

/** How many subagents run, and have run, once this call starts its own. The journal ranks calls that race. */
function agentCounts(moment: Moment): { running: number; total: number } {
  const all = moment.store.journal<AgentNote>('agents');
  const own = all.findLastIndex(({ start }) => start === (moment.event.tool_use_id ?? ''));
  const refused = new Set(moment.tally.refusedAgents);
  const isStart = ({ start }: AgentNote): boolean => start !== undefined && !refused.has(start);
  const notes = all.slice(0, own + 1);
  const current = notes.slice(notes.findLastIndex(({ idle }) => idle) + 1);
  const stopped = new Set(current.flatMap(({ stop }) => stop ?? []));
  return { running: current.filter(isStart).length - stopped.size, total: notes.filter(isStart).length };
}

function fanOut(moment: Moment): Report | undefined {
  const note = agentNoteOf(moment.event, moment.store);
  if (note) moment.store.append('agents', note);
  if (note?.start === undefined) return undefined;
  const { running, total } = agentCounts(moment);
  const atOnce = moment.option(GUARDS.fanOut, 'atOnce');
  if (running > atOnce) {
    return {
      message: `This would make ${plural(running, 'subagent')} at once, past the limit of ${atOnce}. Each spends tokens of its own.`,
      safer: 'Wait for the running ones to finish, or give one subagent several of the tasks.',
    };
  }
  const limit = moment.option(GUARDS.fanOut, 'total');
  if (total <= limit || !moment.mustAsk(`agents-${Math.floor((total - 1) / limit)}`)) return undefined;
  return {
    message: `This would be subagent number ${total} of the session, past the limit of ${limit}. Each spends tokens of its own.`,
    safer: 'Do the rest of the work in this conversation.',
  };
}

/** A model words the description afresh each time, so it is no part of what makes two calls the same. */
function callKey({ event, threadName }: Moment): string {
  const { description: _description, timeout: _timeout, ...input } = fieldsOf(event.tool_input);
  return digest(JSON.stringify([threadName, event.tool_name, event.cwd, input]));
}

/** Durations and times of day differ between runs of the same failure. */
function errorKey(error: string): string {
  return digest(error.slice(0, 20_000).replace(/\b\d{1,9}(?:[.:]\d{1,9}){1,3}\w{0,2}|\b\d{1,9} ?m?s\b/g, ''));
}

/** This call's latest failures, as far back as they were the same and came after `since`. */
function streakOf(moment: Moment, since = 0): Failure[] {
  const call = callKey(moment);
  const failures = moment.store.journal<Failure>('failures').filter((each) => each.call === call && each.at > since);
  return failures.slice(failures.findLastIndex(({ error }) => error !== failures.at(-1)?.error) + 1);
}

/** The `stuck` mark keeps the fast lane aside until something else has been tried. */
function noteFailure(moment: Moment): undefined {
  const { event, store } = moment;
  if (event.is_interrupt) return;
  store.append('failures', { call: callKey(moment), error: errorKey(textOf(event.error)), at: Date.now() });
  if (streakOf(moment).length >= moment.option(GUARDS.loop, 'failures')) store.set('stuck', String(Date.now()));
}

function repeatedFailure(moment: Moment): Report | undefined {
  const limit = moment.option(GUARDS.loop, 'failures');
  const { store, threadName } = moment;
  if (!store.has('stuck')) return undefined;
  if (streakOf(moment).length >= limit) moment.settleCall();
  const { work } = moment.tally;
  if ((work.progress[threadName] ?? 0) > Number(store.text('stuck'))) {
    store.remove('stuck');
    return undefined;
  }
  const streak = streakOf(moment, lastChange(work, undefined)?.at);
  if (streak.length < limit) return undefined;
  const { tool_input: input, tool_name: tool } = moment.event;
  const call = textOf(input?.command) ? `\`${shortened(textOf(input?.command), 80)}\`` : `This ${tool} call`;
  return {
    message: `${call} has failed the same way ${plural(streak.length, 'time')}, and nothing has changed since.`,
    safer: 'Read the error and change something first, or tell the user what is in the way.',
  };
}

function failureLoop(moment: Moment): Report | undefined {
  if (moment.name === 'PreToolUse') return repeatedFailure(moment);
  if (moment.name === 'PostToolUseFailure') return noteFailure(moment);
  if (isNewTask(moment.event)) for (const name of ['stuck', 'failures']) moment.store.remove(name);
  return undefined;
}

/** Whether the call itself runs the tests first, and commits only if they pass. */
function testsFirst({ effects, context }: Moment): boolean {
  const before = effects.slice(0, effects.findIndex(commits));
  const since = before.slice(before.findLastIndex((effect) => codeChangedBy(effect, context)) + 1);
  return since.some((effect) => !effect.scope.masked && deedsOf(effect).includes('test'));
}

function untestedCommit(moment: Moment): Report | undefined {
  const { effects, event, context } = moment;
  if (!effects.some(commits) || testsFirst(moment)) return undefined;
  moment.settleCall();
  const { work } = moment.tally;
  const edited = effects.map((effect) => codeChangedBy(effect, context)).find(Boolean);
  const gap = edited
    ? `it edits ${edited} first`
    : lastChange(work, event.agent_id) && gapIn(work, 'test', event.agent_id);
  if (!gap) return undefined;
  return {
    message: `A commit needs a passing test run since the last edit, but ${gap}.`,
    safer: 'Run the tests first, with no pipe or `|| true` that hides their exit status.',
  };
}

export const callGuards: readonly Guard[] = [
  { rule: GUARDS.fanOut, on: /^(?:PreToolUse|SubagentStop|Stop|SessionStart)$/, check: fanOut },
  { rule: GUARDS.loop, on: /^(?:PreToolUse|PostToolUseFailure|UserPromptSubmit)$/, check: failureLoop },
  { rule: GUARDS.untestedCommit, on: /^PreToolUse$/, check: untestedCommit },
];
