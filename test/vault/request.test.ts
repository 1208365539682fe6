import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listCopies } from '../../src/vault/list.ts';
import { judgeTrash, moveToVault, saveCheckpoint } from '../../src/vault/request.ts';
import { type GuardedProject, guardedProject } from './support.ts';
import { snapshot } from './trials/snapshot.ts';

function newestPaths(app: GuardedProject) {
  const items = listCopies(app.context())[0]?.items ?? [];
  return items.flatMap((item) => (item.kind === 'file' ? item.path.slice(app.project.length + 1) : [])).sort();
}

describe('trash', () => {
  test('removes files and folders, and undo brings all of them back', () => {
    const app = guardedProject({ '-odd *\n.txt': 'odd' });
    app.shell('ln -s docs link');
    const before = snapshot(app.project);
    expect(app.cli('trash', '-rf', '--', 'src', 'README.md', 'link', '-odd *\n.txt', 'missing').status).toBe(0);
    const left = ['src', 'README.md', 'link', '-odd *\n.txt', 'docs/guide.md'].filter((path) =>
      existsSync(app.at(path)),
    );
    expect(left).toEqual(['docs/guide.md']);
    app.cli('undo', '--yes');
    expect(snapshot(app.project)).toEqual(before);
  });

  test('moves nothing if a path is missing', () => {
    const app = guardedProject();
    expect(app.cli('trash', 'notes.md', 'typo.md')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('typo.md'),
    });
    expect(app.read('notes.md')).toBe('# Notes\n');
  });

  test('refuses what rm may not delete, and asks where rm would', () => {
    const app = guardedProject();
    const thesis = join(app.home, 'Documents/thesis.md');
    app.save(['notes.md']);
    for (const path of [app.home, '..', app.vault]) expect(app.cli('trash', '--yes', path).status, path).toBe(1);
    expect(app.cli('trash', app.home).stderr).not.toContain('Only the user');
    for (const path of [thesis, '.', '.git']) expect(app.cli('trash', path).status, path).not.toBe(0);
    expect([thesis, app.at('.git'), app.vault].every((path) => existsSync(path))).toBe(true);
    app.cli('trash', '--yes', thesis);
    expect(existsSync(thesis)).toBe(false);
    app.cli('undo', '--yes');
    expect(existsSync(thesis)).toBe(true);
  });

  test.each(['.git', '../other'])('its question about %s speaks of the vault, to the person who asked', (path) => {
    const { stderr } = guardedProject().cli('trash', path);
    expect(stderr).toMatch(/would set aside.*vault keeps it for up to 14 days/s);
    expect(stderr).not.toMatch(/would delete|ask the user|trash <paths>/);
  });

  test('past the limits it keeps the unsaved work alone, and moves nothing if even that is too much', () => {
    const app = guardedProject();
    const trash = (saveFiles: number) => {
      const context = app.context({ saveFiles });
      return moveToVault(judgeTrash(['src', 'node_modules'], app.project, context), context);
    };
    expect(trash(1)).toHaveProperty('problem');
    expect(existsSync(app.at('src/index.ts'))).toBe(true);
    expect(trash(2)).toMatchObject({ reduced: true });
    expect(newestPaths(app)).toEqual(['src/auth.ts', 'src/draft.ts']);
    expect(existsSync(app.at('node_modules'))).toBe(false);
  });
});

describe('checkpoints', () => {
  const WORK = ['data/survey.csv', 'notes.md', 'src/auth.ts', 'src/draft.ts'];

  test('save all unsaved work and nothing else, and undo goes back to them', () => {
    const app = guardedProject();
    app.shell('echo staged > README.md; git add README.md');
    const state = () => [snapshot(app.project, '.git'), app.git('diff', '--cached')];
    const before = state();
    expect(app.cli('undo', '--checkpoint').status).toBe(0);
    expect(newestPaths(app)).toEqual(['.env', 'README.md', 'dev.sqlite', ...WORK].sort());
    app.shell('git reset -q --hard; echo refactored > src/auth.ts; rm .env');
    app.cli('undo', '--yes');
    expect(state()).toEqual(before);
  });

  test('leave out ignored files that are past the limits', () => {
    const app = guardedProject({ 'dev.sqlite': 'x'.repeat(5000) });
    expect(saveCheckpoint(app.context({ saveBytes: 1000 }))).toMatchObject({ reduced: true });
    expect(newestPaths(app)).toEqual(WORK);
  });

  test('happen by themselves before a formatter', () => {
    const app = guardedProject();
    app.propose('npx prettier --write .');
    expect(newestPaths(app)).toEqual(expect.arrayContaining(['notes.md', 'src/auth.ts', 'src/draft.ts']));
  });
});
