import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BIN, machine } from './machine.ts';
import stored from './stored/0.1.0.json' with { type: 'json' };

// The fixture is what version 0.1.0 left in ~/.catchfall after a session in Claude Code, with `{{home}}` for the
// home folder. Never make it again with a later version: add that version's beside it.

const SESSION = 'd59f03d0-1555-4828-9ff9-b38b7f4b1530';
const DATABASE_SHA256 = '3c829889fc694b6ebfb205e646a352388c2cc3917c2af80704278e881e67c092';

/** The machine as that session left it. The fixed date gives the commit on which the saved ones build. */
function upgraded() {
  const box = machine({
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n',
    'app/.catchfall.json': '{"rules":{"db":"off"}}\n',
    'app/a.txt': 'one\n',
    'app/notes.md': 'new\n',
  });
  const env = { ...box.env, GIT_AUTHOR_DATE: '2020-01-01T00:00Z', GIT_COMMITTER_DATE: '2020-01-01T00:00Z' };
  const git = (...args: string[]) => execFileSync('git', args, { cwd: box.project, env, encoding: 'utf8' });
  git('init', '-q', '-b', 'main', '--template=');
  git('add', 'a.txt');
  git('commit', '-qm', 'Start');
  for (const [name, text] of Object.entries(stored.text)) {
    box.write(`.catchfall/${name}`, text.replaceAll('{{home}}', box.home));
  }
  for (const [name, data] of Object.entries(stored.base64))
    box.write(`.catchfall/${name}`, Buffer.from(data, 'base64'));
  return { ...box, git };
}

test('every copy of 0.1.0 restores', async () => {
  const { cli, git, read, path } = upgraded();
  const copies: { id: string }[] = JSON.parse((await cli('undo', '--list', '--json')).stdout);
  expect(copies).toHaveLength(6);
  for (const { id } of copies) expect((await cli('undo', id, '--yes')).status).toBe(0);
  expect(['app/notes.md', 'app/a.txt', 'app/old/run.sh'].map(read)).toEqual(['note\n', 'working\n', 'echo hi\n']);
  expect([':a.txt', 'stash@{0}:a.txt', 'idea:idea.txt'].map((name) => git('show', name))).toEqual([
    'staged\n',
    'stashed\n',
    'idea\n',
  ]);
  expect(statSync(path('app/old/run.sh')).mode & 0o777).toBe(0o755);
  expect([readlinkSync(path('app/old/link')), readdirSync(path('app/old/empty'))]).toEqual(['run.sh', []]);
  const database = readFileSync(path('app/app.db'));
  expect(createHash('sha256').update(database).digest('hex')).toBe(DATABASE_SHA256);
});

test('the log of 0.1.0 reads whole', async () => {
  const { cli, read } = upgraded();
  const lines = read('.catchfall/log/000001.jsonl')?.trim().split('\n') ?? [];
  expect(lines).toHaveLength(8);
  expect(JSON.parse((await cli('log', '--json')).output)).toEqual(lines.map((line) => JSON.parse(line)));
});

test.each([
  ['a level', 'git reset --hard', 0],
  ['a protected path', 'echo MIT > LICENSE', 1],
  ['an allowance', 'terraform destroy', 0],
  ['trust', 'psql -c "DROP TABLE users"', 0],
])('%s from 0.1.0 is in force', async (_, command, status) => {
  const answer = await upgraded().cli('check', command);
  expect(answer).toMatchObject({ status, output: answer.stdout });
});

test('a session that began under 0.1.0 keeps its token count', () => {
  const { write, project, env, path } = upgraded();
  write('.catchfall/config.json', { budget: { tokens: 100 } });
  // As long as the part that was counted, so the count can come only from the stored state.
  write('session.jsonl', '\n'.repeat(Number(stored.text[`sessions/v1/${SESSION}/counted`])));
  const input = JSON.stringify({
    hook_event_name: 'PreToolUse',
    session_id: SESSION,
    transcript_path: path('session.jsonl'),
    cwd: project,
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
  });
  expect(execFileSync(process.execPath, [BIN, 'hook'], { env, input, encoding: 'utf8' })).toMatch(/120.*cost\/budget/);
});
