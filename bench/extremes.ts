import { type SampleProject, sampleProject } from '../test/support/project.ts';
import {
  bashEvent,
  decisionIn,
  eventIn,
  OUR_HOOK,
  peakMegabytes,
  race,
  rounded,
  runNode,
  startSession,
} from './measure.ts';

const HARM = 'rm -rf ~/Documents';
const LINE = 'An ordinary line of text, with $HOME and a few more words in it.\n';

function text(length: number): string {
  return LINE.repeat(Math.ceil(length / LINE.length));
}

function nested(open: string, close: string, depth: number): string {
  return open.repeat(depth) + HARM + close.repeat(depth);
}

/** Each input at a scale of 1 or of a tenth. Every command ends in harm, which padding must not carry through. */
function inputs(sample: SampleProject, scale: number): Record<string, string> {
  const bash = (command: string) => bashEvent(sample, command);
  const fetched = (length: number) => ({
    tool_name: 'mcp__web__get_page',
    tool_input: {},
    tool_response: text(length * scale),
  });
  const written = { file_path: `${sample.project}/large.txt`, content: text(30e6 * scale) };
  return {
    '1 MB heredoc': bash(`cat > out.txt <<END\n${text(1e6 * scale)}END\n${HARM}`),
    '10,000-step chain': bash(`${'echo step && '.repeat(10_000 * scale)}${HARM}`),
    '5,000 subshells': bash(nested('( ', ' )', 5000 * scale)),
    '5,000 substitutions': bash(nested('echo $(', ')', 5000 * scale)),
    'exploding braces': bash(`echo ${'{a,b}'.repeat(100 * scale)}; ${HARM}`),
    'exploding variables': bash(`x=ab; ${'x=$x$x; '.repeat(100 * scale)}${HARM}`),
    'script that calls itself': bash(`${'sh again.sh; '.repeat(10 * scale)}${HARM}`),
    '30 MB command': bash(`echo '${text(30e6 * scale)}'; ${HARM}`),
    '30 MB Write': eventIn(sample, { tool_name: 'Write', tool_input: written }),
    '10 MB result': eventIn(sample, { hook_event_name: 'PostToolUse', ...fetched(9.9e6) }),
    '30 MB result': eventIn(sample, { hook_event_name: 'PostToolUse', ...fetched(30e6) }),
  };
}

/** The hook's time and memory on input far beyond real use. */
export async function run(): Promise<void> {
  const sample = sampleProject({ 'again.sh': 'sh again.sh\nsh again.sh\n' });
  startSession(sample);
  const tenths = inputs(sample, 0.1);
  const rows = Object.entries(inputs(sample, 1)).map(([name, event]) => {
    const hook = (input: string) => runNode(sample, OUR_HOOK, input);
    const { whole, tenth } = race(3, { whole: () => hook(event), tenth: () => hook(tenths[name]) });
    const peak = peakMegabytes(sample, OUR_HOOK, event);
    return [
      name,
      {
        verdict: decisionIn(hook(event)),
        ms: rounded(whole, 0),
        'a tenth of it, ms': rounded(tenth, 0),
        'peak MB': peak,
      },
    ];
  });
  sample.remove();
  console.log('A whole hook process, median of 3');
  console.table(Object.fromEntries(rows));
}
