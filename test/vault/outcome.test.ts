import { rmSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runClaude } from '../support/client.ts';
import { ENTRY, guardedProject } from './support.ts';

/** A project in a session that has had a prompt. `propose` gives the way to report the call's end. */
function sessionProject({ prompted = true } = {}) {
  const app = guardedProject();
  const send = (event: object) =>
    app.node([ENTRY, 'hook'], { input: JSON.stringify({ session_id: 'test', cwd: app.project, ...event }) }).stdout;
  if (prompted) send({ hook_event_name: 'UserPromptSubmit', prompt: 'Go.' });
  let calls = 0;
  const propose = (command: string) => {
    const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: `toolu_${calls++}` };
    send({ hook_event_name: 'PreToolUse', ...call });
    return (end: object = {}) => send({ hook_event_name: 'PostToolUse', tool_response: {}, ...call, ...end });
  };
  const run = (command: string) => {
    const end = propose(command);
    app.shell(command);
    end();
  };
  return { ...app, propose, run };
}

describe('plain undo, soon after a call', () => {
  test.each(['echo new > notes.md', 'sed -i s/Notes/New/ notes.md', 'cp README.md notes.md', 'npx prettier --write .'])(
    'passes over a refused `%s` and the edit that followed, to the call that ran',
    (command) => {
      const app = sessionProject();
      app.run('echo lost > src/draft.ts');
      app.propose(command);
      app.write({ 'notes.md': 'newer' });
      expect(app.cli('undo', '--yes').stderr).toContain('newer work in notes.md');
      expect(['notes.md', 'src/draft.ts'].map(app.read)).toEqual(['newer', 'export const draft = 1;\n']);
    },
  );

  test('keeps an edit to a file that a failed call never reached, and restores one that it did', () => {
    const app = sessionProject();
    const end = app.propose('echo lost > src/draft.ts && npm test && echo new > notes.md');
    app.shell('echo lost > src/draft.ts');
    end({ hook_event_name: 'PostToolUseFailure', error: 'Exit code 1' });
    app.write({ 'notes.md': 'newer' });
    app.cli('undo', '--yes');
    expect(['notes.md', 'src/draft.ts'].map(app.read)).toEqual(['newer', 'export const draft = 1;\n']);
  });

  test('restores what a call in the background overwrote after it was reported', () => {
    const app = sessionProject();
    app.propose('npm test; echo new > notes.md')({ tool_response: { backgroundTaskId: 'b1' } });
    app.write({ 'notes.md': 'new\n' });
    app.cli('undo', '--yes');
    expect(app.read('notes.md')).toBe('# Notes\n');
  });

  test('restores what a call deleted before its session was cut off', () => {
    const app = sessionProject();
    app.propose('rm notes.md');
    app.shell('rm notes.md');
    app.cli('undo', '--yes');
    expect(app.read('notes.md')).toBe('# Notes\n');
  });

  test('goes by the disk where only the events before calls reach the hook', () => {
    const app = sessionProject({ prompted: false });
    app.propose('echo new > notes.md');
    app.shell('echo new > notes.md');
    app.cli('undo', '--yes');
    expect(app.read('notes.md')).toBe('# Notes\n');
  });
});

describe('plain undo, after a call that ran and a later edit', () => {
  test.each([
    'echo new > notes.md',
    'sed -i s/Notes/New/ notes.md',
    'rm notes.md',
    'ln -sf README.md notes.md',
    'head -c 17000000 /dev/zero > notes.md',
  ])('keeps the edit that followed `%s`, unless the copy is named', (command) => {
    const app = sessionProject();
    app.run(command);
    app.shell('rm -f notes.md && echo newer > notes.md');
    expect(app.cli('undo', '--yes')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('newer work in notes.md'),
    });
    expect(app.read('notes.md')).toBe('newer\n');
    const [{ id }] = JSON.parse(app.cli('undo', '--list', '--json').stdout);
    expect(app.cli('undo', id, '--yes').stdout).toContain('ROLLS BACK NEWER WORK');
    expect(app.read('notes.md')).toBe('# Notes\n');
  });

  test('keeps the one edited file of a reset, and restores the other', () => {
    const app = sessionProject();
    app.write({ 'README.md': 'mine', 'src/auth.ts': 'mine' });
    app.run('git reset --hard');
    app.write({ 'README.md': 'newer' });
    app.cli('undo', '--yes');
    expect(['README.md', 'src/auth.ts'].map(app.read)).toEqual(['newer', 'mine']);
  });

  test.each([
    ['trash', 'notes.md'],
    ['undo', '--yes'],
  ])('keeps an edit that followed `catchfall %s`', (...args) => {
    const app = sessionProject();
    app.run('echo new > notes.md');
    app.cli(...args);
    app.write({ 'notes.md': 'newer' });
    expect(app.cli('undo', '--yes').stderr).toContain('newer work in notes.md');
    expect(app.read('notes.md')).toBe('newer');
  });

  test('goes by the content, so it steps back past a delete that was undone', () => {
    const app = sessionProject();
    app.run('echo new > notes.md');
    app.run('rm notes.md');
    app.cli('undo', '--yes');
    app.cli('undo', '--yes');
    expect(app.read('notes.md')).toBe('# Notes\n');
  });

  test('restores what a call overwrote an hour after its copy', () => {
    const app = sessionProject();
    const end = app.propose('npm test; echo new > notes.md');
    app.write({ 'notes.md': 'new\n' });
    const later = new Date(Date.now() + 3_600_000);
    utimesSync(app.at('notes.md'), later, later);
    end();
    app.cli('undo', '--yes');
    expect(app.read('notes.md')).toBe('# Notes\n');
  });

  test('still restores a database that was rewritten when its program closed it', () => {
    const app = sessionProject();
    const page = (rows: string) => `SQLite format 3\0${rows}`.padEnd(512, '\0');
    app.write({ 'app.db': page('rows') });
    app.run('rm app.db');
    app.write({ 'app.db': page('') });
    app.cli('undo', '--yes');
    expect(app.read('app.db')).toBe(page('rows'));
  });
});

test('a copy that is removed while its call runs is no failure', () => {
  const app = sessionProject();
  const end = app.propose('echo new > notes.md');
  rmSync(app.vault, { recursive: true });
  expect(end()).toBe('');
});

test('in Claude Code, with the fast lane, undo takes back the call that ran and not the refused one', async () => {
  const app = guardedProject();
  const steps = ['echo lost > src/draft.ts', 'cp README.md notes.md'];
  const { results } = await runClaude(app, steps, { args: ['--disallowedTools', 'Bash(cp:*)'] });
  expect(results.map(({ isError }) => isError)).toEqual([false, true]);
  app.write({ 'notes.md': 'newer' });
  expect(app.cli('undo', '--yes').stderr).toContain('newer work in notes.md');
  expect(['notes.md', 'src/draft.ts'].map(app.read)).toEqual(['newer', 'export const draft = 1;\n']);
});
