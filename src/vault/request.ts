import { rmSync } from 'node:fs';
import { judge } from '../engine/judge.ts';
import type { Context } from '../engine/model/context.ts';
import type { Verdict } from '../engine/model/verdict.ts';
import { quoted } from '../engine/model/words.ts';
import { noteEnd } from './ended.ts';
import { type About, saveCopy } from './save.ts';
import { type Unsaved, unsavedIn, unsavedWork } from './unsaved.ts';

/** The copies that a person or the agent asks for: checkpoints and the trash. */

export type Requested =
  /** No id if there was nothing to save. `reduced` if the first choice was past the limits. */
  { readonly id?: string; readonly reduced?: boolean } | { readonly problem: string };

function saveUnsaved({ saves, unsavable }: Unsaved, about: About, context: Context): Requested {
  if (unsavable) return { problem: unsavable };
  return saves.length > 0 ? saveCopy(saves, about, context) : {};
}

/** Saves all unsaved work. If that cannot be done, it leaves out what git ignores. */
export function saveCheckpoint(context: Context): Requested {
  const about = { command: 'catchfall undo --checkpoint', project: context.places.project, checkpoint: true };
  const whole = saveUnsaved(unsavedWork(context, true), about, context);
  return 'problem' in whole ? { ...saveUnsaved(unsavedWork(context, false), about, context), reduced: true } : whole;
}

/** A `catchfall trash` call, judged just as it is when the agent makes it. */
export interface Trashing {
  readonly command: string;
  readonly verdict: Verdict;
  readonly paths: readonly string[];
}

export function judgeTrash(words: readonly string[], cwd: string, context: Context): Trashing {
  const separator = words.some((word) => word.startsWith('-')) ? ['--'] : [];
  const command = ['catchfall', 'trash', ...separator, ...words.map(quoted)].join(' ');
  const verdict = judge({ tool: 'Bash', input: { command }, cwd }, context);
  const paths = verdict.effects.flatMap((effect) => (effect.kind === 'delete' ? effect.paths : []));
  return { command, verdict, paths };
}

/** Saves everything in the paths, or the unsaved work in them if that is too much, and only then removes them. */
export function moveToVault({ command, verdict, paths }: Trashing, context: Context): Requested {
  const about: About = { command, project: context.places.project, verdict: { ...verdict, decision: 'pass' } };
  const everything = paths.map((path) => ({ kind: 'path', path }) as const);
  const whole = saveCopy(everything, about, context);
  const isTooLarge = 'problem' in whole && whole.tooLarge;
  const saved = isTooLarge ? { ...saveUnsaved(unsavedIn(paths, context), about, context), reduced: true } : whole;
  if ('problem' in saved) return saved;
  for (const path of paths) rmSync(path, { recursive: true, force: true });
  if (saved.id) noteEnd(saved.id, context.places);
  return saved;
}
