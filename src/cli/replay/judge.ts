import { judge, judgeUnread } from '../../engine/judge.ts';
import type { Context, SessionView, ToolCall } from '../../engine/model/context.ts';
import { isWithin } from '../../engine/model/path.ts';
import type { Profile } from '../../engine/model/policy.ts';
import type { Finding } from '../../engine/model/verdict.ts';
import type { Entry, Stat, World } from '../../engine/model/world.ts';
import { withSlashes } from '../../engine/shell/win32/files.ts';
import { localContext } from '../../node/context.ts';
import type { CallEntry } from '../../session/transcript.ts';
import { Memo } from './memo.ts';
import { fingerprintOf, Seen } from './seen.ts';

/** In characters. A context and a folder's entry are reckoned at a flat size. */
const MEMO_SIZE = 8_000_000;
const CONTEXT_SIZE = 40_000;
const ENTRY_SIZE = 60;

export interface Judged {
  readonly call: CallEntry;
  readonly cwd: string;
  /** Strictest first. */
  readonly findings: readonly Finding[];
  /** Its folder no longer exists, so little can be at stake there today. */
  readonly folderGone: boolean;
  /** The guard crashed on it, and went by its words alone. */
  readonly failed?: boolean;
}

/** The session of the call in hand. It notes whether a rule asked when it began. */
class PastSessionView implements SessionView {
  wasAsked = false;

  constructor(private readonly start: number | undefined) {}

  get startedAt(): number | undefined {
    this.wasAsked = true;
    return this.start;
  }
}

/** Judges recorded calls against today's disk. That stands still, so it and git are asked each question once. */
export class PastJudge {
  private readonly contexts = new Memo<Context>(MEMO_SIZE, () => CONTEXT_SIZE);
  private readonly gitAnswers = new Memo<string | undefined>(MEMO_SIZE, (answer) => answer?.length ?? 0);
  private readonly stats = new Memo<Stat | undefined>(MEMO_SIZE / 4);
  private readonly realPaths = new Memo<string | undefined>(MEMO_SIZE / 4, (path) => path?.length ?? 0);
  private readonly texts = new Memo<string | undefined>(MEMO_SIZE, (text) => text?.length ?? 0);
  private readonly listings = new Memo<readonly Entry[] | undefined>(
    MEMO_SIZE / 4,
    (entries) => (entries?.length ?? 0) * ENTRY_SIZE,
  );
  private readonly plainPasses = new Seen();
  /** When the call in hand was made. */
  private now = 0;

  constructor(private readonly profile?: Profile) {}

  /** `first` is the first call of the same session. */
  judge(call: CallEntry, first: CallEntry): Judged {
    const cwd = call.cwd ?? first.cwd ?? process.cwd();
    const project = first.cwd && isWithin(withSlashes(cwd), withSlashes(first.cwd)) ? first.cwd : cwd;
    const context = this.contexts.get(project, () => this.contextFor(project));
    const folderGone = context.world.realPath(cwd) === undefined;
    this.now = call.at ?? 0;
    try {
      const findings = this.findingsOf({ tool: call.tool, input: call.input, cwd }, context, first.at);
      return { call, cwd, folderGone, findings };
    } catch {
      const { findings } = judgeUnread(Object.values(call.input).join('\n'), 'catchfall failed on it', context);
      return { call, cwd, folderGone, findings, failed: true };
    }
  }

  /** A plain pass that never asked when the session began holds in every session, and is remembered. */
  private findingsOf(call: ToolCall, context: Context, startedAt: number | undefined): readonly Finding[] {
    const key = fingerprintOf(JSON.stringify([context.places.project, call]));
    if (this.plainPasses.has(key)) return [];
    const session = new PastSessionView(startedAt);
    const { findings } = judge(call, { ...context, session });
    if (findings.length === 0 && !session.wasAsked) this.plainPasses.add(key);
    return findings;
  }

  private contextFor(project: string): Context {
    const context = localContext({ cwd: project, project, profile: this.profile });
    return { ...context, world: this.remembering(context.world) };
  }

  private remembering(world: World): World {
    return {
      ...world,
      stat: (path) => {
        const stat = this.stats.get(path, () => world.stat(path));
        // What was created after the call cannot be its session's own work, however new it is.
        return stat && (stat.createdAt ?? 0) > this.now ? { ...stat, createdAt: undefined } : stat;
      },
      realPath: (path) => this.realPaths.get(path, () => world.realPath(path)),
      list: (path) => this.listings.get(path, () => world.list(path)),
      read: (path, maxBytes) => this.texts.get(`${maxBytes} ${path}`, () => world.read(path, maxBytes)),
      git: (...question) => this.gitAnswers.get(JSON.stringify(question), () => world.git(...question)),
    };
  }
}
