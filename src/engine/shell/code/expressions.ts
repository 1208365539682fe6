import type { Site, Start } from '../../model/site.ts';
import { concat, HOLE, known, type Value } from '../../model/value.ts';
import { type Binder, bindParameters } from './bindings.ts';
import { added, forgetKeys } from './collections.ts';
import { callFunction, formatted, globalName, memberOf } from './library.ts';
import { joined } from './paths.ts';
import type { Routine } from './routines.ts';
import { elementOf, type Group, list, MAX_ITEMS, madeFrom, NOTHING, pathThing, type Thing, text } from './thing.ts';
import type { Dialect, Token } from './tokens.ts';

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const GLIMPSE = /^(?:\[0:(\d+)\]|\[-(\d+):\]|(?:slice|substr(?:ing)?)\((?:0,|-)(\d+)\))/;
const LOOPS = /^(?:forEach|map|flatMap|each|filter|some|then)$/;
const COMPARISONS = /^(?:[=!]==?|[<>]=?|in|is|instanceof|eq|ne)$/;
/** Ruby, Perl and PHP call these with no parentheses. */
const BARE_CALLS =
  /(?:^|\.)(?:puts|print|say|echo|p|system|exec|unlink|open|rename|glob|rmtree|remove_tree|rm_rf|rm_r|rm|delete|write)$/;

/** Works out what expressions stand for, and reports the calls in them. Statements are for a subclass. */
export abstract class ExpressionReader {
  protected variables = new Map<string, Thing>();
  protected readonly printed: Value[] = [];
  protected tokens: readonly Token[] = [];
  protected index = 0;
  /** What the parameters of the callback that comes next stand for. */
  protected handed: Thing[] = [];
  protected routines = new Map<string, Routine>();
  protected readonly binder: Binder = {
    set: (name, thing) => this.variables.set(name, thing),
    member: (thing, key) => memberOf(thing, key, this.site, this.start),
    evaluate: (tokens) => this.within(tokens, () => this.expression()),
  };

  constructor(
    protected readonly dialect: Dialect,
    protected site: Site,
    protected readonly start: Start,
  ) {}

  protected abstract group(closer: string | undefined, callee?: string): Group;
  protected abstract follow(routine: Routine, given: Group | undefined): Thing;

  protected within<T>(tokens: readonly Token[], read: () => T): T {
    const outer = { tokens: this.tokens, index: this.index };
    Object.assign(this, { tokens, index: 0 });
    const result = read();
    Object.assign(this, outer);
    return result;
  }

  protected peek(ahead = 0): string | undefined {
    const token = this.tokens[this.index + ahead];
    return token?.parts ? '"' : token?.text;
  }

  protected take(expected: string): boolean {
    const found = this.peek() === expected;
    if (found) this.index++;
    return found;
  }

  protected bindHanded(parameters: readonly Token[]): void {
    bindParameters(parameters, { items: this.handed, fields: new Map() }, this.binder);
  }

  protected expression(): Thing {
    let left = this.chain();
    for (
      let operator = this.peek() ?? '';
      /^(?:[-+/%*?]|\|\||\?\?|&&|or|and|not)$/.test(operator) || COMPARISONS.test(operator);
      operator = this.peek() ?? ''
    ) {
      this.index++;
      const right = this.chain();
      if (operator === '+') left = added(left, right);
      else if (operator === '/') left = pathThing(joined([left.value, right.value]));
      else if (operator === '%') left = formatted(left, right.items ?? [right], /%[sdr]/);
      else if (operator === '?' && this.take(':')) left = list([right, this.chain()]);
      else if (left.test) left = /^(?:&&|and)$/.test(operator) ? left : NOTHING;
      else if (/^(?:\|\||\?\?|or)$/.test(operator))
        left = left.value.origins.some((origin) => origin.kind === 'variable' && !this.site.variable(origin.name))
          ? right
          : left;
      else left = NOTHING;
    }
    // Python's `a if test else b`.
    if (this.dialect === 'python' && this.take('if')) this.expression();
    return left;
  }

  /** A primary expression with the members, calls and indexes that follow it. */
  private chain(): Thing {
    while (this.tokens[this.index]?.type === 'newline' || /^(?:await|new)$/.test(this.peek() ?? '')) this.index++;
    if (this.take('!') || this.take('not') || this.take('typeof')) return this.negated();
    let thing = this.primary();
    let receiver: Thing | undefined;
    let key = '';
    for (;;) {
      if (this.peek() === '\n' && this.peek(1) === '.') this.index++;
      const next = this.tokens[this.index];
      const isBare =
        this.dialect !== 'python' &&
        this.dialect !== 'javascript' &&
        next?.type !== 'mark' &&
        next?.type !== 'newline' &&
        BARE_CALLS.test(thing.name ?? '');
      if (this.take('.')) {
        receiver = thing;
        key = this.tokens[this.index++]?.text ?? '';
        thing = memberOf(thing, key, this.site, this.start);
        if (this.dialect === 'ruby' && this.peek() !== '(' && /^(?:home|pwd|to_s|expand_path|read)$/.test(key))
          thing = this.call(thing, receiver, key, { items: [], fields: new Map() });
        if (LOOPS.test(key)) this.handed = [key === 'then' ? receiver : elementOf(receiver), madeFrom([receiver])];
        continue;
      }
      if (this.showsGlimpse(receiver ?? thing, receiver ? key : '')) {
        this.group(CLOSERS[this.tokens[this.index++]?.text ?? '']);
        thing = NOTHING;
      } else if (this.take('(')) thing = this.call(thing, receiver, key, this.group(')', thing.name));
      else if (next && isBare) thing = this.call(thing, receiver, key, this.bareArguments());
      else if (next?.text === '`' && thing.name?.endsWith('$')) thing = this.shell(this.primary());
      else if (this.take('[') || (thing.is === 'environment' && this.take('{')))
        thing = this.indexed(thing, CLOSERS[next?.text ?? '']);
      else return thing;
      receiver = undefined;
    }
  }

