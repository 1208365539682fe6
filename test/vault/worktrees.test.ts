import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runClaude } from '../support/client.ts';
import { type GuardedProject, guardedProject } from './support.ts';

const SPIKE = 'git switch -qc spike && echo a > a && git add a && git commit -qm Spike && git switch -q -';
const STASH = 'echo b >> README.md && git stash -qm Kept';

/** Drops a branch and a stash inside a worktree of `repo`, and then removes the worktree. */
function loseInWorktree(app: GuardedProject, repo = '.'): string {
  app.shell(`git -C ${repo} worktree add -q ~/work/fix -b fix main && cd ../fix && ${SPIKE} && ${STASH}`);
  const id = app.run('cd ../fix && git branch -D spike && git stash drop');
  app.shell(`git -C ${repo} worktree remove ~/work/fix`);
  return id;
}

function subjects(app: GuardedProject, repo = '.'): string[] {
  return ['spike', 'refs/stash'].map((ref) => app.git('-C', repo, 'log', '-1', '--format=%s', ref).trim());
}

function dropMain(app: GuardedProject, id: string): void {
  const path = `${app.vault}/copies/${id}/manifest.json`;
  const manifest = JSON.parse(readFileSync(path, 'utf8'), (key, value) => (key === 'main' ? undefined : value));
  writeFileSync(path, JSON.stringify(manifest));
}

test('in Claude Code, undo brings back the commits that an approved ExitWorktree removed', async () => {
  const app = guardedProject();
  const steps = [
    { tool: 'EnterWorktree', input: { name: 'g' } },
    'echo a > a.txt && git add a.txt && git commit -qm Only',
    { tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } },
  ];
  const approving = {
    mcp: { perm: { ok: '{"behavior":"allow"}' } },
    args: ['--permission-prompt-tool', 'mcp__perm__ok'],
  };
  await runClaude(app, steps, approving);
  expect(app.git('branch', '--list', 'worktree-g')).toBe('');
  expect(app.cli('undo', '--yes').status).toBe(0);
  expect(app.git('show', 'worktree-g:a.txt')).toBe('a\n');
});

test('a branch and a stash come back after their worktree has gone, even once git has pruned them', () => {
  const app = guardedProject();
  loseInWorktree(app);
  app.shell('git reflog expire --expire=now --all && git gc -q --prune=now && git init -q ../fix');
  expect(app.cli('undo', '--yes').status).toBe(0);
  expect(subjects(app)).toEqual(['Spike', 'On fix: Kept']);
});

test('they come back in a bare repository too', () => {
  const app = guardedProject();
  app.shell('git clone -q --bare . ../bare.git');
  expect(app.cli('undo', loseInWorktree(app, '../bare.git'), '--yes').status).toBe(0);
  expect(subjects(app, '../bare.git')).toEqual(['Spike', 'On fix: Kept']);
});

test("a copy that names only the worktree comes back in the project, unless it is another repository's", () => {
  const app = guardedProject();
  app.shell('git clone -q --bare . ../bare.git');
  const foreign = loseInWorktree(app, '../bare.git');
  dropMain(app, foreign);
  expect(app.cli('undo', foreign, '--yes').stdout).toContain('is no longer a git repository');
  dropMain(app, loseInWorktree(app));
  expect(app.cli('undo', '--yes').status).toBe(0);
  expect(subjects(app)).toEqual(['Spike', 'On fix: Kept']);
});

test('the advice before a worktree goes fits what would be lost', () => {
  const app = guardedProject();
  const exit = { tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } };
  expect(app.judge(exit).findings[0]).toMatchObject({
    message: expect.stringMatching(/unsaved work in .* and 1 commit/),
    safer: expect.stringContaining('Commit the work there and merge or push it'),
  });
  app.shell('git add -A && git commit -qm All');
  expect(app.judge(exit).findings[0]?.safer).toBe('Merge or push its branch first, or keep the worktree.');
});
