import { explain } from '../../engine/explain.ts';
import type { Verdict } from '../../engine/model/verdict.ts';
import type { ModAnswer, ModEvent } from './api.ts';
import { type Assessment, Assessor } from './assessor.ts';
import { Gate } from './gate.ts';
import type { Host } from './host.ts';
import { surroundingsOf } from './surroundings.ts';

const NO_NODE =
  'catchfall could not start Node.js 20 or newer, so it cannot check this call fully or save a copy first. ' +
  'Install Node.js, put it on the PATH and restart Claude Code.';
const STUCK = 'catchfall could not hand this call to its command hook, so it has not been checked fully.';

/** Stands in for a command hook that could not run, on top of what the user's other hooks answered. */
function answerAlone(beneath: ModAnswer, why: string, verdict: Verdict | undefined): ModAnswer {
  const { allow: _allow, ask, ...rest } = beneath;
  const stops = verdict?.findings.filter(({ level }) => level === 'ask' || level === 'deny') ?? [];
  if (verdict?.decision === 'deny') return { ...rest, deny: explain(stops) };
  return { ...rest, ask: [ask, stops.length > 0 && explain(stops), why].filter(Boolean).join('\n') };
}

type Hooks = () => Promise<ModAnswer>;

/** Judges calls inside Claude Code, and stands the command hook down for those that are a plain pass. */
export class Lane {
  readonly #gate = new Gate();
  #assessor: Promise<Assessor | undefined> | undefined;
  #hasNode = false;

  /** Makes the next event look at the session and its environment afresh. */
  forget(): void {
    this.#assessor = undefined;
  }

  before(host: Host, envelope: ModEvent, hooks: Hooks): Promise<ModAnswer> {
    return this.#pass(
      host,
      (assessor) => assessor.before(host, envelope),
      async (assessment, isGuarded) => {
        const beneath = await hooks();
        if (assessment?.passes || beneath.deny !== undefined) return beneath;
        if (!(await this.#canStartNode(host))) return answerAlone(beneath, NO_NODE, assessment?.verdict);
        return isGuarded ? beneath : answerAlone(beneath, STUCK, assessment?.verdict);
      },
    );
  }

  after(host: Host, payload: ModEvent, hooks: Hooks): Promise<ModAnswer> {
    return this.#pass(host, (assessor) => assessor.after(host, payload), hooks);
  }

  /** Leaves an event to the command hook without looking at it. */
  handOver(host: Host, hooks: Hooks): Promise<ModAnswer> {
    return this.#gate.pass(host, undefined, async () => false, hooks).finally(() => this.forget());
  }

  /** An error here only means that the command hook judges the event. It reports its own errors. */
  async #pass(
    host: Host,
    assess: (assessor: Assessor) => Promise<Assessment | undefined>,
    hooks: (assessment: Assessment | undefined, isGuarded: boolean) => Promise<ModAnswer>,
  ): Promise<ModAnswer> {
    this.#assessor ??= surroundingsOf(host).then(
      (around) => around && new Assessor(around),
      () => undefined,
    );
    const assessor = await this.#assessor;
    let assessment: Assessment | undefined;
    const skipsHook = async (): Promise<boolean> => {
      assessment = assessor && (await assess(assessor));
      return this.#skipsHook(host, assessment);
    };
    try {
      return await this.#gate.pass(host, assessor?.session, skipsHook, (isGuarded) => hooks(assessment, isGuarded));
    } finally {
      if (!assessment?.cleared) (await this.#assessor)?.forgetState();
    }
  }

  /** Without Node nothing can be counted, and the command hook could only print an error for a plain pass. */
  async #skipsHook(host: Host, assessment: Assessment | undefined): Promise<boolean> {
    return assessment?.passes === true && (assessment.cleared || !(await this.#canStartNode(host)));
  }

  async #canStartNode(host: Host): Promise<boolean> {
    this.#hasNode ||= await host.canStartNode();
    return this.#hasNode;
  }
}
