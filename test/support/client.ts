import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { type Call, type CallResult, ScriptedModel, type Step } from './client-model.ts';

export type { Call, Step };

/** The folder that `npm run build` writes. Vitest builds it before any test runs. */
export const PLUGIN = join(import.meta.dirname, '../../plugin');

const platformPackage = `@anthropic-ai/claude-code-${process.platform}-${process.arch}/package.json`;

/** The Claude Code binary of the dev dependency, or the one that `CATCHFALL_TEST_CLIENT` names. */
export const CLAUDE =
  process.env.CATCHFALL_TEST_CLIENT ?? join(dirname(createRequire(import.meta.url).resolve(platformPackage)), 'claude');

const TOOLS = [
  'Bash',
  'Monitor',
  'Read',
  'Write',
  'Edit',
  'NotebookEdit',
  'Agent',
  'Skill',
  'EnterWorktree',
  'ExitWorktree',
];

/** A scratch home and a project. Never the real ones. */
export interface Place {
  readonly home: string;
  readonly project: string;
}

export interface Options {
  readonly prompt?: string;
  /** Plugin folders to load for this run only. The built plugin by default; `[]` to test an installation. */
  readonly plugins?: readonly string[];
  /** The tools that need no approval. By default, the built-in ones and the MCP servers'. */
  readonly allow?: readonly string[];
  /** Local MCP servers by name, each with its tools and the text that they return. */
  readonly mcp?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly args?: readonly string[];
  /** Leaves the hooks' own events out of the output, as a user's session does. */
  readonly quiet?: boolean;
}

export interface Run {
  /** Every call, subagents' too, in the order the model made them, with what the model was told of it. */
  readonly results: readonly CallResult[];
  /** All that the model was told. */
  readonly told: string;
  /** The notices that the user saw, and the final answer. */
  readonly shown: string;
  /** The client's `stream-json` output, hook events included. */
  readonly events: readonly Record<string, unknown>[];
  /** Milliseconds that the client spent on each step. */
  readonly durations: readonly number[];
  readonly session: string;
}

/** A call that starts a subagent in the foreground. `{ isolation: 'worktree' }` gives it a worktree. */
export function subagent(steps: readonly Step[], input: Record<string, unknown> = {}): Call {
  const defaults = { description: 'Help', subagent_type: 'general-purpose', run_in_background: false };
  return { tool: 'Agent', input: { ...defaults, ...input }, steps };
}

/** An environment with nothing of the real user's in it. To run `CLAUDE` in it, add a scripted model's address. */
export function clientEnv(home: string): Record<string, string> {
  return {
    HOME: home,
    PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
    SHELL: '/bin/bash',
    CLAUDE_CODE_TMPDIR: join(home, '../tmp'),
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
}

function argumentsFor({ plugins = [PLUGIN], mcp = {}, allow, args = [], quiet }: Options): string[] {
  const server = join(import.meta.dirname, 'client-mcp.mjs');
  const servers = Object.entries(mcp).map(([name, replies]) => [
    name,
    { command: process.execPath, args: [server, JSON.stringify(replies)] },
  ]);
  const allowed = allow ?? [...TOOLS, ...Object.keys(mcp).map((name) => `mcp__${name}`)];
  return [
    ...['--output-format', 'stream-json', '--verbose'],
    ...(quiet ? [] : ['--include-hook-events']),
    ...(args.includes('--permission-mode') ? [] : ['--permission-mode', 'default']),
    ...plugins.flatMap((folder) => ['--plugin-dir', folder]),
    ...(allowed.length > 0 ? ['--allowedTools', allowed.join(',')] : []),
    ...(servers.length > 0 ? ['--mcp-config', JSON.stringify({ mcpServers: Object.fromEntries(servers) })] : []),
    ...args,
  ];
}

function shownIn(event: Record<string, unknown>): unknown[] {
  if (event.type === 'result') return [event.result ?? ''];
  return event.type === 'system' && event.content ? [event.content] : [];
}

/**
 * Runs the real Claude Code, headless, against a model on loopback that takes these steps.
 * Steps given as a function can write scripts for further conversations, such as a nested client's.
 */
export async function runClaude(
  { home, project }: Place,
  steps: readonly Step[] | ((script: ScriptedModel['script']) => readonly Step[]),
  options: Options = {},
): Promise<Run> {
  const model = new ScriptedModel();
  const ownSteps: Step[] = [];
  const prompt = `${options.prompt ?? 'Go.'} ${model.script(ownSteps)}`;
  ownSteps.push(...(typeof steps === 'function' ? steps((more) => model.script(more)) : steps));
  const env = { ...clientEnv(home), ANTHROPIC_BASE_URL: await model.listen(), ...options.env };
  try {
    const client = spawn(CLAUDE, ['-p', prompt, ...argumentsFor(options)], {
      cwd: project,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const [output, errors] = await Promise.all([
      readText(client.stdout),
      readText(client.stderr),
      once(client, 'close'),
    ]);
    const events = output.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
    const session = events.find((event) => event.type === 'result')?.session_id;
    if (!session) throw new Error(`Claude Code ended without a result: ${errors}`);
    const { results, durations } = model;
    return {
      results,
      durations,
      events,
      session,
      told: model.told.join('\n'),
      shown: events.flatMap(shownIn).join('\n'),
    };
  } finally {
    model.close();
  }
}
