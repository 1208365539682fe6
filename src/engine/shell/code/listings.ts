import { escapePattern } from '../../model/pattern.ts';
import type { Site } from '../../model/site.ts';
import { concat, HOLE, known, mapText, splitText, textsOf, UNKNOWN, type Value } from '../../model/value.ts';
import type { Entry } from '../../model/world.ts';
import {
  argument,
  isOn,
  list,
  type Model,
  type Models,
  NOTHING,
  pathThing,
  type Thing,
  text,
  type Use,
} from './thing.ts';
import { eachOf, expanded, gathered } from './views.ts';

/** Functions that list what is on the disk. */

interface Found extends Entry {
  readonly folder: string;
  readonly path: string;
}

const NAMES: Thing = { value: { ...UNKNOWN, swept: true } };
const PATHS: Thing = { ...NAMES, is: 'path' };

const WALKS = 'code walks';

/** What a file holds. Code that walks a tree mostly just searches it, which is no reason to walk it here. */
export function contentAt(path: Value, { files, memory }: Site): Value {
  return path.swept && memory.has(WALKS) ? UNKNOWN : files.read(path);
}

function pathOf(path: string): Thing {
  return pathThing(known(path));
}

function entriesIn(folder: string, { files }: Site): Found[] {
  const kind = files.kind(folder);
  if (kind === 'file') return [];
  const entries = kind === 'unknown' ? [{ name: HOLE, kind: 'other' } as const] : files.list(folder);
  return entries.map((entry) => ({ ...entry, folder, path: `${folder.replace(/\/$/, '')}/${entry.name}` }));
}

function entriesBelow(folder: string, look: (folder: string) => readonly Found[]): Found[] {
  return look(folder).flatMap((entry) =>
    entry.kind === 'folder' ? [entry, ...entriesBelow(entry.path, look)] : entry,
  );
}

/** Any one of these paths or of all that lies below them. */
export function anyBelow(paths: Thing, site: Site): Thing {
  site.memory.set(WALKS, 'yes');
  const below = (top: string): string[] =>
    entriesBelow(top, (folder) => entriesIn(folder, site)).map(({ path }) => path);
  return eachOf(expanded(paths, PATHS, (top) => [top, ...below(top)].map(pathOf)));
}

function folderOf({ receiver, args: [given = text('.')] }: Use): Thing {
  return receiver && !receiver.name ? receiver : given;
}

/** Node's `Dirent`, whose `path` is that of its folder. */
function dirent({ name, folder, path }: Found): Thing {
  const fields = { name: text(name), path: text(folder), parentPath: text(folder) };
  return { ...pathOf(path), fields: new Map(Object.entries(fields)) };
}

const readFolder: Model = (use) => {
  const look = (folder: string): Found[] => entriesIn(folder, use.site);
  if (isOn(use, 'recursive')) use.site.memory.set(WALKS, 'yes');
  const isTyped = isOn(use, 'withFileTypes');
  return expanded(folderOf(use), isTyped ? PATHS : NAMES, (top) =>
    (isOn(use, 'recursive') ? entriesBelow(top, look) : look(top)).map((entry) =>
      isTyped ? dirent(entry) : text(entry.path.slice(top.replace(/\/$/, '').length + 1)),
    ),
  );
};

/** One row that stands for each folder, with the names of its folders and of its files. A link counts as both. */
const walk: Model = (use) => {
  use.site.memory.set(WALKS, 'yes');
  const seen = new Map<string, readonly Found[]>();
  const look = (folder: string): readonly Found[] => {
    const entries = seen.get(folder) ?? entriesIn(folder, use.site);
    seen.set(folder, entries);
    return entries;
  };
  const foldersBelow = (top: string): string[] =>
    entriesBelow(top, look).flatMap(({ kind, path }) => (kind === 'folder' ? path : []));
  const root = eachOf(expanded(folderOf(use), PATHS, (top) => [top, ...foldersBelow(top)].map(pathOf)));
  const allBut = (left: Entry['kind']): Thing =>
    expanded(root, NAMES, (folder) => look(folder).flatMap(({ kind, name }) => (kind === left ? [] : text(name))));
  return list([list([root, allBut('file'), allBut('folder')])]);
};

/** The first few groups such as `{a,b}`, spelled out. */
function alternatives(pattern: string, groups = 3): string[] {
  const [whole, choices] = (groups > 0 && /\{([^{}]{1,100})\}/.exec(pattern)) || [];
  if (!whole || !choices) return [pattern];
  return choices.split(',').flatMap((choice) =>
    alternatives(
      pattern.replace(whole, () => choice),
      groups - 1,
    ),
  );
}

function glob(pattern: Thing, { site, dialect }: Use, dotfiles = false): Thing {
  const matches = (each: string): readonly string[] => textsOf(site.files.glob(each, { dotfiles }));
  const whole = pathThing({ ...NAMES.value, text: pattern.value.text });
  return expanded(pattern, whole, (each) =>
    (dialect === 'python' ? [each] : alternatives(each)).flatMap(matches).map(pathOf),
  );
}

/** Unlike a shell, Python's paths match hidden names too. A search by name is spared hidden folders, which can be vast. */
function globBelow(infix: string): Model {
  return (use) => {
    if (use.receiver?.is !== 'path') return undefined;
    const value: Value = concat([mapText(use.receiver.value, escapePattern), known(infix), argument(use, 0)]);
    return glob({ value }, use, use.dialect === 'python' && !/\*\*\/(?!\*$)/.test(value.text));
  };
}

export const listingModels: Models = {
  'os.listdir fs.readdir Dir.children Dir.entries Dir.each_child Dir.foreach scandir': readFolder,
  'os.scandir .iterdir': (use) =>
    expanded(folderOf(use), PATHS, (folder) => entriesIn(folder, use.site).map(({ path }) => pathOf(path))),
  'os.walk': walk,
  '.walk': (use) => (use.receiver?.is === 'path' ? walk(use) : undefined),
  'Find.find': (use) => gathered(anyBelow(folderOf(use), use.site)),
  'glob glob.glob glob.iglob glob.sync fs.glob Dir.glob Pathname.glob': (use) => {
    const [pattern = NOTHING] = use.args;
    // Perl's takes several patterns in one text.
    return glob(
      use.dialect === 'perl' && pattern.value.text.includes(' ')
        ? { value: splitText(pattern.value, (all) => all.split(' ')) }
        : pattern,
      use,
    );
  },
  '.glob': globBelow('/'),
  '.rglob': globBelow('/**/'),
};
