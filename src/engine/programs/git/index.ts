import type { Call, Programs, Site } from '../../model/site.ts';
import { known, type Value } from '../../model/value.ts';
import { type Args, parseArgs, wordSet } from '../args.ts';
import { inFolder } from '../wrappers.ts';
import type { Subcommand } from './call.ts';
import { queryCommands, shownBranch } from './queries.ts';
import { refCommands } from './refs.ts';
import { stageCommands } from './stage.ts';
import { overwriteTree, worktreeCommands } from './worktree.ts';

const SUBCOMMANDS = new Map<string, Subcommand>(
  Object.entries({ ...worktreeCommands, ...refCommands, ...stageCommands, ...queryCommands }),
);

/** Git never lets an alias hide one of its own commands, so these need no look at the config. */
const OTHER_BUILTINS = `blame bundle cat-file check-attr check-ignore cherry commit-tree config
  count-objects describe diff-files diff-index diff-tree for-each-ref format-patch fsck grep hash-object help log
  ls-remote ls-tree maintenance merge-base merge-tree name-rev notes patch-id pull range-diff remote
  rerere rev-list shortlog show show-branch show-ref sparse-checkout status symbolic-ref tag update-index var
  verify-commit version whatchanged write-tree`;

/** The folder that git works in, after `-C`, `--work-tree`, `--git-dir` and their variables. */
function workingSite(args: Args, site: Site): Site {
  const moved = args.values('-C').reduce((at, folder) => (folder.text === '' ? at : inFolder(at, folder)), site);
  const tree = args.value('--work-tree') ?? site.scope.variables.get('GIT_WORK_TREE');
  const store = args.value('--git-dir') ?? site.scope.variables.get('GIT_DIR');
  return inFolder(moved, tree ?? (store && known(store.text.replace(/\.git\/?$/, '.'))));
}

function aliasFor(name: string, args: Args, site: Site, folder: string | undefined): string | undefined {
  const prefix = `alias.${name}=`.toLowerCase();
  const inline = args.values('-c').findLast(({ text }) => text.toLowerCase().startsWith(prefix));
  if (inline) return inline.text.slice(prefix.length);
  const remembered = site.memory.get(`git alias.${name}`);
  if (remembered !== undefined || folder === undefined || !/^[\w-]+$/.test(name)) return remembered;
  return site.world.git(folder, ['config', '--get', `alias.${name}`])?.trim();
}

function gitCommand({ args: words, site: outer, stdin }: Call): Value | undefined {
  const args = parseArgs(words, {
    valued: '-C -c --git-dir --work-tree --namespace --config-env',
    stopAtOperand: true,
  });
  const [verb, ...rest] = args.operands;
  if (
    !verb ||
    rest[0]?.text === '-h' ||
    rest.some(({ text }, index) => text === '--help' && rest[index - 1]?.text !== '--')
  )
    return undefined;
  const site = workingSite(args, outer);
  const call = { args: rest, site, folder: site.scope.place ? undefined : site.scope.cwd };
  const subcommand = SUBCOMMANDS.get(verb.text);
  if (subcommand) return subcommand(call) ?? (verb.text === 'branch' ? shownBranch(call) : undefined) ?? undefined;
  if (verb.text === 'config') {
    const [key, value] = rest.filter(({ text }) => text[0] !== '-' && text !== 'set');
    if (key && value) site.memory.set(`git ${key.text}`, value.text);
  }
  if (wordSet(OTHER_BUILTINS).has(verb.text)) return undefined;
  const alias = aliasFor(verb.text, args, site, call.folder);
  if (!alias) return undefined;
  const line = `${alias[0] === '!' ? alias.slice(1) : `git ${alias}`} "$@"`;
  return site.enter({ language: 'bash', from: { text: known(line) }, args: rest, stdin });
}

/** With `--force`, `gh pr checkout` ends in a hard reset. */
function forcedCheckout({ args, site }: Call): void {
  if (args[0]?.text !== 'pr' || args[1]?.text !== 'checkout' || !parseArgs(args).has('-f --force')) return;
  overwriteTree({ args, site, folder: site.scope.place ? undefined : site.scope.cwd });
}

export const git: Programs = {
  gh: forcedCheckout,
  'git hub': gitCommand,
  'git-filter-repo bfg': ({ args, site }) => site.run([known('git'), known('filter-repo'), ...args]),
};
