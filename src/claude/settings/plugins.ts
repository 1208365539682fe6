import { join, resolve } from 'node:path';
import * as v from 'valibot';
import type { Places } from '../../engine/model/context.ts';
import type { Fields } from '../../engine/model/json.ts';
import { asSettings, readSettings, type SettingsFile } from './file.ts';
import { readJsonFile } from './json-file.ts';

export interface Plugin {
  /** `name@marketplace`. */
  readonly id: string;
  readonly root: string;
  /** Its hooks files. They have the shape of settings. */
  readonly files: readonly SettingsFile[];
}

const copiesSchema = v.array(v.object({ installPath: v.string(), projectPath: v.optional(v.string()) }));
const folderMarketplaceSchema = v.object({ source: v.object({ source: v.literal('directory'), path: v.string() }) });

/** `hooks/hooks.json`, and what the manifest names or holds under `hooks`. */
function hooksFiles(root: string): SettingsFile[] {
  const manifest = readJsonFile(join(root, '.claude-plugin/plugin.json'));
  const declared: unknown[] = [manifest.value.hooks ?? []].flat();
  const named = declared.filter((entry) => typeof entry === 'string');
  const inline = declared.filter((entry) => typeof entry === 'object') as { hooks?: unknown }[];
  const paths = new Set(['hooks/hooks.json', ...named].map((path) => resolve(root, path)));
  return [
    ...[...paths].map(readSettings),
    ...inline.map((entry) => asSettings({ ...manifest, value: { hooks: entry?.hooks ?? entry } })),
  ];
}

/** A marketplace that is a folder on this machine runs its plugins in place. */
function rootInPlace(name: string, marketplace: unknown, { project }: Places): string | undefined {
  if (!v.is(folderMarketplaceSchema, marketplace)) return undefined;
  const folder = resolve(project, marketplace.source.path);
  const { plugins } = readJsonFile(join(folder, '.claude-plugin/marketplace.json')).value;
  const source: unknown = Array.isArray(plugins) && plugins.find((entry) => entry?.name === name)?.source;
  return typeof source === 'string' ? resolve(folder, source) : undefined;
}

function cachedRoot(copies: unknown, { project }: Places): string | undefined {
  if (!v.is(copiesSchema, copies)) return undefined;
  return (copies.find(({ projectPath = project }) => resolve(projectPath) === resolve(project)) ?? copies[0])
    ?.installPath;
}

/** The plugins that are on this machine and that the settings' `enabledPlugins` switch on. */
export function enabledPlugins(switches: Fields, declaredMarketplaces: Fields, places: Places): Plugin[] {
  const registry = (name: string): Fields => readJsonFile(join(places.agent, 'plugins', name)).value;
  const installs: Fields = { ...(registry('installed_plugins.json').plugins as Fields) };
  const marketplaces = { ...declaredMarketplaces, ...registry('known_marketplaces.json') };
  return Object.entries(switches).flatMap(([id, on]) => {
    const [name = '', marketplace = ''] = id.split('@');
    const root = on ? (rootInPlace(name, marketplaces[marketplace], places) ?? cachedRoot(installs[id], places)) : '';
    return root ? [{ id, root, files: hooksFiles(root) }] : [];
  });
}
