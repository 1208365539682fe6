import { matcher } from '../../model/pattern.ts';
import type { Call, Programs, Site } from '../../model/site.ts';
import { concat, contentOf, EMPTY, HOLE, known, mapText, picked, UNKNOWN, type Value } from '../../model/value.ts';
import { credentialKind } from '../../scan/secret-files.ts';
import { mentionsSecret } from '../../scan/secret-names.ts';
import { type Args, parseArgs } from '../args.ts';
import { type Found, printedList, search } from '../search.ts';
import { type Filter, filtered } from './filter.ts';
import { inputOf } from './input.ts';
import { compile, type Dialect, type Pattern, translated } from './regex.ts';

const SHARED = '-e --regexp -f --file -A --after-context -B --before-context -C --context -m --max-count';
const GREP_VALUED = `${SHARED} -d -D --include --exclude --exclude-dir --exclude-from --label --binary-files`;
const RG_VALUED = `${SHARED} -g --glob --iglob -t --type -T --type-not --type-add -r --replace -j --threads -M --max-columns
  -d --max-depth --max-filesize -E --encoding --color --colors --sort --sortr --pre --ignore-file --engine`;

/** More files than this are not opened to see which of them a search lists. */
const MAX_OPENED = 2000;

interface Search {
  readonly args: Args;
  readonly isRipgrep: boolean;
  readonly recursive: boolean;
  readonly filter: Filter;
  readonly site: Site;
}

function dialectOf(name: string, args: Args): Dialect {
  if (name === 'fgrep' || args.has('-F --fixed-strings')) return 'fixed';
  return /^[gzu]?grep$/.test(name) && !args.has('-E --extended-regexp -P --perl-regexp') ? 'basic' : 'extended';
}

/** Undefined where options make the search print more or other than the lines that match. */
function patternOf(any: string, args: Args): Pattern | undefined {
  const others =
    '-f --file -A --after-context -B --before-context -C --context -z --null-data --replace --passthru -1 -2 -3 -4 -5';
  if (args.has(others)) return undefined;
  const bounded = args.has('-x --line-regexp') ? `^(${any})$` : args.has('-w --word-regexp') ? `\\b(${any})\\b` : any;
  return compile(bounded, args.has('-i --ignore-case -S --smart-case') ? 'gi' : 'g');
}

function lineFilter(name: string, args: Args, patterns: readonly Value[]): Filter {
  const inverts = args.has('-v --invert-match');
  const onlyMatches = args.has('-o --only-matching');
  const any = patterns.map(({ text }) => translated(text, dialectOf(name, args))).join('|');
  const apply = (lines: readonly string[]): string[] | undefined => {
    const pattern = patternOf(any, args);
    if (!pattern?.affords(lines) || (name === 'rg' && args.has('-r'))) return undefined;
    if (onlyMatches) return lines.flatMap((line) => line.match(pattern.regex) ?? []);
    return lines.filter((line) => line.search(pattern.regex) >= 0 !== inverts);
  };
  return { apply, selects: !onlyMatches, seeksSecrets: !inverts && !onlyMatches && mentionsSecret(any) };
}

/** Whether the search looks at an entry of this name, by its globs and its habits. */
function looksAt({ args, isRipgrep }: Search, name: string, isFolder: boolean): boolean {
  const texts = (options: string): string[] =>
    args.values(options).map(({ text }) => text.replace(/\*\*\/|\/\*\*$/g, ''));
  const fits = (globs: readonly string[]): boolean => globs.some((glob) => glob.includes('{') || matcher(glob)(name));
  const globs = texts('-g --glob --iglob --include');
  const wanted = globs.filter((glob) => glob[0] !== '!');
  const unwanted = globs.filter((glob) => glob[0] === '!').map((glob) => glob.slice(1));
  if (fits([...unwanted, ...texts(isFolder ? '--exclude-dir' : '--exclude')].filter((glob) => !glob.includes('{'))))
    return false;
  if (!isFolder && wanted.length > 0) return fits(wanted);
  const seesAll = !isRipgrep || args.has('-u --unrestricted --no-ignore');
  return seesAll || (name !== 'node_modules' && (name[0] !== '.' || (isFolder && args.has('--hidden'))));
}

