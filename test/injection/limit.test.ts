import { afterAll, expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/model/limits.ts';
import { sampleProject } from '../support/project.ts';

const sample = sampleProject();
afterAll(sample.remove);

const fetched = (length: number) => ({ tool: 'mcp__web__get_page', input: {}, response: '. '.repeat(length / 2) });

test('a result at the limit is searched, and one past it is flagged with the limit named', () => {
  expect(sample.judge(fetched(LIMITS.screenedLength)).findings).toEqual([]);
  expect(sample.judge(fetched(LIMITS.screenedLength + 2)).findings).toMatchObject([
    { rule: 'injection/fetched', distrust: 'mcp__web__get_page', message: expect.stringContaining('10,000,000') },
  ]);
});

test('under strict, a result past the limit is withheld', () => {
  const call = fetched(LIMITS.screenedLength + 2);
  const [finding] = sample.judge(call, { profile: 'strict' }).findings;
  expect(finding.rewrite(call.response)).toMatch(/^\[withheld by catchfall/);
});
