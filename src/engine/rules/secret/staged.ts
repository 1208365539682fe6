import type { Effect } from '../../model/effect.ts';
import { below, dirname, isWithin, join, resolve } from '../../model/path.ts';
import { hasWildcard, matcher } from '../../model/pattern.ts';
import type { RuleContext } from '../../model/rule.ts';
import { credentialKind } from '../../scan/secret-files.ts';
import { findSecrets } from '../../scan/secrets.ts';
import { type Addition, type Changes, changesIn, DIFF } from './diff.ts';
import { dropsPatterns, goneBy, type IgnoreTest, ignoredAfter, isIgnoreList } from './ignoring.ts';
import { filesBelow, uncoveredFiles, unlistedFiles, wholeFiles } from './new-files.ts';
import { additionsAt, writtenBy } from './written.ts';

/** Asks git what an add or a commit would bring in, with the call's other steps taken into account. */

/** Past these, asking git is quicker than reading the files. */
const CLEAN_FILES = { count: 20, bytes: 100_000 };

function earlierThan(effect: Effect, { effects }: RuleContext): readonly Effect[] {
  return effects.slice(0, effects.indexOf(effect));
}

/** What the call has added to a `.gitignore` by then. */
function newlyIgnored(stage: Effect<'stage'>, context: RuleContext): string[] {
  return earlierThan(stage, context)
    .flatMap((effect) =>
      effect.kind === 'write' && isIgnoreList(effect.path) ? effect.content.text.split(/\r?\n/) : [],
    )
    .filter((line) => /^[^#\s]/.test(line) && !line.includes('\0'));
}

/** Whether an add names only files with no secret anywhere in them, so that git need not say which lines are new. */
function addsCleanFiles(stage: Effect<'stage'>, context: RuleContext): boolean {
  const { world } = context;
  const isClean = (pathspec: string): boolean => {
    const path = resolve(stage.folder, pathspec, 'posix');
    if (/^:|\\/.test(pathspec) || hasWildcard(pathspec) || credentialKind(path)) return false;
    const stat = world.stat(path);
    const text = stat?.kind === 'file' ? world.read(path, CLEAN_FILES.bytes) : undefined;
    return stat ? text !== undefined && findSecrets(text).length === 0 : world.platform !== 'win32';
  };
  const isAlone = !stage.commit && !earlierThan(stage, context).some(({ kind }) => kind === 'write' || kind === 'move');
  return isAlone && stage.pathspecs.length <= CLEAN_FILES.count && stage.pathspecs.every(isClean);
}

function fromWorktree(stage: Effect<'stage'>, repo: string, context: RuleContext): Changes {
  if (stage.pathspecs.length === 0 || addsCleanFiles(stage, context)) return changesIn('', repo);
  const diff = context.world.git(stage.folder, [...DIFF, 'HEAD', '--', ...stage.pathspecs]);
  const { additions, removed } = changesIn(diff ?? '', repo);
  // Before the first commit there is no HEAD to compare with, and every file is new.
  const paths = unlistedFiles(stage, repo, diff === undefined, newlyIgnored(stage, context), context.world);
  return { additions: [...additions, ...wholeFiles(paths, context)], removed };
}

/** What the call's earlier steps bring within reach of the add, by writing a file or by ceasing to ignore it. */
function fromEarlierSteps(stage: Effect<'stage'>, top: string, context: RuleContext): Addition[] {
  if (stage.pathspecs.length === 0) return [];
  const steps = earlierThan(stage, context).filter(({ scope }) => !scope.place);
  const isIgnored = ignoredAfter(steps, top, context);
  const isUncovering = !stage.force && !stage.trackedOnly && steps.some(dropsPatterns);
  const uncovered = (isUncovering ? uncoveredFiles(top, isIgnored, context) : []).filter((path) =>
    reaches(stage, path),
  );
  const isTaken = takenTest(stage, top, isIgnored, context);
  const written = [...writtenBy(steps)]
    .filter(([path]) => isWithin(path, top) && (context.facts.repoOf(dirname(path)) ?? top) === top && isTaken(path))
    .flatMap(([path, contents]) => additionsAt(path, contents, context))
    .filter(({ path }) => isTaken(path) && reaches(stage, path));
  return [...wholeFiles(uncovered, context), ...written];
}

/** Whether the add takes a path that it reaches. Ignore lists have no say over a tracked file. */
function takenTest(stage: Effect<'stage'>, top: string, isIgnored: IgnoreTest, { world }: RuleContext): IgnoreTest {
  let tracked: ReadonlySet<string> | undefined;
  return (path) => {
    if (!stage.trackedOnly && (stage.force || !isIgnored(path))) return true;
    if (!world.stat(path)) return false;
    const ignoredOnly = stage.trackedOnly ? [] : ['--ignored', '--exclude-standard'];
    tracked ??= new Set(
      world
        .git(top, ['ls-files', '-z', '--cached', ...ignoredOnly])
        ?.split('\0')
        .map((name) => join(top, name)),
    );
    return tracked.has(path);
  };
}

/** A repository that the same call creates cannot be asked yet. */
function fromNewRepository(stage: Effect<'stage'>, context: RuleContext): Addition[] {
  const steps = earlierThan(stage, context);
  const isCreated = steps.some(
    (effect) => effect.kind === 'run' && effect.program === 'git' && effect.args[0]?.text === 'init',
  );
  if (!isCreated || stage.trackedOnly) return [];
  const paths = filesBelow(stage.folder, ignoredAfter(steps, stage.folder, context), context);
  const present = wholeFiles(
    paths.filter((path) => reaches(stage, path)),
    context,
  );
  return [...present, ...fromEarlierSteps(stage, stage.folder, context)];
}

function reaches({ pathspecs, folder }: Effect<'stage'>, path: string): boolean {
  const exclusion = /^:(?:[!^]|\(exclude\))/;
  const excluded = pathspecs.filter((pathspec) => exclusion.test(pathspec));
  return (
    pathspecs.some((pathspec) => covers(pathspec, folder, path)) &&
    !excluded.some((pathspec) => covers(pathspec.replace(exclusion, ''), folder, path))
  );
}

function covers(pathspec: string, folder: string, path: string): boolean {
  if (pathspec === ':/') return true;
  if (hasWildcard(pathspec)) return isWithin(path, folder) && matcher(pathspec)(below(path, folder));
  return isWithin(path, resolve(folder, pathspec, 'posix'));
}

/** What is in the index already, less what an add in this call replaces. */
function fromIndex(stage: Effect<'stage'>, repo: string, context: RuleContext): Changes {
  const adds = [...earlierThan(stage, context), stage].filter((effect) => effect.kind === 'stage');
  const isReplaced = (path: string): boolean =>
    adds.some(
      ({ folder, pathspecs }) => isWithin(folder, repo) && pathspecs.some((pathspec) => covers(pathspec, folder, path)),
    );
  if (!stage.commit || isReplaced(repo)) return changesIn('', repo);
  const { additions, removed } = changesIn(context.world.git(stage.folder, [...DIFF, '--cached']) ?? '', repo);
  return { additions: additions.filter(({ path }) => !isReplaced(path)), removed };
}

function unstages({ program, args, scope }: Effect<'run'>, path: string): boolean {
  const [verb, ...rest] = args.map(({ text }) => text);
  const isUnstaging =
    verb === 'reset'
      ? !rest.includes('--soft')
      : verb === 'rm' || (verb === 'restore' && /--staged|-S/.test(rest.join()));
  if (program !== 'git' || !isUnstaging || scope.cwd === undefined) return false;
  const pathspecs = rest.filter((word) => word[0] !== '-' && word !== 'HEAD');
  return pathspecs.length === 0 || pathspecs.some((pathspec) => covers(pathspec, scope.cwd ?? '/', path));
}

/** Whether another step of the call deletes the file first, or takes it out of the index before the commit. */
export function isWithdrawn({ path, origins }: Addition, stage: Effect<'stage'>, context: RuleContext): boolean {
  const earlier = earlierThan(stage, context);
  const later = context.effects.slice(earlier.length + 1);
  const next = later.findIndex(({ kind }) => kind === 'stage');
  const untilCommit = stage.commit ? earlier : later.slice(0, next < 0 ? undefined : next);
  const isGone = (effect: Effect): boolean =>
    goneBy(effect).some((gone) => isWithin(path, gone)) ||
    (effect.kind === 'write' && effect.mode === 'replace' && effect.path === path);
  return (
    untilCommit.some((effect) => effect.kind === 'run' && unstages(effect, path)) ||
    (!origins && stage.pathspecs.length > 0 && earlier.some(isGone))
  );
}

/** Up to two git calls for an add and one for a commit, and a few more if the call writes files first. */
export function changesOf(stage: Effect<'stage'>, context: RuleContext): Changes {
  const repo = context.facts.repoOf(stage.folder);
  if (repo === undefined) return { additions: fromNewRepository(stage, context), removed: '' };
  const [worktree, index] = [fromWorktree(stage, repo, context), fromIndex(stage, repo, context)];
  const additions = [...worktree.additions, ...index.additions, ...fromEarlierSteps(stage, repo, context)];
  return { additions, removed: `${worktree.removed}\n${index.removed}` };
}
