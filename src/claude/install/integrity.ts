import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Places } from '../../engine/model/context.ts';
import { nodeWorld } from '../../node/world.ts';

/** The way to a sound program, for when the one that is running is the damaged one. */
export const FROM_A_CLONE = 'Run `node plugin/catchfall.cjs install` in a fresh clone of the repository.';

/** The build writes this into the loader, which names its cache by it. */
export function bundleHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Whether the hook's bundle in a built plugin is the one that its loader was built with. */
export function isIntact(folder: string): boolean {
  const read = (name: string): string => nodeWorld().read(join(folder, name), Number.MAX_SAFE_INTEGER) ?? '';
  return read('catchfall.cjs').includes(bundleHash(read('hook.cjs').replaceAll('\r\n', '\n')));
}

export function cacheFolder({ own }: Places): string {
  return join(own, 'cache');
}

/** The hook only spot-checks its compiled code, so damage to that could outlast a new copy of the program. */
export function clearCache(places: Places): void {
  try {
    rmSync(cacheFolder(places), { recursive: true, force: true });
  } catch {
    // A cache that is in use or read-only may well be sound. The probe that follows tells.
  }
}
