import type { Programs } from '../../model/site.ts';
import { known } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { writesTo } from '../output-file.ts';

/** Tools that replace a local file as part of their work. */

export const outputs: Programs = {
  'pg_dump pg_dumpall': writesTo('-f --file', '-h -p -U -d -F -n -t'),
  'mysqldump mariadb-dump': writesTo('--result-file'),
  'vercel vc': ({ args, site }) => {
    const [noun, verb, file = known('.env.local')] = parseArgs(args, {
      valued: '--environment --git-branch -t --token -S --scope',
    }).operands;
    if (noun?.text === 'env' && verb?.text === 'pull') site.files.write(file, 'replace');
  },
  // The old key is all that can read what it encrypted.
  artisan: ({ args, site }) => {
    if (args[0]?.text === 'key:generate' && !parseArgs(args).has('--show')) site.files.write(known('.env'), 'edit');
  },
  // Without `-y` it asks before it replaces its output.
  ffmpeg: ({ args, site }) => {
    const file = args.findLast(({ text }) => text !== '-y');
    if (file && file.text[0] !== '-' && args.some(({ text }) => text === '-y')) site.files.write(file, 'replace');
  },
};
