import { presentable } from '../engine/explain.ts';
import { findingFor } from '../engine/judge.ts';
import type { Context } from '../engine/model/context.ts';
import type { Finding, Verdict } from '../engine/model/verdict.ts';
import { cannotSave } from '../engine/rules/undo.ts';
import { saveCopy } from '../vault/save.ts';
import type { CopyNotes } from './answer.ts';
import { type HookEvent, summaryOf } from './event.ts';

export interface Copy {
  readonly id?: string;
  readonly notes?: CopyNotes;
  /** A copy that could not be made turns a pass into a question. */
  readonly failure?: Finding;
}

/** Saves what a verdict puts at stake, and words what came of it. */
export function copyFor(event: HookEvent, verdict: Verdict, context: Context): Copy {
  const { command, places, policy } = context;
  const about = {
    command: presentable(summaryOf(event)),
    project: places.project,
    session: event.session_id,
    call: event.tool_use_id,
    verdict,
  };
  const saved = saveCopy(verdict.saves, about, context);
  if ('problem' in saved) {
    const message = `This call would lose unsaved work, and no copy could be saved: ${saved.problem}.`;
    return {
      failure: findingFor(
        cannotSave,
        { message, safer: 'Move it aside with `mv` instead, or commit it first.' },
        policy,
      ),
    };
  }
  if (verdict.findings.some(({ rule }) => rule === cannotSave.id)) return { id: saved.id };
  const announced = verdict.findings.find(({ announce }) => announce);
  return {
    id: saved.id,
    notes: {
      inReason: `A copy is saved: if it runs, \`${command} undo --yes\` brings it back.`,
      toUser:
        announced &&
        presentable(
          `catchfall: ${announced.message} A copy is saved: \`${command} undo ${saved.id} --keep-newer\` brings it back.`,
        ),
    },
  };
}
