import type { Program, Programs } from '../../model/site.ts';
import { deferred } from '../../model/value.ts';

/** Package managers that print where their cache is, as in `rm -rf "$(yarn cache dir)"`. */

const ASKS_FOR_CACHE =
  /^(?:config get cache|cache dir|store path|--cache|pm cache|config cache-dir|env GO(?:MOD)?CACHE)$/;

const cacheFolder: Program = ({ name, args, site }) => {
  if (args.length > 3 || site.scope.place || !ASKS_FOR_CACHE.test(args.map(({ text }) => text).join(' ')))
    return undefined;
  return deferred(() => {
    const [home, path] = [site.variable('HOME')?.text, site.variable('PATH')?.text];
    // A program that is missing prints nothing, and then `$(…)/*` is the root.
    const isInstalled = path?.split(':').some((folder) => site.files.kind(`${folder}/${name}`) === 'file');
    return home && isInstalled ? [`${home}/.cache/${name}`] : undefined;
  });
};

export const caches: Programs = { 'npm pnpm yarn bun pip pip3 uv poetry composer brew go': cacheFolder };
