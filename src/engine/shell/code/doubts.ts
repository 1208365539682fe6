import type { Thing } from './thing.ts';
import type { Token } from './tokens.ts';

/** Methods that leave a list, a set or a table as it is. */
const LOOKS =
  /^(?:includes?\??|has|some|every|any|get|keys|values|items|entries|join|map|filter|each|forEach|length|size)$/;
/** `+=`, `|=` and their kin, and Ruby's `<<`, however they are cut into tokens. */
const UPDATES = /^(?:[-+*/.|&^?]{1,2}=|<<)/;
/** Words that change the list which follows them. */
const CHANGES_NEXT = /^(?:del|delete|unset|push|pop|shift|unshift|splice|array_(?:push|pop|shift|unshift|splice))$/;

/**
 * A variable holds its latest value, whichever branch gave it, and not every change to a list is followed. A test
 * that rests on such a value must not spare any file, so each use of one is counted.
 */
export class Doubts {
  count = 0;
  private readonly unsteady = new Set<string>();
  /** If one of these names a collection, that may change in place. */
  private readonly handled = new Set<string>();
  private readonly changed = new WeakSet<Thing>();

  /** Looks ahead, since a change late in a loop counts for its next round. */
  survey(tokens: readonly Token[]): void {
    const assigned = new Set<string>();
    const word = (at: number): string => tokens[at]?.text ?? '';
    for (const [at, { type, text: name }] of tokens.entries()) {
      if (type !== 'name' || word(at - 1) === '.') continue;
      const next = word(at + 1);
      if (UPDATES.test(next + word(at + 2)) || (next === '=' && assigned.has(name))) this.unsteady.add(name);
      if (next === '=') assigned.add(name);
      const before = word(at - (word(at - 1) === '(' ? 2 : 1));
      if (
        next === '[' ||
        (next === '.' && (!LOOKS.test(word(at + 2)) || word(at + 3) === '=')) ||
        CHANGES_NEXT.test(before)
      )
        this.handled.add(name);
    }
  }

  /** What a search found is exempt: it stands for all that the name may hold. */
  distrust(name: string, { value }: Thing): void {
    if (!value.swept) this.unsteady.add(name);
  }

  noteUse(name: string, thing: Thing): void {
    if (this.handled.has(name) && (thing.items ?? thing.fields) && !thing.value.swept) this.changed.add(thing);
    if (this.unsteady.has(name) || this.changed.has(thing)) this.count++;
  }
}
