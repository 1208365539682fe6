import { basename } from 'node:path';
import { type Bundle, compile } from './compile.ts';
import { withoutExamples } from './examples.ts';

const ENTRY = 'src/claude/mod/main.ts';

/**
 * Claude Code checks and compiles a mod at every start, and takes longer over one large file than over
 * several small ones. Each of these is built as an entry too, which makes esbuild cut the mod there.
 */
const SEAMS = [
  'src/engine/scan/injection/index.ts',
  'src/engine/rules/index.ts',
  'src/engine/shell/index.ts',
  'src/engine/shell/bash/parse.ts',
  'src/engine/shell/code/index.ts',
  'src/engine/programs/vendors/index.ts',
];

/** Claude Code does not load a larger file, and says so only in its debug log. */
const MAX_BYTES = 1_048_576;

/** The mod's files, by their paths in the plugin. Parts are numbered, so that their names outlast a build. */
export async function modBundles(): Promise<Record<string, Bundle>> {
  const { outputFiles, metafile } = await compile([ENTRY, ...SEAMS], {
    platform: 'neutral',
    format: 'esm',
    target: 'es2023',
    plugins: [withoutExamples],
    splitting: true,
    outdir: 'hooks',
    entryNames: '[name]-[hash]',
  });
  const outputs = Object.entries(metafile.outputs).filter(([, { entryPoint = ENTRY }]) => entryPoint === ENTRY);
  const names = new Map(
    outputs.map(([path, { entryPoint }], index) => [basename(path), entryPoint ? 'mod.js' : `mod-${index}.js`]),
  );
  const files = outputs.map(([path, { inputs, bytes }]) => {
    const name = names.get(basename(path));
    if (bytes > MAX_BYTES) throw new Error(`${name} is over ${MAX_BYTES} bytes.`);
    const code = outputFiles.find((file) => basename(file.path) === basename(path))?.text ?? '';
    const text = code.replace(/\bchunk-\w{8}\.js/g, (chunk) => names.get(chunk) ?? chunk);
    return [`hooks/${name}`, { text, inputs: Object.keys(inputs) }];
  });
  return Object.fromEntries(files);
}
