// Runs the hook from a bundle with one constant in each part, and prints which parts each kind of everyday event loads.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { runInThisContext } from 'node:vm';
import { link, PART_BREAK } from '../../src/claude/loader/link.ts';

const bundle = process.argv[2] ?? '';
const sources = readFileSync(bundle, 'utf8').split(PART_BREAK);
const kinds: number[][] = [[]];
const hook = link(
  (part) => {
    kinds.at(-1)?.push(part);
    return runInThisContext(sources[part] ?? '');
  },
  createRequire(import.meta.url),
);

hook.runHook();
hook.warmUp(dirname(bundle), () => kinds.push([]));
console.log(JSON.stringify(kinds.slice(0, -1)));
