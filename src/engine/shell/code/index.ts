import type { FrontEnd, Language, Site } from '../../model/site.ts';
import { UNKNOWN } from '../../model/value.ts';
import { Reader } from './reader.ts';
import { type Dialect, tokenize } from './tokens.ts';

/** A script file larger than this is read only if it names a way to delete or to start a command. */
const SMALL_FILE_LENGTH = 64_000;
const DELETES_OR_STARTS =
  /\b(?:rm(?:tree|dir|Sync|_rf?)?|unlink\w*|os\.remove|rimraf|subprocess|child_process|system)\b/;
/** One call reads this much of such files, so that a loop over one stays within the limit on steps. */
const LARGE_FILES_LENGTH = 500_000;

/** Code with none of these words has no effect that we follow. */
const WORTH_READING =
  /rm|rimraf|\.to_|inplace|unlink|remove|delete|drop|flush|trunc|empty|open|write|read|cop[yi]|\bcp|mv|move|rename|replace|exec|spawn|system|subprocess|eval|env|fetch|request|http|url|_contents|query|touch|passthru|boto3|\bRepo\(|[`$]/i;

function affordsFile(source: string, { memory }: Site): boolean {
  if (source.length <= SMALL_FILE_LENGTH) return true;
  const total = Number(memory.get('large code') ?? 0) + source.length;
  if (total > LARGE_FILES_LENGTH || !DELETES_OR_STARTS.test(source)) return false;
  memory.set('large code', String(total));
  return true;
}

function frontEnd(dialect: Dialect): FrontEnd {
  return (source, site, start) => {
    if ((site.scope.inScript && !affordsFile(source, site)) || !WORTH_READING.test(source)) return UNKNOWN;
    site.spend(source.length >> 4);
    return new Reader(dialect, site, start).run(tokenize(source, dialect));
  };
}

export const scriptLanguages: Partial<Record<Language, FrontEnd>> = {
  python: frontEnd('python'),
  javascript: frontEnd('javascript'),
  ruby: frontEnd('ruby'),
  perl: frontEnd('perl'),
  php: frontEnd('php'),
};
