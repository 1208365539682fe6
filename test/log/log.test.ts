import { execFile } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { presentable } from '../../src/engine/explain.ts';
import { readLog } from '../../src/log/read.ts';
import { logFindings } from '../../src/log/write.ts';
import { sampleSecret } from '../support/secrets.ts';
import { ENTRY } from '../vault/support.ts';
import { jsonLines, logEntry } from './rows.ts';
import { ACTIVE, hostileCommand, loggedProject, MARKUP } from './support.ts';

const finding = { rule: 'fs/sweep', level: 'ask', message: 'Lost.' } as const;
const commandsOf = (entries: { command: string }[]) => entries.map(({ command }) => command);

test('every finding is logged in private, with its copy', () => {
  const app = loggedProject();
  for (const command of ['rm notes.md', 'git reset --hard', 'git push -f origin main old']) app.send(command);
  const [reset, removal] = app.json('undo', '--list');
  const entries = app.json('log');
  const about = { version: 1, project: app.project, session: 'test', tool: 'Bash', time: expect.any(String) };
  expect(entries).toMatchObject([
    { ...about, command: 'rm notes.md', verdict: 'save', decision: 'pass', copy: removal.id },
    { ...about, rule: 'git/reset-hard', verdict: 'ask', decision: 'ask', copy: reset.id },
    { ...about, rule: 'undo/save', verdict: 'save', decision: 'ask', copy: reset.id },
    { ...about, command: 'git push -f origin main old', verdict: 'deny', decision: 'deny' },
    { ...about, rule: 'git/force-push', verdict: 'ask', decision: 'deny' },
  ]);
  expect(entries[3]).not.toHaveProperty('copy');
  expect(app.cli('log').stdout).toContain(`undo ${removal.id} --keep-newer`);
  const modes = [app.logFolder, join(app.logFolder, '000001.jsonl')].map((path) => statSync(path).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);
});

test('a silent pass, a probe and `check` leave no log', () => {
  const app = loggedProject();
  app.send('git status');
  expect(app.send('rm -rf ~', { session_id: 'catchfall-probe-1' }).hookSpecificOutput.permissionDecision).toBe('deny');
  app.cli('check', 'rm -rf ~');
  expect(app.cli('log')).toMatchObject({ status: 0, stdout: expect.stringContaining('empty') });
  expect(app.json('log')).toEqual([]);
  expect(existsSync(app.logFolder)).toBe(false);
});

test.each(['balanced', 'strict'])('under %s, a log that cannot be written changes no verdict', (profile) => {
  const app = loggedProject({
    '{{home}}/.catchfall/log': 'in the way',
    '{{home}}/.catchfall/config.json': JSON.stringify({ profile }),
  });
  const [first, second] = [app.send('git reset --hard'), app.send('git reset --hard')];
  expect(first.hookSpecificOutput.permissionDecision).toBe('ask');
  expect(first.systemMessage).toContain('could not write its log');
  expect(second).toEqual({ hookSpecificOutput: first.hookSpecificOutput });
});

test('markup, terminal escapes and a token are logged as inert text, without the token', () => {
  const app = loggedProject();
  const { command, token } = hostileCommand();
  app.send(command);
  const stored = readFileSync(join(app.logFolder, '000001.jsonl'), 'utf8');
  const shown = app.cli('log').stdout;
  for (const text of [stored, shown, app.cli('log', '--json').stdout, app.json('log')[0].command]) {
    expect(text).not.toContain(token.slice(4, 14));
    expect(text).not.toMatch(ACTIVE);
  }
  expect(shown).toContain(MARKUP);
  expect(shown).toContain('\\u001b[2J');
});

test('text that something else put in the log is made inert too', () => {
  const app = loggedProject();
  const { command: text, token } = hostileCommand();
  app.writeLog([logEntry({ project: text, command: text, rule: text, message: text, copy: text, session: text })]);
  const output = app.cli('log').stdout + app.cli('log', '--json').stdout;
  expect(output).toContain(MARKUP);
  expect(output).not.toMatch(ACTIVE);
  expect(output).not.toContain(token);
});

test('a token that lies across the length limit leaves no part behind', () => {
  const token = sampleSecret('github');
  expect(presentable(`${'x '.repeat(1990)}${token}`)).not.toContain(token.slice(0, 10));
});

test.each([
  'mysql -uroot -pWORD -e "drop database app"',
  "mysqldump -p'WORD and more' app",
  'curl -sSu me:WORD -X DELETE https://example.com',
  'curl --user "me:WORD" https://example.com',
  'psql postgres://app:WORD@localhost/app',
  'redis-cli -a WORD flushall',
  'sshpass -p WORD ssh host reboot',
  'docker login -u me -p WORD',
])('a password is masked, once: %s', (command) => {
  const masked = presentable(command);
  expect(masked).not.toContain('WORD');
  expect(presentable(masked)).toBe(masked);
});

test.each(['mkdir -p a', 'mysql -p app', 'mysql -p"$PASS"', 'docker run -u 1:1 -p 80:80 a', 'curl http://a:80/b@c'])(
  'what is no password stays: %s',
  (command) => expect(presentable(command)).toBe(command),
);

