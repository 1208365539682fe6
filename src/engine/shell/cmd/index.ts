import type { FrontEnd, Site } from '../../model/site.ts';
import { concat, EMPTY, isKnown, known, UNKNOWN, unknown, type Value } from '../../model/value.ts';
import { isReadable } from '../../scan/encoding.ts';
import { splitCommandLine } from '../win32/command-line.ts';
import { builtinNamed, CHANGES_SHELL } from './builtins.ts';
import { roundsOf } from './loops.ts';
import { type Node, parseBatch, type Redirect } from './parse.ts';
import { Interpreter } from './state.ts';

type NodeOf<T extends Node['type']> = Extract<Node, { type: T }>;

/** cmd.exe needs no space after these: `rd/s`, `cd..`, `echo.`. */
const JOINED_NAME = /^(?:echo(?=[.:(/])|(?:cd|rd|rmdir|del|erase|dir|md|copy|move)(?=[/\\]|\.\.))/i;
const NAME = /^(?:"[^"]*"?|[^\s"])+/;
const COMPARISON = /^(\/i +)?(not +)?(.*?) *== *(.*)$/is;
const MAX_CALLS = 2;

/** Whether a comparison of known texts holds. Whatever else is asked may go either way. */
function truthOf(condition: Value): boolean | undefined {
  const isCertain = isKnown(condition) && condition.origins.length === 0 && condition.text.length < 500;
  const [, ignoresCase, negated, left, right = ''] = (isCertain && COMPARISON.exec(condition.text)) || [];
  if (left === undefined) return undefined;
  return (ignoresCase ? left.toLowerCase() === right.toLowerCase() : left === right) !== Boolean(negated);
}

/** Walks the lines of a batch file or of a `cmd /c` command. */
class Walker {
  private readonly calling: string[] = [];
  private readonly labels = new Map<string, number>();
  /** After a jump back, a condition may come out differently than the first time. */
  private readonly repeats: boolean;

  constructor(
    private readonly lines: readonly Node[],
    private readonly shell: Interpreter,
    source: string,
  ) {
    for (const [index, node] of lines.entries()) if (node.type === 'label') this.labels.set(node.name, index);
    this.repeats = /\bshift\b/i.test(source);
  }

  /** Follows every way from a line on. Each line is judged once. */
  runFrom(first: number | undefined, stdin?: Value): Value {
    const { shell } = this;
    const outer = shell.pending;
    const seen = new Set<number>();
    const printed: Value[] = [];
    shell.pending = [];
    for (let at = first; at !== undefined || shell.pending.length > 0; ) {
      const node = at === undefined || seen.has(at) ? undefined : this.lines[at];
      if (node && at !== undefined) {
        seen.add(at);
        shell.variablesAtLine = shell.variables;
        printed.push(this.walk(node, stdin));
        at = shell.jump === undefined ? at + 1 : this.labels.get(shell.jump);
      } else at = this.labels.get(shell.pending.pop() ?? 'eof:');
      shell.jump = undefined;
    }
    shell.pending = outer;
    return concat(printed);
  }

  private walk(node: Node, stdin: Value | undefined): Value {
    const { shell } = this;
    shell.site.spend(1);
    if (shell.jump !== undefined || node.type === 'label') return EMPTY;
    if (node.type === 'sequence') return this.sequence(node, stdin);
    if (node.type === 'if') return this.conditional(node, stdin);
    if (node.type === 'for') return this.loop(node);
    const line = node.type === 'simple' && shell.site.scope.file !== undefined ? node.line : shell.site.scope.line;
    const site = shell.here().at({ line });
    return this.redirected(node.redirects, site, stdin, (input) =>
      node.type === 'simple'
        ? this.command(shell.expand(node.text), site, input)
        : concat(node.body.map((inner) => this.walk(inner, input))),
    );
  }

  private redirected(
    redirects: readonly Redirect[],
    site: Site,
    stdin: Value | undefined,
    run: (stdin?: Value) => Value,
  ): Value {
    const files = redirects.map(
      ({ operator, file }) => [operator, splitCommandLine(this.shell.expand(file))[0] ?? EMPTY] as const,
    );
    const source = files.findLast(([operator]) => operator.endsWith('<'))?.[1];
    const printed = run(source ? site.files.read(source) : stdin);
    const outputs = files.filter(([operator]) => operator.endsWith('>'));
    for (const [operator, file] of outputs) {
      const content = operator[0] === '2' ? UNKNOWN : printed;
      site
        .at({ argv: [known(operator), file] })
        .files.write(file, operator.endsWith('>>') ? 'append' : 'replace', content);
    }
    return outputs.some(([operator]) => operator[0] !== '2') ? EMPTY : printed;
  }

