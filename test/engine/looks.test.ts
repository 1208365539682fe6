import { afterAll, expect, test } from 'vitest';
import { judge } from '../../src/engine/judge.ts';
import { localContext } from '../../src/node/context.ts';
import { sampleProject } from '../support/project.ts';

const sample = sampleProject({ 'dist/a/b/c/old.log': '', 'dist/a/b/c/kept.js': '' });
afterAll(sample.remove);

test('a recursive walk looks at a file that it keeps once, and never lists it', () => {
  const context = localContext({ cwd: sample.project, env: sample.env });
  const looks: string[] = [];
  const noting = (ask: 'stat' | 'list') => (path: string) => {
    if (path.endsWith('/kept.js')) looks.push(ask);
    return context.world[ask](path);
  };
  const command = `node - <<'JS'
const fs = require('fs'), path = require('path');
function tidy(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) tidy(file);
    else if (file.endsWith('.log')) fs.unlinkSync(file);
  }
}
tidy('dist');
JS`;
  const world = { ...context.world, stat: noting('stat'), list: noting('list') };
  const { decision, effects } = judge({ tool: 'Bash', input: { command }, cwd: sample.project }, { ...context, world });
  expect(JSON.stringify(effects.filter(({ kind }) => kind === 'delete'))).toContain('old.log');
  expect([decision, looks]).toEqual(['pass', ['stat']]);
});
