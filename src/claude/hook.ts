import { decisionOf, findingFor, judge, judgeUnread, strictestFirst } from '../engine/judge.ts';
import type { Context } from '../engine/model/context.ts';
import type { Finding, Verdict } from '../engine/model/verdict.ts';
import { shortened } from '../engine/model/words.ts';
import { crash } from '../engine/rules/guard.ts';
import { localContext } from '../node/context.ts';
import { pruneVault } from '../vault/prune.ts';
import { answerFor } from './answer.ts';
import { type Copy, copyFor } from './copy.ts';
import { callOf, type HookEvent, isBeforeCall, isProbe, parseEvent } from './event.ts';
import { logged } from './logged.ts';
import { isTakenByTwin } from './once.ts';
import { isPlainPass, isQuiet } from './quiet.ts';
import { readStdin, writeStdout } from './stdio.ts';
import { awaitEnd, firstTime, sessionView, watch } from './watch.ts';

/** A failure of ours is shown to the user. It only ever blocks a call that has yet to run. */
function failure(event: HookEvent, error: unknown, { policy, command, places }: Context): Finding[] {
  const cause = shortened(error instanceof Error ? error.message : String(error), 200);
  const message = `catchfall failed on a ${event.hook_event_name} event: ${cause}.`;
  const finding = findingFor(
    crash,
    { message, safer: `\`${command} doctor\` checks the installation.`, audience: 'user' },
    policy,
  );
  if (!finding) return [];
  if (finding.level !== 'warn' && isBeforeCall(event)) return [finding];
  return firstTime(event, places, crash.id) ? [{ ...finding, level: 'warn' }] : [];
}

function answerEvent(event: HookEvent): string {
  const context = localContext({ cwd: event.cwd, session: (places) => sessionView(event, places) });
  const failures: Finding[] = [];
  /** One step's failure must not cost the others their say. */
  const attempt = <T>(step: () => T): T | undefined => {
    try {
      return step();
    } catch (error) {
      if (failures.length === 0) failures.push(...failure(event, error, context));
      return undefined;
    }
  };
  const call = callOf(event, context.places.project);
  const unread = (): Verdict | undefined =>
    isBeforeCall(event)
      ? judgeUnread(unescaped(JSON.stringify(event.tool_input)), 'catchfall failed on it', context)
      : undefined;
  const verdict = call && (attempt(() => judge(call, context)) ?? unread());
  const findings = [...(verdict?.findings ?? [])];
  if (isProbe(event)) return answerFor(event, strictestFirst([...findings, ...failures]));

  if (
    verdict &&
    failures.length === 0 &&
    attempt(() => isPlainPass(verdict, context) && isQuiet(event, context, verdict.effects))
  )
    return '';

  findings.push(...(attempt(() => watch(event, context, verdict)) ?? []));
  const saves = verdict && verdict.saves.length > 0 && decisionOf(findings) !== 'deny';
  const copy: Copy = saves ? copyFor(event, verdict, context) : {};
  if (copy.failure) findings.push(copy.failure);
  if (copy.id) awaitEnd(event, context.places, copy.id);
  if (event.hook_event_name === 'SessionStart') attempt(() => pruneVault(context));
  return answerFor(
    event,
    logged(event, strictestFirst([...findings, ...failures]), context.places, copy.id),
    copy.notes,
  );
}

function unescaped(json: string): string {
  return json.replace(/\\[nrt]/g, ' ');
}

/** An event that is cut off is taken for a call, of which only the words can be made out. */
function answerUnreadable(text: string): string {
  const event = {
    hook_event_name: /"hook_event_name"\s*:\s*"(\w+)"/.exec(text)?.[1] ?? 'PreToolUse',
    session_id: /"session_id"\s*:\s*"([\w-]+)"/.exec(text)?.[1],
  };
  const context = localContext();
  const why = 'its event is not valid JSON';
  const words = unescaped(text.slice(Math.max(0, text.indexOf('"tool_input"'))));
  const { findings } = isBeforeCall(event) ? judgeUnread(words, why, context) : { findings: [] };
  return answerFor(event, logged(event, findings.length > 0 ? findings : failure(event, why, context), context.places));
}

/** The answer to one hook event: JSON, or nothing for a silent pass. */
export function handleEvent(text: string): string {
  if (text.trim() === '') return '';
  const event = parseEvent(text);
  return event ? answerEvent(event) : answerUnreadable(text);
}

export function runHook(): void {
  const text = readStdin();
  if (!isTakenByTwin(text)) writeStdout(handleEvent(text));
}
