import type { Call } from '../model/site.ts';
import { EMPTY, unknown, type Value } from '../model/value.ts';
import { parseArgs } from './args.ts';

/** A program that writes its result to the file that one of these options names, and then prints nothing. */
export function writesTo(
  options: string,
  valued = '',
): (call: Pick<Call, 'args' | 'site'> & Partial<Call>) => Value | undefined {
  return ({ args, site, stdin }) => {
    const file = parseArgs(args, { valued: `${options} ${valued}` }).value(options);
    if (!file) return undefined;
    site.files.write(file, 'replace', unknown(stdin?.origins));
    return EMPTY;
  };
}
