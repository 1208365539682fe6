import { type BuildOptions, transform } from 'esbuild';
import { bundleHash } from '../../src/claude/install/integrity.ts';
import { MAX_PARTS } from '../../src/claude/loader/code-cache.ts';
import { PART_BREAK } from '../../src/claude/loader/link.ts';
import { type Bundle, COMPACT, compile } from './compile.ts';
import { withoutExamples } from './examples.ts';
import { groupsOf } from './groups.ts';
import { modBundles } from './mod.ts';
import { partsOf } from './parts.ts';
import { piecesOf } from './pieces.ts';
import { withNarrowedSearch } from './searches.ts';

const NODE = 'node20.12';

const FOR_NODE: BuildOptions = {
  platform: 'node',
  target: NODE,
  format: 'cjs',
  define: { 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
};

async function bundle(entry: string, options: BuildOptions): Promise<Bundle> {
  const { outputFiles, metafile } = await compile([entry], options);
  return { text: outputFiles.map((file) => file.text).join(''), inputs: Object.keys(metafile.inputs) };
}

/** esbuild leaves other characters in regular expressions. Pure ASCII loads faster, and V8 keeps it in half the room. */
function inAscii(code: string): string {
  return code.replace(/[\u0080-\uFFFF]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A function expression for each part, so that the loader can compile them one at a time. */
async function hookBundle(): Promise<Bundle> {
  const options = { ...FOR_NODE, minify: false, lineLimit: 0, plugins: [withoutExamples] };
  const { text, inputs } = await bundle('src/claude/loader/hook-entry.ts', options);
  const pieces = await piecesOf(withNarrowedSearch(text));
  const parts = partsOf(pieces, groupsOf(pieces));
  if (parts.length > MAX_PARTS) throw new Error(`The hook has more than ${MAX_PARTS} parts.`);
  const small = await Promise.all(parts.map((part) => transform(`part = ${part}`, { ...COMPACT, target: NODE })));
  const expressions = small.map(({ code }) => `(${inAscii(code).replace(/^part=|;\n$/g, '')});`);
  return { text: `${expressions.join(PART_BREAK)}\n`, inputs };
}

function loaderBundle(hook: Bundle): Promise<Bundle> {
  return bundle('src/claude/loader/main.ts', {
    ...FOR_NODE,
    define: { BUNDLE_HASH: JSON.stringify(bundleHash(hook.text)) },
    banner: { js: '#!/usr/bin/env node' },
  });
}

function libraryBundle(): Promise<Bundle> {
  const banner = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";
  return bundle('src/index.ts', { ...FOR_NODE, format: 'esm', define: {}, banner: { js: banner } });
}

/** The plugin's code, by its path in the plugin. */
export async function bundles(): Promise<Record<string, Bundle>> {
  const [hook, cli, library, mod] = await Promise.all([
    hookBundle(),
    bundle('src/cli/main.ts', FOR_NODE),
    libraryBundle(),
    modBundles(),
  ]);
  return {
    'catchfall.cjs': await loaderBundle(hook),
    'hook.cjs': hook,
    'cli.cjs': cli,
    'index.mjs': library,
    ...mod,
  };
}
