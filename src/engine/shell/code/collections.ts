import { concat, isKnown, known } from '../../model/value.ts';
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
import { derived, gathered } from './views.ts';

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

/** A part of what a search found stands for all of it. Of a name, it is worked out if its bounds are plain numbers. */
export function sliced(thing: Thing, bounds?: readonly string[]): Thing | undefined {
  if (thing.series) return { ...thing };
  if (!thing.view || thing.value.origins.length > 0) return undefined;
  if (!bounds || bounds.length > 2 || !bounds.every((bound) => /^(?:-?\d+)?$/.test(bound))) return NOTHING;
  const [from, to] = bounds.map((bound) => (bound === '' ? undefined : Number(bound)));
  return derived([thing], ([{ items, value, is } = NOTHING]) =>
    isKnown(value) && !value.choices && !items && !is ? { value: known(value.text.slice(from, to)) } : NOTHING,
  );
}

export const collectionModels: Models = {
  '.slice': ({ receiver }) => receiver && sliced(receiver),
  '.pop': ({ receiver, args }) =>
    receiver?.view && args.length === 0
      ? derived([receiver], ([each]) => each?.items?.at(-1) ?? madeFrom([each]))
      : undefined,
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
