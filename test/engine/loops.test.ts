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

const python = (setUp: string, condition: string, after = '') =>
  `python3 - <<'PY'\nimport os\n${setUp}\nfor f in os.listdir('data'):\n  if ${condition}: os.remove('data/' + f)\n  ${after}\nPY`;
const node = (setUp: string, condition: string) =>
  `node - <<'JS'\nconst fs = require('fs');\n${setUp}\nfor (const f of fs.readdirSync('data')) if (${condition}) fs.unlinkSync('data/' + f);\nJS`;

function deletesSurvey(command: string) {
  const { effects } = sample.judge(command);
  return effects.some(
    (effect) => effect.kind === 'delete' && effect.paths.some((each) => each.endsWith('/survey.csv')),
  );
}

test.each([
  python("keep = []\nif os.path.exists('nope'): keep.append('survey.csv')", 'f not in keep'),
  python("keep = ['survey.csv'] if os.path.exists('nope') else []", 'f not in keep'),
  ...["keep.remove('survey.csv')", 'keep.pop()', 'del keep[0]', "keep[0] = 'a'", 'other = keep\nother.clear()'].map(
    (change) => python(`keep = ['survey.csv']\n${change}`, 'f not in keep'),
  ),
  python("keep = {'survey.csv'}\nkeep -= {'survey.csv'}", 'f not in keep'),
  python("keep = ['survey.csv']", 'f not in keep', 'keep = []'),
  python("def empty(names): names.clear()\nkeep = ['survey.csv']\nempty(keep)", 'f not in keep'),
  python("ends = {'.pyc'}\nends |= {'.csv'}", 'os.path.splitext(f)[1] in ends'),
  python("ends = ['.pyc']\nends.insert(0, '.csv')\nboth = tuple(ends)", 'any(f.endswith(e) for e in both)'),
  python("if os.path.isdir('data'): end = 'csv'\nelse: end = 'tmp'\ndotted = '.' + end", 'f.endswith(dotted)'),
  python("end, n = '.csv', 1\nif os.path.isdir('nope'):\n  end, n = '.tmp', 2", 'f.endswith(end)'),
  `python3 - <<'PY'\nimport os\ndef tidy(end):\n  if not end: end = '.tmp'\n  for f in os.listdir('data'):\n    if f.endswith(end): os.remove('data/' + f)\ntidy('.csv')\nPY`,
  node("const keep = new Set(['survey.csv']); keep.delete('survey.csv');", '!keep.has(f)'),
  node("const keep = ['survey.csv']; keep.pop();", '!keep.includes(f)'),
  node("const keep = ['survey.csv']; keep.length = 0;", '!keep.includes(f)'),
  node("const kept = process.env.CI ? '.csv' : '.md';", '!f.endsWith(kept)'),
  `ruby -e 'ends = [".pyc"]; ends << ".csv"; Dir.glob("data/*").each { |f| File.delete(f) if ends.include?(File.extname(f)) }'`,
])('a value that the code changes spares no file: %s', (command) => expect(deletesSurvey(command)).toBe(true));

test.each([
  python("keep = ['survey.csv']\ngone = []\nn = 0", 'f not in keep', 'n += 1; gone.append(f)'),
  python("ends = ('.pyc', '.tmp')", 'f.endswith(ends)'),
  node("const keep = ['survey.csv']; let n = 0; n += keep.length;", '!keep.includes(f)'),
])('a value that stays the same does: %s', (command) => expect(deletesSurvey(command)).toBe(false));
