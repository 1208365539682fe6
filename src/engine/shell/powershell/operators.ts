import { matcher } from '../../model/pattern.ts';
import type { Site } from '../../model/site.ts';
import { concat, HOLE, known, mapText, splitText } from '../../model/value.ts';
import { MAX_SUBJECT, tameExpression } from '../../scan/expression.ts';
import { withSlashes } from '../win32/files.ts';
import { asText, bool, certainText, type Items, listedValue, opaque, type Truth, text, truthOf } from './items.ts';

/** Paths are held with forward slashes, while a pattern may expect either kind. */
function matches(subject: string, pattern: string): Truth {
  const expression = subject.length > MAX_SUBJECT ? undefined : tameExpression(pattern, 'i');
  return expression && (expression.test(subject) || expression.test(subject.replaceAll('/', '\\')));
}

function same(left: string, right: string): boolean {
  return withSlashes(left).toLowerCase() === withSlashes(right).toLowerCase();
}

function equals(left: Items, right: Items): Truth {
  const [a, b] = [certainText(left), certainText(right)];
  const isPlain = (items: Items): boolean => items[0]?.kind === undefined || items[0].kind === 'file';
  const isAlike = left[0]?.kind === right[0]?.kind || (isPlain(left) && isPlain(right));
  return a === undefined || b === undefined || !isAlike ? undefined : same(a, b);
}

export function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

function any(truths: readonly Truth[]): Truth {
  return truths.includes(true) || (truths.includes(undefined) ? undefined : false);
}

function onTexts(test: (left: string, right: string) => Truth): (left: Items, right: Items) => Truth {
  return (left, right) => {
    const [a, b] = [certainText(left), certainText(right)];
    return a === undefined || b === undefined ? undefined : test(a, b);
  };
}

const TESTS: Readonly<Record<string, (left: Items, right: Items) => Truth>> = {
  '-eq': equals,
  '-like': onTexts((subject, pattern) => matcher(withSlashes(pattern), true)(withSlashes(subject))),
  '-match': onTexts(matches),
  '-in': (left, right) => any(right.map((item) => equals(left, [item]))),
  '-contains': (left, right) => any(left.map((item) => equals([item], right))),
  '-or': (left, right) => any([truthOf(left), truthOf(right)]),
  '-and': (left, right) => not(any([not(truthOf(left)), not(truthOf(right))])),
};

/** Changes the text of each object. */
export function mapItems(items: Items, change: (text: string) => string): Items {
  return items.map(({ kind, value }) => ({ kind: kind === 'lines' ? kind : undefined, value: mapText(value, change) }));
}

/** Content that was read goes through the model of a POSIX filter, which knows what is left of a secret in it. */
function filtered(items: Items, argv: readonly string[], site: Site): Items {
  return items.map(({ value }) => ({
    kind: 'lines',
    value: site.run(
      argv.map((word) => known(word)),
      value,
    ),
  }));
}

function replace(left: Items, right: Items, site: Site): Items {
  const isRead = left.some(({ value }) => value.origins.some(({ kind }) => kind === 'file'));
  const [pattern, fresh = ''] = right.map((item) => certainText([item]) ?? '/');
  if (isRead && !`${pattern}${fresh}`.includes('/')) {
    return filtered(left, ['sed', '-E', `s/${pattern}/${fresh.replace(/\$(?=\d)/g, '\\')}/g`], site);
  }
  const expression = tameExpression(certainText(right.slice(0, 1)), 'gi');
  const replacement = asText(right.slice(1));
  const change = (subject: string): string =>
    expression && subject.length <= MAX_SUBJECT && replacement.text.length <= MAX_SUBJECT && !subject.includes(HOLE)
      ? subject.replace(expression, replacement.text)
      : HOLE + replacement.text;
  return mapItems(left, change);
}

export function format(pattern: Items, args: Items): Items {
  const pieces = asText(pattern).text.split(/\{(\d{1,3})(?:[,:][^{}]{0,40})?\}/);
  const values = pieces.map((piece, index) => (index % 2 ? (args[Number(piece)]?.value ?? known(HOLE)) : known(piece)));
  return text(concat(values));
}

function add(left: Items, right: Items): Items {
  const [first] = left;
  if (first?.kind === 'number' || first?.fields) return opaque([...left, ...right]);
  if (left.length !== 1 || (first?.value.swept && first.value.choices && right[0]?.kind === 'file')) {
    return [...left, ...right];
  }
  return text(concat([asText(left), asText(right)]));
}

export function split(subject: Items, separator: Items, site: Site): Items {
  const at = certainText(separator.slice(0, 1))?.replace(/^\\r\?\\n$|^\\n$/, '\n');
  if (at === '=') return [...filtered(subject, ['cut', '-d=', '-f1'], site), ...opaque(subject)];
  if (at === undefined || !/^[\s,;:]$/.test(at)) return opaque(subject);
  return subject.map((item) => ({
    value: splitText(listedValue(item), (content) => content.split(at).filter(Boolean)),
  }));
}

const OPERATIONS: Readonly<Record<string, (left: Items, right: Items, site: Site) => Items>> = {
  '+': add,
  '-f': format,
  '-replace': replace,
  '-creplace': replace,
  '-split': split,
  '-join': (left, right) => text(asText(left, asText(right).text.slice(0, 20))),
  '-as': (left) => left,
  '??': (left, right) => (left[0]?.kind === 'null' ? right : left),
};

export function operate(operator: string, left: Items, right: Items, site: Site): Items {
  const operation = OPERATIONS[operator];
  if (operation) return operation(left, right, site);
  const positive = operator.replace(/^-ne$/, '-eq').replace(/^-not/, '-');
  // On many objects a comparison is a filter, and gives some of them.
  if (left[0]?.kind === 'lines' && /^-(?:match|like)$/.test(positive)) return left;
  const truth = TESTS[positive]?.(left, right);
  return bool(positive === operator ? truth : not(truth));
}
