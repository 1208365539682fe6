import { judge } from '../../engine/judge.ts';
import type { Effect, EffectKind } from '../../engine/model/effect.ts';
import { basename, isWithin } from '../../engine/model/path.ts';
import type { Policy } from '../../engine/model/policy.ts';
import type { Verdict } from '../../engine/model/verdict.ts';
import { loadPolicy } from '../../engine/policy/index.ts';
import { Marks, sessionsFolder } from '../../session/marks.ts';
import { asEvent, callOf, type HookEvent } from '../event.ts';
import { isPlainPass, isQuiet } from '../quiet.ts';
import type { ModEvent } from './api.ts';
import { keyOf } from './disk.ts';
import type { Host } from './host.ts';
import { type Memory, settle, type Worlds } from './settle.ts';
import type { Surroundings } from './surroundings.ts';

/** A longer command or file goes to the command hook, where a slow verdict holds nothing else up. */
const MAX_INPUT_LENGTH = 200_000;

/** The transcript's size is looked up after one result in this many. */
const RESULTS_PER_LOOK = 4;

/** Effects after which a script on disk may no longer be the one that was read before the call. */
const UNSETTLING: readonly EffectKind[] = ['write', 'move', 'discard', 'unresolved'];

export interface Assessment {
  readonly verdict: Verdict;
  /** The call is a plain pass: no finding, nothing to save, and no problem in the config. */
  readonly passes: boolean;
  /** The command hook would print nothing and record nothing. */
  readonly cleared: boolean;
}

function isOversized(envelope: ModEvent): boolean {
  return Object.values(envelope).some((value) => typeof value === 'string' && value.length > MAX_INPUT_LENGTH);
}

/** Works out what the command hook would make of an event, with the same engine, policy and session state. */
export class Assessor {
  readonly session: string;
  /** Claude Code's settings, which say what packs are installed. A change to them makes a new assessor. */
  readonly #settings: Memory = { answers: new Map(), keeps: (path) => basename(path).startsWith('settings.') };
  /** The session's state. Only the command hook writes it, so it holds until that has run. The transcript's size is kept with it. */
  #state: Memory;
  /** As it stood before the latest call. It is the same object for as long as its files stay the same. */
  #policy: Policy | undefined;
  /** The folder of the latest call. */
  #cwd: string;
  /** The latest call's command and effects, which spare its result a second analysis. */
  #latest: { readonly id: unknown; readonly command: unknown; readonly effects: readonly Effect[] } | undefined;
  readonly #transcript: string;
  #results = 0;

  constructor(private readonly around: Surroundings) {
    this.session = around.session;
    this.#cwd = around.places.project;
    const folder = sessionsFolder(around.places);
    this.#transcript = around.transcript.replaceAll('\\', '/');
    this.#state = { answers: new Map(), keeps: (path) => isWithin(path, folder) || path === this.#transcript };
  }

  /** To be called whenever the command hook has run. */
  forgetState(): void {
    this.#state = { ...this.#state, answers: new Map() };
    this.#policy = undefined;
  }

  /**
   * Before a call, a mod gets only the tool's arguments, with the tool's name and the call's id among them.
   * The call is judged in the latest folder and under the latest policy while Claude Code looks up the real ones.
   */
  async before(host: Host, envelope: ModEvent): Promise<Assessment | undefined> {
    if (isOversized(envelope)) return undefined;
    const { tool, tool_use_id, $shadowed, ...input } = envelope;
    const assessIn = (cwd: string, policy: Policy | undefined): Promise<Assessment | undefined> => {
      const event = asEvent({
        hook_event_name: 'PreToolUse',
        session_id: this.session,
        transcript_path: this.around.transcript,
        cwd,
        tool_name: tool,
        tool_use_id,
        tool_input: { ...input, ...($shadowed as object | undefined) },
      });
      return this.#settled(host, event, policy);
    };
    const likely = { cwd: this.#cwd, policy: this.#policy };
    const [cwd, policy, early] = await Promise.all([
      host.cwd(),
      this.#readPolicy(host),
      assessIn(likely.cwd, likely.policy),
    ]);
    this.#cwd = cwd;
    const final = cwd === likely.cwd && policy === likely.policy ? early : await assessIn(cwd, policy);
    const effects = final?.verdict.effects;
    const isLasting = effects?.every(({ kind }) => !UNSETTLING.includes(kind));
    this.#latest = effects && isLasting ? { id: tool_use_id, command: input.command, effects } : undefined;
    return final;
  }

  async after(host: Host, payload: ModEvent): Promise<Assessment | undefined> {
    const event = asEvent(payload);
    const { id, command, effects } = this.#latest ?? {};
    const isLatest = id === event?.tool_use_id && command === event?.tool_input?.command;
    if (this.#results++ % RESULTS_PER_LOOK === 0)
      this.#state.answers.delete(keyOf({ ask: 'stat', path: this.#transcript }));
    return this.#settled(host, event, this.#policy ?? (await this.#readPolicy(host)), isLatest ? effects : undefined);
  }

  async #readPolicy(host: Host): Promise<Policy | undefined> {
    const read = (worlds: Worlds): Policy =>
      loadPolicy(worlds(this.#settings), this.around.places, { now: Date.now() });
    this.#policy = await settle(host.fs, this.around, read);
    return this.#policy;
  }

  async #settled(
    host: Host,
    event: HookEvent | undefined,
    policy: Policy | undefined,
    foreseen?: readonly Effect[],
  ): Promise<Assessment | undefined> {
    const call = event?.cwd && event.session_id === this.session ? callOf(event, event.cwd) : undefined;
    if (!event || !call || !policy) return undefined;
    const { places } = this.around;
    return settle(host.fs, this.around, (worlds) => {
      const world = worlds(this.#state);
      // Only the transcript says which folders were added to the project, and that is left to the command hook.
      let mayBeAdded = false;
      const addedFolders = (): string[] => {
        mayBeAdded = true;
        return [];
      };
      const session = { ...new Marks(world, places, this.session).view(), addedFolders };
      const context = { world, places, policy, session, command: 'catchfall' };
      const verdict = judge({ ...call, foreseen }, context);
      const passes = isPlainPass(verdict, context);
      return { verdict, passes, cleared: passes && isQuiet(event, context, verdict.effects) && !mayBeAdded };
    });
  }
}
