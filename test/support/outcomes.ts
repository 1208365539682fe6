import { afterAll, expect, test } from 'vitest';
import type { Verdict } from '../../src/engine/model/verdict.ts';
import { type SampleProject, sampleProject } from './project.ts';

export function outcomeOf({ decision, saves }: Verdict) {
  return decision === 'pass' && saves.length > 0 ? 'save' : decision;
}

/** Judges Bash commands in one sample project, each against its exact outcome. Nothing is run. */
export function outcomes(
  table: Partial<Record<'pass' | 'save' | 'ask' | 'deny', string[]>>,
  prepare: (project: SampleProject) => void = () => {},
) {
  const project = sampleProject();
  prepare(project);
  afterAll(project.remove);
  const rows = Object.entries(table).flatMap(([outcome, commands]) => commands.map((command) => [outcome, command]));
  test.each(rows)('%s: %s', (outcome, command) => {
    const verdict = project.judge(command);
    expect(outcomeOf(verdict), `${command} → ${verdict.findings[0]?.message}`).toBe(outcome);
  });
  return project;
}

/** One test for each line of a table: the outcome, then the command. `⏎` is a line break and `´` a backtick. */
export function testTable(table: string, judge: (command: string) => Verdict) {
  for (const line of table.trim().split(/\r?\n/).filter(Boolean)) {
    const [, outcome, command] = /^(\w+) +(.*)$/.exec(line) ?? [];
    test(`${outcome}: ${command}`, () => {
      const verdict = judge(command.replaceAll('⏎', '\n').replaceAll('´', '`'));
      expect(outcomeOf(verdict), verdict.findings.map(({ message }) => message).join('\n')).toBe(outcome);
    });
  }
}
