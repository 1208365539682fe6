import { expect, test } from 'vitest';
import { durationOf } from '../../src/cli/duration.ts';

test.each([
  ['90s', 90_000],
  ['10M', 600_000],
  ['1.5 h', 5_400_000],
  ['1d', 86_400_000],
  ['2w', 1_209_600_000],
  ['0m', 0],
  ['10', undefined],
  ['-1h', undefined],
  ['today', undefined],
])('%s is %s ms', (text, length) => {
  expect(durationOf(text)).toBe(length);
});
