import type { Call, Programs } from '../model/site.ts';
import { concat, EMPTY, known, UNKNOWN, type Value } from '../model/value.ts';
import { parseArgs } from './args.ts';
import { editorScripts } from './editor-scripts.ts';
import { writesTo } from './output-file.ts';

/** The edit that `sed -i` and its kin make. The script counts as content, since it may write a secret. */
function inPlace(files: readonly Value[], scripts: readonly Value[], { site }: Call): Value {
  const content = concat([UNKNOWN, ...scripts], '\n');
  for (const file of files) site.files.write(file, 'edit', content);
  return EMPTY;
}

function sed(call: Call): Value | undefined {
  const args = parseArgs(call.args, {
    valued: '-e --expression -f --file -l',
    joined: '-i -I',
    abbreviated: '--in-place',
  });
  for (const script of args.has('-e --expression') ? args.values('-e --expression') : args.operands.slice(0, 1)) {
    const line = /^[\d,$]*e (.+)/.exec(script.text)?.[1];
    if (line) call.site.enter({ language: 'bash', from: { text: known(line, script.origins) } });
  }
  if (!args.has('-i -I --in-place')) return undefined;
  // BSD sed takes the backup suffix as the next word.
  const operands = args.operands.filter(
    ({ text }, index) => index > 0 || !/^(?:\.\w{1,6})?$/.test(text) || args.operands.length < 2,
  );
  const given = args.has('-e --expression -f --file');
  return inPlace(operands.slice(given ? 0 : 1), given ? args.values('-e --expression') : operands.slice(0, 1), call);
}

function awk(call: Call): Value | undefined {
  const args = parseArgs(call.args, { valued: '-i -F -v -f', stopAtOperand: true });
  return args.value('-i')?.text === 'inplace'
    ? inPlace(args.operands.slice(args.has('-f') ? 0 : 1), [], call)
    : undefined;
}

/** Programs that edit files in place, or write their result to one. */
export const editors: Programs = {
  ...editorScripts,
  'sed gsed': sed,
  'awk gawk': awk,
  'sort shuf iconv': writesTo('-o --output', '-k -t -f -n'),
  'gcc g++ cc clang pandoc': writesTo('-o --output'),
  'ssh-keygen': ({ args: words, site, stdin }) => {
    const args = parseArgs(words, { valued: '-f -t -b -C -N' });
    const file = args.value('-f');
    // It asks before it replaces a key, so only a piped answer gets that far.
    if (file && stdin && !args.has('-l -y -R -F -e -i')) site.files.write(file, 'replace');
  },
  openssl: ({ args, site }) => {
    const file = args.find((_, index) => /^-(?:key)?out$/.test(args[index - 1]?.text ?? ''));
    if (file) site.files.write(file, 'replace');
  },
  'ed ex': (call) =>
    inPlace(
      parseArgs(call.args, { valued: '-c -p' }).operands.filter(({ text }) => text[0] !== '+'),
      [],
      call,
    ),
  patch: (call) => {
    const args = parseArgs(call.args, { valued: '-p -i -d -o' });
    if (!args.has('--dry-run -o')) inPlace([args.operands[0] ?? args.value('-d') ?? known('.')], [], call);
  },
  yq: (call) => {
    const args = parseArgs(call.args, { valued: '-o -p -I' });
    const operands = args.operands.filter(({ text }) => !/^e(?:val)?$/.test(text));
    return args.has('-i --inplace') ? inPlace(operands.slice(1), operands.slice(0, 1), call) : undefined;
  },
};
