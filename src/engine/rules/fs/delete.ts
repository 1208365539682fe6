import { generatedName } from '../../facts/generated.ts';
import { isSessionsOwn } from '../../model/context.ts';
import type { Effect } from '../../model/effect.ts';
import { isRoot, isWithin, rootOf } from '../../model/path.ts';
import { type Rule, type RuleContext, rule } from '../../model/rule.ts';
import { commandOf } from '../../model/scope.ts';
import { HOLE } from '../../model/value.ts';
import { plural } from '../../model/words.ts';
import { filesAtStake, NAMED_FILES, named, removes, takenByCall } from '../loss.ts';

/** Whether a path beyond the project is worth a question, given the older unsaved files that go. */
function isLossElsewhere(path: string, effect: Effect<'delete'>, context: RuleContext): boolean {
  const { facts, world, policy } = context;
  const zone = facts.zone(path);
  if ((zone !== 'outside' && zone !== 'checkout') || policy.isDisposable(path, world)) return false;
  if (effect.recoverable && effect.scope.argv?.[0]?.text.includes('catchfall') !== true)
    return effect.recursive && zone === 'outside' && world.stat(path)?.kind === 'folder';
  const stake = facts.stake(effect);
  const holds = (paths: readonly string[]): boolean => paths.some((lost) => isWithin(lost, path));
  if (holds(stake.older) || stake.commits > 0) return true;
  if ((zone === 'checkout' && !effect.recoverable) || facts.looksGenerated(path)) return false;
  const stat = world.stat(path);
  if (!stat)
    return effect.scope.elevated === true || (effect.recursive && !effect.scope.inScript) || !world.stat(rootOf(path));
  return !isSessionsOwn(stat, context.session) || stake.unsavable !== undefined;
}

const outside = rule({
  id: 'fs/delete-outside',
  summary: 'Deleting outside the project, temp folders and caches.',
  level: 'ask',
  on: ['delete'],
  check(effect, context) {
    if (effect.scope.place) return undefined;
    const { facts } = context;
    const paths = effect.paths.filter((path) => isLossElsewhere(path, effect, context));
    if (paths.length === 0) return undefined;
    const { unsaved, commits } = facts.stake(effect);
    const files = unsaved.length > paths.length ? ` It holds ${plural(unsaved.length, 'file')} of unsaved work.` : '';
    const history = commits > 0 ? ` It holds ${plural(commits, 'commit')} that no remote has.` : '';
    return {
      message: `${commandOf(effect.scope)} would ${removes(effect)} ${named(paths, facts)}, outside this project.${files}${history}`,
      safer: 'Keep to the project and temp folders, or ask the user to remove it.',
      target: paths.length === 1 ? paths[0] : undefined,
    };
  },
  examples: {
    fires: [
      'rm ~/Documents/thesis.md',
      'rm -rf ../other',
      'rm -rf ~/missing',
      'ln -s ~/Documents d && rm -r d/',
      'sudo rm /etc/hosts',
    ],
    passes: [
      'rm -rf /tmp/smoke',
      'rm -rf ~/.cache/tool',
      'rm -f ~/missing.txt',
      'ln -s ~/Documents d && rm d',
      'rm -rf ../other/node_modules',
    ],
  },
});

