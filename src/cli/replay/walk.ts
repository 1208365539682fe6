import { statSync } from 'node:fs';
import type { PastSession } from '../../session/past.ts';
import { type CallEntry, entriesIn } from '../../session/transcript.ts';
import { problemOf } from '../../vault/problem.ts';
import { fingerprintOf, Seen } from './seen.ts';

export interface PastCall {
  readonly call: CallEntry;
  /** The first call of its session. */
  readonly first: CallEntry;
  readonly transcript: string;
}

/** Streams the calls of past sessions, and keeps count of what it could not read. */
export class Walk {
  unreadLines = 0;
  readonly problems: string[] = [];
  /** Files with text in them, but no row of a conversation. */
  readonly strangers: string[] = [];
  private readonly seen = new Seen();
  private bytesDone = 0;

  constructor(private readonly onProgress: (bytes: number) => void) {}

  /** A resumed or forked session copies the calls before it. Each counts once. */
  *calls(sessions: readonly PastSession[]): Generator<PastCall> {
    for (const { files } of sessions) {
      let first: CallEntry | undefined;
      for (const transcript of files) {
        for (const call of this.callsIn(transcript)) {
          first ??= call;
          if (!call.id || this.seen.add(fingerprintOf(`${call.id} ${call.at} ${call.tool} ${call.input.command}`))) {
            yield { call, first, transcript };
          }
        }
      }
    }
  }

  private *callsIn(path: string): Generator<CallEntry> {
    const cursor = { offset: 0, final: true, onUnread: (): number => this.unreadLines++ };
    let entries = 0;
    try {
      for (const entry of entriesIn(path, cursor)) {
        entries++;
        this.onProgress(this.bytesDone + cursor.offset);
        if (entry.kind === 'call') yield entry;
      }
      if (entries === 0 && statSync(path).size > 0) this.strangers.push(path);
    } catch (error) {
      this.problems.push(`A transcript was left out: ${problemOf(error)}.`);
    }
    this.bytesDone += cursor.offset;
  }
}
