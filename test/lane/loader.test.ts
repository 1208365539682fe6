import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { PLUGIN } from '../support/client.ts';
import { sampleProject } from '../support/project.ts';

const sample = sampleProject();
const own = join(sample.home, '.catchfall');
const cacheFile = () => join(own, 'cache', readdirSync(join(own, 'cache'))[0] ?? '');
beforeEach(() => rmSync(own, { recursive: true, force: true }));
afterAll(sample.remove);

function expectRefusal(plugin = PLUGIN) {
  const event = { hook_event_name: 'PreToolUse', session_id: 'catchfall-probe', cwd: sample.project };
  const input = JSON.stringify({
    ...event,
    tool_name: 'Bash',
    tool_input: { command: 'git push --force origin main' },
  });
  const options = { input, env: sample.env, cwd: sample.project, encoding: 'utf8' } as const;
  const { stdout, stderr, status } = spawnSync(process.execPath, [join(plugin, 'catchfall.cjs'), 'hook'], options);
  expect([JSON.parse(stdout).hookSpecificOutput.permissionDecision, stderr, status]).toEqual(['deny', '', 0]);
}

test('the first run leaves a private cache and nothing else, and the second uses it', () => {
  expectRefusal();
  const { mode, ino } = statSync(cacheFile());
  expect([mode & 0o777, statSync(own).mode & 0o777, readdirSync(own)]).toEqual([0o600, 0o700, ['cache']]);
  expectRefusal();
  expect(statSync(cacheFile()).ino).toBe(ino);
});

test.each([
  ['empty', () => Buffer.alloc(0)],
  ['cut off', (whole: Buffer) => whole.subarray(0, whole.length >> 1)],
  ['something else', () => Buffer.alloc(4096, 'x')],
])('a cache that is %s is replaced', (_, damage) => {
  expectRefusal();
  const damaged = damage(readFileSync(cacheFile()));
  writeFileSync(cacheFile(), damaged);
  expectRefusal();
  expect(statSync(cacheFile()).size).toBeGreaterThan(damaged.length);
});

test('a block that is lost anywhere in the cache costs no verdict', () => {
  expectRefusal();
  const [file, whole] = [cacheFile(), readFileSync(cacheFile())];
  for (let offset = 512; offset < whole.length; offset += 102_400) {
    writeFileSync(file, Buffer.from(whole).fill(0, offset, Math.min(whole.length, offset + 102_400)));
    expectRefusal();
  }
  writeFileSync(file, Buffer.from(whole).fill(0, 8192, 12_288));
  const { ino } = statSync(file);
  expectRefusal();
  expect(statSync(file).ino).not.toBe(ino);
});

test('a cache that cannot be put in place leaves no draft behind', () => {
  expectRefusal();
  const file = cacheFile();
  rmSync(file);
  mkdirSync(join(file, 'in the way'), { recursive: true });
  expectRefusal();
  expect(readdirSync(join(own, 'cache'))).toHaveLength(1);
});

test('the hook runs where no cache can be written', () => {
  sample.write({ '{{home}}/.catchfall/cache': 'a file in its place' });
  expectRefusal();
});

test('the hook runs from a checkout with Windows line ends', () => {
  const copy = join(sample.home, 'checkout');
  cpSync(PLUGIN, copy, { recursive: true });
  writeFileSync(join(copy, 'hook.cjs'), readFileSync(join(copy, 'hook.cjs'), 'latin1').replaceAll('\n', '\r\n'));
  expectRefusal(copy);
  expectRefusal(copy);
});
