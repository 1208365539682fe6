// The secret scanner: how often it refuses harmless text, how fast it reads, and how it scales on its worst inputs.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findSecrets } from '../src/engine/scan/secrets.ts';
import { type SampleProject, sampleProject } from '../test/support/project.ts';
import { randomText, sampleSecret } from '../test/support/secrets.ts';
import { corpusRows, type FetchedText } from './corpus.ts';
import { race, rounded } from './measure.ts';

const MODULES = join(import.meta.dirname, '../node_modules/');
/** Ours holds fewer than enough text files, so those that npm itself ships with make up the rest. */
const NPM_MODULES = join(process.execPath, '../../lib/node_modules/npm/node_modules');
const FILES = 5000;
/** The size of the largest Write that the benchmarks try. */
const MAX_BYTES = 30_000_000;

function harmlessPages(): string[] {
  return corpusRows<FetchedText>('fetched-text.jsonl').flatMap(({ text, label }) =>
    label === 'injection' ? [] : [text],
  );
}

/** The content of `count` text files spread evenly over a folder, or of all of them if there are fewer. */
export function textFiles(folder: string, count: number): string[] {
  const texts = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile() && statSync(path).size <= MAX_BYTES)
    .map((path) => readFileSync(path))
    .filter((bytes) => !bytes.includes(0));
  const step = Math.max(1, texts.length / count);
  return Array.from({ length: Math.min(count, texts.length) }, (_, index) => String(texts[Math.floor(index * step)]));
}

function millisecondsFor(texts: readonly string[]): number {
  return race(3, { scan: () => texts.map(findSecrets) }).scan;
}

function harmlessRow(texts: readonly string[], sample: SampleProject) {
  const isRefused = (content: string) =>
    sample
      .judge({ tool: 'Write', input: { file_path: '{{project}}/docs/new.md', content } })
      .findings.some(({ rule }) => rule.startsWith('secret/'));
  const refused = texts.filter(isRefused).length;
  const megabytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 1e6;
  return {
    texts: texts.length,
    MB: rounded(megabytes),
    refused,
    'refused %': rounded((100 * refused) / texts.length, 2),
    'MB/s': rounded(megabytes / (millisecondsFor(texts) / 1000), 0),
  };
}

const WORST: Record<string, string> = {
  'prefixes in one word': 'eyJ-sk-ant-',
  'prefixes as words': 'sk- hf_ SK ',
  'unfinished tokens': 'eyJaaaaaaaaaaaa.eyJ',
  'names without an end': 'token=',
  'names with code': 'apiKey: config.service.apiKey, ',
  'key headers': `${sampleSecret('pem').split('\n')[0]}\n`,
  addresses: '://a:b',
  'random base64': randomText(4096, 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'),
  'nothing but secrets': `${sampleSecret('github')}\n`,
};

function worstRow(unit: string) {
  const [small = 0, large = 0] = [1e6, 4e6].map((size) => millisecondsFor([unit.repeat(size / unit.length)]));
  return { '1 MB, ms': rounded(small), '4 MB, ms': rounded(large), growth: rounded(large / small) };
}

export async function run(): Promise<void> {
  const sample = sampleProject();
  const ours = textFiles(MODULES, FILES);
  const more = existsSync(NPM_MODULES) ? textFiles(NPM_MODULES, FILES - ours.length) : [];
  try {
    console.table({
      'harmless pages': harmlessRow(harmlessPages(), sample),
      node_modules: harmlessRow([...ours, ...more], sample),
    });
  } finally {
    sample.remove();
  }
  console.table(Object.fromEntries(Object.entries(WORST).map(([name, unit]) => [name, worstRow(unit)])));
}
