import { LIMITS, LimitError } from '../../model/limits.ts';
import { concat, HOLE, UNKNOWN, type Value } from '../../model/value.ts';
import { bindParameters, bindPattern } from './bindings.ts';
import { bodyEnd, endOf, nesting } from './blocks.ts';
import { added, itemsOf } from './collections.ts';
import { ExpressionReader } from './expressions.ts';
import { importsAt } from './imports.ts';
import { globalName } from './library.ts';
import { type Routine, routinesIn } from './routines.ts';
import { elementOf, type Group, iterated, list, MAX_ITEMS, NOTHING, type Thing } from './thing.ts';
import type { Token } from './tokens.ts';

const KEYWORDS =
  /^(?:await|new|const|let|var|my|our|return|async|with|if|elif|else|while|try|do|then|yield|export|raise|throw)$/;

/** So many tokens may be read again, for further calls of a function and further rounds of a loop. */
const REREADING = 20_000;
const LONGEST_TARGET = 60;

/** A function that gives a secret back in only some of its branches is most often one that masks it. */
function resultOf(returned: readonly Thing[]): Thing {
  if (returned.length <= 1) return returned[0] ?? NOTHING;
  const { value } = list(returned);
  const isAlways = returned.every((each) => each.value.origins.length > 0);
  return { value: { ...value, origins: value.origins.filter(({ kind }) => isAlways || kind === 'download') } };
}

/**
 * Reads code from top to bottom, following assignments, and reports the calls whose meaning we know.
 * It has no grammar of statements: every branch counts as running, and so does a function that nothing calls.
 */
export class Reader extends ExpressionReader {
  private depth = 0;
  /** `guessed` once it has been read with unknown arguments, which stands for any further call. */
  private readonly entered = new Map<Routine, 'running' | 'done' | 'guessed'>();
  private returned: Thing[] = [];
  private allowance = REREADING;

  run(tokens: readonly Token[]): Value {
    this.site.memory.set('code texts', tokens.flatMap(({ parts }) => (parts ? String(parts[0]) : [])).join('\n'));
    this.routines = routinesIn(tokens, this.dialect);
    this.within(tokens, () => this.group(undefined));
    for (const routine of this.routines.values()) if (!this.entered.has(routine)) this.follow(routine, undefined);
    return concat([...this.printed, UNKNOWN]);
  }

  /** All up to a closing bracket: a block, a list, an object or the arguments of a call. */
  protected group(closer: string | undefined, callee = ''): Group {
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
        // In a Python table, a key that is a name or is filled in is not the text that we see.
        const isComputed = this.dialect === 'python' && closer === '}' && token.parts?.length !== 1;
        group.fields.set(isComputed ? HOLE : String(token.parts?.[0] ?? token.text), this.expression());
      } else if (closer && /^(?:\*\*?|\.\.\.)$/.test(token?.text ?? '')) {
        this.index++;
        const spread = this.expression();
        group.items.push(...itemsOf(spread));
        if (spread.fields && spread.fields.size < MAX_ITEMS)
          for (const [key, held] of spread.fields) group.fields.set(key, held);
      } else if (token?.type === 'newline' || (token?.type === 'mark' && !/^[([{!]$/.test(token.text))) {
        this.index++;
        if (token.text === '|' && this.peek(1) === '|') this.bindHanded(this.tokens.slice(this.index, this.index + 1));
      } else if (
        token?.type === 'name' &&
        closer === '}' &&
        this.dialect === 'javascript' &&
        /^[,}]$/.test(separator ?? '')
      ) {
        group.fields.set(token.text, this.expression());
      } else {
        const item = this.statement(closer);
        if (group.items.push(item) === 1 && callee.endsWith('.readFile'))
          this.handed = [NOTHING, { value: this.site.files.read(item.value) }];
      }
    }
    this.depth--;
    return group;
  }

  /** Where the `for` of a comprehension stands, since its variable is used before it. */
  private comprehension(): number | undefined {
    const at = endOf(this.tokens, this.index, ({ text: word }) => word === 'for', 200);
    return at !== undefined && this.tokens[at]?.text === 'for' ? at : undefined;
  }

  /** The tokens up to one that is `end`, which is taken too. */
  private until(end: RegExp): Token[] {
    const taken: Token[] = [];
    for (let token = this.tokens[this.index++]; token && !end.test(token.text); token = this.tokens[this.index++]) {
      if (!KEYWORDS.test(token.text)) taken.push(token);
    }
    return taken;
  }

  private affords(tokens: number): boolean {
    this.allowance -= tokens;
    return this.allowance >= 0;
  }

  /** Reads a function's body for one call. A call from within itself, or past the allowance, has unknown arguments. */
  protected follow(routine: Routine, given: Group | undefined): Thing {
    const state = this.entered.get(routine);
    const isExact = !state || (state === 'done' && this.affords(routine.length + this.variables.size));
    if (state === 'guessed') return NOTHING;
    this.entered.set(routine, isExact ? 'running' : 'guessed');
    const { variables, returned } = this;
    Object.assign(this, { variables: new Map(variables), returned: [], handed: [] });
    bindParameters(routine.parameters, isExact ? given : undefined, this.binder);
    this.within(routine.body, () => this.group(undefined));
    for (const name of routine.shared) variables.set(name, this.variables.get(name) ?? NOTHING);
    const results = this.returned;
    Object.assign(this, { variables, returned });
    if (isExact) this.entered.set(routine, 'done');
    return resultOf(results);
  }

