import { concat, deferred, HOLE, textsOf } from '../../model/value.ts';
import {
  elementOf,
  iterated,
  list,
  MAX_ITEMS,
  type Model,
  type Models,
  madeFrom,
  NOTHING,
  type Thing,
  text,
} from './thing.ts';

/** Lists and tables: going through them, and adding to them. */

function pairsOf(table: Thing = NOTHING): Thing {
  if (table.is === 'table' && table.fields)
    return list(Array.from(table.fields, ([key, held]) => list([text(key), held])));
  return list([list([table.is === 'environment' ? iterated(table) : NOTHING, madeFrom([table])])]);
}

/** What a list adds to another. A long or unknown one adds one item that stands for any of its own. */
export function itemsOf({ items, value }: Thing): readonly Thing[] {
  return items && items.length < MAX_ITEMS ? items : [{ value }];
}

/** `a + b`, of lists or of texts. */
export function added(left: Thing, right: Thing): Thing {
  if (!left.items || !right.items) return { value: concat([left.value, right.value]) };
  return list([left, right].flatMap(itemsOf));
}

/** The list changes in place, since other names may stand for it too. */
function grow(more: (args: readonly Thing[]) => readonly Thing[]): Model {
  return ({ receiver, args }) => {
    if (receiver?.items) Object.assign(receiver, added(receiver, list(more(args))));
  };
}

/** Its keys are no longer all known. */
export function forgetKeys(table: Thing | undefined): void {
  if (table?.is === 'table') Object.assign(table, { is: undefined });
}

function testing(passes: (text: string, affix: string) => boolean): Model {
  return ({ receiver: subject, args: [affix] }) => {
    if (!subject?.value.choices || !affix) return undefined;
    const { value } = subject;
    const fits = (text: string): boolean =>
      textsOf(affix.value).some((each) => (text + each).includes(HOLE) || passes(text, each));
    return { ...NOTHING, test: { subject, kept: deferred(() => textsOf(value).filter(fits), value) } };
  };
}

export const collectionModels: Models = {
  '.endswith .endsWith': testing((name, affix) => name.endsWith(affix)),
  '.startswith .startsWith': testing((name, affix) => name.startsWith(affix)),
  '.filter': ({ receiver, args: [{ test } = NOTHING] }) =>
    test && test.subject.value === receiver?.value ? { value: test.kept } : receiver,
  'list sorted': ({ args: [items] }) => items && iterated(items),
  'Object.keys': ({ args: [table] }) => (table?.is ? iterated(table) : undefined),
  '.keys': ({ receiver }) => (receiver?.is ? iterated(receiver) : undefined),
  '.items': ({ receiver }) => pairsOf(receiver),
  'Object.entries': ({ args }) => pairsOf(args[0]),
  enumerate: ({ args: [items = NOTHING] }) => list([list([NOTHING, elementOf(iterated(items))])]),
  '.append .push': grow((args) => args),
  '.extend': grow(([more = NOTHING]) => itemsOf(more)),
  '.update .setdefault': ({ receiver }) => forgetKeys(receiver),
};
