import { contentOf, isKnown, known, textsOf, type Value } from '../../model/value.ts';
import { type Args, parseArgs } from '../args.ts';
import { writesTo } from '../output-file.ts';
import { branchNow, keep } from './branches.ts';
import { discard, type GitCall, pathspecsOf, recall, remember, type Subcommand } from './call.ts';

/** Subcommands that change the files in the working tree and the index. */

const WHOLE_TREE = [':/'];

function revision(word: Value | undefined): string | undefined {
  return word && isKnown(word) ? word.text : word && 'HEAD';
}

function restoreFiles(
  call: GitCall,
  words: readonly Value[],
  from: Value | undefined,
  where: { worktree: boolean; index: boolean },
): void {
  const swept = words.some((word) => word.swept || !isKnown(word));
  const pathspecs = pathspecsOf(words, call);
  if (pathspecs.length === 0) return;
  discard(call, {
    what: 'changes',
    verb: 'checkout',
    pathspecs,
    source: revision(from),
    secured: Boolean(recall(call, 'secured')),
    swept,
    ...where,
  });
}

function pathsIn(args: Args): readonly Value[] {
  return args.has('--pathspec-from-file') ? [known('.')] : args.operands;
}

/** Backing out of a merge, a rebase or their kin resets the working tree. */
function abort(call: GitCall, flags = '--abort --skip'): void {
  if (!parseArgs(call.args, { abbreviated: flags }).has(flags)) return;
  discard(call, {
    what: 'changes',
    verb: 'abort',
    pathspecs: WHOLE_TREE,
    worktree: true,
    index: false,
    source: 'HEAD',
  });
}

function reset(call: GitCall): void {
  abort(call, '--merge');
  const args = parseArgs(call.args, { abbreviated: '--hard --soft --mixed --merge --keep --help' });
  if (!args.has('--hard')) return;
  const source = revision(args.operands[0]) ?? 'HEAD';
  discard(call, { what: 'changes', verb: 'reset', pathspecs: WHOLE_TREE, worktree: true, index: true, source });
}

function clean(call: GitCall): void {
  const args = parseArgs(call.args, { valued: '-e --exclude', abbreviated: '--dry-run --force --interactive' });
  if (args.has('-n --dry-run -i --interactive')) return;
  const flags = ['-d', '-x', '-X'].filter((flag) => args.has(flag));
  const excludes = args
    .values('-e --exclude')
    .filter(isKnown)
    .map(({ text }) => `--exclude=${text}`);
  discard(call, { what: 'untracked', pathspecs: pathspecsOf(args.operands, call), flags: [...flags, ...excludes] });
}

function switchTo(call: GitCall, args: Args, creates: string, resets: string, start: Value | undefined): void {
  const name = args.value(`${creates} ${resets} --orphan`) ?? start;
  if (name) remember(call, 'branch', name.text);
  remember(call, 'orphan', args.has('--orphan') ? 'yes' : '');
  if (name && args.has(resets)) discard(call, { what: 'branch', name: name.text, movedTo: revision(start) ?? 'HEAD' });
  if (args.has('-f --force --discard-changes'))
    restoreFiles(
      call,
      WHOLE_TREE.map((text) => known(text)),
      start ?? known('HEAD'),
      { worktree: true, index: true },
    );
}

function checkout(call: GitCall): void {
  const args = parseArgs(call.args, {
    valued: '-b -B --orphan --conflict --pathspec-from-file',
    abbreviated: '--force --patch --ours --theirs',
  });
  const operands = pathsIn(args);
  const [first] = operands;
  const isPath = (word: Value): boolean =>
    word.swept === true || /^[.:]|\*/.test(word.text) || /^(?:file|folder|link)$/.test(call.site.files.kind(word.text));
  const split = args.separator ?? (first && !args.has('-b -B --orphan') && isPath(first) ? 0 : 1);
  const source = split > 0 ? first : undefined;
  if (args.has('-p --patch')) return;
  if (operands.length > split)
    restoreFiles(call, operands.slice(split), source, { worktree: true, index: source !== undefined });
  else switchTo(call, args, '-b', '-B', first);
}

function switchBranch(call: GitCall): void {
  const args = parseArgs(call.args, {
    valued: '-c --create -C --force-create --orphan',
    abbreviated: '--force --discard-changes',
  });
  switchTo(call, args, '-c --create', '-C --force-create', args.operands[0]);
}

function restore(call: GitCall): void {
  const args = parseArgs(call.args, {
    valued: '-s --source --pathspec-from-file',
    abbreviated: '--staged --worktree --patch',
  });
  const index = args.has('-S --staged');
  const worktree = !index || args.has('-W --worktree');
  if (!args.has('-p --patch')) restoreFiles(call, pathsIn(args), args.value('-s --source'), { worktree, index });
}

