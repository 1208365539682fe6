import type { Value } from '../../model/value.ts';

export interface Binding {
  /** What the variable may hold, one entry for each way through the branches so far. Undefined is unset. */
  readonly alternatives: readonly (Value | undefined)[];
  /** The elements, if it is an array. */
  readonly items?: readonly Value[];
  readonly exported?: boolean;
}

/** The bindings that a stretch of code replaced, or those that it left. Undefined is "not bound here". */
export type Changes = Map<string, Binding | undefined>;

export const MAX_ALTERNATIVES = 8;

/** A shell's own variables. A journal lets a subshell or a branch be undone without copying them all. */
export class Variables {
  private readonly bindings = new Map<string, Binding>();
  private readonly journals: Changes[] = [];
  private readonly exportedNames = new Set<string>();
  private cached: ReadonlyMap<string, Value> | undefined;

  constructor(private readonly inherited: ReadonlyMap<string, Value>) {}

  get(name: string): Binding | undefined {
    return this.bindings.get(name);
  }

  set(name: string, binding: Binding | undefined): void {
    const journal = this.journals.at(-1);
    if (journal && !journal.has(name)) journal.set(name, this.bindings.get(name));
    if (binding) this.bindings.set(name, binding);
    else this.bindings.delete(name);
    if (binding?.exported) this.exportedNames.add(name);
    if (this.exportedNames.has(name)) this.cached = undefined;
  }

  /** Runs some code, takes its assignments back, and returns them. */
  undone(work: () => void): Changes {
    const journal: Changes = new Map();
    this.journals.push(journal);
    work();
    for (const [name, before] of journal) {
      const left = this.bindings.get(name);
      this.set(name, before);
      journal.set(name, left);
    }
    this.journals.pop();
    return journal;
  }

  /** What a started program sees. */
  exported(spend: (steps: number) => void): ReadonlyMap<string, Value> {
    if (this.exportedNames.size === 0) return this.inherited;
    if (!this.cached) {
      spend(this.exportedNames.size >> 3);
      const all = new Map(this.inherited);
      for (const name of this.exportedNames) {
        const binding = this.bindings.get(name);
        const value = binding?.exported ? binding.alternatives.findLast(Boolean) : undefined;
        if (value) all.set(name, value);
      }
      this.cached = all;
    }
    return this.cached;
  }
}
