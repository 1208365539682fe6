import { join } from 'node:path';
import type { ToolCall } from '../../engine/model/context.ts';
import { type Fields, fieldsOf, jsonFields } from '../../engine/model/json.ts';
import { shortened } from '../../engine/model/words.ts';
import { matches } from '../settings/hooks.ts';
import { ruleMatches } from '../settings/permissions.ts';
import { distinct, environmentOf, type RegisteredHook, type Setup } from '../settings/setup.ts';
import { type Outcome, start } from './start.ts';

/** catchfall saves, logs and records nothing for a session of this name. */
const PROBE_SESSION = 'catchfall-probe';

/** What Claude Code would make of a hook's answer. */
export interface Reaction {
  /** The call would not run unasked. For a result: the model would be warned, or not shown it. */
  readonly stops: boolean;
  /** The reason that the hook gave in a valid answer. */
  readonly reason?: string;
  /** What went wrong, to follow the hook's name: `exited with 1`. */
  readonly failure?: string;
  readonly timedOut?: boolean;
}

function eventFor(call: ToolCall): string {
  return call.response === undefined ? 'PreToolUse' : 'PostToolUse';
}

/** The hooks that Claude Code would start for a call and wait for. */
export function hooksAwaiting(call: ToolCall, { active, places }: Setup): RegisteredHook[] {
  const awaiting = active.filter(({ event, matcher, handler }) => {
    if (event !== eventFor(call) || handler.async || !matches(matcher, call.tool)) return false;
    return handler.if === undefined || ruleMatches(handler.if, call, places);
  });
  return distinct(awaiting);
}

/** A decision counts only inside `hookSpecificOutput` that names its event, or in the older top-level form. */
function readAnswer({ decision, reason, hookSpecificOutput }: Fields, event: string): Reaction {
  const output = fieldsOf(hookSpecificOutput);
  const specific = output.hookEventName === event ? output : {};
  const stops =
    event === 'PreToolUse'
      ? specific.permissionDecision === 'deny' || specific.permissionDecision === 'ask'
      : Boolean(specific.additionalContext || specific.updatedToolOutput || specific.updatedMCPToolOutput);
  return { stops: stops || decision === 'block', reason: String(specific.permissionDecisionReason ?? reason ?? '') };
}

function failureOf({ status, timedOut, stderr }: Outcome): string {
  if (timedOut) return 'ran out of time';
  const lines = stderr.split('\n').filter((line) => line.trim());
  const said = lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0];
  return `${status === undefined ? 'did not run' : `exited with ${status}`}${said ? ` (${shortened(said, 160)})` : ''}`;
}

/** Shows a hook a call that is never made. */
export async function sendProbe(hook: RegisteredHook, call: ToolCall, setup: Setup): Promise<Reaction> {
  const event = {
    session_id: PROBE_SESSION,
    transcript_path: join(setup.places.agent, `projects/${PROBE_SESSION}.jsonl`),
    cwd: call.cwd,
    permission_mode: 'default',
    hook_event_name: eventFor(call),
    tool_name: call.tool,
    tool_input: call.input,
    tool_response: call.response,
    tool_use_id: 'toolu_probe',
  };
  const env = { ...environmentOf(hook, setup), CLAUDE_CODE_SESSION_ID: PROBE_SESSION };
  const outcome = await start(hook.handler, JSON.stringify(event), call.cwd, env);
  if (outcome.status === 0) return readAnswer(jsonFields(outcome.stdout), event.hook_event_name);
  const stops = outcome.status === 2 || hook.handler.onFailure === 'block';
  return { stops, failure: failureOf(outcome), timedOut: outcome.timedOut };
}

export function shellCall(command: string, cwd: string): ToolCall {
  return { tool: 'Bash', input: { command }, cwd };
}
