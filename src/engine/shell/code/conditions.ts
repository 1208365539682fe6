import { matcher } from '../../model/pattern.ts';
import type { Site } from '../../model/site.ts';
import { HOLE, isKnown, textsOf } from '../../model/value.ts';
import { MAX_SUBJECT, tameExpression } from '../../scan/expression.ts';
import {
  elementOf,
  iterated,
  MAX_ITEMS,
  type Model,
  type Models,
  madeFrom,
  NOTHING,
  type Test,
  type Thing,
  type Truth,
  type Use,
} from './thing.ts';
import { combined, gathered, narrowed, tested } from './views.ts';

/** Tests that pick among the rounds of a loop. One that cannot be worked out may go either way. */

type Check = (subject: string, other: string) => Truth;

function some(truths: readonly Truth[]): Truth {
  return truths.includes(true) || (truths.length === 0 || truths.includes(undefined) ? undefined : false);
}

function opposite(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

export function not(test: Test | undefined): Test | undefined {
  return combined([test], ([truth]) => opposite(truth));
}

export function either(...tests: (Test | undefined)[]): Test | undefined {
  return combined(tests, some);
}

export function both(...tests: (Test | undefined)[]): Test | undefined {
  return combined(tests, (truths) => opposite(some(truths.map(opposite))));
}

/** Libraries differ in how they spell a path, so a test of one counts only if it comes out the same for each way. */
function spellings({ value, is }: Thing, site: Site): readonly string[] {
  const texts = textsOf(value);
  if (texts.length > MAX_ITEMS) return [];
  return texts.flatMap((text) =>
    is === 'path' || text.startsWith('./') ? [text, text.replace(/^\.\//, ''), site.files.path(text) ?? text] : text,
  );
}

/** Whether the check holds with `other`, or with any of its items. An empty text is often filled in later. */
function holds(check: Check, subject: Thing, other: Thing, site: Site): Truth {
  if (other.items)
    return some(
      other.items
        .slice(0, MAX_ITEMS)
        .map((item, at) => (at === MAX_ITEMS - 1 || item.items ? undefined : holds(check, subject, item, site))),
    );
  const others = spellings(other, site);
  const truths = spellings(subject, site).flatMap((text) =>
    others.map((each) => (each === '' || (text + each).includes(HOLE) ? undefined : check(text, each))),
  );
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}

function checked(check: Check, subject: Thing, other: Thing, site: Site): Thing {
  return tested([subject, other], ([one = NOTHING, two = NOTHING]) =>
    one.items || one.series ? undefined : holds(check, one, two, site),
  );
}

const isSame: Check = (one, other) => one === other;

export function equals(left: Thing, right: Thing, site: Site): Thing {
  return left.items || right.items ? NOTHING : checked(isSame, left, right, site);
}

/** An item in a list, a key in a table, or a stretch in a text. */
export function contains(container: Thing, part: Thing, site: Site): Thing {
  return tested([container, part], ([whole = NOTHING, piece = NOTHING]) => {
    if (whole.items || whole.is === 'table') return holds(isSame, piece, iterated(whole), site);
    return whole.value.choices ? undefined : holds((text, each) => text.includes(each), whole, piece, site);
  });
}

/** `pattern` is a literal such as `/\.log$/i`, or a text. */
export function matches(subject: Thing, pattern: Thing, site: Site, prefix = ''): Thing {
  const [, literal, flags = ''] = /^\/(.*)\/([gi]*)$/s.exec(pattern.pattern ?? '') ?? [];
  const source = literal ?? (isKnown(pattern.value) && !pattern.value.choices ? pattern.value.text : undefined);
  const expression =
    subject.view && source && tameExpression(prefix ? `${prefix}(?:${source})` : source, flags.replace('g', ''));
  if (!expression) return NOTHING;
  const check: Check = (text) => (text.length > MAX_SUBJECT ? undefined : expression.test(text));
  return checked(check, subject, { value: { text: '.', origins: [] } }, site);
}

/** What is missing now may be made by an earlier step. */
export function isOfKind(kind: 'file' | 'folder', subject: Thing, site: Site): Thing {
  return tested([subject], ([{ value, path = value } = NOTHING]) => {
    const found = path.choices ? 'unknown' : site.files.kind(path.text);
    return found === 'missing' || found === 'unknown' ? undefined : found === kind;
  });
}

/** A second argument, such as a flag or a position, changes the answer. */
function method(test: (receiver: Thing, given: Thing, site: Site) => Thing): Model {
  return ({ receiver = NOTHING, args, options, site }) =>
    args.length === 1 && options.size === 0 ? orNothing(test(receiver, args[0] ?? NOTHING, site)) : undefined;
}

/** With no test, the call is left to the rule for unknown methods. */
function orNothing(result: Thing): Thing | undefined {
  return result.test && result;
}

function ofKind(kind: 'file' | 'folder'): Model {
  return ({ receiver, args: [path = receiver ?? NOTHING], site }) => isOfKind(kind, path, site);
}

function searching(prefix: string): Model {
  return ({ args: [pattern = NOTHING, subject = NOTHING, flags], options, site }) =>
    flags || options.size > 0 ? NOTHING : matches(subject, pattern, site, prefix);
}

const endsWith: Check = (text, end) => text.endsWith(end);
const startsWith: Check = (text, start) => text.startsWith(start);
const fits: Check = (text, pattern) => matcher(pattern)(text);

function filter(pick: (test: Test | undefined) => Test | undefined): Model {
  return ({ receiver, args: [{ callback } = NOTHING] }: Use) =>
    callback?.element.view && callback.result.test
      ? gathered(narrowed(callback.element, [pick(callback.result.test)]))
      : receiver;
}

export const conditionModels: Models = {
  '.endswith .endsWith .end_with?': method((text, end, site) => checked(endsWith, text, end, site)),
  '.startswith .startsWith .start_with?': method((text, start, site) => checked(startsWith, text, start, site)),
  '.includes .include? .has': method(contains),
  '.test': method((pattern, text, site) => matches(text, pattern, site)),
  '.match .match?': (use) => {
    const result = use.args[0]?.pattern ? matches(use.receiver ?? NOTHING, use.args[0], use.site) : NOTHING;
    // What it matched is part of its subject.
    return result.test && { ...madeFrom([use.receiver]), test: result.test };
  },
  're.search': searching(''),
  're.match': searching('^'),
  'fnmatch.fnmatch fnmatch.fnmatchcase': ({ args: [name = NOTHING, pattern = NOTHING], site }) =>
    checked(fits, name, pattern, site),
  'fnmatch.filter': ({ args: [names = NOTHING, pattern = NOTHING], site }) => {
    const name = elementOf(names);
    return gathered(narrowed(name, [checked(fits, name, pattern, site).test]));
  },
  'os.path.isfile is_file File.file? .is_file .isFile': ofKind('file'),
  'os.path.isdir is_dir File.directory? .is_dir .isDirectory': ofKind('folder'),
  any: ({ args }) => ({ ...NOTHING, test: args[0]?.test }),
  '.some': ({ args }) => ({ ...NOTHING, test: args[0]?.callback?.result.test }),
  '.filter .select': filter((test) => test),
  '.reject': filter(not),
};