  /** The body is read once for each row of a list of rows, and otherwise once for all the items. */
  private loop(header: Token): void {
    const head = this.until(/^(?:in|of|[=\n])$/);
    const pattern = this.dialect !== 'python' && head[0]?.text === '(' ? head.slice(1) : head;
    const over = iterated(this.expression());
    const rows = over.items && (over.items[0]?.items ?? over.items[0]?.fields) ? over.items : [];
    const hasBody = rows.length > 1 && this.allowance > 0 && this.peek() === (this.dialect === 'python' ? ':' : ')');
    const end = hasBody ? bodyEnd(this.tokens, this.index + 1, header, this.dialect) : undefined;
    if (end === undefined || !this.affords((end - this.index) * rows.length)) {
      bindPattern(pattern, elementOf(over), this.binder);
      return;
    }
    const body = this.tokens.slice(this.index + 1, end);
    this.index = end;
    for (const row of rows) {
      bindPattern(pattern, row, this.binder);
      this.within(body, () => this.group(undefined));
    }
  }

  /** Under a test of how a name starts or ends, it stands only for the choices that pass. */
  private branch(header: Token): Thing {
    const { test } = this.dialect === 'javascript' ? this.primary() : this.expression();
    const hasBody = test && this.allowance > 0 && (this.dialect === 'javascript' || this.peek() === ':');
    const end = hasBody ? bodyEnd(this.tokens, this.index, header, this.dialect) : undefined;
    if (!test || end === undefined || !this.affords(end - this.index)) return NOTHING;
    const { value } = test.subject;
    Object.assign(test.subject, { value: test.kept });
    this.within(this.tokens.slice(this.index, end), () => this.group(undefined));
    Object.assign(test.subject, { value });
    this.index = end;
    return NOTHING;
  }

  /** An expression, or in Python several with commas between them. */
  private tuple(): Thing {
    const items = this.dialect === 'python' ? this.bareArguments().items : [this.expression()];
    return items.length > 1 ? list(items) : (items[0] ?? NOTHING);
  }

  /** Where the `=` stands, if this statement assigns to a pattern or to a name with a type. */
  private patternEnd(closer: string | undefined): number | undefined {
    const before = this.tokens[this.index - 1]?.text ?? '\n';
    const mayAssign =
      this.dialect === 'python'
        ? !closer &&
          /^[\n;]$/.test(before) &&
          /^[,:]$/.test(this.peek(1) ?? '') &&
          !/^(?:except|finally)$/.test(this.peek() ?? '')
        : /^(?:const|let|var)$/.test(before) && (/^[[{]$/.test(this.peek() ?? '') || this.peek(1) === ':');
    const end = mayAssign
      ? endOf(this.tokens, this.index, ({ text: word }) => /^[=;(\n]$/.test(word), LONGEST_TARGET)
      : undefined;
    return end !== undefined && this.tokens[end]?.text === '=' ? end : undefined;
  }

  private statement(closer?: string): Thing {
    while (KEYWORDS.test(this.peek() ?? '') && this.tokens[this.index + 1]?.type !== 'newline') {
      const keyword = this.tokens[this.index++];
      if (keyword?.text === 'if') return this.branch(keyword);
      if (keyword?.text !== 'return') continue;
      const result = this.tuple();
      this.returned.push(result);
      return result;
    }
    const imported = importsAt(this.tokens, this.index, this.dialect);
    const token = this.tokens[this.index];
    const word = this.peek() ?? '';
    const nameAt = this.index + Number(word === 'def' || word === 'function');
    const routine = this.routines.get(this.tokens[nameAt]?.text ?? '');
    const equals = this.patternEnd(closer);
    if (imported) {
      for (const [alias, name] of imported.names) this.variables.set(alias, globalName(name, this.site, this.start));
      this.index = imported.end;
    } else if (routine && routine.token === this.tokens[nameAt]) this.index = nameAt + routine.length;
    else if (token && word === 'for') {
      this.index++;
      this.loop(token);
    } else if (/^(?:def|function|sub|lambda)$/.test(word)) {
      this.index++;
      const head = this.until(word === 'lambda' ? /^:$/ : /^[){\n]$/);
      // A method's name hides nothing outside its class.
      for (const { type, text: name } of head.slice(Number(head[2]?.text === 'self')))
        if (type === 'name') this.variables.set(name, NOTHING);
      if (word === 'function') this.bindHanded(head.slice(head.findIndex((each) => nesting(each) > 0) + 1));
    } else if (equals !== undefined) {
      const pattern = this.tokens.slice(this.index, equals);
      this.index = equals + 1;
      bindPattern(pattern, this.tuple(), this.binder);
    } else if (token?.type === 'name' && /^\+?=$/.test(this.peek(1) ?? '')) {
      const before = this.peek(1) === '+=' ? this.variables.get(word) : undefined;
      this.index += 2;
      const thing = this.expression();
      this.variables.set(word, before ? added(before, thing) : thing);
    } else {
      const thing = this.expression();
      if (this.take('as')) this.variables.set(this.tokens[this.index++]?.text ?? '', thing);
      return thing;
    }
    return NOTHING;
  }
}
