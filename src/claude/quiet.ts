import type { Context } from '../engine/model/context.ts';
import type { Effect } from '../engine/model/effect.ts';
import type { Policy } from '../engine/model/policy.ts';
import type { RuleInfo } from '../engine/model/rule.ts';
import type { Verdict } from '../engine/model/verdict.ts';
import { GUARDS } from '../engine/rules/session/guards.ts';
import { damageOf, editedFile, isInstructionFile } from '../session/damage.ts';
import { fileName, Marks, WITHHELD } from '../session/marks.ts';
import { pendingMark } from '../session/pending.ts';
import type { HookEvent } from './event.ts';

/** When the session guards need the command hook. Uses no Node built-in, so that the fast lane can ask. */

/** How far a transcript may grow in the middle of a turn before its usage is counted again. */
const RECOUNT_BYTES = 256_000;

/** No finding, nothing to save, and no problem in the config. */
export function isPlainPass({ findings, saves }: Verdict, { policy }: Context): boolean {
  return findings.length === 0 && saves.length === 0 && policy.problems.length === 0;
}

export function isOn(guard: RuleInfo, policy: Policy): boolean {
  return policy.levelOf(guard) !== 'off';
}

export function startsAgent({ tool_name: tool }: HookEvent): boolean {
  return tool === 'Agent' || tool === 'Task';
}

export function hasBudget(policy: Policy): boolean {
  return isOn(GUARDS.budget, policy) && ['tokens', 'dollars'].some((name) => policy.option(GUARDS.budget, name) > 0);
}

export function commits(effect: Effect): boolean {
  return effect.kind === 'stage' && effect.commit;
}

/** The id of a file in which this call leaves settings for the agent to read later. */
export function savedSettingsIn(effects: readonly Effect[]): string | undefined {
  return effects.find((effect): effect is Effect<'receive'> => effect.kind === 'receive' && effect.isSettings === true)
    ?.savedAs;
}

/** Whether usage is due to be counted after this call. */
export function isCountDue(event: HookEvent, { world }: Context, marks: Marks): boolean {
  const size = event.transcript_path ? (world.stat(event.transcript_path.replaceAll('\\', '/'))?.size ?? 0) : 0;
  return startsAgent(event) || size - Number(marks.text('counted') ?? 0) >= RECOUNT_BYTES;
}

function isQuietBefore(event: HookEvent, { policy }: Context, marks: Marks, effects: readonly Effect[]): boolean {
  if (startsAgent(event) || hasBudget(policy) || isOn(GUARDS.compact, policy)) return false;
  if (event.tool_name === 'Read' && isOn(GUARDS.readBudget, policy)) return false;
  return !(isOn(GUARDS.untestedCommit, policy) && effects.some(commits)) && !marks.has('stuck');
}

/**
 * Whether the call was asked about or has a copy, or the model has something to be told. From the list of marks,
 * which the fast lane keeps, so that a new call costs no look at the disk.
 */
function isAwaited({ tool_use_id: id }: HookEvent, { world }: Context, marks: Marks): boolean {
  const names = [`asked-${id}`, pendingMark(id), WITHHELD].map(fileName);
  return world.list(marks.folder)?.some(({ name }) => names.includes(name)) ?? false;
}

function isQuietEdit(event: HookEvent, { policy, world }: Context): boolean {
  const edit = editedFile(event.tool_name, event.tool_input, event.tool_response);
  if (!edit) return true;
  if (isOn(GUARDS.syntax, policy) || isOn(GUARDS.lint, policy)) return false;
  return !(isOn(GUARDS.instructions, policy) && isInstructionFile(edit.path)) && !damageOf(edit, world);
}

/**
 * Whether `watch` would have nothing to say or record for a call that the engine passed. Before a
 * call, the event needs only its name, session, tool and input.
 */
export function isQuiet(event: HookEvent, context: Context, effects: readonly Effect[]): boolean {
  if (!event.session_id || context.session.startedAt === undefined) return false;
  const marks = new Marks(context.world, context.places, event.session_id);
  if (event.hook_event_name === 'PreToolUse') return isQuietBefore(event, context, marks, effects);
  if (event.hook_event_name !== 'PostToolUse' || savedSettingsIn(effects)) return false;
  return !isCountDue(event, context, marks) && !isAwaited(event, context, marks) && isQuietEdit(event, context);
}
