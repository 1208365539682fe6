import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gate } from '../../src/claude/mod/gate.ts';

test('in any interleaving, no doubtful event meets the variable set, and it ends unset', async () => {
  const events = fc.array(fc.boolean(), { minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), events, async (scheduler, clearedness) => {
      const later = () => scheduler.schedule(Promise.resolve());
      const gate = new Gate();
      let variable: string | undefined;
      const marker = {
        async markCleared(session: string | undefined) {
          await later();
          variable = session;
          await later();
          return true;
        },
      };
      const pass = async (cleared: boolean) => {
        await later();
        const verdict = () => later().then(() => cleared);
        await gate.pass(marker, 'session', verdict, async (isGuarded) => {
          for (let step = 0; step < 3; step++) {
            if (!cleared) expect([variable, isGuarded]).toEqual([undefined, true]);
            await later();
          }
        });
      };
      await scheduler.waitFor(Promise.all(clearedness.map(pass)));
      await scheduler.waitIdle();
      expect(variable).toBeUndefined();
    }),
    { seed: 1, numRuns: 300 },
  );
});

function gateWith(markCleared: (session: string | undefined) => Promise<boolean>) {
  const gate = new Gate();
  return (cleared: Promise<boolean>) =>
    gate.pass(
      { markCleared },
      'session',
      () => cleared,
      async (isGuarded) => isGuarded,
    );
}

test('a doubtful event unsets a value that the mod never wrote', async () => {
  const writes: unknown[] = [];
  const gate = new Gate();
  const marker = { markCleared: async (session?: string) => writes.push(session) > 0 };
  await gate.pass(
    marker,
    undefined,
    async () => false,
    async () => expect(writes).toEqual([undefined]),
  );
});

test('a verdict that fails counts as doubtful', async () => {
  expect(await gateWith(async () => true)(Promise.reject(new Error('no verdict')))).toBe(true);
});

test('an event is told when the variable cannot be unset', async () => {
  expect(await gateWith(async (session) => session !== undefined)(Promise.resolve(false))).toBe(false);
});

test('where the variable may never be written, the command hook is sure to run', async () => {
  expect(await gateWith(async () => false)(Promise.resolve(false))).toBe(true);
});

test('the write goes out before the call is judged', async () => {
  const steps: string[] = [];
  const marker = { markCleared: async (session?: string) => steps.push(`write ${session}`) > 0 };
  await new Gate().pass(
    marker,
    'session',
    async () => steps.push('judge') > 0,
    async () => steps.push('hooks'),
  );
  expect(steps.slice(0, 3)).toEqual(['write session', 'judge', 'hooks']);
});
