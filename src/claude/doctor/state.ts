import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import { failingExamples } from '../../engine/examples.ts';
import type { Context } from '../../engine/model/context.ts';
import { plural, quoted } from '../../engine/model/words.ts';
import { catalogue } from '../../engine/rules/index.ts';
import { copiesFolder } from '../../vault/layout.ts';
import { isWhole, readVault } from '../../vault/list.ts';
import { FROM_A_CLONE, isIntact } from '../install/integrity.ts';
import { isLinked, linkPath } from '../install/link.ts';
import { installedFolder, isCurrent } from '../install/program.ts';
import { isOurs } from '../settings/hooks.ts';
import { readJsonFile } from '../settings/json-file.ts';
import type { Setup } from '../settings/setup.ts';
import { type Diagnosis, fault, healthy } from './diagnosis.ts';

function versionIn(folder: string): unknown {
  return readJsonFile(join(folder, '.claude-plugin/plugin.json')).value.version;
}

/** A damaged program cannot mend itself. */
export function reinstallFix({ places: { program }, command }: Context): string {
  return program && !isIntact(program) ? FROM_A_CLONE : `Run \`${command} install\`.`;
}

export function checkVersion({ registered }: Setup, context: Context): Diagnosis[] {
  const { places } = context;
  const plugin = registered.filter(isOurs).find((hook) => hook.plugin)?.plugin;
  const folder = plugin?.root ?? installedFolder(places);
  const installed = versionIn(folder);
  if (!installed || !registered.some(isOurs)) return [];
  const fix = plugin ? `Run \`claude plugin update ${plugin.id}\`.` : reinstallFix(context);
  if (installed !== version) {
    return [fault('warn', 'version', `Version ${installed} is installed, and this is ${version}.`, fix)];
  }
  if (!isIntact(folder)) {
    const again = plugin && `Run \`claude plugin uninstall ${plugin.id}\`, and install it again.`;
    return [fault('warn', 'version', `The program in ${folder} is damaged.`, again ?? fix)];
  }
  if (!plugin && places.program && !isCurrent(places.program, folder)) {
    return [fault('warn', 'version', `The files in ${folder} differ from this build of ${version}.`, fix)];
  }
  const unlinked = `${linkPath(places)} is no link to the guard, so there is no fast lane and no slash commands.`;
  if (!plugin && !isLinked(places)) return [fault('warn', 'version', unlinked, fix)];
  return [healthy('version', `Version ${version} is installed.`)];
}

export function checkPolicy(context: Context): Diagnosis[] {
  const { policy, command } = context;
  const trust = `If you agree with the file, run \`${command} trust\`. If not, take those settings out.`;
  const faults = [...policy.problems, ...failingExamples(context)].map((problem) =>
    fault('warn', 'config', problem, problem.includes('`catchfall trust`') ? trust : 'Put that right in an editor.'),
  );
  const off = catalogue.filter((rule) => rule.level !== 'off' && policy.levelOf(rule) === 'off');
  const note = off.length > 0 ? `, with ${plural(off.length, 'default rule')} off (see \`${command} list\`)` : '';
  return faults.length > 0 ? faults : [healthy('config', `The profile is ${policy.profile}${note}.`)];
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

export function permits(path: string, access: number): boolean {
  try {
    accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}

export function checkVault(context: Context): Diagnosis[] {
  const { own } = context.places;
  const folder = nearestExisting(copiesFolder(context.places));
  if (!statSync(folder).isDirectory() || !permits(folder, constants.R_OK | constants.W_OK)) {
    const message = `No copy can be saved, since ${folder} is no folder that you can write to. Deletes will ask instead.`;
    return [fault('warn', 'vault', message, 'Move it aside, or make it yours and writable.')];
  }
  const copies = readVault(context);
  const open = process.platform !== 'win32' && existsSync(own) && (statSync(own).mode & 0o077) !== 0;
  const faults = [
    ...(open ? [fault('warn', 'vault', `Other users can look into ${own}.`, `Run \`chmod 700 ${quoted(own)}\`.`)] : []),
    ...copies.flatMap((copy) =>
      isWhole(copy)
        ? []
        : [fault('warn', 'vault', `Copy ${copy.id} ${copy.problem}.`, `Look in ${folder}/${copy.id}.`)],
    ),
  ];
  return faults.length > 0 ? faults : [healthy('vault', `Writable and private. Saved copies: ${copies.length}.`)];
}
