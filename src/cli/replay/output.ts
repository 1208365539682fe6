import { once } from 'node:events';
import { deciding, explain, presentable } from '../../engine/explain.ts';
import { decisionOf } from '../../engine/judge.ts';
import { grouped, inert, plural } from '../../engine/model/words.ts';
import { paintedOutcome } from '../log/words.ts';
import { paint, print, table } from '../terminal.ts';
import { type Counts, commandOf } from './counts.ts';
import type { Judged } from './judge.ts';

const BASIS =
  "Calls are judged against today's disk and config, so a verdict may differ from the one they would have got then. " +
  'Nothing was run or saved.';

export interface Extent {
  readonly sessions: number;
  readonly transcripts: number;
  readonly unreadLines: number;
}

export interface Output {
  /** Takes a call that would have been asked about or refused. */
  stopped?(judged: Judged, transcript: string): Promise<void>;
  finish(counts: Counts, extent: Extent): void;
}

function stopJson({ call, cwd, findings }: Judged, transcript: string): object {
  const stopping = deciding(findings);
  return {
    decision: decisionOf(findings),
    rules: [...new Set(stopping.map(({ rule }) => rule))],
    tool: presentable(call.tool),
    command: commandOf(call),
    reason: presentable(explain(stopping)),
    cwd: presentable(cwd),
    time: call.at === undefined ? null : new Date(call.at).toISOString(),
    transcript: inert(transcript),
  };
}

/** One JSON object. Its list of stopped calls is written as they are found, and never held. */
export function jsonOutput(): Output {
  let separator = '';
  process.stdout.write('{\n  "stopped": [');
  return {
    async stopped(judged, transcript): Promise<void> {
      const flowing = process.stdout.write(`${separator}\n    ${JSON.stringify(stopJson(judged, transcript))}`);
      separator = ',';
      if (!flowing) await once(process.stdout, 'drain');
    },
    finish(counts, extent): void {
      const rest = { ...counts.totals, ...extent, ...counts.caveats, rules: counts.rules(), note: BASIS };
      print(`${separator && '\n  '}],${JSON.stringify(rest, undefined, 2).slice(1)}`);
    },
  };
}

function totalsText({ totals }: Counts): string {
  const width = grouped(totals.calls).length;
  const row = (count: number, meaning: string): string[] => [
    '',
    grouped(count).padStart(width),
    `${((100 * count) / totals.calls).toFixed(1)}%`.padStart(6),
    meaning,
  ];
  return table([
    row(totals.passed, 'passed in silence'),
    row(totals.saved, 'passed after a copy was saved'),
    row(totals.warned, 'passed with a warning'),
    row(totals.asked, 'been asked about'),
    row(totals.refused, 'been refused'),
  ]);
}

function rulesText(counts: Counts): string[] {
  return counts.rules().map(({ rule, verdict, calls, examples }) => {
    const head = `${paintedOutcome(verdict)}  ${paint.bold(inert(rule))}, ${plural(calls, 'call')}`;
    return [head, ...examples.map((example) => `           ${example}`)].join('\n');
  });
}

function notes({ caveats: { inMissingFolders, failed } }: Counts): string[] {
  const gone = `${plural(inMissingFolders, 'call')} ran in folders that are gone, where no file is at stake today.`;
  const crashed = `The guard failed on ${plural(failed, 'call')}, and went by the words alone.`;
  return [BASIS, ...(inMissingFolders > 0 ? [gone] : []), ...(failed > 0 ? [crashed] : [])];
}

export function textOutput(): Output {
  return {
    finish(counts, { sessions }): void {
      const { calls } = counts.totals;
      if (calls === 0) {
        print(sessions === 0 ? 'There are no past sessions to replay.' : `No calls in ${plural(sessions, 'session')}.`);
        return;
      }
      const head = paint.bold(`Of ${plural(calls, 'call')} in ${plural(sessions, 'session')}, this many would have:`);
      const parts = [`${head}\n${totalsText(counts)}`, rulesText(counts).join('\n'), notes(counts).join('\n')];
      print(parts.filter(Boolean).join('\n\n'));
    },
  };
}
