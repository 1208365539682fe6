import type { Function as FunctionNode, ParsedScript, SyntaxNode } from 'unbash';
import { LIMITS, LimitError } from '../../model/limits.ts';
import { fewFolders } from '../../model/scope.ts';
import type { Site, Start } from '../../model/site.ts';
import { concat, EMPTY, known, type Origin, originsOf, unknown, type Value } from '../../model/value.ts';
import { parseSource, type Source } from './parse.ts';
import { type Binding, type Changes, MAX_ALTERNATIVES, Variables } from './variables.ts';

export type Walker = (node: SyntaxNode, shell: Shell, stdin: Value | undefined) => Value;

/** True for success, false for failure, undefined if only running it would tell. */
export type Status = boolean | undefined;

type Folders = readonly (string | undefined)[];

/** The state that one way through a branch leaves behind. */
export interface Outcome {
  readonly changes: Changes;
  readonly folders: Folders;
  readonly args: readonly Value[];
  readonly halted: Shell['halted'];
}

/** Whether a command line such as `bash -x script` starts a shell that prints what it runs. */
function startsTracing([program, ...args]: readonly Value[]): boolean {
  if (!program?.text.endsWith('sh') || !/(?:^|\/)(?:ba|da|k|z)?sh$/.test(program.text)) return false;
  const end = args.findIndex(({ text }, index) => text[0] !== '-' && !/^-\w*o$/.test(args[index - 1]?.text ?? ''));
  return args.slice(0, end < 0 ? undefined : end).some(({ text }) => /^(?:-[a-z]*x[a-z]*|xtrace)$/.test(text));
}

/** A running shell, as far as it can be known: its variables, folder, functions and options. */
export class Shell {
  readonly variables: Variables;
  readonly functions = new Map<string, { node: FunctionNode; source: Source }>();
  readonly aliases = new Map<string, Value>();
  readonly calling: string[] = [];
  /** For each running function, the bindings that its locals hide. */
  readonly locals: Changes[] = [];
  readonly traps: Value[] = [];
  readonly options = new Set<string>();
  readonly stack: Folders[] = [];
  /** Where the shell may be. */
  folders: Folders;
  /** Where it stays if the statement's last `cd`, to a folder that is not there, fails. */
  stranded: Folders = [];
  args: readonly Value[];
  status: Status;
  halted: 'exit' | 'return' | 'break' | 'continue' | undefined;
  /** Unread code may have set any variable. */
  opaque = false;
  /** Inside a pipeline or a background job. */
  forked = 0;
  /** Which alternative a command is being judged for, and how many its words have shown. */
  pick = 0;
  picks = 1;
  source: Source = { text: '', lineAt: () => 1 };
  holeOrigins: readonly Origin[];
  readonly name: Value | undefined;
  private depth = 0;
  private masked = false;
  private readonly stdin: Value | undefined;

  constructor(
    public site: Site,
    start: Start,
    readonly isZsh: boolean,
    private readonly walker: Walker,
  ) {
    this.variables = new Variables(site.scope.variables);
    this.folders = [site.scope.cwd];
    this.args = start.args;
    this.name = start.name;
    this.stdin = start.stdin;
    this.holeOrigins = start.origins;
    if (startsTracing(site.scope.argv ?? [])) this.options.add('x');
  }

  runToEnd(text: string): Value {
    const printed = [this.runText(text, this.stdin)];
    // A trap may set another, which this loop then reaches too.
    for (const trap of this.traps) {
      this.halted = undefined;
      printed.push(this.here().enter({ language: (source) => this.runText(source, undefined), from: { text: trap } }));
    }
    return concat(printed);
  }

  runText(text: string, stdin: Value | undefined): Value {
    const outer = this.source;
    const printed = parseSource(text, this.site).map(({ script, source }) => {
      this.source = source;
      return this.walk(script, stdin);
    });
    this.source = outer;
    return concat(printed);
  }

  walk(node: SyntaxNode, stdin: Value | undefined): Value {
    if (++this.depth > LIMITS.syntaxDepth) throw new LimitError(LIMITS.syntaxDepth, 'levels of nested syntax');
    const printed = this.walker(node, this, stdin);
    this.depth--;
    return printed;
  }

