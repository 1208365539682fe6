import type { Context } from '../model/context.ts';
import type { Action, Effect } from '../model/effect.ts';
import { LIMITS, LimitError } from '../model/limits.ts';
import { REMOTE_HOME, type Scope } from '../model/scope.ts';
import type { Code, Files, Site } from '../model/site.ts';
import { known, unknown, type Value } from '../model/value.ts';
import type { World } from '../model/world.ts';
import { isSecretName } from '../scan/secret-names.ts';
import { Disk } from './disk.ts';
import { enter } from './enter.ts';
import { CallFiles } from './files.ts';
import { destroyerIn, start } from './start.ts';

/** What all the sites of one call share. */
export class Analysis {
  readonly effects: Effect[] = [];
  readonly memory = new Map<string, string>();
  readonly disk: Disk;
  /** Every piece of source that was entered, and the scripts being followed now. */
  readonly sources: string[] = [];
  readonly following: string[] = [];
  steps = 0;
  depth = 0;

  constructor(readonly context: Context) {
    this.disk = new Disk(context.world);
  }
}

export class CallSite implements Site {
  private ownFiles: Files | undefined;

  constructor(
    private readonly analysis: Analysis,
    readonly scope: Scope,
  ) {}

  get files(): Files {
    this.ownFiles ??= new CallFiles(this, this.analysis.disk);
    return this.ownFiles;
  }

  get world(): World {
    return this.analysis.context.world;
  }

  get memory(): Map<string, string> {
    return this.analysis.memory;
  }

  at(changes: Partial<Scope>): Site {
    return new CallSite(this.analysis, { ...this.scope, ...changes });
  }

  emit(action: Action): void {
    const failed = action.kind === 'unresolved' && action.what === 'failure' && !('names' in action);
    const whole = failed ? { ...action, names: destroyerIn(action.text ?? '') } : action;
    this.analysis.effects.push(Object.assign({ scope: this.scope }, whole));
  }

  run(argv: readonly Value[], stdin?: Value): Value {
    this.spend(1 + (argv.length >> 4));
    return this.deeper(() => start(argv, stdin, this));
  }

  enter(code: Code): Value {
    return this.deeper(() => enter(code, this, this.analysis.sources, this.analysis.following));
  }

  variable(name: string): Value | undefined {
    const exported = this.scope.variables.get(name);
    if (exported) return exported;
    const { home, project } = this.analysis.context.places;
    const isHome = name === 'HOME' || name === 'USERPROFILE';
    const origins = [{ kind: 'variable', name } as const];
    if (this.scope.place) return isHome ? known(REMOTE_HOME) : unknown(origins, `$${name}`);
    if (isHome) return known(home);
    if (name === 'CLAUDE_PROJECT_DIR') return known(project);
    if (isSecretName(name)) return unknown(origins, `$${name}`);
    const text = this.world.env(name);
    return text === undefined ? undefined : known(text, origins);
  }

  spend(steps: number): void {
    this.analysis.steps += steps;
    if (this.analysis.steps > LIMITS.steps) throw new LimitError(LIMITS.steps, 'steps');
  }

  private deeper(work: () => Value): Value {
    if (++this.analysis.depth > LIMITS.depth) throw new LimitError(LIMITS.depth, 'levels of nesting');
    const printed = work();
    this.analysis.depth--;
    return printed;
  }
}
