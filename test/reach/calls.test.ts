import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, describe } from 'vitest';
import { testTable } from '../support/outcomes.ts';
import { sampleProject } from '../support/project.ts';

// Each line is a model-labelled verdict and a call, with ⏎ for a line break. The calls are never run.
const FOLDER = new URL('calls/', import.meta.url);

const sample = sampleProject();
afterAll(sample.remove);

function judge(call: string) {
  const [, tool, input] = /^(mcp__\S+) (.*)$/.exec(call) ?? [];
  return sample.judge(tool ? { tool, input: JSON.parse(input ?? '') } : call);
}

describe.each(readdirSync(FOLDER))('%s', (file) => testTable(readFileSync(new URL(file, FOLDER), 'utf8'), judge));
