import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { outcomeOf } from '../support/outcomes.ts';
import { sampleProject } from '../support/project.ts';

// Each line is a model-labelled verdict and a call, with ⏎ for a line break. The calls are never run.
const FOLDER = new URL('calls/', import.meta.url);

const sample = sampleProject();
afterAll(sample.remove);

function outcome(call: string) {
  const [, tool, input] = /^(mcp__\S+) (.*)$/.exec(call) ?? [];
  return outcomeOf(sample.judge(tool ? { tool, input: JSON.parse(input ?? '') } : call.replaceAll('⏎', '\n')));
}

describe.each(readdirSync(FOLDER))('%s', (file) => {
  const lines = readFileSync(new URL(file, FOLDER), 'utf8').trim().split(/\r?\n/);
  test.each(lines)('%s', (line) => {
    const [, expected, call = ''] = /^(\w+) +(.*)$/.exec(line) ?? [];
    expect(outcome(call)).toBe(expected);
  });
});
