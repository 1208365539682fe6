import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Places } from '../../engine/model/context.ts';
import { Refusal } from '../refusal.ts';
import { type Change, makePrivateFolder } from './change.ts';
import { FROM_A_CLONE, isIntact } from './integrity.ts';

/** Where the installer keeps its copy of the built plugin, below the home folder. */
export const INSTALLED_FOLDER = '.catchfall/plugin';

const ENTRY = 'catchfall.cjs';

export function installedFolder({ home }: Places): string {
  return join(home, INSTALLED_FOLDER);
}

/** The installed copy's hooks are registered in settings, so its own hooks files keep only the mod. */
function installedContent(source: string, name: string): Buffer {
  const content = readFileSync(join(source, name));
  if (dirname(name) !== 'hooks' || !name.endsWith('.json')) return content;
  return Buffer.from(`${JSON.stringify({ ...JSON.parse(content.toString()), hooks: {} }, undefined, 2)}\n`);
}

function filesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => statSync(join(folder, name)).isFile());
}

/** Whether `copy` holds all that installing the built plugin in `source` would put there. */
export function isCurrent(source: string, copy: string): boolean {
  return filesIn(source).every(
    (name) => existsSync(join(copy, name)) && readFileSync(join(copy, name)).equals(installedContent(source, name)),
  );
}

/** Open sessions keep starting the program, so the new folder is made aside and swapped in. */
function replaceFolder(source: string, target: string): void {
  const [fresh, old] = [`${target}.new-${process.pid}`, `${target}.old-${process.pid}`];
  makePrivateFolder(dirname(target));
  try {
    for (const name of filesIn(source)) {
      mkdirSync(dirname(join(fresh, name)), { recursive: true });
      writeFileSync(join(fresh, name), installedContent(source, name), { mode: name === ENTRY ? 0o755 : 0o644 });
    }
    if (existsSync(target)) renameSync(target, old);
    renameSync(fresh, target);
  } finally {
    for (const folder of [fresh, old]) rmSync(folder, { recursive: true, force: true });
  }
}

/** The guard runs from a copy, so that it outlives the package, a cleared cache and a moved checkout. */
export function copyProgram(places: Places): Change[] {
  const source = places.program;
  if (!source) throw new Refusal('Only the built program can be installed. Run `node plugin/catchfall.cjs install`.');
  if (!isIntact(source)) throw new Refusal(`The program in ${source} is damaged. ${FROM_A_CLONE}`);
  const path = installedFolder(places);
  if (isCurrent(source, path)) return [];
  const action = existsSync(path) ? 'Update the guard in' : 'Copy the guard to';
  return [{ action, path, apply: () => replaceFolder(source, path) }];
}
