import type { Program, Programs } from '../model/site.ts';
import { archives } from './archives.ts';
import { dataFlow } from './data/index.ts';
import { editors } from './editors.ts';
import { filePrograms } from './files.ts';
import { find } from './find.ts';
import { git } from './git/index.ts';
import { interpreters } from './interpreters.ts';
import { runners } from './runners/index.ts';
import { sync } from './sync.ts';
import { text } from './text.ts';
import { vendors } from './vendors/index.ts';
import { windows } from './windows/index.ts';
import { wrappers } from './wrappers.ts';
import { xargs } from './xargs.ts';

/** Programs that only read, print or start others. */
const HARMLESS: readonly Programs[] = [text, wrappers, xargs, ...dataFlow];
const CAPABLE: readonly Programs[] = [
  filePrograms,
  editors,
  archives,
  find,
  sync,
  git,
  interpreters,
  ...runners,
  ...vendors,
  ...windows,
];

const EVERYDAY_DESTROYER = /^(?:rm|rmdir|unlink|shred|rimraf|mv|dd|rsync|git|remove-item|rmtree|rmsync|mkfs.*)$/;

/** An index of the programs whose key holds `part`. */
function byName(families: readonly Programs[], part = ''): Map<string, Program[]> {
  const table = new Map<string, Program[]>();
  for (const family of families) {
    for (const names in family) {
      if (!names.includes(part)) continue;
      for (const name of names.split(' ')) table.set(name, [...(table.get(name) ?? []), family[names] as Program]);
    }
  }
  return table;
}

/** A hook process looks up a handful of names, so the whole index is built only after this many. */
const SEARCHES_BEFORE_INDEX = 20;

function finder(families: readonly Programs[]): (name: string) => readonly Program[] {
  let searches = 0;
  let index: Map<string, Program[]> | undefined;
  return (name) => {
    if (searches++ === SEARCHES_BEFORE_INDEX) index = byName(families);
    return (index ?? byName(families, name)).get(name) ?? [];
  };
}

const harmless = finder(HARMLESS);
const capable = finder(CAPABLE);

/** `python3.12` and `php8.3` are `python` and `php`; `mkfs.ext4` is `mkfs`. */
function modelsOf(name: string): Program[] {
  const models = [...capable(name), ...harmless(name)];
  const mayHaveStem = models.length === 0 && (name.includes('.') || '0123456789'.includes(name.at(-1) ?? ''));
  const stem = mayHaveStem ? name.replace(/(?<=^mkfs)\.\w+$|-?\d+(?:\.\d+)*$/, '') : name;
  return stem === name ? models : modelsOf(stem);
}

/** Several families may each know one side of a program. The first output counts. */
function together(models: readonly Program[]): Program | undefined {
  return models.length <= 1 ? models[0] : (call) => models.map((model) => model(call)).find(Boolean);
}

/** Only names that have a model are kept, and only this many: `python3.12` has no end of kin. */
const MAX_KEPT = 2000;
const kept = new Map<string, Program>();

export function programNamed(name: string): Program | undefined {
  let program = kept.get(name);
  if (!program) {
    program = together(modelsOf(name));
    if (program && kept.size < MAX_KEPT) kept.set(name, program);
  }
  return program;
}

/** Whether a program can destroy: as one of the everyday file and git programs, or as any other. */
export function powerOf(name: string): 'core' | 'vendor' | undefined {
  if (EVERYDAY_DESTROYER.test(name)) return 'core';
  return capable(name).length > 0 ? 'vendor' : undefined;
}
