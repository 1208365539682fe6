import type { Save } from '../engine/model/verdict.ts';
import { mainOf, type World } from '../engine/model/world.ts';
import { byRepo, git, gitRecords, indexOf, isStash, stashesOf } from './git.ts';
import { codeOf } from './layout.ts';
import type { CommitsItem, Item, StagedItem } from './manifest.ts';
import type { Store } from './store.ts';

type Of<K extends Save['kind']> = Extract<Save, { kind: K }>;

/** Git's output, unless it is more than the copy has room for. */
function bounded(repo: string, args: readonly string[], lines: readonly string[], store: Store): Buffer {
  try {
    return git(repo, args, `${lines.join('\n')}\n`, store.room + 1);
  } catch (error) {
    throw codeOf(error) === 'ENOBUFS' ? store.tooLarge() : error;
  }
}

function saveStaged(repo: string, saves: readonly Of<'staged'>[], store: Store): StagedItem[] {
  const index = indexOf(repo);
  const entries = [...new Set(saves.map(({ path }) => path))].flatMap((path) => {
    const entry = index(path);
    return entry ? [{ path, ...entry }] : [];
  });
  if (entries.length === 0) return [];
  const blobs = entries.map(({ blob }) => blob);
  const output = bounded(repo, ['cat-file', '--batch=%(objectsize)'], blobs, store);
  let next = 0;
  return entries.map((entry) => {
    const start = output.indexOf('\n', next) + 1;
    const size = Number(output.toString('latin1', next, start));
    if (Number.isNaN(size)) throw new Error(`git cannot read what is staged for ${entry.path}`);
    next = start + size + 1;
    return { kind: 'staged', repo, ...entry, content: store.addBytes(output.subarray(start, start + size)) };
  });
}

/** One pack holds all that these refs lead to and the repository's other refs do not. */
function saveCommits(repo: string, main: string, saves: readonly Of<'commits'>[], store: Store): CommitsItem[] {
  const going = new Set(['refs/stash', ...saves.map(({ ref }) => ref)]);
  const staying = gitRecords(repo, ['for-each-ref', '--format=%(objectname) %(refname)']).flatMap((line) => {
    const [commit, ref = ''] = line.split(' ');
    return going.has(ref) ? [] : [`^${commit}`];
  });
  const revisions = [...saves.map(({ commit }) => commit), ...staying];
  const content = store.addBytes(bounded(repo, ['pack-objects', '--revs', '--stdout', '--quiet'], revisions, store));
  const stashes = saves.some(({ ref }) => isStash(ref)) ? stashesOf(repo) : undefined;
  const unique = new Map(saves.map((save) => [save.ref, save]));
  return [...unique.values()].map((save) => ({ ...save, main, message: stashes?.get(save.commit), content }));
}

/** Copies staged content and commits out of their repositories, and changes nothing there. */
export function saveGit(saves: readonly Save[], store: Store, world: World): Item[] {
  const staged = byRepo(saves.filter((save) => save.kind === 'staged'));
  const commits = byRepo(saves.filter((save) => save.kind === 'commits'));
  return [
    ...[...staged].flatMap(([repo, group]) => saveStaged(repo, group, store)),
    ...[...commits].flatMap(([repo, group]) => saveCommits(repo, mainOf(repo, world), group, store)),
  ];
}
