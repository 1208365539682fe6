import { expect, onTestFinished, test } from 'vitest';
import { runClaude } from '../support/client.ts';
import { sampleProject } from '../support/project.ts';

test("a resumed session still owns what each of its runs made, but not the user's files from between them", async () => {
  const app = sampleProject();
  onTestFinished(app.remove);
  const { session } = await runClaude(app, ['mkdir first mixed && echo a > first/a.txt && echo a > mixed/a.txt']);
  const args = ['--resume', session];
  app.write({ 'mixed/mine.txt': 'mine\n' });
  await runClaude(app, ['mkdir second && echo b > second/b.txt'], { args });
  app.write({ 'later/mine.txt': 'mine\n' });
  const steps = ['first', 'second', 'mixed', 'later', 'data'].map((folder) => `rm -r ${folder}`);
  const { results } = await runClaude(app, steps, { args });
  expect(results.map(({ isError }) => isError)).toEqual([false, false, true, true, true]);
  expect(results[2]?.text).toContain('unsaved work: mixed/mine.txt.');
});
