import type { Site, Start } from '../../model/site.ts';
import { concat, HOLE, known, type Value } from '../../model/value.ts';
import { GLIMPSE_LENGTH } from '../../scan/secrets.ts';
import { type Binder, bindParameters } from './bindings.ts';
import { forgetKeys, sliced } from './collections.ts';
import { isOfKind, matches, not } from './conditions.ts';
import { Doubts } from './doubts.ts';
import { callFunction, globalName, memberOf } from './library.ts';
import type { Routine } from './routines.ts';
import { elementOf, type Group, list, MAX_ITEMS, madeFrom, NOTHING, type Test, type Thing, text } from './thing.ts';
import type { Dialect, Token } from './tokens.ts';
import { derived, narrowed } from './views.ts';

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const GLIMPSE = /^(?:\[0:(\d+)\]|\[-(\d+):\]|(?:slice|substr(?:ing)?)\((?:0,|-)(\d+)\))/;
const LOOPS = /^(?:forEach|map|flatMap|each|filter|select|reject|some|then)$/;
/** Ruby, Perl and PHP call these with no parentheses. */
const BARE_CALLS =
  /(?:^|\.)(?:puts|print|say|echo|p|system|exec|unlink|open|rename|glob|rmtree|remove_tree|rm_rf|rm_r|rm_f|rm|delete|write)$/;

const NO_ARGUMENTS = /^(?:to_s|expand_path|read|sort|chomp|strip|delete|unlink|rmtree)$/;

function only(item: Thing): Group {
  return { items: [item], fields: new Map() };
}

/** Works out what expressions stand for, and reports the calls in them. Statements are for a subclass. */
export abstract class ExpressionReader {
  protected variables = new Map<string, Thing>();
  protected readonly printed: Value[] = [];
  protected tokens: readonly Token[] = [];
  protected index = 0;
  /** What the parameters of the callback that comes next stand for. */
  protected handed: Thing[] = [];
  /** The tests that the code being read stands under. */
  protected guards: readonly (Test | undefined)[] = [];
  protected routines = new Map<string, Routine>();
  protected readonly doubts = new Doubts();
  /** The count of doubts when the statement being read began. */
  protected doubtsBefore = 0;
  protected readonly binder: Binder = {
    set: (name, thing) => {
      if (this.doubts.count > this.doubtsBefore) this.doubts.distrust(name, thing);
      this.variables.set(name, thing);
    },
    member: (thing, key) => memberOf(thing, key, this.site, this.start),
    evaluate: (tokens) => this.within(tokens, () => this.expression()),
  };

  constructor(
    protected readonly dialect: Dialect,
    protected site: Site,
    protected readonly start: Start,
  ) {}

  protected abstract expression(): Thing;
  protected abstract sifted(word: string): Thing;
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

  /** Reads what runs only in the rounds of a loop that pass a test. */
  protected guarded<T>(test: Test | undefined, read: () => T): T {
    const { guards } = this;
    if (test) this.guards = [...guards, test];
    const result = read();
    this.guards = guards;
    return result;
  }

  private variable(name: string): Thing {
    const held = this.variables.get(name);
    if (held) this.doubts.noteUse(name, held);
    return narrowed(held ?? globalName(name, this.site, this.start), this.guards);
  }