const unsaved = rule({
  id: 'fs/delete-unsaved',
  summary: 'Deleting unsaved work in a sweep: a folder, a pattern, or more than ten files.',
  level: 'ask',
  on: ['delete'],
  check(effect, context) {
    const { facts, places } = context;
    const isOurs = (path: string): boolean => /^(?:project|added)$/.test(facts.zone(path));
    const paths = effect.scope.place ? [] : effect.paths.filter(isOurs);
    if (paths.length === 0) return undefined;
    // git/delete-repository speaks for these.
    if (paths.every((path) => path.endsWith('/.git'))) return undefined;
    const stake = facts.stake(effect);
    const older = paths.length === effect.paths.length ? stake.older : stake.older.filter(isOurs);
    const namedPaths = new Set(paths);
    const isSweep =
      effect.swept || older.some((path) => !namedPaths.has(path)) || takenByCall(context).length > NAMED_FILES;
    const isProject = paths.some((path) => facts.within(places.project, path));
    if (!isProject && stake.commits === 0 && (older.length === 0 || !isSweep)) return undefined;
    const losses = [
      ...(isProject ? ['the whole project'] : []),
      ...(older.length > 0 ? [`unsaved work: ${filesAtStake(older, facts)}`] : []),
      ...(stake.commits > 0 ? [`${plural(stake.commits, 'commit')} that no remote has`] : []),
    ];
    return {
      message: `${commandOf(effect.scope)} would ${removes(effect)} ${losses.join(', with ')}.`,
      safer: `To remove it recoverably, use \`${context.command} trash <paths>\`.`,
      target: paths.length === 1 ? paths[0] : undefined,
    };
  },
  examples: {
    fires: [
      'rm -rf src',
      'rm data/*.csv',
      'find . -name "*.ts" -delete',
      'mv notes.md docs/ && rm -r docs',
      'rm -rf .',
      'catchfall trash .',
    ],
    passes: [
      'rm -rf docs dist',
      'rm notes.md',
      'mv src/auth.ts src/draft.ts docs/ && rm -r src',
      'catchfall trash src',
    ],
  },
});

/** Whatever the unknown part is, it lies in a temp or build folder, or is itself named as build output. */
function isSafeEitherWay(text: string, { facts }: RuleContext, isLocal: boolean): boolean {
  const folder = text.slice(0, text.lastIndexOf('/', text.indexOf(HOLE)) + 1);
  const tail = text.slice(text.lastIndexOf(HOLE) + 1).split('/');
  if (tail.includes('..')) return false;
  const names = text.includes(HOLE) ? tail.slice(1) : tail;
  if (
    names.some(
      (name) => generatedName(name) === 'always' || /^(?:dist|coverage|\.cache)$|\.(?:log|tmp|pid)$/.test(name),
    )
  )
    return true;
  if (!isLocal) return /^\/(?:var\/)?tmp\//.test(folder);
  return (
    /^(?:[A-Z]:)?\/./.test(folder) &&
    (facts.zone(`${folder}x`) === 'scratch' ||
      (!isRoot(folder.slice(0, -1)) && facts.looksGenerated(folder.slice(0, -1))))
  );
}

const unresolved = rule({
  id: 'fs/unknown-target',
  summary: 'Deleting or discarding something whose name is only known once the command runs.',
  level: 'ask',
  on: ['unresolved'],
  check({ what, why, text, scope }, context) {
    if (what !== 'target' || scope.place?.throwaway) return undefined;
    const isStrict = context.policy.profile === 'strict';
    if (!isStrict && (scope.inScript || (text !== undefined && isSafeEitherWay(text, context, !scope.place))))
      return undefined;
    return {
      message: `${commandOf(scope)} cannot be checked: ${why}. An empty or wrong value could take far more than was meant.`,
      safer: 'Print the value first, then name the paths outright.',
    };
  },
  examples: {
    fires: [
      'rm -rf $UNSET/*',
      'rm -rf "$(some-tool --root)"',
      'some-tool | xargs rm',
      'cd "$(some-tool)" && git checkout .',
    ],
    passes: ['rm -rf /tmp/run-$$', 'rm -rf "$(some-tool)/node_modules"', 'rm -f "dist/$(some-tool)"', 'echo $UNSET'],
  },
});

const anyDelete = rule({
  id: 'fs/delete',
  summary: 'Any delete outside temp folders that does not go through `catchfall trash`.',
  level: 'off',
  strict: 'deny',
  on: ['delete'],
  check({ paths, recoverable, scope }, { facts, command }) {
    const lost = recoverable || scope.place ? [] : paths.filter((path) => facts.zone(path) !== 'scratch');
    if (lost.length === 0) return undefined;
    return {
      message: `${commandOf(scope)} would delete ${named(lost, facts)}, and this policy allows no plain deletes.`,
      safer: scope.inScript
        ? 'If a build must clear this, ask the user for an exception to fs/delete in the config.'
        : `Use \`${command} trash <paths>\`, which can be undone.`,
      target: lost.length === 1 ? lost[0] : undefined,
    };
  },
  examples: { fires: ['rm -rf dist', 'rm missing.txt'], passes: ['rm -rf /tmp/smoke', 'catchfall trash dist'] },
});

export const deleteRules: readonly Rule[] = [outside, unsaved, unresolved, anyDelete];
