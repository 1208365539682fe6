import { explain } from '../src/engine/explain.ts';
import { sampleProject } from '../test/support/project.ts';
import { corpusRows } from './corpus.ts';
import { median, millisecondsOf, rounded } from './measure.ts';

const AUTHOR_PROJECT = /C:[\\/]+Users[\\/]+dev[\\/]+git[\\/]+starcar/gi;
const AUTHOR_HOME = /C:[\\/]+Users[\\/]+dev/gi;

/** How often PowerShell calls that agents really made are stopped, and how long judging one takes. */
export async function run(): Promise<void> {
  const sample = sampleProject();
  const results = corpusRows('powershell-commands.jsonl').map((row) => {
    const command = row.command.replace(AUTHOR_PROJECT, sample.project).replace(AUTHOR_HOME, sample.home);
    const judge = () => sample.judge({ tool: 'PowerShell', input: { command } });
    return { ...judge(), milliseconds: millisecondsOf(judge) };
  });
  sample.remove();

  const stops = results.filter(({ decision }) => decision !== 'pass');
  const unjudged = results.filter(({ effects }) =>
    effects.some((effect) => effect.kind === 'unresolved' && effect.what === 'failure'),
  );
  console.table({
    'Recorded PowerShell calls': {
      calls: results.length,
      stopped: stops.length,
      'not understood': unjudged.length,
      'median ms': rounded(median(results.map(({ milliseconds }) => milliseconds)), 2),
    },
  });
  for (const { findings } of stops) console.log(`${explain(findings)}\n`);
}