  private sequence({ steps }: NodeOf<'sequence'>, stdin: Value | undefined): Value {
    const { shell } = this;
    const printed: Value[] = [];
    for (const [operator, node] of steps) {
      // What follows `cd … &&` runs only where the `cd` led, and `cd … || exit` leaves no other way.
      if (operator === '&&') shell.moveTo(shell.folders.slice(0, 1));
      const input = operator === '|' ? printed.pop() : stdin;
      if (operator !== '||') printed.push(this.walk(node, input));
      else if (this.maybe(node, input, printed)) shell.moveTo(shell.folders.slice(0, 1));
    }
    return concat(printed);
  }

  /** Runs something that may be skipped. Returns whether it ends with a jump. */
  private maybe(node: Node, stdin: Value | undefined, printed: Value[]): boolean {
    const { shell } = this;
    if (shell.jump !== undefined) return false;
    const { variables, folders } = shell;
    printed.push(this.walk(node, stdin));
    const jump: string | undefined = shell.jump;
    shell.jump = undefined;
    if (jump !== undefined) shell.pending.push(jump);
    shell.moveTo([...shell.folders, ...folders]);
    for (const [name, value] of shell.variables === variables ? [] : shell.variables) {
      const before = variables.get(name);
      if (before?.text && before.text !== value.text) shell.assign(name, unknown(value.origins));
    }
    return jump !== undefined;
  }

  private conditional({ condition, body, otherwise }: NodeOf<'if'>, stdin: Value | undefined): Value {
    const truth = this.repeats ? undefined : truthOf(this.shell.expand(condition));
    const ways = [truth === false ? undefined : body, truth === true ? undefined : otherwise].filter(
      (way) => way !== undefined,
    );
    if (truth !== undefined) return concat(ways.map((way) => this.walk(way, stdin)));
    const printed: Value[] = [];
    for (const way of ways) this.maybe(way, stdin, printed);
    return concat(printed);
  }

  private loop({ options, variable, set, body }: NodeOf<'for'>): Value {
    const { shell } = this;
    const printed: Value[] = [];
    for (const value of roundsOf(shell.expand(set), shell.expand(options).text, shell.here())) {
      shell.loops.set(variable, value);
      // Further tokens go to the letters that follow.
      if (/tokens=\d[,*-]/i.test(options))
        shell.loops.set(String.fromCharCode(variable.charCodeAt(0) + 1), unknown(value.origins));
      this.maybe(body, undefined, printed);
    }
    shell.loops.delete(variable);
    return concat(printed);
  }

  private subroutine(label: string, args: readonly Value[]): Value {
    const { shell } = this;
    if (this.calling.filter((name) => name === label).length >= MAX_CALLS) return EMPTY;
    const outer = { args: shell.args, variablesAtLine: shell.variablesAtLine };
    shell.args = args.map((arg) => (/\s/.test(arg.text) ? { ...arg, text: `"${arg.text}"` } : arg));
    this.calling.push(label);
    const printed = this.runFrom(this.labels.get(label));
    this.calling.pop();
    Object.assign(shell, outer);
    return printed;
  }

  private command(line: Value, outer: Site, stdin: Value | undefined): Value {
    const text = line.text.replace(/^[\s@]*(?:call\s+|call(?=:))?/i, '');
    const written = JOINED_NAME.exec(text)?.[0] ?? NAME.exec(text)?.[0];
    if (written === undefined) return EMPTY;
    const rest = { ...line, text: text.slice(written.length) };
    const [word, args] = [known(written.replaceAll('"', ''), line.origins), splitCommandLine(rest)];
    const name = word.text.toLowerCase();
    if (name[0] === ':') return this.subroutine(name.slice(1), args);
    if (/^[a-z]:$/.test(name)) return this.command(known(`cd ${name}/`), outer, stdin);
    const builtin = builtinNamed(name);
    const folders = CHANGES_SHELL.test(name) ? this.shell.folders.slice(0, 1) : this.shell.folders;
    const printed = folders.map((cwd) => {
      const site = outer.at({ cwd, argv: [word, ...args] });
      return builtin
        ? (builtin({ name, args, rest, stdin, site }, this.shell) ?? EMPTY)
        : site.run([scriptNamed(word, site), ...args], stdin);
    });
    return printed[0] ?? EMPTY;
  }
}

/** cmd.exe looks in the current folder first, and adds the ending itself. */
function scriptNamed(word: Value, { files }: Site): Value {
  const ending = ['.bat', '.cmd'].find((each) => files.kind(word.text + each) === 'file');
  return ending ? known(word.text + ending) : word;
}

export const cmd: FrontEnd = (source, site, start) => {
  if (!isReadable(source, site)) return UNKNOWN;
  const shell = new Interpreter(site.at({ style: 'windows' }), start);
  return new Walker(parseBatch(source), shell, source).runFrom(0, start.stdin);
};
