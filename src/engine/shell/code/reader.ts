import { LIMITS, LimitError } from '../../model/limits.ts';
import type { Site } from '../../model/site.ts';
import { concat, HOLE, UNKNOWN, type Value } from '../../model/value.ts';
import { bindParameters, bindPattern } from './bindings.ts';
import { endOf, nesting } from './blocks.ts';
import { added, itemsOf } from './collections.ts';
import { FlowReader, KEYWORDS } from './flow.ts';
import { importsAt } from './imports.ts';
import { globalName } from './library.ts';
import { anyBelow, contentAt } from './listings.ts';
import { type Routine, routinesIn } from './routines.ts';
import { type Group, list, MAX_ITEMS, NOTHING, type Thing } from './thing.ts';
import type { Token } from './tokens.ts';

const LONGEST_TARGET = 60;

/** A function that gives a secret back in only some of its branches is most often one that masks it. */
function resultOf(returned: readonly Thing[]): Thing {
  if (returned.length <= 1) return returned[0] ?? NOTHING;
  const { value } = list(returned);
  const isAlways = returned.every((each) => each.value.origins.length > 0);
  return { value: { ...value, origins: value.origins.filter(({ kind }) => isAlways || kind === 'download') } };
}

function isListed({ view, value }: Thing): boolean {
  return view !== undefined && value.swept === true;
}

/** A function that calls itself on the entries of a folder comes to all below them. Of the other arguments, those that it only hands on are known. */
function descending(given: Group | undefined, outer: Group, site: Site): Group | undefined {
  if (!given?.items.some(isListed)) return undefined;
  const items = given.items.map((item, at) =>
    isListed(item) ? anyBelow(item, site) : item === outer.items[at] ? item : NOTHING,
  );
  return { items, fields: new Map([...given.fields.keys()].map((key) => [key, NOTHING])) };
}

/**
 * Reads code from top to bottom, following assignments, and reports the calls whose meaning we know.
 * It has no grammar of statements: every branch counts as running, and so does a function that nothing calls.
 */
export class Reader extends FlowReader {
  private depth = 0;
  /**
   * While one runs, its arguments. `guessed` once it has been read with unknown ones, which stands for any further
   * call. `descending` is the same for calls from within itself on what a folder holds.
   */
  private readonly entered = new Map<Routine, Group | 'running' | 'done' | 'guessed' | 'descending'>();
  private returned: Thing[] = [];

  run(tokens: readonly Token[]): Value {
    this.site.memory.set('code texts', tokens.flatMap(({ parts }) => (parts ? String(parts[0]) : [])).join('\n'));
    this.routines = routinesIn(tokens, this.dialect);
    this.doubts.survey(tokens);
    this.within(tokens, () => this.group(undefined));
    for (const routine of this.routines.values()) if (!this.entered.has(routine)) this.follow(routine, undefined);
    return concat([...this.printed, UNKNOWN]);
  }

  /** All up to a closing bracket: a block, a list, an object or the arguments of a call. */
  protected group(closer: string | undefined, callee = ''): Group {
    if (++this.depth > LIMITS.syntaxDepth) throw new LimitError(LIMITS.syntaxDepth, 'levels of nested syntax');
    const made = closer && this.dialect === 'python' ? this.comprehension(closer) : undefined;
    const group: Group = { items: made ? [made] : [], fields: new Map(), isMade: made !== undefined };
    while (!made && this.index < this.tokens.length && !(closer && this.take(closer))) {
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
      } else if (
        token?.type === 'newline' ||
        (token?.type === 'mark' && !/^[([{!]$/.test(token.text) && !this.isFileTest())
      ) {
        this.index++;
        if (token.text === '|' && this.peek(1) === '|') this.bindHanded(this.until(/^\|$/));
      } else if (
        token?.type === 'name' &&
        closer === '}' &&
        this.dialect === 'javascript' &&
        /^[,}]$/.test(separator ?? '')
      ) {
        group.fields.set(token.text, this.expression());
      } else {
        const { doubtsBefore } = this;
        this.doubtsBefore = this.doubts.count;
        const item = this.statement(closer);
        this.doubtsBefore = doubtsBefore;
        if (group.items.push(item) === 1 && callee.endsWith('.readFile'))
          this.handed = [NOTHING, { value: contentAt(item.value, this.site) }];
      }
    }
    this.depth--;
    return group;
  }

  /** Reads a function's body for one call. A call from within itself, or past the allowance, has unknown arguments. */
  protected follow(routine: Routine, given: Group | undefined): Thing {
    const state = this.entered.get(routine);
    const isExact = !state || (state === 'done' && this.affords(routine.length + this.variables.size));
    const deeper = typeof state === 'object' ? descending(given, state, this.site) : undefined;
    if (state === 'guessed' || (state === 'descending' && given?.items.some(isListed))) return NOTHING;
    this.entered.set(routine, isExact ? (given ?? 'running') : deeper ? 'descending' : 'guessed');
    const { variables, returned } = this;
    Object.assign(this, { variables: new Map(variables), returned: [], handed: [] });
    bindParameters(routine.parameters, isExact ? given : deeper, this.binder);
    this.within(routine.body, () => this.group(undefined));
    for (const name of routine.shared) variables.set(name, this.variables.get(name) ?? NOTHING);
    const results = this.returned;
    Object.assign(this, { variables, returned });
    if (isExact) this.entered.set(routine, 'done');
    return resultOf(results);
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

  private assign(name: string, thing: Thing): void {
    if (this.variables.has(name) && !thing.view) this.doubts.distrust(name, thing);
    this.binder.set(name, thing);
  }

  private statement(closer?: string): Thing {
    if ((this.dialect === 'perl' || this.dialect === 'ruby') && this.modified()) return NOTHING;
    while (KEYWORDS.test(this.peek() ?? '') && !/^[\n|]$/.test(this.peek(1) ?? '')) {
      const keyword = this.tokens[this.index++];
      if (keyword?.text === 'if' || keyword?.text === 'unless') return this.branch(keyword);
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
    else if (token && (word === 'for' || (word === 'foreach' && this.dialect !== 'python'))) {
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
      bindPattern(pattern, this.tuple(), { ...this.binder, set: (name, thing) => this.assign(name, thing) });
    } else if (token?.type === 'name' && /^\+?=$/.test(this.peek(1) ?? '')) {
      const before = this.peek(1) === '+=' ? this.variables.get(word) : undefined;
      this.index += 2;
      const thing = this.expression();
      this.assign(word, before ? added(before, thing) : thing);
    } else {
      const thing = this.expression();
      if (this.take('as')) this.variables.set(this.tokens[this.index++]?.text ?? '', thing);
      return thing;
    }
    return NOTHING;
  }
}