  /** Whether what comes next takes only a few characters from either end of one secret, which is a presence check. */
  private showsGlimpse({ value: { origins } }: Thing, method: string): boolean {
    if (origins.length === 0 || !origins.every(({ kind, partial }) => kind === 'variable' || partial)) return false;
    const ahead = this.tokens.slice(this.index, this.index + 5).map(({ text: word }) => word);
    return (
      Number(
        GLIMPSE.exec(method + ahead.join(''))
          ?.slice(1)
          .join(''),
      ) <= 12
    );
  }

  private negated(): Thing {
    while (this.take('!'));
    this.chain();
    return NOTHING;
  }

  private indexed(thing: Thing, closer: string | undefined): Thing {
    const isSlice = this.peek() === ':';
    const [key] = this.group(closer).items;
    if (this.peek() === '=') forgetKeys(thing);
    if (isSlice) return Number(key?.value.text) <= 12 ? NOTHING : madeFrom([thing]);
    return memberOf(thing, (this.dialect === 'perl' && key?.name) || (key?.value.text ?? HOLE), this.site, this.start);
  }

  protected bareArguments(): Group {
    const items = [this.expression()];
    while (this.take(',')) items.push(this.expression());
    return { items, fields: new Map() };
  }

  private here(): Site {
    return this.site.at({ line: this.tokens[this.index - 1]?.line });
  }

  private shell(line: Thing): Thing {
    return { value: this.here().enter({ language: 'bash', from: { text: line.value } }) };
  }

  private call(callee: Thing, receiver: Thing | undefined, key: string, { items, fields }: Group): Thing {
    this.site.spend(1);
    if (this.dialect !== 'ruby') this.handed = [];
    const [handed, over = receiver] = items;
    // A library's function that is handed to a loop is called with each element.
    if (handed?.name && over && LOOPS.test(receiver ? key : (callee.name ?? '')))
      this.call(handed, undefined, '', { items: [{ value: over.value }], fields: new Map() });
    const name = callee.name ?? (receiver ? `.${key}` : '');
    return callFunction({
      name,
      receiver,
      args: items,
      options: new Map([...items.flatMap((item) => [...(item.fields ?? [])]), ...fields]),
      site: this.here().at({ argv: [known(name.replace(/^\./, '')), ...items.slice(0, 1).map(({ value }) => value)] }),
      dialect: this.dialect,
      print: (value) => this.printed.push(value),
      moveTo: (cwd) => {
        this.site = this.site.at({ cwd });
      },
    });
  }

  protected primary(): Thing {
    const token = this.tokens[this.index];
    if (!token || /^[)\]},;]$/.test(this.peek() ?? '')) return NOTHING;
    this.index++;
    if (token.parts) {
      const parts = token.parts.map((part) =>
        typeof part === 'string'
          ? known(part, part.includes(HOLE) ? this.start.origins : undefined)
          : this.within(part, () => this.expression()).value,
      );
      return token.type === 'command' ? this.shell({ value: concat(parts) }) : { value: concat(parts) };
    }
    if (token.type === 'number') return /^\d/.test(token.text) ? text(token.text) : NOTHING;
    if (token.type === 'name' && this.dialect === 'javascript' && this.take('=>')) return this.callback([token]);
    const routine = token.type === 'name' ? this.routines.get(token.text) : undefined;
    if (routine && routine.token !== token && this.take('(')) return this.follow(routine, this.group(')'));
    if (token.type === 'name') return this.variables.get(token.text) ?? globalName(token.text, this.site, this.start);
    if (!(token.text in CLOSERS)) return NOTHING;
    const from = this.index;
    const { items, fields } = this.group(CLOSERS[token.text]);
    if (this.dialect === 'javascript' && this.take('=>')) return this.callback(this.tokens.slice(from, this.index - 2));
    if (token.text === '{') {
      const isWhole = items.length === 0 && fields.size > 0 && fields.size < MAX_ITEMS && !fields.has(HOLE);
      return { ...madeFrom([...items, ...fields.values()]), fields, is: isWhole ? 'table' : undefined };
    }
    return token.text === '(' && items.length === 1 ? (items[0] ?? NOTHING) : list(items);
  }

  private callback(parameters: readonly Token[]): Thing {
    this.bindHanded(parameters);
    this.handed = [];
    return { ...NOTHING, test: this.expression().test };
  }
}
