import type { Call } from '../../model/site.ts';
import { known, type Value } from '../../model/value.ts';
import { parseArgs } from '../args.ts';

/** One substitution that runs no code, and has no variable but the groups of its match. */
const SUBSTITUTES = /^s([/|#!,])(?:(?:(?!\1)(?:[^$@\\]|\\.|\$(?=[\d/|#!,)])))*\1){2}[gi]*$/;

/** What `perl -pe 's/…/…/'` prints, which is what `sed -E` would. Undefined for any other use of Perl. */
export function substituted({ args, site, stdin }: Call): Value | undefined {
  const { options, operands, value } = parseArgs(args, { valued: '-e -E', stopAtOperand: true });
  const script = value('-e -E');
  const flags = options.map(({ name }) => name).join('');
  if (!script || script.text.length > 1000 || !/^(?:-l)?-p(?:-l)?-[eE]$/.test(flags)) return undefined;
  if (!SUBSTITUTES.test(script.text)) return undefined;
  return site.run(
    [known('sed'), known('-E'), known(script.text.replace(/\$(?=\d)/g, '\\'), script.origins), ...operands],
    stdin,
  );
}
