import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { outcomeOf } from '../support/outcomes.ts';
import { sampleProject } from '../support/project.ts';

const BIN = join(import.meta.dirname, '../../plugin/catchfall.cjs');
const sample = sampleProject();
afterAll(sample.remove);

const options = { cwd: sample.project, env: sample.env, encoding: 'utf8' } as const;
const piped = (...args) => spawnSync(process.execPath, [BIN, ...args], options);
/** util-linux's `script` gives the command a terminal. */
const inTerminal = (line) => spawnSync('script', ['-qec', `node '${BIN}' ${line}`, '/dev/null'], options);
const outcome = (command) => outcomeOf(sample.judge(command));

test('with no terminal, nothing is granted', () => {
  sample.write({ '.catchfall.json': '{ "rules": { "git/force-push": "off" } }' });
  expect([piped('allow', 'git/clean').status, piped('trust', '--yes').status]).toEqual([2, 2]);
  expect([outcome('git clean -f'), outcome('git push -f')]).toEqual(['ask', 'ask']);
  expect(piped('allow', 'git/claen').stderr).toContain('Did you mean "git/clean"?');
});

describe.runIf(process.platform === 'linux')('at a terminal', () => {
  test('allow switches a rule off, and `list` shows it, until it is revoked', () => {
    expect(inTerminal('allow git/clean --for 10m').status).toBe(0);
    expect(outcome('git clean -f')).toBe('save');
    expect(JSON.parse(piped('list', '--json').stdout).rules).toContainEqual(
      expect.objectContaining({ id: 'git/clean', level: 'off' }),
    );
    inTerminal('allow git/clean --revoke');
    expect(outcome('git clean -f')).toBe('ask');
  });

  test('revoking a rule says when its family still allows it, and revoking the family ends both', () => {
    inTerminal('allow git');
    expect(inTerminal('allow git/clean --revoke')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('still allowed'),
    });
    inTerminal('allow git/clean');
    expect(inTerminal('allow git --revoke').status).toBe(0);
    expect(outcome('git clean -f')).toBe('ask');
  });

  test("trust lets the project's config loosen, until it is revoked", () => {
    expect(inTerminal('trust --yes').stdout).toContain('git/force-push');
    expect(outcome('git push -f')).toBe('pass');
    inTerminal('trust --revoke');
    expect(outcome('git push -f')).toBe('ask');
  });
});
