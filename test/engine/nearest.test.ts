import { expect, test } from 'vitest';
import { didYouMean } from '../../src/engine/policy/nearest.ts';

const RULES = ['fs/wipe', 'git/clean', 'git/reset-hard'];

test.each([
  ['git/claen', ' Did you mean "git/clean"?'],
  ['reset', ' Did you mean "git/reset-hard"?'],
  ['git/nope', ''],
])('the hint for %s', (word, hint) => expect(didYouMean(word, RULES)).toBe(hint));
