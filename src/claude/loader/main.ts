// Built into `catchfall.cjs`, the package's bin. It starts on every hook call, so it does as little as it can.
import { join } from 'node:path';
import { runHookBundle } from './run.ts';

const words = process.argv.slice(2);

if (words.length === 1 && words[0] === 'hook') {
  runHookBundle(join(__dirname, 'hook.cjs'));
  // The answer is written, and a natural end would first take the heap apart.
  process.exit();
} else {
  const cli: { main(argv: readonly string[]): unknown } = require(join(__dirname, 'cli.cjs'));
  cli.main(words);
}
