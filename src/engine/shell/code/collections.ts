import { concat } from '../../model/value.ts';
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
import { gathered } from './views.ts';

/** Lists and tables: going through them, and adding to them. */

function pairsOf(table: Thing = NOTHING): Thing {
  if (table.is === 'table' && table.fields)
    return list(Array.from(table.fields, ([key, held]) => list([text(key), held])));
  return list([list([table.is === 'environment' ? iterated(table) : NOTHING, madeFrom([table])])]);
}

/** What a list adds to another. A long or unknown one adds one item that stands for any of its own. */
export function itemsOf({ items, value, is }: Thing): readonly Thing[] {
  return items && items.length < MAX_ITEMS ? items : [{ value, is: is === 'path' ? is : undefined }];
}

/** `a + b`, of lists or of texts. */
export function added(left: Thing, right: Thing): Thing {
  if (![left, right].every(({ items, series }) => items ?? series)) return { value: concat([left.value, right.value]) };
  return list([left, right].flatMap(itemsOf));
}

/** The list changes in place, since other names may stand for it too. */
function grow(more: (args: readonly Thing[]) => readonly Thing[]): Model {
  return ({ receiver, args }) => {
    if (receiver?.items ?? receiver?.series)
      Object.assign(receiver, { series: undefined }, added(receiver, list(more(args))));
  };
}

const extend = grow(([more = NOTHING]) => itemsOf(more));

/** Its keys are no longer all known. */
export function forgetKeys(table: Thing | undefined): void {
  if (table?.is === 'table') Object.assign(table, { is: undefined });
}

export const collectionModels: Models = {
  '.map .flatMap': ({ args: [{ callback } = NOTHING] }) =>
    callback?.result.view && !callback.result.items ? gathered(callback.result) : undefined,
  'list sorted reversed set frozenset tuple Set Array.from': ({ args: [items] }) => items && iterated(items),
  'Object.keys': ({ args: [table] }) => (table?.is ? iterated(table) : undefined),
  '.keys': ({ receiver }) => (receiver?.is ? iterated(receiver) : undefined),
  '.items': ({ receiver }) => pairsOf(receiver),
  'Object.entries': ({ args }) => pairsOf(args[0]),
  enumerate: ({ args: [items = NOTHING] }) => list([list([NOTHING, elementOf(iterated(items))])]),
  '.append .push .add .unshift': grow((args) => args),
  '.extend': extend,
  '.update .setdefault': (use) => (use.receiver?.items ? extend(use) : forgetKeys(use.receiver)),
};
