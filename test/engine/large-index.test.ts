import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Repository } from '../../src/engine/facts/repository.ts';
import { nodeWorld } from '../../src/node/world.ts';
import { sampleProject } from '../support/project.ts';

test('a large index gives the same listing as a small one', () => {
  const names = ['edited', 'staged', 'both', 'deleted', 'hidden', 'touched', 'a [b]*'];
  const sample = sampleProject(Object.fromEntries(names.map((name) => [`lib/${name}`, 'one\n'])));
  onTestFinished(sample.remove);
  sample.git('add', 'lib');
  sample.git('commit', '-qm', 'Add');
  sample.write({ 'lib/staged': 'two\n', 'lib/both': 'two\n', 'lib/intended': 'new\n' });
  sample.git('add', 'lib/staged', 'lib/both');
  sample.git('add', '-N', 'lib/intended');
  sample.git('update-index', '--assume-unchanged', 'lib/hidden');
  sample.write({ 'lib/edited': 'two\n', 'lib/both': 'three\n', 'lib/hidden': 'two\n', 'lib/a [b]*': 'two\n' });
  sample.write({ 'lib/touched': 'one\n', 'lib/new/file': 'new\n' });
  rmSync(join(sample.project, 'lib/deleted'));

  const world = nodeWorld(sample.env);
  const listing = (indexSize: number) => {
    const stat = (path: string) =>
      path.endsWith('/.git/index') ? { kind: 'file', size: indexSize } : world.stat(path);
    const { changed, others } = new Repository({ ...world, stat }, sample.project).list([`${sample.project}/lib`]);
    return [changed, others].map((paths) => [...new Set(paths)].map((path) => path.split('/lib/')[1]).sort());
  };
  const expected = [['a [b]*', 'both', 'deleted', 'edited', 'hidden', 'intended'], ['new']];
  expect([listing(1000), listing(1e9)]).toEqual([expected, expected]);
});
