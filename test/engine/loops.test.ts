import { readdirSync } from 'node:fs';
import * as path from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { sampleProject } from '../support/project.ts';

const sample = sampleProject({ 'src/a.pyc': 'x', 'src/cache/b.pyc': 'x', 'data/B.TXT': 'x' });
afterAll(sample.remove);

const TESTS = [
  "f.endsWith('.pyc')",
  '/\\.(md|ts)$/.test(f)',
  "f !== 'auth.ts'",
  "p.includes('src')",
  "p.startsWith('src')",
  "['a.pyc', 'draft.ts'].includes(f)",
  "path.extname(f) === '.ts'",
  'f.match(/txt$/i)',
  "f.split('.').pop() === 'map'",
  'f.length > 7',
  'e.isFile()',
  "d === '.'",
];

const { statement } = fc.letrec<{ condition: string; statement: string }>((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(...TESTS),
    tie('condition').map((inner) => `!(${inner})`),
    fc.tuple(tie('condition'), fc.constantFrom('&&', '||'), tie('condition')).map((parts) => parts.join(' ')),
  ),
  statement: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('fs.unlinkSync(p);', 'continue;', 'f;'),
    fc.tuple(tie('statement'), tie('statement')).map(([first, second]) => `{ ${first}\n${second} }`),
    fc.tuple(tie('condition'), tie('statement')).map(([condition, body]) => `if (${condition}) ${body}`),
    fc
      .tuple(tie('condition'), tie('statement'), tie('statement'))
      .map(([condition, body, other]) => `if (${condition}) ${body} else ${other}`),
  ),
}));

/** Runs the code on the real folder, with a stand-in that only notes each delete. */
function reallyDeleted(code: string) {
  const deleted: string[] = [];
  const fs = {
    readdirSync: (folder: string) => readdirSync(path.resolve(sample.project, folder), { withFileTypes: true }),
    unlinkSync: (file: string) => deleted.push(path.resolve(sample.project, file)),
  };
  new Function('fs', 'path', code)(fs, path);
  return deleted;
}

test('no test in a loop hides a file that the code really deletes', { timeout: 60_000 }, () => {
  const property = fc.property(statement, statement, (first, second) => {
    const code = `function walk(d) { for (const e of fs.readdirSync(d, { withFileTypes: true })) {
      const f = e.name; const p = path.join(d, f);
      if (e.isDirectory()) { walk(p); continue; }
      ${first}
      ${second}
    } }
    walk('.');`;
    const { effects } = sample.judge(`node - <<'JS'\n${code}\nJS`);
    const judged = new Set(effects.flatMap((effect) => (effect.kind === 'delete' ? effect.paths : [])));
    expect(reallyDeleted(code).filter((file) => !judged.has(file))).toEqual([]);
  });
  fc.assert(property, { numRuns: 80, seed: 1 });
});
