import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { type Compiled, openCache, removeCache, writeCache } from './code-cache.ts';
import { link, PART_BREAK } from './link.ts';
import { ownPath } from './own-folder.ts';

/** A hash of the bundle, filled in by the build. */
declare const BUNDLE_HASH: string;

/**
 * A cache notes which functions V8 turned into machine code, and every later start would do so again at
 * once, for a run too short to gain by it. Gives the way back: a cache is valid only under the same flags.
 */
function pauseMachineCode(): () => void {
  const v8: typeof import('node:v8') = require('node:v8');
  const flags = v8.cachedDataVersionTag();
  v8.setFlagsFromString('--no-sparkplug');
  return () => {
    if (v8.cachedDataVersionTag() !== flags) v8.setFlagsFromString('--sparkplug');
  };
}

function sourcesIn(filename: string): string[] {
  return readFileSync(filename, 'latin1').replaceAll('\r\n', '\n').split(PART_BREAK);
}

/** The cache holds only the functions that have run by the time it is made, so the usual ones are run first. */
function runAndCache(filename: string, cache: string | undefined): void {
  const resume = pauseMachineCode();
  const sources = sourcesIn(filename);
  const made: Compiled[] = [];
  const compiled = (part: number): Compiled => {
    const source = sources[part] ?? '';
    made[part] ??= { source, script: new Script(source, { filename }) };
    return made[part];
  };
  const hook = link((part) => compiled(part).script.runInThisContext(), require);
  hook.runHook();
  if (!cache) return;
  writeCache(cache, () => {
    hook.warmUp(dirname(cache));
    const all = sources.map((_, part) => compiled(part));
    resume();
    return all;
  });
}

/** Runs the hook's bundle, from V8's compiled code if an earlier run has left that. */
export function runHookBundle(filename: string): void {
  const cache = ownPath(`cache/hook-${BUNDLE_HASH}-${process.versions.v8}-${process.arch}`);
  const cached = cache ? openCache(cache, filename) : undefined;
  const first = cached?.(0);
  if (!cache || !cached || !first || first.cachedDataRejected) {
    runAndCache(filename, cache);
    return;
  }
  const instead = (part: number): Script => {
    removeCache(cache);
    return new Script(sourcesIn(filename)[part] ?? '', { filename });
  };
  link((part) => (part === 0 ? first : (cached(part) ?? instead(part))).runInThisContext(), require).runHook();
}
