import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLUGIN, type Place } from './client.ts';

/** A copy of the built plugin with other source for its mod and, if given, other hooks. */
export function pluginWithMod({ home }: Place, source: string, hooks?: object): string {
  const folder = join(home, 'plugin');
  cpSync(PLUGIN, folder, { recursive: true });
  writeFileSync(join(folder, 'hooks/mod.js'), source);
  if (hooks) writeFileSync(join(folder, 'hooks/hooks.json'), JSON.stringify({ modules: ['./mod.js'], hooks }));
  return folder;
}
