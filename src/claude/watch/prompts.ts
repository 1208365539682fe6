import { fieldsOf, itemsOf, textOf } from '../../engine/model/json.ts';
import type { Verdict } from '../../engine/model/verdict.ts';
import { monitored } from '../../engine/rules/secret/monitor.ts';
import { digest, WITHHELD } from '../../session/marks.ts';
import type { Store } from '../../session/store.ts';
import { type HookEvent, isRelayed } from '../event.ts';
import type { Guard } from './moment.ts';

/** Prompts that the user did not type. */

/** Claude Code cuts a scheduled prompt short where it lists them. */
const COMPARED_LENGTH = 500;

function scheduledMark(prompt: unknown): string {
  return `scheduled-${digest(textOf(prompt).slice(0, COMPARED_LENGTH).trim())}`;
}

/** The user's prompt or a scheduled one. Either starts the agent on new work. */
export function isNewTask(event: HookEvent): boolean {
  return event.hook_event_name === 'UserPromptSubmit' && !isRelayed(event);
}

/** Few clients name a prompt's source, so a scheduled one is also known by the list that ended an earlier turn. */
export function isOwnPrompt(event: HookEvent, store: Store): boolean {
  const isFromPerson = /^(?:user|sdk|)$/.test(textOf(event.source));
  return isNewTask(event) && isFromPerson && !store.has(scheduledMark(event.prompt));
}

/** Notes the prompts that are scheduled, and an event that the model will not get. */
export function recordPrompts(event: HookEvent, store: Store, verdict: Verdict | undefined): void {
  for (const task of itemsOf(event.session_crons)) store.claim(scheduledMark(fieldsOf(task).prompt));
  const finding = verdict?.findings.find(({ rule, level }) => rule === monitored.id && level !== 'warn');
  if (finding && isRelayed(event)) store.set(WITHHELD, /<task-id>([\w-]{1,40})</.exec(event.prompt ?? '')?.[1] ?? '');
}

/** The model hears nothing of a blocked prompt, so it is told with its next result. */
export const withheldEvent: Guard = {
  rule: monitored,
  on: /^PostToolUse/,
  check({ event, store }) {
    const task = event.agent_id ? undefined : store.text(WITHHELD);
    if (task === undefined) return undefined;
    store.remove(WITHHELD);
    return {
      message: `An event of monitor ${task} held a secret, and was withheld from you.`,
      safer: 'Read its output file, where the secret is masked.',
      audience: 'model',
      mild: true,
    };
  },
};
