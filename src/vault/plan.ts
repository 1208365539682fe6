import { readdirSync, type Stats } from 'node:fs';
import { dirname, isRoot, join } from '../engine/model/path.ts';
import { matchesItem, statOf } from './content.ts';
import { logsOf } from './database.ts';
import { gitRecords, indexOf, isStash, stashesOf } from './git.ts';
import { type Copy, placeOf } from './list.ts';
import type { CommitsItem, FileItem, FolderItem, Item, StagedItem } from './manifest.ts';
import { planWithDatabases } from './plan-database.ts';

export interface Present {
  readonly path: string;
  readonly stat: Stats;
}

/** One item that differs from the disk, and what restoring it takes. */
export interface Step<I extends Item = Item> {
  readonly item: I;
  /** What is at the item's path now, or a file that stands where one of its folders was. */
  readonly replaces?: Present;
  /** The database that the item is, or is a log of. */
  readonly database?: string;
  /** For a database: its side files on disk, which go before it comes back. */
  readonly setsAside?: readonly Present[];
  /** For commits: the ref that they come back as. */
  readonly ref?: string;
  /** Why it cannot be restored, and the path that is the cause. The reason follows that path. */
  readonly blocked?: { readonly path: string; readonly reason: string };
}

/** What is restored or left alone as one. */
export function unitOf({ item, database }: Step): string {
  return database ?? placeOf(item);
}

/** When what a step replaces last changed. A database also changes through its logs. */
export function changedAt(step: Step, { mtimeMs }: Stats): number {
  const logs = step.setsAside?.filter(({ path, stat }) => stat.size > 0 && logsOf(unitOf(step)).includes(path));
  return Math.max(mtimeMs, ...(logs ?? []).map(({ stat }) => stat.mtimeMs));
}

export function memoised<T>(work: (key: string) => T): (key: string) => T {
  const answers = new Map<string, T>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, work(key));
    return answers.get(key) as T;
  };
}

type Obstacle = Step['replaces'];

function fileStep(item: FileItem | FolderItem, copy: Copy, obstacle: Obstacle): Step | undefined {
  if (obstacle?.stat.isSymbolicLink()) {
    return { item, blocked: { path: obstacle.path, reason: 'is now a link, which undo does not write through' } };
  }
  if (obstacle) return { item, replaces: obstacle };
  const { path } = item;
  const stat = statOf(path);
  if (!stat) return { item };
  if (matchesItem(item, stat, copy.folder)) return undefined;
  if (stat.isDirectory() && readdirSync(path).length > 0) {
    return { item, blocked: { path, reason: 'is now a folder with files in it' } };
  }
  return { item, replaces: { path, stat } };
}

function hasCommit(repo: string, commit: string): boolean {
  return !gitRecords(repo, ['cat-file', '--batch-check'], `${commit}\n`)[0]?.endsWith('missing');
}

/** A branch is never moved: if its name is taken, the commits come back beside it. */
function commitsStep(item: CommitsItem, copy: Copy): Step | undefined {
  const { repo, ref, commit } = item;
  if (isStash(ref)) return stashesOf(repo).has(commit) ? undefined : { item, ref };
  const refs = gitRecords(repo, ['for-each-ref', '--format=%(refname)']);
  const isTaken = refs.some((other) => `${other}/`.startsWith(`${ref}/`) || ref.startsWith(`${other}/`));
  if (!isTaken && ref.startsWith('refs/')) return { item, ref };
  if (hasCommit(repo, commit) && gitRecords(repo, ['branch', '--contains', commit]).length > 0) return undefined;
  return { item, ref: `refs/heads/restored-${copy.id}/${ref.replace(/^refs\/heads\//, '')}` };
}

/** Compares items of a copy with the disk. Changes nothing. */
export function planRestore(copy: Copy, items: readonly Item[] = copy.items): Step[] {
  const index = memoised(indexOf);
  const obstacleAt: (folder: string) => Obstacle = memoised((folder) => {
    if (isRoot(folder)) return undefined;
    const stat = statOf(folder);
    return obstacleAt(dirname(folder)) ?? (stat && !stat.isDirectory() ? { path: folder, stat } : undefined);
  });
  const holds = (folder: string, name: string): boolean => !obstacleAt(folder) && !!statOf(join(folder, name));
  /** Branches and stashes belong to the whole repository, so they can come back after their worktree has gone. */
  const repoFor = ({ repo, main, commit }: CommitsItem): string | undefined => {
    if (main && (holds(main, '.git') || (holds(main, 'HEAD') && holds(main, 'objects')))) return main;
    if (holds(repo, '.git')) return repo;
    return !main && holds(copy.project, '.git') && hasCommit(copy.project, commit) ? copy.project : undefined;
  };
  const gitStep = (item: StagedItem | CommitsItem): Step | undefined => {
    const repo = item.kind === 'commits' ? repoFor(item) : holds(item.repo, '.git') && item.repo;
    if (!repo) return { item, blocked: { path: item.repo, reason: 'is no longer a git repository' } };
    if (item.kind === 'commits') return commitsStep({ ...item, repo }, copy);
    const entry = index(item.repo)(item.path);
    return entry?.blob === item.blob && entry.mode === item.mode ? undefined : { item };
  };
  return planWithDatabases(copy, items, (item) =>
    'repo' in item ? gitStep(item) : fileStep(item, copy, obstacleAt(dirname(item.path))),
  );
}
