import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { progressBar } from '../../src/cli/replay/progress.ts';
import { fingerprintOf, Seen } from '../../src/cli/replay/seen.ts';
import { runClaude, subagent } from '../support/client.ts';
import { callRow, jsonLines } from './rows.ts';
import { ACTIVE, hostileCommand, loggedProject } from './support.ts';

const PAST = '{{home}}/.claude/projects/app/past.jsonl';

test("the counts are right on the real client's transcripts, with a subagent and a fork", async () => {
  const app = loggedProject();
  // No guard is installed, so each harmful command stands behind a test that fails.
  const never = (command: string) => `test -e missing && ${command}`;
  const steps = [
    ['git status', { tool: 'Read', input: { file_path: app.at('README.md') } }],
    subagent(['ls', never('git reset --hard'), never('git push --force origin main')]),
    'cd src',
    never('rm draft.ts'),
  ];
  const { session, results } = await runClaude(app, steps, { plugins: [] });
  await runClaude(app, [], { plugins: [], args: ['--resume', session, '--fork-session'] });
  const replayed = app.json('replay');
  expect(results).toHaveLength(8);
  expect(replayed).toMatchObject({ sessions: 2, calls: 8, passed: 5, saved: 1, warned: 0, asked: 1, refused: 1 });
  expect(replayed.stopped).toMatchObject([
    { decision: 'ask', rules: ['git/reset-hard'], transcript: expect.stringContaining('/subagents/') },
    { decision: 'deny', command: never('git push --force origin main'), cwd: app.project },
  ]);

  const projects = join(app.home, '.claude/projects');
  const main = join(projects, readdirSync(projects)[0] ?? '', `${session}.jsonl`);
  expect(app.json('replay', main, main)).toMatchObject({ sessions: 1, transcripts: 2, calls: 8 });
  expect(app.cli('replay').stdout).toMatch(/8 calls in 2 sessions.*git\/reset-hard, 1 call.*today's disk/s);
  expect([existsSync(join(app.home, '.catchfall/vault')), existsSync(app.logFolder)]).toEqual([false, false]);
});

test("each call is judged in its own folder and under its project's policy, and none is run", () => {
  const rows = [
    callRow('a', 'touch ran && git commit -m x'),
    callRow('b', 'git reset --hard'),
    callRow('c', 'git reset --hard', { cwd: '{{home}}/work/other' }),
    callRow('d', 'rm notes.md', { cwd: '{{home}}/work/gone' }),
  ];
  const app = loggedProject({ [PAST]: jsonLines(rows), '.catchfall.json': '{"rules": {"git/reset-hard": "deny"}}' });
  const replayed = app.json('replay');
  expect(replayed.stopped.filter(({ decision }) => decision === 'deny')).toMatchObject([{ cwd: app.project }]);
  expect(replayed).toMatchObject({ calls: 4, saved: 0, inMissingFolders: 1 });
  expect(app.json('replay', '--profile', 'strict').passed).toBeLessThan(replayed.passed);
  expect(app.read('ran')).toBeUndefined();
});

test("only files created between a session's start and the call are its own", () => {
  const app = loggedProject();
  const minutes = (count: number) => ({ timestamp: new Date(Date.now() + count * 60_000).toISOString() });
  const outcome = (start: number, call: number) => {
    app.write({ [PAST]: jsonLines([callRow('a', 'ls', minutes(start)), callRow('b', 'rm -rf data', minutes(call))]) });
    return app.json('replay').rules[0].verdict;
  };
  expect([outcome(-9, -8), outcome(-9, 9), outcome(8, 9)]).toEqual(['ask', 'save', 'ask']);
});

test('commands are shown as inert text, without secrets', () => {
  const { command, token } = hostileCommand();
  const app = loggedProject({ [PAST]: jsonLines([callRow('a', command)]) });
  for (const { stdout } of [app.cli('replay'), app.cli('replay', '--json')]) {
    expect(stdout).toContain('<b>');
    expect(stdout).not.toContain(token.slice(4, 14));
    expect(stdout).not.toMatch(ACTIVE);
  }
});

test('a byte-order mark, CRLF and a missing last line end cost no call, and a damaged line is counted', () => {
  const [first, last] = [callRow('a', 'ls'), callRow('b', 'git reset --hard')].map((row) => JSON.stringify(row));
  const app = loggedProject({ [PAST]: `\uFEFF${first}\r\n\r\n{"type":"assi\r\n${last}` });
  const { stdout, stderr } = app.cli('replay', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ calls: 2, asked: 1, unreadLines: 1 });
  expect(stderr).toContain('Left out 1 line');
});

test('no sessions, a missing file and a file of another kind each get a plain answer', () => {
  const app = loggedProject();
  expect(app.cli('replay')).toMatchObject({ status: 0, stdout: 'There are no past sessions to replay.\n' });
  expect(app.json('replay')).toMatchObject({ calls: 0, stopped: [] });
  expect(app.cli('replay', 'none.jsonl')).toMatchObject({ status: 2, stderr: expect.stringContaining('none.jsonl') });
  writeFileSync(app.at('wide.jsonl'), jsonLines([callRow('a', 'ls')]), 'utf16le');
  expect(app.cli('replay', 'wide.jsonl')).toMatchObject({ status: 1, stderr: expect.stringContaining('UTF-8') });
});

test('the set of seen calls forgets nothing as it grows', () => {
  const seen = new Seen();
  const ids = Array.from({ length: 5000 }, (_, serial) => fingerprintOf(`toolu_${serial}`));
  expect([ids.every((id) => seen.add(id)), ids.some((id) => seen.add(id))]).toEqual([true, false]);
});

test('the progress bar is drawn only on a terminal, and is wiped at the end', () => {
  const drawn = (isTTY: boolean) => {
    const written: string[] = [];
    const bar = progressBar(2000, { isTTY, write: (text: string) => written.push(text) } as never);
    bar.update(500);
    bar.clear();
    return written;
  };
  expect(drawn(true)).toEqual([expect.stringContaining('25% of 2 kB'), '\r\u001b[K']);
  expect(drawn(false)).toEqual([]);
});
