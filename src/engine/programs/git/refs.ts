import type { PushedRef } from '../../model/git.ts';
import { isKnown, textsOf, type Value } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { branch, branchNow, fetch, keep } from './branches.ts';
import { discard, type GitCall, recall, remember, type Subcommand } from './call.ts';

/** Subcommands that move or remove branches, stashes and history. */

function sendEmail({ args, site }: GitCall): void {
  if (parseArgs(args).has('--dry-run')) return;
  const loss = 'mail the patches, which cannot be called back';
  site.emit({ kind: 'publish', domain: 'message', by: 'git send-email', loss });
}

function updateRef(call: GitCall): void {
  const args = parseArgs(call.args, { valued: '-m' });
  const [ref, to] = args.operands.map(({ text }) => text);
  if (ref === 'refs/stash' && args.has('-d')) discard(call, { what: 'stash', entry: 'all', fresh: false });
  if (ref === 'HEAD' && args.has('-d')) discard(call, { what: 'branch', name: ref });
  if (ref?.startsWith('refs/heads/'))
    discard(call, { what: 'branch', name: ref.slice(11), movedTo: args.has('-d') ? undefined : to });
}

/** Where a stash entry stood before the call took these others off the list. */
function positionBefore(index: number, dropped: readonly number[]): number {
  return dropped.toSorted((a, b) => a - b).reduce((position, gone) => position + (gone <= position ? 1 : 0), index);
}

function stash(call: GitCall): void {
  const args = parseArgs(call.args, { valued: '-m --message' });
  const [verb = 'push', entry = '0'] = args.separator === 0 ? [] : args.operands.map(({ text }) => text);
  if (verb === 'apply' || verb === 'pop') remember(call, 'secured', '');
  const made = Number(recall(call, 'stashes') ?? 0);
  const index = Number(/^(?:stash@\{)?(\d+)\}?$/.exec(entry)?.[1] ?? Number.NaN);
  if (verb === 'apply' && index === 0) remember(call, 'applied', 'yes');
  if (verb === 'clear' || (verb === 'drop' && Number.isNaN(index))) {
    discard(call, { what: 'stash', entry: 'all', fresh: made > 0 });
  } else if (verb === 'drop' || verb === 'pop') {
    const isLost = verb === 'drop' && !(index === 0 && recall(call, 'applied'));
    const fresh = index < made;
    const dropped = (recall(call, 'dropped') ?? '').split(' ').filter(Boolean).map(Number);
    const position = positionBefore(Math.max(0, index - made), dropped);
    if (isLost) discard(call, { what: 'stash', entry: `stash@{${position}}`, fresh });
    if (fresh) remember(call, 'stashes', String(made - 1));
    else remember(call, 'dropped', [...dropped, position].join(' '));
    remember(call, 'applied', '');
  } else if (!/^(?:list|show|apply|branch|create|store)$/.test(verb)) {
    remember(call, 'stashes', String(made + 1));
    if (
      args.operands.length <= 1 &&
      args.separator === undefined &&
      !args.has('-p --patch -k --keep-index -S --staged')
    )
      remember(call, 'secured', 'yes');
  }
}

function pushedRef(refspec: string, mode: PushedRef['mode'], current: string | undefined): PushedRef {
  const [source = '', destination = source] = refspec.replace(/^\+/, '').split(':');
  const name = destination.replace(/^(?:refs\/)?heads\//, '');
  return {
    name: /^(?:HEAD|@)$/.test(name) ? current : name.includes('*') || name === '' ? '*' : name,
    mode: source === '' && name !== '' ? 'delete' : refspec[0] === '+' && mode !== 'delete' ? 'force' : mode,
  };
}

/** A remote that is a folder goes by its whole path. */
function remoteOf(word: Value, { site }: GitCall): string | undefined {
  if (isKnown(word) && word.text[0] !== '.') return word.text;
  return word.text[0] === '.' || word.text[0] === '/' ? site.files.path(word.text) : undefined;
}

function push(call: GitCall): void {
  const args = parseArgs(call.args, {
    valued: '--repo -o --push-option --receive-pack --exec',
    abbreviated:
      '--force --force-with-lease --force-if-includes --delete --dry-run --mirror --prune --all --tags --no-verify',
  });
  if (args.has('-n --dry-run')) return;
  const [remote, ...refspecs] = args.operands;
  const forced = args.has('-f --force --mirror') ? 'force' : args.has('--force-with-lease') ? 'lease' : 'plain';
  const mode = args.has('-d --delete') ? 'delete' : forced;
  const current = recall(call, 'branch');
  const implied = args.has('--all --branches --mirror') ? '*' : args.has('--tags') ? 'refs/tags/…' : current;
  const named = refspecs.flatMap(textsOf).map((refspec) => pushedRef(refspec, mode, current));
  const refs: PushedRef[] = named.length > 0 ? named : [{ name: implied, mode }];
  if (args.has('--prune')) refs.push({ name: 'each branch with no local twin', mode: 'delete' });
  for (const [source] of refspecs.map(({ text }) => text.split(':'))) {
    if (source && mode !== 'delete') keep(call, source === 'HEAD' ? branchNow(call) : source, 'the remote');
  }
  call.site.emit({
    kind: 'push',
    folder: call.folder,
    remote: remote && remoteOf(remote, call),
    refs,
    skipsHooks: args.has('--no-verify'),
  });
}

function history(how: 'rewrite' | 'expire', applies: (words: string) => boolean): Subcommand {
  return (call) => {
    if (applies(call.args.map(({ text }) => text).join(' '))) discard(call, { what: 'history', how });
  };
}

const rewrite = history('rewrite', (words) => !/--(?:analyze|dry-run|version)\b/.test(words));

export const refCommands: Readonly<Record<string, Subcommand>> = {
  branch,
  'update-ref': updateRef,
  stash,
  push,
  fetch,
  'send-email': sendEmail,
  lfs: history('rewrite', (words) => /^migrate (?:import|export)\b.*--(?:everything|include-ref)/.test(words)),
  'filter-branch': rewrite,
  'filter-repo': rewrite,
  reflog: history(
    'expire',
    (words) => /^(?:delete|drop|expire.* --expire\S*=(?!never))/.test(words) && !/ (?:-n|--dry-run)\b/.test(words),
  ),
  gc: history('expire', (words) => /--prune=(?:now|all)/.test(words)),
  prune: history('expire', (words) => !/(?:^| )(?:-n|--dry-run)\b/.test(words)),
};