  /** What a `$(…)` prints. A syntax error inside is read again on its own, so that nothing behind it is lost. */
  substitute(script: ParsedScript | undefined, text: string, stdin?: Value): Value {
    const { pick, picks } = this;
    let printed = EMPTY;
    this.tentatively(() => {
      if (script && !script.errors?.length) printed = this.walk(script, stdin);
      else
        printed = this.here().enter({
          language: (source) => this.runText(source, stdin),
          from: { text: known(text.replace(/^(?:[$<>]\(|`)|[)`]$/g, '')) },
        });
    });
    Object.assign(this, { pick, picks });
    return printed;
  }

  /** In a project's own script, code that cannot be reached is not judged. A typed command is judged whole. */
  get prunes(): boolean {
    return this.site.scope.inScript === true;
  }

  /** The site for a command that runs now. */
  here(position?: number): Site {
    const { scope } = this.site;
    const cwd = this.choose(this.folders);
    const variables = this.variables.exported((steps) => this.site.spend(steps));
    const line = scope.file !== undefined && position !== undefined ? this.source.lineAt(position) : scope.line;
    const masked = this.masked || scope.masked;
    const same = cwd === scope.cwd && variables === scope.variables && line === scope.line && masked === scope.masked;
    return same ? this.site : this.site.at({ cwd, variables, line, masked });
  }

  /** Walks a piece whose failure may be `hidden` by what follows it. */
  walkMasked(hidden: boolean, node: SyntaxNode, stdin: Value | undefined): Value {
    const { masked } = this;
    this.masked ||= hidden;
    const printed = this.walk(node, stdin);
    this.masked = masked;
    return printed;
  }

  private choose<T>(alternatives: readonly T[]): T | undefined {
    this.picks = Math.max(this.picks, alternatives.length);
    return alternatives[Math.min(this.pick, alternatives.length - 1)];
  }

  /** Judges something once for each alternative of the variables and folders that it uses. */
  eachAlternative<T>(work: () => T): T[] {
    const { pick, picks } = this;
    const results: T[] = [];
    this.picks = 1;
    for (let index = 0; index < this.picks; index++) {
      this.pick = index;
      results.push(work());
    }
    this.pick = pick;
    this.picks = picks;
    return results;
  }

  /** Undefined if the variable is not set. */
  lookup(name: string): Value | undefined {
    const binding = this.variables.get(name);
    if (binding) return this.choose(binding.alternatives);
    if (name !== 'PWD') return this.site.variable(name);
    const folder = this.choose(this.folders);
    return folder === undefined ? unknown([], '$PWD') : known(folder);
  }

  assign(name: string, alternatives: Binding['alternatives'], rest: Partial<Binding> = {}): void {
    const exported = rest.exported || this.variables.get(name)?.exported || name === 'HOME' || this.options.has('a');
    this.variables.set(name, { ...rest, alternatives: distinct(alternatives), exported });
  }

  /** Runs code and takes back what it did to the shell. */
  tentatively(work: () => void): Outcome {
    const { folders, args, halted, stranded } = this;
    const changes = this.variables.undone(work);
    const outcome = { changes, folders: this.folders, args: this.args, halted: this.halted };
    this.folders = folders;
    this.args = args;
    this.halted = halted;
    this.stranded = stranded;
    return outcome;
  }

  /** Goes on from whichever of these outcomes came about. */
  merge(all: readonly Outcome[]): void {
    const going = all.filter(({ halted }) => halted !== 'exit');
    const outcomes = going.length > 0 ? going : all;
    for (const name of new Set(outcomes.flatMap(({ changes }) => [...changes.keys()]))) {
      const before = this.variables.get(name);
      const bindings = outcomes.map(({ changes }) => (changes.has(name) ? changes.get(name) : before));
      const alternatives = bindings.flatMap((binding) => binding?.alternatives ?? [this.site.variable(name)]);
      this.variables.set(name, { ...bindings.findLast(Boolean), alternatives: distinct(alternatives) });
    }
    this.moveTo(outcomes.flatMap(({ folders }) => folders));
    this.args = outcomes[0]?.args ?? this.args;
    this.halted = outcomes.every(({ halted }) => halted) ? outcomes[0]?.halted : undefined;
  }

  moveTo(folders: Folders): void {
    this.folders = fewFolders(folders, MAX_ALTERNATIVES);
  }
}

function distinct(alternatives: Binding['alternatives']): Binding['alternatives'] {
  if (alternatives.length < 2) return alternatives;
  const plain = (value: Value | undefined): unknown =>
    value && !value.choices && value.origins.length === 0 ? value.text : value;
  const all = [...new Map(alternatives.map((value) => [plain(value), value])).values()];
  return all.length > MAX_ALTERNATIVES ? [...all.slice(0, MAX_ALTERNATIVES - 1), unknown(originsOf(all))] : all;
}