  /** A primary expression with the members, calls and indexes that follow it. */
  protected chain(): Thing {
    while (this.tokens[this.index]?.type === 'newline' || /^(?:await|new)$/.test(this.peek() ?? '')) this.index++;
    if (/^(?:!|not|typeof)$/.test(this.peek() ?? '')) return this.negated();
    if (this.isFileTest()) return this.fileTest();
    let thing = this.primary();
    let receiver: Thing | undefined;
    let key = '';
    if (this.dialect === 'perl' && thing.name === 'unlink' && /^(?:[;)}\n]|or|and|\|\||&&)$/.test(this.peek() ?? ';'))
      return this.call(thing, undefined, '', only(this.variable('$_')));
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
        if (this.dialect === 'ruby' && this.peek() !== '(' && (thing.name ? /^(?:home|pwd)$/ : NO_ARGUMENTS).test(key))
          thing = this.call(thing, receiver, key, { items: [], fields: new Map() });
        if (LOOPS.test(key)) this.handed = [key === 'then' ? receiver : elementOf(receiver), madeFrom([receiver])];
        continue;
      }
      if (this.showsGlimpse(receiver ?? thing, receiver ? key : '')) {
        this.group(CLOSERS[this.tokens[this.index++]?.text ?? '']);
        thing = NOTHING;
      } else if (this.take('(')) thing = this.call(thing, receiver, key, this.group(')', thing.name));
      else if (this.dialect === 'ruby' && receiver && LOOPS.test(key) && this.take('{')) {
        const [element = NOTHING] = this.handed;
        const result = this.group('}').items.at(-1) ?? NOTHING;
        thing = this.call(thing, receiver, key, only({ ...NOTHING, callback: { element, result } }));
      } else if (thing.name === 'Dir' && this.take('['))
        thing = this.call({ ...NOTHING, name: 'Dir.glob' }, undefined, '', only(list(this.group(']').items)));
      else if (next && isBare) thing = this.call(thing, receiver, key, this.bareArguments());
      else if (next?.text === '`' && thing.name?.endsWith('$')) thing = this.shell(this.primary());
      else if (this.take('[') || (thing.is === 'environment' && this.take('{')))
        thing = this.indexed(thing, CLOSERS[next?.text ?? '']);
      else return thing;
      // A listing hands each of its entries to the block that follows it.
      if (this.dialect === 'ruby' && thing.series && /^(?:\{|do)$/.test(this.peek() ?? ''))
        this.handed = [elementOf(thing)];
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
      ) <= GLIMPSE_LENGTH
    );
  }

  private negated(): Thing {
    const isPlain = this.tokens[this.index++]?.text !== 'typeof' && this.peek() !== '!';
    while (this.take('!'));
    const { test } = this.chain();
    return { ...NOTHING, test: isPlain ? not(test) : undefined };
  }

  /** Perl's `-f $path` and `-d $path`. */
  protected isFileTest(): boolean {
    return this.dialect === 'perl' && this.peek() === '-' && /^[fd]$/.test(this.peek(1) ?? '');
  }

  private fileTest(): Thing {
    const kind = this.peek(1) === 'f' ? 'file' : 'folder';
    this.index += 2;
    return isOfKind(kind, /^[$"]/.test(this.peek() ?? '') ? this.chain() : this.variable('$_'), this.site);
  }

  private indexed(thing: Thing, closer: string | undefined): Thing {
    const from = this.index;
    const [key] = this.group(closer).items;
    if (this.peek() === '=') forgetKeys(thing);
    const inside = this.tokens.slice(from, Math.min(this.index - 1, from + 8)).map(({ text: word }) => word);
    const part = inside.includes(':') ? sliced(thing, inside.join('').split(':')) : undefined;
    if (part) return part;
    if (inside[0] === ':') return Number(key?.value.text) <= GLIMPSE_LENGTH ? NOTHING : madeFrom([thing]);
    if (inside[0] === '-' && inside.length === 2) return memberOf(thing, inside.join(''), this.site, this.start);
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
    const isMapped = callee.name === 'array_map';
    const named = isMapped ? handed?.value.text : handed?.name;
    if (named && over && (isMapped || LOOPS.test(receiver ? key : (callee.name ?? ''))))
      this.call({ ...NOTHING, name: named }, undefined, '', only({ value: over.value }));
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
          ? { value: known(part, part.includes(HOLE) ? this.start.origins : undefined) }
          : this.within(part, () => this.expression()),
      );
      const whole = derived(parts, (each) => ({ value: concat(each.map(({ value }) => value)) }));
      return token.type === 'command' ? this.shell(whole) : whole;
    }
    if (token.type === 'number') return /^\d/.test(token.text) ? text(token.text) : this.regularExpression(token.text);
    if (this.dialect === 'perl' && /^(?:grep|map)$/.test(token.text)) return this.sifted(token.text);
    if (token.type === 'name' && this.dialect === 'javascript' && this.take('=>')) return this.callback([token]);
    const routine = token.type === 'name' ? this.routines.get(token.text) : undefined;
    if (routine && routine.token !== token && this.take('(')) return this.follow(routine, this.group(')'));
    if (token.type === 'name') return this.variable(token.text);
    if (!(token.text in CLOSERS)) return NOTHING;
    const from = this.index;
    const { items, fields, isMade } = this.group(CLOSERS[token.text]);
    if (isMade) return items[0] ?? NOTHING;
    if (this.dialect === 'javascript' && this.take('=>')) return this.callback(this.tokens.slice(from, this.index - 2));
    const isSet = this.dialect === 'python' && fields.size === 0 && items.length > 0;
    if (token.text === '{' && !isSet) {
      const isWhole = items.length === 0 && fields.size > 0 && fields.size < MAX_ITEMS && !fields.has(HOLE);
      return { ...madeFrom([...items, ...fields.values()]), fields, is: isWhole ? 'table' : undefined };
    }
    return token.text === '(' && items.length === 1 ? (items[0] ?? NOTHING) : list(items);
  }

  /** In Perl, one that stands alone tests `$_`. */
  private regularExpression(pattern: string): Thing {
    const thing = { ...NOTHING, pattern };
    return this.dialect === 'perl' ? { ...thing, test: matches(this.variable('$_'), thing, this.site).test } : thing;
  }

  private callback(parameters: readonly Token[]): Thing {
    const [element = NOTHING] = this.handed;
    this.bindHanded(parameters);
    this.handed = [];
    return { ...NOTHING, callback: { element, result: this.expression() } };
  }
}
