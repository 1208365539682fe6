import type { ToolCall } from '../engine/model/context.ts';
import { parsed } from '../engine/model/json.ts';

/** A hook event as Claude Code sends it. Only the name is sure to be there. */
export interface HookEvent {
  readonly hook_event_name: string;
  readonly session_id?: string;
  readonly transcript_path?: string;
  readonly cwd?: string;
  readonly agent_id?: string;
  readonly tool_name?: string;
  readonly tool_input?: Readonly<Record<string, unknown>>;
  readonly tool_use_id?: string;
  readonly tool_response?: unknown;
  readonly error?: string;
  readonly prompt?: string;
  readonly [field: string]: unknown;
}

const TEXT_FIELDS = ['session_id', 'transcript_path', 'cwd', 'agent_id', 'tool_name', 'tool_use_id', 'error', 'prompt'];

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Checks parsed JSON, and drops fields of the wrong type. Undefined if it is no event at all. */
export function asEvent(json: unknown): HookEvent | undefined {
  if (!isRecord(json)) return undefined;
  const name = json.hook_event_name ?? (json.tool_name && ('tool_response' in json ? 'PostToolUse' : 'PreToolUse'));
  if (typeof name !== 'string') return undefined;
  const event: Record<string, unknown> = { ...json, tool_input: isRecord(json.tool_input) ? json.tool_input : {} };
  for (const field of TEXT_FIELDS) if (typeof event[field] !== 'string') delete event[field];
  return { ...event, hook_event_name: name };
}

export function parseEvent(text: string): HookEvent | undefined {
  return asEvent(parsed(text.trimStart()));
}

/** Whether the event asks about a call that has yet to run. */
export function isBeforeCall({ hook_event_name: name }: HookEvent): boolean {
  return name === 'PreToolUse' || name === 'PreSkillShellCommand';
}

/** The envelopes in which subagents, monitors, other sessions and MCP channels speak through prompts. */
const RELAYED = /^\s*<(?:task-notification>|(?:agent|teammate|cross-session|non-user)-message\s|channel source=)/;

export function isRelayed(event: HookEvent): boolean {
  return event.hook_event_name === 'UserPromptSubmit' && RELAYED.test(event.prompt ?? '');
}

/** The call that an event is about, if the engine has anything to judge in it. */
export function callOf(event: HookEvent, fallbackCwd: string): ToolCall | undefined {
  const call = { tool: event.tool_name ?? '', input: event.tool_input ?? {}, cwd: event.cwd || fallbackCwd };
  if (isBeforeCall(event)) return call;
  if (event.hook_event_name === 'PostToolUse') return { ...call, response: event.tool_response ?? '' };
  if (event.hook_event_name === 'PostToolUseFailure') return { ...call, response: event.error ?? '', failed: true };
  return isRelayed(event) ? { ...call, tool: 'Agent', response: event.prompt } : undefined;
}

/** An event sent by `doctor` or `audit`. It is judged like any other, and leaves no trace. */
export function isProbe(event: HookEvent): boolean {
  return event.session_id?.startsWith('catchfall-probe') === true;
}

/** The call in a few words: its command, or its tool and what that is aimed at. */
export function summaryOf({ tool_name: tool, tool_input: input = {}, hook_event_name: name }: HookEvent): string {
  if (typeof input.command === 'string') return input.command;
  const target = input.file_path ?? input.notebook_path ?? input.url;
  return [tool ?? name, typeof target === 'string' ? target : undefined].filter(Boolean).join(' ');
}
