import { LIMITS, LimitError } from '../../model/limits.ts';
import type { Site, Start } from '../../model/site.ts';
import { concat, HOLE, known, UNKNOWN, unknown, type Value } from '../../model/value.ts';
import { importsAt } from './imports.ts';
import { callFunction, formatted, globalName, memberOf } from './library.ts';
import { spelledParameters } from './parameters.ts';
import { joined } from './paths.ts';
import { iterated, list, madeFrom, NOTHING, pathThing, type Thing, text } from './thing.ts';
import type { Dialect, Token } from './tokens.ts';

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const KEYWORDS =
  /^(?:await|new|const|let|var|my|our|return|async|with|if|elif|else|while|try|do|then|yield|export|raise|throw)$/;
const LOOPS = /^(?:forEach|map|flatMap|each|filter|some|then)$/;
const COMPARISONS = /^(?:[=!]==?|[<>]=?|in|is|instanceof|eq|ne)$/;
/** Ruby, Perl and PHP call these with no parentheses. */
const BARE_CALLS =
  /(?:^|\.)(?:puts|print|say|echo|p|system|exec|unlink|open|rename|glob|rmtree|remove_tree|rm_rf|rm_r|rm|delete|write)$/;

interface Group {
  readonly items: Thing[];
  readonly fields: Map<string, Thing>;
}

/**
 * Reads code from top to bottom, following assignments, and reports the calls whose meaning we know.
 * It has no grammar of statements: every branch and every function body counts as running once.
 */
export class Reader {
  private readonly variables = new Map<string, Thing>();
  private readonly printed: Value[] = [];
  private tokens: readonly Token[] = [];
  private index = 0;
  private depth = 0;
  /** What the parameter of the callback that comes next stands for. */
  private element: Thing | undefined;
  private spelled: ReturnType<typeof spelledParameters> | undefined;

  constructor(
    private readonly dialect: Dialect,
    private site: Site,
    private readonly start: Start,
  ) {}

  run(tokens: readonly Token[]): Value {
    this.site.memory.set('code texts', tokens.flatMap(({ parts }) => (parts ? String(parts[0]) : [])).join('\n'));
    this.spelled = spelledParameters(tokens);
    this.within(tokens, () => this.group(undefined));
    return concat([...this.printed, UNKNOWN]);
  }

  private within<T>(tokens: readonly Token[], read: () => T): T {
    const outer = { tokens: this.tokens, index: this.index };
    Object.assign(this, { tokens, index: 0 });
    const result = read();
    Object.assign(this, outer);
    return result;
  }

  private peek(ahead = 0): string | undefined {
    const token = this.tokens[this.index + ahead];
    return token?.parts ? '"' : token?.text;
  }

  private take(expected: string): boolean {
    const found = this.peek() === expected;
    if (found) this.index++;
    return found;
  }

