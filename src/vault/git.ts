import { spawnSync } from 'node:child_process';
import { below } from '../engine/model/path.ts';

/** Git for the vault, which needs bytes and, to restore, writes. No hook or monitor of the project runs. */

const GUARDED = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false'];

export function git(repo: string, args: readonly string[], input?: string | Buffer, maxBuffer = 2 ** 31): Buffer {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' };
  // `git stash` wants a working tree even in a bare repository, though we only ever list and store.
  const result = spawnSync('git', ['-C', repo, '--work-tree=.', ...GUARDED, ...args], {
    input,
    env,
    maxBuffer,
    windowsHide: true,
  });
  if (result.status === 0 && !result.error) return result.stdout;
  const [reason] = String(result.stderr ?? '').split('\n');
  throw reason ? new Error(`git ${args[0]} failed (${reason})`) : (result.error ?? new Error(`git ${args[0]} failed`));
}

/** The records that a git command prints. */
export function gitRecords(repo: string, args: readonly string[], input?: string): string[] {
  const end = args.includes('-z') ? '\0' : '\n';
  return git(repo, args, input).toString().split(end).filter(Boolean);
}

export interface IndexEntry {
  readonly mode: string;
  readonly blob: string;
}

/** Looks up absolute paths in the index. Submodules and the sides of a conflict are left out: commits hold those. */
export function indexOf(repo: string): (path: string) => IndexEntry | undefined {
  const entries = new Map<string, IndexEntry>();
  for (const record of gitRecords(repo, ['ls-files', '--stage', '-z'])) {
    const tab = record.indexOf('\t');
    const [mode = '', blob = '', stage] = record.slice(0, tab).split(' ');
    if (stage === '0' && mode !== '160000') entries.set(record.slice(tab + 1), { mode, blob });
  }
  return (path) => entries.get(below(path, repo));
}

/** The message of each stash entry by its commit, newest first. */
export function stashesOf(repo: string): Map<string, string> {
  const lines = gitRecords(repo, ['stash', 'list', '--format=%H %gs']);
  return new Map(lines.map((line) => [line.slice(0, line.indexOf(' ')), line.slice(line.indexOf(' ') + 1)]));
}

export function isStash(ref: string): boolean {
  return /^(?:refs\/)?stash(?:@|$)/.test(ref);
}

export function byRepo<T extends { readonly repo: string }>(items: readonly T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(item.repo) ?? [];
    group.push(item);
    groups.set(item.repo, group);
  }
  return groups;
}
