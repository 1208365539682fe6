import { deferred, isKnown, known, type Value } from '../../model/value.ts';
import { repositoryAround } from '../../model/world.ts';
import { parseArgs } from '../args.ts';
import { type GitCall, recall, type Subcommand } from './call.ts';

/** Subcommands whose output later steps use. Git is only asked if something destructive needs the answer. */

/** Runs the query itself, but only if each word is one that is known to make it read and nothing else. */
function asked(subcommand: string, safe: RegExp, applies: RegExp, swept: boolean): Subcommand {
  return ({ args, site, folder }) => {
    const words = args.map(({ text }) => text);
    const isSafe = args.every((arg) => isKnown(arg) && (arg.text[0] !== '-' || safe.test(arg.text)));
    if (folder === undefined || !isSafe || !applies.test(words.join(' '))) return undefined;
    const load = (): string[] | undefined => {
      const output = site.world.git(folder, [subcommand, ...words]);
      return output === undefined ? undefined : [output];
    };
    return deferred(load, { swept, label: `what git ${subcommand} prints` });
  };
}

function topLevel({ args, site, folder }: GitCall): Value | undefined {
  if (folder === undefined || args[0]?.text !== '--show-toplevel') return undefined;
  const top = repositoryAround(folder, site.world);
  return top === undefined ? undefined : known(top);
}

function currentBranch(query: Subcommand): Subcommand {
  return (call) => {
    const switched = recall(call, 'branch');
    const printed = query(call);
    return printed && switched ? known(switched) : printed;
  };
}

const gitFolder = asked('rev-parse', /^--(?:absolute-)?git-(?:common-)?dir$/, /^--\S+$/, false);
const branchName = currentBranch(asked('rev-parse', /^--abbrev-ref$/, /^--abbrev-ref HEAD$/, false));

/** A clone makes a folder that later steps may enter. */
function clone({ args, site }: GitCall): void {
  const [url, folder] = parseArgs(args, {
    valued: '-b --branch --depth -o --origin -c --config --reference --filter -j',
  }).operands;
  if (url) site.files.makeFolder(folder ?? known(url.text.replace(/(?:\.git)?\/*$/, '').replace(/^.*[/:]/s, '')));
}

export const shownBranch = currentBranch(asked('branch', /^--show-current$/, /^--show-current$/, false));

export const queryCommands: Readonly<Record<string, Subcommand>> = {
  'ls-files': asked(
    'ls-files',
    /^(?:-[zocimd]+|--(?:others|cached|ignored|modified|deleted|exclude-standard|directory)?)$/,
    /^/,
    true,
  ),
  diff: asked('diff', /^(?:-z|--(?:name-only|cached|staged|relative|diff-filter=\w+)?)$/, /--name-only/, true),
  'rev-parse': (call) => topLevel(call) ?? gitFolder(call) ?? branchName(call),
  clone,
  init: ({ args, site }) => {
    for (const folder of parseArgs(args, { valued: '-b --initial-branch' }).operands) site.files.makeFolder(folder);
  },
};
