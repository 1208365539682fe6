import { lstat, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Api } from '../../src/claude/mod/api.ts';
import { hostOf } from '../../src/claude/mod/host.ts';
import { Lane } from '../../src/claude/mod/lane.ts';
import { PLUGIN, type Place } from './client.ts';

interface Kinded {
  isFile(): boolean;
  isDirectory(): boolean;
}

const kindOf = (entry: Kinded) => (entry.isFile() ? 'file' : entry.isDirectory() ? 'dir' : 'other');

function reject(error: NodeJS.ErrnoException): never {
  throw new Error(`$.fs failed: ${error.code}`);
}

/** `$.fs` as Claude Code documents it. */
const fs: Api['fs'] = {
  async stat(path, options) {
    const own = await lstat(path).catch(reject);
    const target = await stat(path).catch(() => own);
    const realPath = options?.resolve ? await realpath(path).catch(() => undefined) : undefined;
    return { kind: kindOf(target), size: target.size, isLink: own.isSymbolicLink(), realPath };
  },
  async list(path) {
    const entries = await readdir(path, { withFileTypes: true }).catch(reject);
    return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry), isLink: entry.isSymbolicLink() }));
  },
  async read(path, { offset, length }) {
    if (kindOf(await stat(path).catch(reject)) === 'other') throw new Error('$.fs failed: not a file');
    return (await readFile(path).catch(reject)).toString('utf8', offset, offset + length);
  },
};

export interface CallUnderTest {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly response?: unknown;
  readonly cwd?: string;
}

/**
 * The fast lane outside Claude Code, for calls that must never be run. The result says whether the
 * command hook would have stood down for a call's event.
 */
export function simulatedLane(place: Place & { env: Record<string, string | undefined> }, session: string) {
  const env = { ...place.env };
  const lane = new Lane();
  const transcriptPath = join(place.home, 'transcript.jsonl');
  const hookEnv = { CLAUDE_CODE_SESSION_ID: session, CLAUDE_PROJECT_DIR: place.project, CLAUDE_PLUGIN_ROOT: PLUGIN };

  return async ({ tool, input, response, cwd = place.project }: CallUnderTest): Promise<boolean> => {
    const host = hostOf({
      fs,
      env: {
        get: async (name) => env[name],
        set: async (name, value) => {
          env[name] = value;
          return {};
        },
      },
      session: { cwd: async () => cwd, info: async () => ({ transcriptPath, platform: 'linux' }) },
      process: { hookEnv: async () => hookEnv, run: async () => ({ exitCode: 0, stdout: process.version }) },
    });
    let stoodDown = false;
    const hooks = async () => {
      stoodDown = env.CATCHFALL_CLEARED === session;
      return {};
    };
    const event = {
      hook_event_name: 'PostToolUse',
      session_id: session,
      transcript_path: transcriptPath,
      cwd,
      tool_name: tool,
      tool_input: input,
    };
    if (response === undefined) await lane.before(host, { ...input, tool, tool_use_id: 'call' }, hooks);
    else await lane.after(host, { ...event, tool_response: response, tool_use_id: 'call' }, hooks);
    return stoodDown;
  };
}
