import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runClaude, type Step } from '../support/client.ts';
import { guardedProject } from '../vault/support.ts';

/** The client writes its transcript a moment late, which only a scripted model is quick enough to notice. */
const SETTLE: Step = { before: () => setTimeout(500), calls: ['ls'] };

function adding(folder: string): string {
  return JSON.stringify({ permissions: { additionalDirectories: [folder] } });
}

test("in Claude Code, files in folders from --add-dir and the user's settings are saved and pass", async () => {
  const app = guardedProject({ '{{home}}/.claude/settings.json': adding('~/Documents'), '../other/lib/a.py': '' });
  const steps = [SETTLE, 'echo x > ~/Documents/thesis.md', 'rm ../other/main.py', 'rm -r ../other/lib'];
  const { results } = await runClaude(app, steps, { args: ['--add-dir', '../other'] });
  expect(results.map(({ isError }) => isError)).toEqual([false, false, false, true]);
  expect(results[3]?.text).toContain('fs/delete-unsaved');
  app.cli('undo', '--yes');
  expect(app.read('../other/main.py')).toBe('print(1)\n');
});

test("in Claude Code, a folder from a trusted repository's settings still asks", async () => {
  const app = guardedProject({ '.claude/settings.json': adding('../other') });
  app.write({
    '{{home}}/.claude.json': JSON.stringify({ projects: { [app.project]: { hasTrustDialogAccepted: true } } }),
  });
  const { results, told } = await runClaude(app, [SETTLE, 'rm ../other/main.py']);
  expect(told).toContain(`- ${app.home}/work/other`);
  expect(results[1]?.text).toContain('fs/delete-outside');
});
