import { mkdirSync, readlinkSync, renameSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import type { Context } from '../engine/model/context.ts';
import type { Save, Verdict } from '../engine/model/verdict.ts';
import { identityOf, modeOf, statOf } from './content.ts';
import { earlierFiles } from './earlier.ts';
import { movedOnto, removedBy, stages } from './fate.ts';
import { copiesFolder, FORMAT_VERSION, MANIFEST, PRIVATE_FILE, PRIVATE_FOLDER, startPartial } from './layout.ts';
import type { Item, Manifest } from './manifest.ts';
import { problemOf, TooLarge } from './problem.ts';
import { saveGit } from './save-git.ts';
import { Store } from './store.ts';
import { folderModes, type Survey, survey } from './survey.ts';

/** The call that a copy is made for. */
export interface About extends Pick<Manifest, 'command' | 'project' | 'session' | 'call' | 'checkpoint' | 'undoes'> {
  /** With it, `undo` can tell later that the call did not run. */
  readonly verdict?: Pick<Verdict, 'decision' | 'effects'>;
}

/** The problem is in words that can follow "No copy could be saved:". */
export type Saved = { readonly id: string } | { readonly problem: string; readonly tooLarge?: boolean };

const COMMAND_LENGTH = 2000;

/** Looking for a file in earlier copies should cost less than storing it again. */
function lookupBudget({ found, bytes }: Survey): number {
  return 100_000 + found.size * 1000 + bytes / 4;
}

function saveFiles(surveyed: Survey, about: About, store: Store, { places }: Context): Item[] {
  const earlier = earlierFiles(copiesFolder(places), lookupBudget(surveyed));
  const isRemoved = removedBy(about.verdict?.effects ?? []);
  const itemOf = ([path, stat]: [string, Stats]): Item => {
    const mode = modeOf(stat);
    if (stat.isDirectory()) return { kind: 'folder', path, mode };
    const doomed = isRemoved(path) && !surveyed.companions.has(path) ? identityOf(stat) : undefined;
    return stat.isFile()
      ? { kind: 'file', path, mode, content: store.addFile(path, stat, earlier.get(path)), doomed }
      : { kind: 'link', path, mode, content: store.addBytes(readlinkSync(path, 'buffer')), doomed };
  };
  return [...surveyed.found].map(itemOf);
}

function manifestOf({ verdict, ...about }: About, items: readonly Item[], { found }: Survey): Manifest {
  const folders = folderModes(found.keys());
  return {
    version: FORMAT_VERSION,
    ...about,
    command: about.command.slice(0, COMMAND_LENGTH),
    asked: verdict?.decision === 'ask',
    stages: about.undoes !== undefined || verdict?.effects.some(stages),
    items,
    folders,
    worktrees: Object.keys(folders).filter((folder) => statOf(`${folder}/.git`)?.isFile()),
  };
}

function writeCopy(saves: readonly Save[], about: About, context: Context): string {
  const { places, policy } = context;
  const paths = saves.flatMap((save) => (save.kind === 'path' ? [save.path] : []));
  const surveyed = survey([...paths, ...movedOnto(paths, about.verdict?.effects ?? [])], policy.limits);
  const { id, folder } = startPartial(places);
  try {
    const store = new Store(id, folder, policy.limits.saveBytes);
    const items = [...saveFiles(surveyed, about, store, context), ...saveGit(saves, store, context.world)];
    store.finish();
    writeFileSync(`${folder}/${MANIFEST}`, JSON.stringify(manifestOf(about, items, surveyed)), { mode: PRIVATE_FILE });
    mkdirSync(copiesFolder(places), { recursive: true, mode: PRIVATE_FOLDER });
    renameSync(folder, `${copiesFolder(places)}/${id}`);
    return id;
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

/** Saves all of it or none of it, and never throws. A folder stands for everything in it. */
export function saveCopy(saves: readonly Save[], about: About, context: Context): Saved {
  try {
    return { id: writeCopy(saves, about, context) };
  } catch (error) {
    return { problem: problemOf(error), tooLarge: error instanceof TooLarge };
  }
}
