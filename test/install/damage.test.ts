import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { machine, run } from './machine.ts';

const HOOK = '.catchfall/plugin/hook.cjs';

async function installed() {
  const box = machine();
  await box.cli('install', '--yes');
  const program = box.path('.catchfall/plugin/catchfall.cjs');
  return { ...box, own: (...args: string[]) => run(process.execPath, [program, ...args], box.project, box.env) };
}

test('damage to the bundle is reported while a good cache hides it, with a fix that works', async () => {
  const box = await installed();
  truncateSync(box.path(HOOK), 400_000);
  expect((await box.own('doctor')).stdout).toMatch(/warn +version .*is damaged\.\s+Fix: .* in a fresh clone/);
  expect(await box.own('install', '--yes')).toMatchObject({
    status: 1,
    output: expect.stringContaining('fresh clone'),
  });
  expect((await box.cli('install', '--yes')).status).toBe(0);
  expect((await box.own('doctor')).stdout).not.toMatch(/^(?:warn|fail)/m);
});

test('a bundle that was checked out with CRLF is not damaged', async () => {
  const box = await installed();
  box.write(HOOK, box.read(HOOK)?.replaceAll('\n', '\r\n'));
  expect((await box.own('doctor')).stdout).not.toMatch(/^(?:warn|fail)/m);
});

test('installing again replaces a damaged cache', async () => {
  const box = await installed();
  const [name] = readdirSync(box.path('.catchfall/cache'));
  const cache = box.path(`.catchfall/cache/${name}`);
  const damaged = readFileSync(cache).fill(0, 5000, 100_000);
  writeFileSync(cache, damaged);
  expect((await box.own('install', '--yes')).status).toBe(0);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});

test('the fix for an untrusted project file is `trust`', async () => {
  const box = await installed();
  box.write('app/.catchfall.json', { rules: { 'git/clean': 'off' } });
  expect((await box.cli('doctor')).stdout).toMatch(/not in force\.\s+Fix: If you agree with the file, run `.* trust`/);
});
