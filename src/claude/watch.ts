import { findingFor } from '../engine/judge.ts';
import type { Context, Places, SessionView } from '../engine/model/context.ts';
import type { Finding, Verdict } from '../engine/model/verdict.ts';
import { shortened } from '../engine/model/words.ts';
import { crash } from '../engine/rules/guard.ts';
import { GUARDS } from '../engine/rules/session/guards.ts';
import { backgroundTask } from '../engine/tools/saved-output.ts';
import { nodeWorld } from '../node/world.ts';
import { settingsMark } from '../session/marks.ts';
import { pendingMark, REPORTS } from '../session/pending.ts';
import { pruneSessions, Store } from '../session/store.ts';
import { noteEnd } from '../vault/ended.ts';
import { addedFolders } from './added.ts';
import { type HookEvent, isProbe } from './event.ts';
import { isOn, savedSettingsIn } from './quiet.ts';
import { callGuards } from './watch/calls.ts';
import { editGuards } from './watch/edits.ts';
import { type Guard, isFreshStart, Moment, recordApproval } from './watch/moment.ts';
import { isOwnPrompt, recordPrompts, withheldEvent } from './watch/prompts.ts';
import { reportGuards } from './watch/reports.ts';
import { startGuards } from './watch/start.ts';
import { usageGuards } from './watch/usage.ts';

/** Undefined for an event that belongs to no session, and for a probe, which records nothing. */
function storeOf(event: HookEvent, places: Places): Store | undefined {
  return event.session_id && !isProbe(event) ? new Store(nodeWorld(), places, event.session_id) : undefined;
}

/** What the engine needs to know of the event's session. */
export function sessionView(event: HookEvent, places: Places): SessionView {
  return { ...storeOf(event, places)?.view(), addedFolders: addedFolders(event.transcript_path) };
}

/** True once for each key in a session. Always true where that cannot be remembered: better twice than never. */
export function firstTime(event: HookEvent, places: Places, key: string): boolean {
  try {
    return storeOf(event, places)?.claim(`said-${key}`) ?? true;
  } catch {
    return true;
  }
}

/** Notes that a call with a copy has yet to run. Where that cannot be remembered, undo goes by the disk alone. */
export function awaitEnd(event: HookEvent, places: Places, copy: string): void {
  try {
    if (event.tool_use_id) storeOf(event, places)?.set(pendingMark(event.tool_use_id), copy);
  } catch {
    // `watch` reports a session whose state cannot be kept.
  }
}

/** A call in the background is reported when it starts, so how it leaves its files is never known. */
function recordEnd(event: HookEvent, store: Store, places: Places): void {
  const mark = pendingMark(event.tool_use_id);
  const copy = store.text(mark);
  if (copy === undefined) return;
  store.remove(mark);
  if (!backgroundTask(event.tool_response)) noteEnd(copy, places);
}

function record({ event, context, store }: Moment, verdict: Verdict | undefined): void {
  const name = event.hook_event_name;
  const now = Date.now();
  if (isFreshStart(event)) store.beginRun(now);
  else store.claim('started', String(now));
  if (isOwnPrompt(event, store)) store.remove('wary');
  recordPrompts(event, store, verdict);
  const settings = savedSettingsIn(verdict?.effects ?? []);
  if (settings) store.claim(settingsMark(settings));
  const source = verdict?.findings.find(({ distrust }) => distrust)?.distrust;
  if (source) store.set('wary', source.slice(0, 500));
  if (/^(?:PostToolUse|UserPromptSubmit|Stop)/.test(name)) store.claim(REPORTS);
  if (name.startsWith('PostToolUse')) {
    recordApproval(event, store);
    recordEnd(event, store, context.places);
  }
  if (name === 'UserPromptSubmit' || name === 'Stop') store.touch();
  if (isFreshStart(event)) pruneSessions(context.places, now);
}

const configProblems: Guard = {
  rule: GUARDS.invalid,
  on: /./,
  check: (moment) =>
    moment.context.policy.problems
      .filter((problem) => moment.once(problem))
      .map((message) => ({ message, audience: 'user' })),
};

const ALL_GUARDS = [
  configProblems,
  withheldEvent,
  ...usageGuards,
  ...callGuards,
  ...reportGuards,
  ...editGuards,
  ...startGuards,
];

function findingsOf({ rule, check }: Guard, moment: Moment): Finding[] {
  return [check(moment) ?? []].flat().flatMap(({ mild, ...hit }) => {
    const finding = findingFor(rule, hit, moment.context.policy, moment.context.world);
    return finding ? [mild ? { ...finding, level: 'warn' } : finding] : [];
  });
}

/** A guard that fails must not cost the call its verdict, nor the other guards theirs. */
function failure(what: string, error: unknown): Finding {
  const message = `catchfall could not ${what} (${shortened(String(error), 200)}). Calls are still judged.`;
  return { rule: crash.id, level: 'warn', audience: 'user', message };
}

/** Records the event, and returns what the session guards have to say about it. Never throws. */
export function watch(event: HookEvent, context: Context, verdict: Verdict | undefined): Finding[] {
  const store = storeOf(event, context.places);
  if (!store) return [];
  const moment = new Moment(event, context, store, verdict?.effects ?? []);
  try {
    record(moment, verdict);
  } catch (error) {
    // Without state nothing can be said only once, so this waits for an event that is rare.
    return /^(?:SessionStart|Stop)$/.test(event.hook_event_name)
      ? [failure('keep the state of this session', error)]
      : [];
  }
  const due = ALL_GUARDS.filter(({ on, rule }) => on.test(event.hook_event_name) && isOn(rule, context.policy));
  return due.flatMap((guard) => {
    try {
      return findingsOf(guard, moment);
    } catch (error) {
      const { id } = guard.rule;
      return firstTime(event, context.places, `crash ${id}`) ? [failure(`run ${id}`, error)] : [];
    }
  });
}
