import { bindPattern } from './bindings.ts';
import { bodyEnd, endOf } from './blocks.ts';
import { not } from './conditions.ts';
import { OperatorReader } from './operators.ts';
import { elementOf, iterated, list, madeFrom, NOTHING, type Test, type Thing } from './thing.ts';
import type { Token } from './tokens.ts';
import { gathered, narrowed } from './views.ts';

export const KEYWORDS =
  /^(?:await|new|const|let|var|my|our|return|async|with|if|unless|elif|else|while|try|do|then|yield|export|raise|throw)$/;
const OTHERWISE = /^(?:else|elif|elsif|elseif)$/;
const MODIFIER = /^(?:if|unless|for|foreach)$/;

/** So many tokens may be read again, for further calls of a function and further rounds of a loop. */
const REREADING = 20_000;
const LONGEST_CLAUSE = 200;

/** Whether a branch is sure to end this round of the loop. */
function leavesRound(body: readonly Token[]): boolean {
  const leaves = ({ text }: Token, at: number): boolean =>
    /^(?:continue|next|return|break)$/.test(text) &&
    /^[:;{\n]$/.test(body[at - 1]?.text ?? ';') &&
    (text !== 'next' || !/^[(=.]$/.test(body[at + 1]?.text ?? ''));
  return (
    body.some(leaves) &&
    !body.some(({ text }) => /^(?:if|unless|for|foreach|while|try|switch|function|def|=>)$/.test(text))
  );
}

/** Reads loops and branches. Every branch counts as running, but a loop's variable is narrowed by the tests on it. */
export abstract class FlowReader extends OperatorReader {
  private allowance = REREADING;

  protected affords(tokens: number): boolean {
    this.allowance -= tokens;
    return this.allowance >= 0;
  }

  /** The tokens up to one that is `end`, which is taken too. */
  protected until(end: RegExp): Token[] {
    const taken: Token[] = [];
    for (let token = this.tokens[this.index++]; token && !end.test(token.text); token = this.tokens[this.index++]) {
      if (!KEYWORDS.test(token.text)) taken.push(token);
    }
    return taken;
  }

  private block(tokens: readonly Token[]): Thing {
    return this.within(tokens, () => this.group(undefined)).items.at(-1) ?? NOTHING;
  }

  /** Reads on to `end` under a test. If that is too far, what follows is read with no test. */
  private readTo(end: number | undefined, test: Test | undefined): readonly Token[] | undefined {
    if (end === undefined || !this.affords(end - this.index)) return undefined;
    const body = this.tokens.slice(this.index, end);
    this.guarded(test, () => this.block(body));
    this.index = end;
    return body;
  }

  /** The names that a loop sets, and what it goes through. */
  private loopHead(): [readonly Token[], Thing] {
    if (this.dialect === 'perl') {
      const names = this.until(/^\($/);
      return [names.length > 0 ? names : this.topic(), this.listed(this.group(')').items)];
    }
    if (this.tokens[this.index - 1]?.text === 'foreach' && this.take('(')) {
      const over = this.expression();
      return [this.until(/^\)$/).slice(-1), over];
    }
    const head = this.until(/^(?:in|of|[=;\n])$/);
    return [this.dialect !== 'python' && head[0]?.text === '(' ? head.slice(1) : head, this.alternatives()];
  }

  private topic(): Token[] {
    return [{ type: 'name', text: '$_', line: 0 }];
  }

  private listed(items: readonly Thing[]): Thing {
    return items.length === 1 ? (items[0] ?? NOTHING) : list(items);
  }

  /** The body is read once for each row of a list of rows, and otherwise once for all the items. */
  protected loop(header: Token): void {
    const [pattern, given] = this.loopHead();
    const over = iterated(given);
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
      this.block(body);
    }
  }

  private condition(header: Token, read: () => Thing): Test | undefined {
    const { test } = read();
    return header.text === 'unless' ? not(test) : test;
  }

  /** Ruby's blocks are not matched up, so one is taken to end at the first word that may end it. */
  private branchEnd(header: Token): number | undefined {
    if (this.dialect !== 'ruby') return bodyEnd(this.tokens, this.index, header, this.dialect);
    return endOf(this.tokens, this.index, ({ text }) => text === 'end' || OTHERWISE.test(text));
  }

  /** After a branch that ends the round, the rest of its block runs only where the test failed. */
  private readRest(header: Token, test: Test | undefined): void {
    const isBraced = this.dialect !== 'python' && this.dialect !== 'ruby';
    const outer = { ...header, indent: (header.indent ?? 0) - 1 };
    if (test) this.readTo(isBraced ? endOf(this.tokens, this.index) : this.branchEnd(outer), not(test));
  }

  protected branch(header: Token): Thing {
    const isNested = header.text === 'elif' || /^(?:\)|else)$/.test(this.tokens[this.index - 2]?.text ?? '');
    const isBare = this.dialect === 'python' || this.dialect === 'ruby';
    const test = this.condition(header, () => (isBare ? this.expression() : this.primary()));
    const isWhole = !isBare || /^(?:[:;\n]|then)$/.test(this.peek() ?? '');
    const body = test && isWhole && this.allowance > 0 ? this.readTo(this.branchEnd(header), test) : undefined;
    // An `else` after a nested `if` without braces is that one's.
    if (!body || this.dialect === 'ruby' || MODIFIER.test(body[0]?.text ?? '')) return NOTHING;
    while (this.take(';') || this.take('\n'));
    const next = this.tokens[this.index];
    if (next && OTHERWISE.test(next.text) && (!isBare || next.indent === header.indent)) {
      this.index++;
      if (next.text === 'else' && !this.take('if')) this.readTo(this.branchEnd(header), not(test));
      else this.guarded(not(test), () => this.branch({ ...next, text: 'elif' }));
    } else if (!isNested && leavesRound(body)) this.readRest(header, test);
    return NOTHING;
  }

  /** Perl's and Ruby's `statement if test` and `statement for list`. Returns whether this statement is one. */
  protected modified(): boolean {
    const { tokens, index } = this;
    const ends = ({ text }: Token, at: number): boolean =>
      /^(?:[;\n|]|do|then|else|end)$/.test(text) || (at > index && tokens[at - 1]?.text === '}');
    const at = endOf(tokens, index, (token, each) => MODIFIER.test(token.text) || ends(token, each), LONGEST_CLAUSE);
    const word = tokens[at ?? -1];
    if (!at || at === index || !word || !MODIFIER.test(word.text) || tokens[at - 1]?.text === '}') return false;
    const body = tokens.slice(index, at);
    this.index = at + 1;
    if (word.text[0] === 'f') {
      bindPattern(this.topic(), elementOf(this.listed(this.bareArguments().items)), this.binder);
      this.block(body);
      return true;
    }
    const given = this.condition(word, () => this.expression());
    const test = /^(?:[;\n}]|end)$/.test(this.peek() ?? ';') ? given : undefined;
    this.guarded(test, () => this.block(body));
    if (leavesRound(body)) this.readRest(word, test);
    return true;
  }

  /** Perl's `grep { test } list`, `grep test, list` and the same with `map`. */
  protected sifted(word: string): Thing {
    const isEnclosed = this.take('(');
    const isBlock = this.take('{');
    const end = endOf(this.tokens, this.index, ({ text }) => !isBlock && text === ',', LONGEST_CLAUSE);
    if (end === undefined) return NOTHING;
    const body = this.tokens.slice(this.index, end);
    this.index = end + 1;
    const element = elementOf(this.listed((isEnclosed ? this.group(')') : this.bareArguments()).items));
    const outer = this.variables.get('$_');
    this.variables.set('$_', element);
    const result = this.block(body);
    this.variables.set('$_', outer ?? NOTHING);
    return gathered(word === 'map' ? result : narrowed(element, [result.test]));
  }

  /** A Python comprehension, if the brackets that we are in hold one. Its clauses are read before its head. */
  protected comprehension(closer: string): Thing | undefined {
    const from = this.index;
    const at = endOf(this.tokens, from, ({ text }) => text === 'for', LONGEST_CLAUSE);
    if (at === undefined || this.tokens[at]?.text !== 'for') return undefined;
    const hidden = new Map<string, Thing | undefined>();
    const { guards } = this;
    this.index = at;
    for (let word = this.peek(); /^(?:for|if|async|\n)$/.test(word ?? ''); word = this.peek()) {
      this.index++;
      if (word === 'if') this.guards = [...this.guards, this.alternatives().test];
      if (word !== 'for') continue;
      const [pattern, over] = this.loopHead();
      for (const { text } of pattern) if (!hidden.has(text)) hidden.set(text, this.variables.get(text));
      bindPattern(pattern, elementOf(iterated(over)), this.binder);
    }
    // A clause that was not read to its end may let more through.
    if (this.peek() !== closer) this.guards = guards;
    const { items } = this.within(this.tokens.slice(from, at), () => this.group(undefined));
    this.guards = guards;
    this.group(closer);
    for (const [name, thing] of hidden) if (thing) this.variables.set(name, thing);
    const [item = NOTHING] = items;
    if (items.length > 1) return closer === '}' ? madeFrom(items) : { value: list(items).value };
    return item.items || item.fields ? list([item]) : { ...gathered(item), test: item.test };
  }
}
