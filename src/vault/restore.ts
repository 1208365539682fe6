import { rmSync, writeFileSync } from 'node:fs';
import type { Context } from '../engine/model/context.ts';
import type { Save } from '../engine/model/verdict.ts';
import { statOf } from './content.ts';
import { sideFilesOf } from './database.ts';
import { noteEnd } from './ended.ts';
import { PRIVATE_FILE, RESTORED, startPartial } from './layout.ts';
import type { Copy } from './list.ts';
import type { Step } from './plan.ts';
import { problemOf } from './problem.ts';
import { FileRestorer } from './restore-files.ts';
import { restoreCommits, restoreStaged } from './restore-git.ts';
import { saveCopy } from './save.ts';

export interface Restored {
  /** The copy of what was replaced, if anything was. */
  readonly replaced?: string;
  /** What went wrong, as a sentence. */
  readonly problem?: string;
}

/** A running program may have made more of them since the plan. */
function sideFilesNow({ database, setsAside }: Step): string[] {
  return database && setsAside ? sideFilesOf(database).filter((path) => statOf(path)?.isFile()) : [];
}

/** What the steps would replace if they ran now, which may be more than when they were planned. */
function atStake(steps: readonly Step[]): Save[] {
  return steps.flatMap((step): Save[] => {
    const { item, replaces } = step;
    if (item.kind === 'commits') return [];
    if (item.kind === 'staged') return [{ kind: 'staged', repo: item.repo, path: item.path }];
    const paths = [replaces?.path ?? item.path, ...sideFilesNow(step)];
    return paths.filter((path) => statOf(path)).map((path) => ({ kind: 'path', path }));
  });
}

function apply(copy: Copy, steps: readonly Step[], workFolder: string): void {
  for (const side of steps.flatMap(sideFilesNow)) rmSync(side, { force: true });
  const files = new FileRestorer(copy, workFolder);
  for (const { item, replaces } of steps) if (!('repo' in item)) files.restore({ item, replaces });
  files.finish();
  const staged = steps.flatMap(({ item }) => (item.kind === 'staged' ? [item] : []));
  restoreStaged(staged, copy);
  // The oldest stash entry first, so that they keep their order.
  const oldestFirst = (a: Step, b: Step): number => (b.ref ?? '').localeCompare(a.ref ?? '', 'en', { numeric: true });
  for (const { item, ref } of steps.filter((step) => step.ref).sort(oldestFirst)) {
    if (item.kind === 'commits' && ref) restoreCommits(item, ref, copy);
  }
}

/**
 * Saves what the steps replace, then takes them. `finishes` marks the copy as restored; until it is
 * marked, the next `undo` picks it again and does what is left.
 */
export function restore(copy: Copy, steps: readonly Step[], finishes: boolean, context: Context): Restored {
  const saves = atStake(steps);
  const about = { command: `catchfall undo ${copy.id}`, project: copy.project, undoes: copy.id };
  const saved = saves.length > 0 ? saveCopy(saves, about, context) : { id: undefined };
  if ('problem' in saved) {
    return { problem: `Nothing was changed, because what undo would replace cannot be saved: ${saved.problem}.` };
  }
  try {
    const { folder } = startPartial(context.places);
    try {
      apply(copy, steps, folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
    if (saved.id) noteEnd(saved.id, context.places);
    if (finishes) writeFileSync(`${copy.folder}/${RESTORED}`, '', { mode: PRIVATE_FILE });
    return { replaced: saved.id };
  } catch (error) {
    const problem = `Restoring stopped part way: ${problemOf(error)}. The copy is still whole, so you can run it again.`;
    return { replaced: saved.id, problem };
  }
}
