import type { Context } from '../../engine/model/context.ts';
import type { Effect } from '../../engine/model/effect.ts';
import { textOf } from '../../engine/model/json.ts';
import type { RuleInfo } from '../../engine/model/rule.ts';
import type { Hit } from '../../engine/model/verdict.ts';
import type { Store } from '../../session/store.ts';
import { currentTally, MAIN, type Tally, type Thread } from '../../session/tally.ts';
import type { HookEvent } from '../event.ts';
import { isCountDue } from '../quiet.ts';

const SETTLE_ROUNDS = 12;
const SETTLE_MS = 40;

export interface Report extends Hit {
  /** Only a warning, whatever the rule's level. */
  readonly mild?: boolean;
}

export interface Guard {
  readonly rule: RuleInfo;
  /** The names of the events that it looks at. */
  readonly on: RegExp;
  readonly check: (moment: Moment) => Report | readonly Report[] | undefined;
}

/** A new run of the client. Compaction also sends SessionStart, in the middle of one. */
export function isFreshStart(event: HookEvent): boolean {
  return event.hook_event_name === 'SessionStart' && event.source !== 'compact';
}

/** A call that was asked about has run, so the user said yes. */
export function recordApproval({ tool_use_id: id }: HookEvent, store: Store): void {
  for (const { question } of store.journal<{ question: string }>(`asked-${id}`)) store.claim(`approved-${question}`);
}

/** One event, with all that a guard may want to know about its session. */
export class Moment {
  private counted: Tally | undefined;

  constructor(
    readonly event: HookEvent,
    readonly context: Context,
    readonly store: Store,
    readonly effects: readonly Effect[],
  ) {}

  get name(): string {
    return this.event.hook_event_name;
  }

  get threadName(): string {
    return this.event.agent_id ?? MAIN;
  }

  /** Reads the transcripts on first use. */
  get tally(): Tally {
    const paths = { main: this.event.transcript_path ?? '', agent: textOf(this.event.agent_transcript_path) };
    this.counted ??= currentTally(paths, this.store, this.context);
    return this.counted;
  }

  /** Undefined if this conversation's transcript is missing. */
  get thread(): Thread | undefined {
    return this.tally.threads[this.threadName];
  }

  /** False after most calls, so that a routine one does not pay for counting. */
  get isTimeToCount(): boolean {
    return (
      this.name !== 'PostToolUse' || this.counted !== undefined || isCountDue(this.event, this.context, this.store)
    );
  }

  option(rule: RuleInfo, name: string): number {
    return this.context.policy.option(rule, name);
  }

  /** True the first time in the session. */
  once(key: string): boolean {
    return this.store.claim(`said-${key}`);
  }

  /** Whether the call must be asked about: true until the user has let one call through for this question. */
  mustAsk(question: string): boolean {
    if (this.store.has(`approved-${question}`)) return false;
    this.store.append(`asked-${this.event.tool_use_id}`, { question });
    return true;
  }

  /** Waits briefly until the transcript has all that came before this call. */
  settleCall(): void {
    this.settle(({ open }) => open.some(({ id }) => id === this.event.tool_use_id));
  }

  /** The client writes its transcript a little late. Before blaming the model, waits briefly until `isWritten`. */
  settle(isWritten: (thread: Thread) => boolean): void {
    for (let round = 0; round < SETTLE_ROUNDS && !(this.thread && isWritten(this.thread)); round++) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SETTLE_MS);
      this.counted = undefined;
    }
  }
}
