import type { Places } from '../model/context.ts';
import { jsonFields } from '../model/json.ts';
import { dirname, join } from '../model/path.ts';
import type { World } from '../model/world.ts';
import { PACK_NAMES, type PackName } from './packs.ts';
import { type Parsed, parseConfig } from './parse.ts';

/** The files that make up a policy. */

const MAX_CONFIG_BYTES = 1_000_000;

export interface Allowance {
  readonly rule: string;
  /** In milliseconds. */
  readonly until: number;
}

/** What a person has granted at a terminal, in `grants.json`. */
export interface Grants {
  readonly version: 1;
  readonly allowed: readonly Allowance[];
  /** The text of each trusted project config, by its path. */
  readonly trusted: Readonly<Record<string, string>>;
}

export interface ConfigText {
  readonly path: string;
  readonly exists: boolean;
  readonly text: string | undefined;
}

export function configPaths({ own }: Places): { user: string; grants: string } {
  return {
    user: join(own, 'config.json'),
    grants: join(own, 'grants.json'),
  };
}

export function readConfigText(world: World, path: string): ConfigText {
  const exists = world.stat(path) !== undefined;
  return { path, exists, text: exists ? world.read(path, MAX_CONFIG_BYTES) : undefined };
}

/** Where a path in one of the agent's own worktrees lies in the main checkout. Any other path stays as it is. */
export function inMainCheckout(path: string): string {
  return path.replace(/\/\.claude\/worktrees\/[^/]+/, '');
}

/** The nearest project config from a folder up to the top of its repository. A worktree lacks an uncommitted one. */
export function readProjectConfig(world: World, places: Places, folder = places.start): ConfigText {
  const file = readConfigText(world, join(folder, '.catchfall.json'));
  if (file.exists) return file;
  if (folder !== places.top) return readProjectConfig(world, places, dirname(folder));
  return inMainCheckout(file.path) === file.path ? file : readConfigText(world, inMainCheckout(file.path));
}

export function configIn({ path, exists, text }: ConfigText): Parsed {
  if (text !== undefined) return parseConfig(text, path);
  const unread = `${path}:1: it cannot be read, or is larger than the limit of 1 MB, so the defaults apply.`;
  return { config: {}, problems: exists ? [unread] : [] };
}

/** Grants that cannot be read grant nothing. */
export function readGrants(world: World, places: Places): Grants {
  const { allowed, trusted } = jsonFields(world.read(configPaths(places).grants, 4 * MAX_CONFIG_BYTES));
  return {
    version: 1,
    allowed: Array.isArray(allowed) ? allowed.filter(Boolean) : [],
    trusted: { ...(trusted as Grants['trusted']) },
  };
}

/** The agent's settings files in a project's folder. */
export function projectSettings(folder: string): string[] {
  return ['settings.json', 'settings.local.json'].map((name) => join(folder, `.claude/${name}`));
}

/** A pack's plugin holds no code: being enabled in the agent's settings is what switches the pack on. */
export function packsFromPlugins(world: World, { agent, start, top }: Places): PackName[] {
  const files = [
    join(agent, 'settings.json'),
    ...[...new Set([start, top, inMainCheckout(top)])].flatMap(projectSettings),
  ];
  const texts = files.map((file) => world.read(file, MAX_CONFIG_BYTES)).filter((text) => text?.includes('@catchfall"'));
  if (texts.length === 0) return [];
  const switches = texts.map((text) => ({ ...(jsonFields(text).enabledPlugins as Record<string, unknown>) }));
  return PACK_NAMES.filter(
    (name) => name !== 'quality' && switches.some((enabled) => enabled[`${name}@catchfall`] === true),
  );
}
