import type { Stats } from 'node:fs';
import { CallFacts } from '../engine/facts/index.ts';
import type { Context } from '../engine/model/context.ts';
import { dirname, join } from '../engine/model/path.ts';
import { Marks } from '../session/marks.ts';
import { isUnreported } from '../session/pending.ts';
import { identityOf } from './content.ts';
import { endingIn } from './ended.ts';
import type { Copy } from './list.ts';
import type { FileItem } from './manifest.ts';
import { changedAt, memoised, type Step, unitOf } from './plan.ts';

/**
 * A copy is made before its call, and the call may then be refused or fail. This tells whether a
 * step would replace the call's own result or work done since: by what the session reported of the call,
 * and by what the disk shows, which is all there is for a copy that no session made.
 */

/** Where the end of a call is not known, what changes later than this after its copy is not taken for its work. */
const CALL_MILLISECONDS = 10 * 60_000;

interface GitState {
  readonly tracked: ReadonlySet<string>;
  readonly staged: ReadonlySet<string>;
  readonly modified: ReadonlySet<string>;
  readonly committedSince: ReadonlySet<string>;
}

function gitState(repo: string, since: number, { world }: Context): GitState {
  const paths = (...args: string[]): Set<string> => {
    const names = world.git(repo, args)?.split('\0') ?? [];
    return new Set(names.filter(Boolean).map((name) => join(repo, name)));
  };
  const names = ['-z', '--name-only', '--no-renames'];
  return {
    tracked: paths('ls-files', '-z'),
    staged: paths('diff', '--cached', '--diff-filter=d', ...names),
    modified: paths('ls-files', '-z', '--modified'),
    committedSince: paths('log', '--format=', `--since=${new Date(since + 1000).toISOString()}`, ...names),
  };
}

/** Those of the files whose very bytes git has, as after `git restore --source`. */
function knownToGit(repo: string, paths: readonly string[], { world }: Context): Set<string> {
  const names = paths.map((path) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`);
  const blobs = world.git(repo, ['hash-object', '--no-filters', '--stdin-paths'], names.join('')) ?? '';
  const answers = world.git(repo, ['cat-file', '--batch-check=known'], blobs)?.split('\n') ?? [];
  return new Set(paths.filter((_, index) => answers[index] === 'known'));
}

/** Answers questions about the paths of these steps, asking each repository once. */
function gitFacts(
  copy: Copy,
  steps: readonly Step[],
  context: Context,
): (list: keyof GitState | 'known', path: string) => boolean {
  const facts = new CallFacts(context, []);
  const repoOf = (path: string): string | undefined => facts.repoOf(dirname(path));
  const files = steps.flatMap(({ replaces }) => (replaces?.stat.isFile() ? replaces.path : []));
  const stateOf = memoised((repo) => gitState(repo, copy.time, context));
  const knownIn = memoised((repo) =>
    knownToGit(
      repo,
      files.filter((path) => repoOf(path) === repo),
      context,
    ),
  );
  return (list, path) => {
    const repo = repoOf(path);
    return repo !== undefined && (list === 'known' ? knownIn(repo) : stateOf(repo)[list]).has(path);
  };
}

function mayNotHaveRun({ session, call }: Copy, { world, places }: Context): boolean {
  return session !== undefined && call !== undefined && isUnreported(call, new Marks(world, places, session));
}

/** The paths whose present state is newer work, which these steps would roll back. */
export function newerWork(copy: Copy, steps: readonly Step[], context: Context): Set<string> {
  if (copy.checkpoint) return new Set();
  const gitHas = gitFacts(copy, steps, context);
  const isUnrun = mayNotHaveRun(copy, context);
  const { untouched, changedAgain } = endingIn(copy.folder, context);
  const isFromGit = (path: string): boolean =>
    gitHas('tracked', path) && !gitHas('committedSince', path) && (!gitHas('modified', path) || gitHas('known', path));
  const isStagedSince = (path: string): boolean => (isUnrun || !copy.stages) && gitHas('staged', path);
  const showsRun = ({ item, replaces }: Step): boolean => 'doomed' in item && (!replaces || isFromGit(item.path));
  const wasRefused = copy.asked === true && !steps.some(showsRun);

  const isNewerFile = (step: Step, { path, doomed }: FileItem, stat: Stats): boolean => {
    if (gitHas('committedSince', path) || (stat.birthtimeMs > 0 && doomed === identityOf(stat))) return true;
    // Merely closing a database rewrites it, and it has to be closed before an undo.
    const isComparable = !step.database && step.replaces?.path === path;
    const isLate =
      (isComparable ? changedAgain(path, stat) : undefined) ?? changedAt(step, stat) > copy.time + CALL_MILLISECONDS;
    const isSuspect = isUnrun || untouched.has(unitOf(step)) || isLate || (doomed !== undefined && wasRefused);
    return isSuspect && (!isFromGit(path) || isStagedSince(path));
  };
  const isNewer = (step: Step): boolean => {
    const { item, replaces, blocked } = step;
    if (blocked || item.kind === 'commits' || item.kind === 'folder') return false;
    if (item.kind === 'staged') return isStagedSince(item.path) || gitHas('committedSince', item.path);
    return replaces !== undefined && isNewerFile(step, item, replaces.stat);
  };
  return new Set(steps.filter(isNewer).map(unitOf));
}
