import { deferred, HOLE, known, textsOf, UNKNOWN } from '../../model/value.ts';
import type { Row, Series, Test, Thing, Truth, View } from './thing.ts';

/**
 * A loop's body is read once, for all its rounds together. What is worked out from the loop's variable keeps a view:
 * a way to work it out for any one round. So a test on a file's name also narrows the path that is built from it.
 */

/** Operations behind one view or test. Past this, the rounds are no longer told apart. */
const MAX_SIZE = 100;

/** The row of an enclosing loop that a row belongs to. */
function climb(row: Row | undefined, from: Series | undefined, to: Series): Row | undefined {
  return from === to || !from ? row : climb(row?.above, from.parent, to);
}

function isWithin(inner: Series | undefined, outer: Series): boolean {
  return inner !== undefined && (inner === outer || isWithin(inner.parent, outer));
}

/** The innermost loop among these and those around it, and the parts that go with it. */
function aligned<T extends View | Test>(parts: readonly (T | undefined)[]): Pick<View, 'series' | 'size'> | undefined {
  let series: Series | undefined;
  let size = 1;
  for (const part of parts) {
    if (part && (!series || isWithin(part.series, series))) series = part.series;
    size += part?.size ?? 0;
  }
  return series && size <= MAX_SIZE ? { series, size } : undefined;
}

function truthAt(test: Test | undefined, series: Series, row: Row): Truth {
  const own = test && isWithin(series, test.series) ? climb(row, series, test.series) : undefined;
  return own && test?.holds(own);
}

/** The things as they are in one round. Undefined if one of them has no value in it. */
function inRound(things: readonly Thing[], series: Series, row: Row): Thing[] | undefined {
  const found = things.map((thing) => {
    const own = thing.view && isWithin(series, thing.view.series) ? climb(row, series, thing.view.series) : undefined;
    return own ? thing.view?.at(own) : thing;
  });
  return found.every((thing) => thing !== undefined) ? found : undefined;
}

/** The names that a search found are what needs narrowing, so their loop comes before any other. */
function viewsOf(things: readonly Thing[]): (View | undefined)[] {
  return [...things.filter(({ value }) => value.swept), ...things.filter(({ value }) => !value.swept)].map(
    ({ view }) => view,
  );
}

function rowsOf({ series, at }: View): Row[] {
  return series.rows().flatMap((row) => {
    const item = at(row);
    return item ? { item, above: row } : [];
  });
}

function withView(whole: Thing, view: View): Thing {
  const load = (): string[] => [...new Set(rowsOf(view).flatMap(({ item }) => textsOf(item.value)))];
  return { ...whole, view, value: deferred(load, whole.value) };
}

/** The result of an operation that has no effects. */
export function derived(things: readonly Thing[], compute: (things: readonly Thing[]) => Thing): Thing {
  const whole = compute(things);
  const shared = things.some(({ view }) => view) && aligned(viewsOf(things));
  if (!shared) return whole;
  const at = (row: Row): Thing | undefined => {
    const given = inRound(things, shared.series, row);
    return given && compute(given);
  };
  return withView(whole, { ...shared, at });
}

/** A test of a loop's variable. Of anything else it is unknown, since an earlier round may have changed that. */
export function tested(things: readonly Thing[], holds: (things: readonly Thing[]) => Truth): Thing {
  const shared = aligned(viewsOf(things));
  const test = shared && {
    ...shared,
    holds: (row: Row): Truth => {
      const given = inRound(things, shared.series, row);
      return given && holds(given);
    },
  };
  return { value: UNKNOWN, test };
}

export function combined(tests: readonly (Test | undefined)[], combine: (truths: Truth[]) => Truth): Test | undefined {
  const shared = aligned(tests);
  return shared && { ...shared, holds: (row) => combine(tests.map((test) => truthAt(test, shared.series, row))) };
}

/** The thing in only the rounds that may pass all these tests. */
export function narrowed(thing: Thing, guards: readonly (Test | undefined)[]): Thing {
  const { view } = thing;
  const tests = view ? guards.filter((test) => test && isWithin(view.series, test.series)) : [];
  const shared = tests.length > 0 && aligned([view, ...tests]);
  if (!view || !shared) return thing;
  const at = (row: Row): Thing | undefined =>
    tests.some((test) => truthAt(test, view.series, row) === false) ? undefined : view.at(row);
  // The pattern that found them no longer says which they are.
  return withView({ ...thing, value: { ...thing.value, text: HOLE } }, { ...shared, at });
}

function collection({ value, is }: Thing, parent: Series | undefined, load: () => readonly Row[]): Thing {
  let loaded: readonly Row[] | undefined;
  const rows = (): readonly Row[] => {
    loaded ??= load();
    return loaded;
  };
  return {
    is,
    series: { rows, parent },
    value: deferred(() => rows().flatMap(({ item }) => textsOf(item.value)), value),
  };
}

/** A collection like `whole`, of the items that each text of `source` gives, such as the entries of a folder. */
export function expanded(source: Thing, whole: Thing, expand: (text: string) => readonly Thing[]): Thing {
  const from = (): readonly Row[] => (source.view ? rowsOf(source.view) : [{ item: source }]);
  return collection(whole, source.view?.series, () =>
    from().flatMap(({ item, above }) =>
      textsOf(item.value)
        .flatMap(expand)
        .map((each) => ({ item: each, above })),
    ),
  );
}

/** The collection of what a thing is in each round, as a comprehension or `map` makes it. */
export function gathered(thing: Thing): Thing {
  const { view, value } = thing;
  if (!view) return expanded(thing, thing, (text) => [{ value: known(text, value.origins), is: thing.is }]);
  return collection(thing, view.series.parent, () =>
    rowsOf(view).map(({ item, above }) => ({ item, above: above?.above })),
  );
}

/** The variable of a new loop over a collection, or over the texts that a thing may be. */
export function eachOf(thing: Thing): Thing {
  const { value, is } = thing;
  const { series } = thing.series
    ? thing
    : expanded(thing, thing, (text) => [{ value: known(text, value.origins), is }]);
  return { value, is, view: series && { series: { ...series }, size: 1, at: ({ item }) => item } };
}
