import { HOLE, textsOf } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { discard, type GitCall, recall, remember } from './call.ts';

/** Deleting and moving local branches, and the earlier steps of a call that make it safe. */

/** Notes that another name now holds a branch's commits, if the call stops should this step fail. */
export function keep(call: GitCall, name: string, holder: string): void {
  if (!call.site.scope.masked) remember(call, `kept ${name}`, holder);
}

/** The branch that is checked out at this point of the call. `HEAD` stands for the one that it started on. */
export function branchNow(call: GitCall): string {
  return recall(call, 'branch') ?? 'HEAD';
}

function holderOf(name: string, call: GitCall): string | undefined {
  const { site, folder } = call;
  const start = (): string | undefined => folder && site.world.git(folder, ['symbolic-ref', '--short', 'HEAD'])?.trim();
  const ofStart = recall(call, 'kept HEAD');
  const holder = ofStart && start() === name ? ofStart : recall(call, `kept ${name}`);
  return holder === 'HEAD' ? start() : holder;
}

/** A branch that another one holds can go, and is lost only when that one goes too. */
function deleteBranch(name: string, call: GitCall): void {
  const holder = name === '*' ? undefined : holderOf(name, call);
  const held = recall(call, `holds ${name}`);
  remember(call, `gone ${name}`, 'yes');
  for (const each of held?.split(' ') ?? []) discard(call, { what: 'branch', name: each });
  if (holder === undefined || recall(call, `gone ${holder}`)) discard(call, { what: 'branch', name });
  else remember(call, `holds ${holder}`, [recall(call, `holds ${holder}`), held, name].filter(Boolean).join(' '));
}

export function branch(call: GitCall): void {
  const args = parseArgs(call.args, {
    valued: '-u --set-upstream-to --format --sort',
    abbreviated: '--delete --force --move --remotes',
  });
  const forced = args.has('-f --force');
  const names = args.operands.flatMap(textsOf);
  if (args.has('-r --remotes')) return;
  if (args.has('-D') || (forced && args.has('-d --delete'))) {
    for (const name of names) deleteBranch(name.includes(HOLE) ? '*' : name, call);
  } else if (args.has('-M -C') || (forced && args.has('-m --move -c'))) {
    discard(call, { what: 'branch', name: names.at(-1) ?? '', movedTo: names.at(-2) ?? 'HEAD' });
  } else if (forced && names[0]) {
    discard(call, { what: 'branch', name: names[0], movedTo: names[1] ?? 'HEAD' });
  } else if (args.options.length === 0 && names[0]) keep(call, names[1] ?? branchNow(call), names[0]);
}

/** A forced refspec moves a local branch to wherever the remote's is. */
export function fetch(call: GitCall): void {
  const { operands, has } = parseArgs(call.args);
  if (has('--dry-run')) return;
  for (const { text } of operands.slice(1)) {
    const [, plus, source, name] = /^(\+?)([^:]+):(?:refs\/heads\/)?(?!refs\/)([^:*]+)$/.exec(text) ?? [];
    if (name && (plus || has('-f --force')))
      discard(call, { what: 'branch', name, movedTo: `${operands[0]?.text}/${source}` });
  }
}