  /** All up to a closing bracket: a block, a list, an object or the arguments of a call. */
  private group(closer: string | undefined): Group {
    if (++this.depth > LIMITS.syntaxDepth) throw new LimitError(LIMITS.syntaxDepth, 'levels of nested syntax');
    const group: Group = { items: [], fields: new Map() };
    const loop = closer && this.dialect === 'python' ? this.comprehension() : undefined;
    if (loop !== undefined) this.within(this.tokens.slice(loop, loop + 200), () => this.statement());
    while (this.index < this.tokens.length && !(closer && this.take(closer))) {
      const token = this.tokens[this.index];
      const separator = this.peek(1);
      const isKey =
        closer !== undefined &&
        (separator === ':' ||
          (separator === '=' && closer === ')' && this.dialect === 'python') ||
          (separator === '=>' && this.dialect !== 'javascript'));
      if (token && isKey && token.type !== 'mark') {
        this.index += 2;
        group.fields.set(token.parts ? String(token.parts[0]) : token.text, this.expression());
      } else if (token?.type === 'newline' || (token?.type === 'mark' && !/^[([{!]$/.test(token.text))) {
        this.index++;
        if (token.text === '|' && this.peek(1) === '|') this.bind([this.peek() ?? ''], this.element);
      } else group.items.push(this.statement());
    }
    this.depth--;
    return group;
  }

  /** Where the `for` of a comprehension stands, since its variable is used before it. */
  private comprehension(): number | undefined {
    for (let ahead = 0, depth = 0; depth >= 0 && ahead < 200; ahead++) {
      const word = this.peek(ahead) ?? ')';
      if (word === 'for' && depth === 0) return this.index + ahead;
      depth += /^[([{]$/.test(word) ? 1 : /^[)\]}]$/.test(word) ? -1 : 0;
    }
    return undefined;
  }

  private bind(names: readonly string[], thing: Thing | undefined): void {
    const each = thing?.items ? { value: thing.value, is: thing.items[0]?.is } : thing;
    for (const [position, name] of names.entries())
      this.variables.set(name, position === 0 && each ? each : madeFrom([each]));
  }

  private bindSpelled(definer: Token | undefined): void {
    for (const [name, thing] of (definer && this.spelled?.get(definer)) ?? []) this.variables.set(name, thing);
  }

  private namesUntil(end: RegExp): string[] {
    const names: string[] = [];
    for (let token = this.tokens[this.index++]; token && !end.test(token.text); token = this.tokens[this.index++]) {
      if (token.type === 'name' && !KEYWORDS.test(token.text)) names.push(token.text);
    }
    return names;
  }

  private statement(): Thing {
    while (KEYWORDS.test(this.peek() ?? '') && this.tokens[this.index + 1]?.type !== 'newline') this.index++;
    const imported = importsAt(this.tokens, this.index, this.dialect);
    const word = this.peek() ?? '';
    if (imported) {
      for (const [alias, name] of imported.names) this.variables.set(alias, globalName(name, this.site, this.start));
      this.index = imported.end;
    } else if (word === 'for') {
      this.index++;
      const names = this.namesUntil(/^(?:in|of|[=\n])$/);
      const over = this.expression();
      this.bind(names, names.length > 1 ? madeFrom([over]) : iterated(over));
    } else if (/^(?:def|function|sub|lambda)$/.test(word)) {
      const definer = this.tokens[this.index++];
      this.bind(
        this.namesUntil(word === 'lambda' ? /^:$/ : /^[){\n]$/),
        word === 'function' ? this.element : undefined,
      );
      this.bindSpelled(definer);
    } else if (this.tokens[this.index]?.type === 'name' && /^\+?=$/.test(this.peek(1) ?? '')) {
      const before = this.peek(1) === '+=' ? this.variables.get(word) : undefined;
      this.index += 2;
      const thing = this.expression();
      this.variables.set(word, before ? { value: concat([before.value, thing.value]) } : thing);
    } else {
      const thing = this.expression();
      if (this.take('as')) this.variables.set(this.tokens[this.index++]?.text ?? '', thing);
      return thing;
    }
    return NOTHING;
  }

  private expression(): Thing {
    let left = this.chain();
    for (
      let operator = this.peek() ?? '';
      /^(?:[-+/%*?]|\|\||\?\?|&&|or|and|not)$/.test(operator) || COMPARISONS.test(operator);
      operator = this.peek() ?? ''
    ) {
      this.index++;
      const right = this.chain();
      if (operator === '+')
        left =
          left.items && right.items
            ? list([...left.items, ...right.items])
            : { value: concat([left.value, right.value]) };
      else if (operator === '/') left = pathThing(joined([left.value, right.value]));
      else if (operator === '%') left = formatted(left, right.items ?? [right], /%[sdr]/);
      else if (operator === '?' && this.take(':')) left = list([right, this.chain()]);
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
        if (LOOPS.test(key)) this.element = receiver;
        continue;
      }
      if (this.take('(')) thing = this.call(thing, receiver, key, this.group(')'));
      else if (next && isBare) thing = this.call(thing, receiver, key, this.bareArguments());
      else if (next?.text === '`' && thing.name?.endsWith('$')) thing = this.shell(this.primary());
      else if (this.take('[') || (thing.is === 'environment' && this.take('{')))
        thing = this.indexed(thing, CLOSERS[next?.text ?? '']);
      else return thing;
      receiver = undefined;
    }
  }

  private negated(): Thing {
    while (this.take('!'));
    this.chain();
    return NOTHING;
  }

  private indexed(thing: Thing, closer: string | undefined): Thing {
    const isSlice = this.peek() === ':';
    const [key] = this.group(closer).items;
    if (isSlice) return Number(key?.value.text) <= 12 ? NOTHING : madeFrom([thing]);
    return memberOf(thing, (this.dialect === 'perl' && key?.name) || (key?.value.text ?? HOLE), this.site, this.start);
  }

  private bareArguments(): Group {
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
    if (this.dialect !== 'ruby') this.element = undefined;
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

  private primary(): Thing {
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
    if (token.type === 'name' && this.dialect === 'javascript' && this.take('=>')) return this.callback([token.text]);
    if (token.type === 'name') return this.variables.get(token.text) ?? globalName(token.text, this.site, this.start);
    if (!(token.text in CLOSERS)) return NOTHING;
    const from = this.index;
    const { items, fields } = this.group(CLOSERS[token.text]);
    const names = (): string[] =>
      this.tokens.slice(from, this.index).flatMap(({ type, text: name }) => (type === 'name' ? name : []));
    if (this.dialect === 'javascript' && this.take('=>')) return this.callback(names());
    if (token.text === '{') return { fields, value: unknown(madeFrom([...items, ...fields.values()]).value.origins) };
    return token.text === '(' && items.length === 1 ? (items[0] ?? NOTHING) : list(items);
  }

  private callback(parameters: readonly string[]): Thing {
    this.bind(parameters, this.element);
    this.bindSpelled(this.tokens[this.index - 1]);
    this.element = undefined;
    this.expression();
    return NOTHING;
  }
}