function remove(call: GitCall): void {
  const args = parseArgs(call.args, { abbreviated: '--force --cached --dry-run' });
  const pathspecs = pathspecsOf(pathsIn(args), call);
  if (args.has('-n --dry-run --cached') || pathspecs.length === 0) return;
  const orphan = Boolean(recall(call, 'orphan'));
  const isWhole = args.operands.some(({ text }) => /^(?:\.\/?|(?:\.\/)?\*|:\/)$/.test(text));
  if (isWhole || orphan) discard(call, { what: 'tree', orphan });
  // Unforced, git refuses to remove a file with changes.
  const forced = args.has('-f --force');
  const swept = args.operands.some((word) => word.swept);
  discard(call, { what: 'changes', verb: 'rm', pathspecs, worktree: forced, index: forced, swept });
}

function move(call: GitCall): void {
  const { operands, has } = parseArgs(call.args);
  const to = operands.at(-1);
  if (!to || has('-n --dry-run')) return;
  if (has('-f --force') && call.site.files.kind(to.text) === 'file') {
    // The index entry of the destination is replaced too.
    restoreFiles(call, [to], undefined, { worktree: true, index: true });
    restoreFiles(call, operands.slice(0, -1), undefined, { worktree: false, index: true });
  }
  call.site.files.move(operands.slice(0, -1), to, { keep: !has('-f --force') });
}

function worktree(call: GitCall): void {
  const args = parseArgs(call.args, { valued: '-b -B --reason', abbreviated: '--force' });
  const [verb, folder] = args.operands;
  if (!folder) return;
  if (verb?.text === 'add') call.site.files.makeFolder(folder);
  if (verb?.text !== 'remove') return;
  const forced = args.has('-f --force');
  for (const text of textsOf(folder)) {
    const path = call.site.files.path(text);
    if (!forced && (path === undefined || call.folder === undefined)) continue;
    discard(path === undefined ? { ...call, folder: undefined } : call, {
      what: 'worktree',
      path: path ?? '',
      forced,
      withBranch: false,
    });
  }
}

function submodulesOf({ site }: GitCall): Value[] {
  const list = contentOf(site.files.read(known('.gitmodules')));
  return Array.from(list.matchAll(/^[ \t]*path ?= ?(.+)/gm), ([, path = '']) => known(path));
}

function submodule(call: GitCall): void {
  const [verb, ...rest] = call.args.filter(({ text }) => !/^--(?:quiet|recursive)$/.test(text));
  const { operands, has } = parseArgs(rest);
  if (verb?.text === 'deinit' && has('-f --force'))
    call.site.files.delete(has('--all') ? submodulesOf(call) : operands, { recursive: true });
  if (verb?.text !== 'foreach') return;
  const text = { ...known(rest.map((word) => word.text).join(' ')) };
  call.site.at({ cwd: undefined }).enter({ language: 'bash', from: { text } });
}

export function overwriteTree(call: GitCall): void {
  restoreFiles(call, [known(':/')], undefined, { worktree: true, index: true });
}

function overwriteAll(flags: string): Subcommand {
  return (call) => {
    if (parseArgs(call.args).has(flags)) overwriteTree(call);
  };
}

/** A patch changes files in place; reversed, it is a way to discard changes. */
function apply(call: GitCall): void {
  const { has } = parseArgs(call.args);
  if (has('-R --reverse') && !has('--check --cached --stat')) call.site.files.write(known('.'), 'edit');
}

function rebase(call: GitCall): void {
  const { args, site } = call;
  abort(call);
  for (const text of parseArgs(args, { valued: '-x --exec -s -X --onto' }).values('-x --exec'))
    site.enter({ language: 'bash', from: { text } });
}

function merge(call: GitCall): void {
  abort(call);
  const { operands, has } = parseArgs(call.args, { valued: '-m -F -s -X' });
  if (!has('--squash --no-commit')) for (const { text } of operands) keep(call, text, branchNow(call));
}

/** The result takes the place of the first file. */
function mergeFile({ args, site }: GitCall): void {
  const { operands, has } = parseArgs(args, { valued: '-L' });
  if (operands[0] && !has('-p --stdout')) site.files.write(operands[0], 'edit');
}

function bisect({ args, site }: GitCall): void {
  if (args[0]?.text === 'run') site.run(args.slice(1));
}

export const worktreeCommands: Readonly<Record<string, Subcommand>> = {
  reset,
  clean,
  checkout,
  switch: switchBranch,
  restore,
  rm: remove,
  mv: move,
  worktree,
  submodule,
  apply,
  rebase,
  merge,
  'merge-file': mergeFile,
  archive: writesTo('-o --output'),
  'cherry-pick': abort,
  revert: abort,
  am: abort,
  bisect,
  'checkout-index': overwriteAll('-f --force'),
  'read-tree': overwriteAll('-u'),
};