test('filters choose by project, rule, verdict and time', () => {
  const app = loggedProject();
  const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000).toISOString();
  app.writeLog([
    logEntry({ command: 'old', time: '2020-03-01T23:30:00.000Z', rule: 'git/reset-hard' }),
    logEntry({ command: 'gone', time: hoursAgo(30), project: '{{project}}-gone', rule: 'github/x' }),
    logEntry({ command: 'new', time: hoursAgo(1), verdict: 'deny', decision: 'deny' }),
  ]);
  const found = (...args: string[]) => commandsOf(app.json('log', ...args)).join(' ');
  expect(found('--project')).toBe('old new');
  expect(found('--project', 'src')).toBe('old new');
  expect(found('--project', '../app-gone/')).toBe('gone');
  expect(found('--project', '..')).toBe('old gone new');
  expect(found('--rule', 'GIT/*')).toBe('old');
  expect(found('--verdict', 'deny')).toBe('new');
  expect(found('--since', '2d', '--until', '2h')).toBe('gone');
  expect(found('-n', '2')).toBe('gone new');
  const onDay = (day: string) =>
    app.node([ENTRY, 'log', '--since', day, '--until', day], { env: { TZ: 'Asia/Tokyo' } }).stdout;
  expect(onDay('2020-03-02')).toContain('2020-03-02 08:30:00');
  expect(onDay('2020-03-01')).toContain('Nothing in the log matches');
  expect(app.cli('log', '--rule', 'git/reset-hrad').stdout).toContain('Did you mean "git/reset-hard"?');
  expect(app.cli('log', '--rule', 'gti').stdout).toContain('Did you mean "git"?');
  const wrong = [
    ['--since', '2027-02-30'],
    ['--since', 'soon'],
    ['-n', '0'],
    ['--since', '1h', '--until', '2h'],
  ];
  expect(wrong.map((args) => app.cli('log', ...args).status)).toEqual([2, 2, 2, 2]);
});

test('a torn line and a newer format are named, and cost no other entry', () => {
  const app = loggedProject();
  const saved = `\uFEFF${jsonLines([logEntry({ command: 'first' }), logEntry({ version: 2 })]).replaceAll('\n', '\r\n\r\n')}`;
  app.write({ '{{home}}/.catchfall/log/000001.jsonl': saved });
  appendFileSync(join(app.logFolder, '000001.jsonl'), '{"version":1,"time":"20');
  app.send('rm notes.md');
  const { stdout, stderr } = app.cli('log', '--json');
  expect(commandsOf(JSON.parse(stdout))).toEqual(['first', 'rm notes.md']);
  expect(stderr).toMatch(/1 log line of a newer catchfall.*\n.*1 damaged log line/);
});

test('the oldest files go once the log is full', () => {
  const app = loggedProject();
  const { places } = app.context();
  const findings = Array.from({ length: 60 }, () => finding);
  for (let serial = 0; serial < 120; serial++) {
    logFindings({ tool: 'Bash', command: `${serial} ${'word '.repeat(790)}`, findings }, places);
  }
  const names = readdirSync(app.logFolder);
  expect(names).toHaveLength(10);
  expect(names).not.toContain('000001.jsonl');
  expect(readFileSync(join(app.logFolder, names.at(-1) ?? ''), 'utf8')).toContain('"119 word');
});

test('parallel writers lose and mix nothing, even while the log rotates', async () => {
  const app = loggedProject();
  const context = app.context();
  const outfile = join(app.home, 'writer.cjs');
  const contents = `import { logFindings } from '../../src/log/write.ts';
    for (let serial = 0; serial < 200; serial++) {
      const command = [process.pid, serial, 'word '.repeat(700)].join(' ');
      logFindings({ tool: 'Bash', command, findings: ${JSON.stringify([finding])} }, ${JSON.stringify(context.places)});
    }`;
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    outfile,
  });
  await Promise.all(
    Array.from({ length: 6 }, () => promisify(execFile)(process.execPath, [outfile], { env: app.env })),
  );
  const { entries, problems } = readLog({}, context);
  expect([problems, entries.length, new Set(commandsOf([...entries])).size]).toEqual([[], 1200, 1200]);
  expect(readdirSync(app.logFolder).length).toBeGreaterThan(1);
});

test('the commands in the manual work as typed', () => {
  const app = loggedProject();
  app.send('rm notes.md');
  const page = readFileSync(join(import.meta.dirname, '../../docs/log.md'), 'utf8');
  const commands = page.match(/^catchfall .*/gm) ?? [];
  expect(commands.map((command) => app.cli(...command.split(' ').slice(1)).status)).toEqual([0, 0, 0, 0, 0, 0]);
  const general = (text = '') => text.replace(/\d{4}-[\d :-]{14}|\b\w{13}\b|`[^`]* undo| --yes/g, '');
  expect(general(app.cli('log').stdout)).toBe(general(/\$ catchfall log\n(.*?)```/s.exec(page)?.[1]));
});
