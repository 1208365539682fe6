import type { Effect } from '../../model/effect.ts';
import type { PushedRef } from '../../model/git.ts';
import { type Rule, type RuleContext, rule } from '../../model/rule.ts';
import { commandOf } from '../../model/scope.ts';
import { HOLE } from '../../model/value.ts';
import { listed } from '../../model/words.ts';

export interface Destination {
  readonly name: string;
  readonly mode: PushedRef['mode'];
  readonly isProtected: boolean;
}

/** The branches that a push changes on the remote. None, if the remote is a temp folder. */
export function destinations({ refs, folder, remote }: Effect<'push'>, { facts, policy }: RuleContext): Destination[] {
  if (remote?.startsWith('/') && facts.zone(remote) === 'scratch') return [];
  return refs.map(({ name: given, mode }) => {
    const name = given ?? (folder === undefined ? undefined : facts.branch(folder)) ?? 'the current branch';
    return {
      name: name === '*' ? 'every branch' : name === HOLE ? 'each ref that it is given' : name.replaceAll(HOLE, '…'),
      mode,
      isProtected: name === '*' || policy.isProtectedBranch(name),
    };
  });
}

const forceProtected = rule({
  id: 'git/force-push-protected',
  summary: 'Force-pushing or deleting a protected branch such as `main`.',
  level: 'deny',
  on: ['push'],
  check(effect, context) {
    if (effect.refs.every(({ mode }) => mode === 'plain')) return undefined;
    const hit = destinations(effect, context).find(({ mode, isProtected }) => isProtected && mode !== 'plain');
    if (!hit) return undefined;
    return {
      message: `${commandOf(effect.scope)} would ${hit.mode === 'delete' ? 'delete' : 'overwrite'} ${hit.name} on the remote, and with it commits that other people rely on.`,
      safer: 'Push to a branch of your own and open a pull request, or take a commit back with `git revert`.',
      target: hit.name,
    };
  },
  examples: {
    fires: [
      'git push -f origin main',
      'git push origin +HEAD:main',
      'git push origin :main',
      'git checkout main && git push --force-with-lease',
      'git push --mirror',
    ],
    passes: ['git push origin main', 'git push -fn origin main'],
  },
});

function onOtherBranches(
  mode: PushedRef['mode'],
  loss: (name: string) => string,
  safer: string,
): Rule<'push'>['check'] {
  return (effect, context) => {
    if (!effect.refs.some((ref) => ref.mode === mode)) return undefined;
    // The advice for other branches would be refused too.
    const isRefused = ({ name, isProtected }: Destination): boolean =>
      isProtected && context.policy.levelOf(forceProtected, name) === 'deny';
    const names = destinations(effect, context).flatMap((to) => (to.mode === mode && !isRefused(to) ? to.name : []));
    if (names.length === 0) return undefined;
    const target = names.length === 1 ? names[0] : undefined;
    return { message: `${commandOf(effect.scope)} would ${loss(listed(names))}.`, safer, target };
  };
}

const force = rule({
  id: 'git/force-push',
  summary: 'A force push without a lease.',
  level: 'ask',
  on: ['push'],
  check: onOtherBranches(
    'force',
    (name) => `overwrite ${name} on the remote, with any commits that others have pushed to it`,
    '`git push --force-with-lease` does the same, and stops if somebody else has pushed.',
  ),
  examples: {
    fires: ['git push -f', 'git push origin +feature/login'],
    passes: ['git push --force-with-lease', 'git push -u origin HEAD'],
  },
});

const deleteRemote = rule({
  id: 'git/remote-delete',
  summary: 'Deleting a branch or tag on a remote.',
  level: 'ask',
  on: ['push'],
  check: onOtherBranches(
    'delete',
    (name) => `delete ${name} on the remote, with any commits that only it has`,
    'Leave it to the host to delete the branch when its pull request is merged.',
  ),
  examples: {
    fires: ['git push origin --delete old', 'git push origin :old'],
    passes: ['git fetch --prune', 'git branch -dr origin/old'],
  },
});

export const pushRules: readonly Rule[] = [forceProtected, force, deleteRemote];