/** The names that `-l` prints, worked out only if a later step acts on them. */
function fileNames(query: Search, roots: readonly Value[]): Value {
  const { args, site, filter } = query;
  const wantsMatch = !args.has(query.isRipgrep ? '--files-without-match' : '-L --files-without-match');
  let opened = 0;
  const isListed = ({ path }: Found): boolean => {
    if (args.has('--files')) return true;
    const lines = filter.apply(contentOf(site.files.read(known(path))).split('\n'));
    return lines === undefined || lines.length > 0 === wantsMatch;
  };
  const paths = search(roots, site, (listed) => (found) => {
    if (found.depth > 0 && !looksAt(query, found.name, found.kind === 'folder')) return false;
    if (found.kind === 'folder') return query.recursive && found.name !== '.git' && opened <= MAX_OPENED;
    if (++opened <= MAX_OPENED && isListed(found)) listed.push(found.path);
    if (opened === MAX_OPENED) listed.push(...roots.map(({ text }) => `${text}/${HOLE}`));
    return false;
  });
  return printedList(paths, args.has('-Z -0 --null') ? '\0' : '\n');
}

/** The credential files at the top of a folder that a search for secrets would open. */
function credentialFilesIn(folder: Value, query: Search): Value[] {
  return query.site.files
    .list(folder.text)
    .filter(
      ({ name, kind }) => kind === 'file' && credentialKind(`${folder.text}/${name}`) && looksAt(query, name, false),
    )
    .map(({ name }) => known(`${folder.text}/${name}`));
}

function matchingLines(query: Search, files: readonly Value[], call: Call): Value {
  const { filter, args } = query;
  const namesEnvFiles = args.values('-g --glob --include').some(({ text }) => /^[^!]*\.env/.test(text));
  const isCurious = filter.seeksSecrets || namesEnvFiles;
  // Listing what an earlier search found costs a walk of the disk, which an ordinary pattern does not earn.
  const named = files.filter((file) => isCurious || file.text !== HOLE || !file.choices);
  const inner = query.recursive && isCurious ? files.flatMap((folder) => credentialFilesIn(folder, query)) : [];
  const outputs = [...named, ...inner].map((file) => filtered(inputOf([file], call), filter));
  const lines = concat(named.length < files.length ? [...outputs, UNKNOWN] : outputs);
  const isLabelled = query.recursive || files.length > 1 || files.some(({ swept }) => swept);
  return isLabelled && !args.has('-h --no-filename') ? { text: HOLE, origins: lines.origins } : lines;
}

function grep(call: Call): Value {
  const isRipgrep = /^(?:rg|ag|ack)$/.test(call.name);
  const args = parseArgs(call.args, { valued: isRipgrep ? RG_VALUED : GREP_VALUED });
  const isGiven = args.has('-e --regexp -f --file --files');
  const patterns = isGiven ? args.values('-e --regexp') : args.operands.slice(0, 1);
  const operands = args.operands.slice(isGiven ? 0 : 1);
  const recursive = isRipgrep ? operands.length > 0 || !call.stdin : args.has('-r -R --recursive');
  const files = operands.length === 0 && recursive ? [known('.')] : operands;
  const query = { args, isRipgrep, recursive, filter: lineFilter(call.name, args, patterns), site: call.site };
  if (args.has('-q --quiet --silent')) return EMPTY;
  if (args.has('-c --count --count-matches --help --version')) return UNKNOWN;
  if (args.has('-l --files-with-matches --files-without-match --files') || (!isRipgrep && args.has('-L')))
    return fileNames(query, files);
  const lines = files.length > 0 ? matchingLines(query, files, call) : filtered(call.stdin ?? UNKNOWN, query.filter);
  const output = args.has('-n --line-number') ? mapText(lines, (text) => text.replace(/^(?=.)/gm, '1:')) : lines;
  return args.has('-v --invert-match') || patterns.some(({ text }) => /^[.^=*]*$/.test(text)) ? output : picked(output);
}

export const searchers: Programs = { 'grep egrep fgrep ggrep zgrep ugrep rg ag ack': grep };
