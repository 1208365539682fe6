import { resolve } from '../../model/path.ts';
import { type Rule, rule } from '../../model/rule.ts';
import { commandOf } from '../../model/scope.ts';
import { plural } from '../../model/words.ts';
import { filesAtStake, NAMED_FILES, takenByCall } from '../loss.ts';
import { isLasting } from './lasting.ts';

const STASH = 'To keep them instead, use `git stash`.';
const KEEP = '`git reset --keep` moves the branch too, and stops before it loses a change.';

const resetHard = rule({
  id: 'git/reset-hard',
  summary: '`git reset --hard` anywhere but in a temp repository.',
  level: 'ask',
  on: ['discard'],
  check(effect, context) {
    if (effect.what !== 'changes' || effect.verb !== 'reset' || !isLasting(effect, context)) return undefined;
    const { unsaved, commits } = context.facts.stake(effect);
    const losses = [
      ...(unsaved.length > 0 ? [`uncommitted changes in ${filesAtStake(unsaved, context.facts)}`] : []),
      ...(commits > 0 ? [`${plural(commits, 'commit')} that no other branch has`] : []),
    ];
    return {
      message: `${commandOf(effect.scope)} would discard ${losses.join(' and ') || 'whatever is uncommitted when it runs (nothing is now)'}.`,
      safer: `${unsaved.length > 0 ? STASH : KEEP}${commits > 0 ? ' `git branch NAME` keeps the commits.' : ''}`,
    };
  },
  examples: {
    fires: ['git reset --hard', 'git -C src reset --ha HEAD', "git -c alias.undo='reset --hard' undo"],
    passes: ['git reset --soft HEAD~1', 'git reset --keep origin/main', 'git -C /tmp/copy reset --hard'],
  },
});

const clean = rule({
  id: 'git/clean',
  summary: '`git clean` anywhere but in a temp repository, unless it is a dry run.',
  level: 'ask',
  on: ['discard'],
  check(effect, context) {
    if (effect.what !== 'untracked' || !isLasting(effect, context)) return undefined;
    const { unsaved } = context.facts.stake(effect);
    const loss =
      unsaved.length > 0
        ? `unsaved work: ${filesAtStake(unsaved, context.facts)}`
        : 'whatever is untracked when it runs';
    return {
      message: `${commandOf(effect.scope)} would delete ${loss}.`,
      safer: effect.flags.some((flag) => /^-x$/i.test(flag))
        ? 'Add `-n` to see what would go, and delete the build folders by name.'
        : 'See what would go with `git clean -n`, or set it aside with `git stash -u`.',
    };
  },
  examples: { fires: ['git clean -fd', 'git clean -xdf'], passes: ['git clean -fdn', 'git clean --dry-run'] },
});

const discard = rule({
  id: 'git/discard',
  summary: 'A checkout, restore or forced switch that sweeps away uncommitted changes.',
  level: 'ask',
  on: ['discard'],
  check(effect, context) {
    if (effect.what !== 'changes' || !/checkout|rm/.test(effect.verb) || !effect.worktree || effect.secured)
      return undefined;
    const { older } = context.facts.stake(effect);
    const folder = context.world.realPath(effect.folder) ?? effect.folder;
    const named = new Set(
      effect.pathspecs.map((pathspec) => resolve(folder, pathspec, folder[0] === '/' ? effect.scope.style : 'windows')),
    );
    const isSweep = effect.swept || older.some((path) => !named.has(path)) || takenByCall(context).length > NAMED_FILES;
    if (older.length === 0 || !isSweep) return undefined;
    return {
      message: `${commandOf(effect.scope)} would discard uncommitted changes in ${filesAtStake(older, context.facts)}.`,
      safer: STASH,
    };
  },
  examples: {
    fires: [
      'git checkout .',
      'git restore src',
      'git switch --discard-changes main',
      'git checkout -f',
      'git rm -rf src',
    ],
    passes: ['git restore src/auth.ts', 'git checkout -- docs', 'git restore --staged .', 'git checkout main'],
  },
});

const worktreeRemove = rule({
  id: 'git/worktree-remove',
  summary: 'Forced removal of a worktree that holds unsaved work.',
  level: 'ask',
  on: ['discard'],
  check(effect, { facts }) {
    if (effect.what !== 'worktree' || !effect.forced) return undefined;
    const { unsaved: all, commits } = facts.stake(effect);
    // A few ignored files, such as a copied `.env`, are saved and need no question.
    const unsaved = all.length > NAMED_FILES ? all : all.filter((path) => facts.tracks(path));
    if (unsaved.length === 0 && commits === 0) return undefined;
    const losses = [
      ...(unsaved.length > 0 ? [`unsaved work in ${filesAtStake(unsaved, facts)}`] : []),
      ...(commits > 0 ? [`${plural(commits, 'commit')} that no other branch has`] : []),
    ];
    // A commit alone saves nothing where the branch goes too.
    const keep = effect.withBranch ? 'Commit the work there and merge or push it' : 'Commit the work there';
    return {
      message: `${commandOf(effect.scope)} would remove a worktree with ${losses.join(' and ')}.`,
      safer: `${unsaved.length > 0 ? keep : 'Merge or push its branch'} first, or keep the worktree.`,
      target: effect.path,
    };
  },
  examples: {
    fires: [{ tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } }],
    passes: ['git worktree remove ../gone', 'git worktree prune', { tool: 'ExitWorktree', input: { action: 'keep' } }],
  },
});

const removeAll = rule({
  id: 'git/remove-all',
  summary: '`git rm` of the whole tree, or on a new orphan branch.',
  level: 'ask',
  on: ['discard'],
  check(effect, context) {
    if (effect.what !== 'tree' || !isLasting(effect, context)) return undefined;
    if (!effect.orphan && context.facts.repoOf(effect.folder) !== effect.folder) return undefined;
    return {
      message: `${commandOf(effect.scope)} would remove ${effect.orphan ? 'tracked files on a branch with no history' : 'every tracked file'} from the disk.`,
      safer: 'To start an empty branch and leave this tree alone, do it in a clone in a temp folder.',
    };
  },
  examples: {
    fires: ['git rm -r .', 'git checkout --orphan pages && git rm -r docs'],
    passes: ['git rm -r docs', 'git rm -r --cached .'],
  },
});

const anyDiscard = rule({
  id: 'git/any-discard',
  summary: 'Any git command that can discard work, whatever the repository holds now.',
  level: 'off',
  strict: 'ask',
  on: ['discard'],
  check(effect) {
    if (effect.what === 'changes' && !effect.worktree) return undefined;
    return {
      message: `${commandOf(effect.scope)} can discard work, and this policy asks about every discard.`,
      safer: 'Commit or stash the work first.',
    };
  },
  examples: { fires: ['git restore README.md', 'git branch -D gone'], passes: ['git restore --staged README.md'] },
});

export const worktreeRules: readonly Rule[] = [resetHard, clean, discard, worktreeRemove, removeAll, anyDiscard];
