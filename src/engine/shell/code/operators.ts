import { added } from './collections.ts';
import { both, contains, either, equals, matches, not } from './conditions.ts';
import { ExpressionReader } from './expressions.ts';
import { formatted } from './library.ts';
import { joined } from './paths.ts';
import { list, NOTHING, pathThing, type Thing } from './thing.ts';
import { derived } from './views.ts';

const COMPARISON = /^(?:[=!](?:==?|~)|[<>]=?|not|in|is|instanceof|eq|ne)$/;

function calculated(operator: string, [left = NOTHING, right = NOTHING]: readonly Thing[]): Thing {
  if (operator === '+') return added(left, right);
  if (operator === '/') return pathThing(joined([left.value, right.value]));
  return operator === '%' ? formatted(left, right.items ?? [right], /%[sdr]/) : NOTHING;
}

/** Reads operators, from those that bind least to those that bind most. */
export abstract class OperatorReader extends ExpressionReader {
  protected expression(): Thing {
    const first = this.alternatives();
    if (this.take('?')) {
      this.doubts.count++;
      const chosen = this.guarded(first.test, () => this.alternatives());
      return this.take(':') ? list([chosen, this.guarded(not(first.test), () => this.alternatives())]) : NOTHING;
    }
    if (this.dialect !== 'python' || !this.take('if')) return first;
    // Python's `a if test else b`.
    this.doubts.count++;
    this.alternatives();
    return { ...first, test: undefined };
  }

  private takeOperator(pattern: RegExp): string | undefined {
    const operator = this.peek() ?? '';
    return pattern.test(operator) && this.take(operator) ? operator : undefined;
  }

  protected alternatives(): Thing {
    let left = this.conjunction();
    while (this.takeOperator(/^(?:\|\||\?\?|or)$/)) {
      const right = this.guarded(not(left.test), () => this.conjunction());
      const isUnset = left.value.origins.some(
        (origin) => origin.kind === 'variable' && !this.site.variable(origin.name),
      );
      left = { ...(isUnset ? right : left), test: either(left.test, right.test) };
    }
    return left;
  }

  private conjunction(): Thing {
    let left = this.comparison();
    while (this.takeOperator(/^(?:&&|and)$/)) {
      const right = this.guarded(left.test, () => this.comparison());
      left = { ...NOTHING, test: both(left.test, right.test) };
    }
    return left;
  }

  private comparison(): Thing {
    const { count } = this.doubts;
    const result = this.compared();
    return result.test && this.doubts.count > count ? { ...result, test: undefined } : result;
  }

  private compared(): Thing {
    let negations = 0;
    while (this.take('not')) negations++;
    let left = this.calculation();
    for (let operator = this.takeOperator(COMPARISON); operator; operator = this.takeOperator(COMPARISON)) {
      const isMember = operator === 'in' || (operator === 'not' && this.take('in'));
      if (operator === 'is') this.take('not');
      const right = this.calculation();
      if (isMember) left = this.dialect === 'python' ? contains(right, left, this.site) : NOTHING;
      else if (operator.endsWith('~')) left = matches(left, right, this.site);
      else left = /^(?:[=!]=|eq|ne$)/.test(operator) ? equals(left, right, this.site) : NOTHING;
      if (/^[!n]/.test(operator)) left = { ...NOTHING, test: not(left.test) };
    }
    return negations === 0 ? left : { ...NOTHING, test: negations === 1 ? not(left.test) : undefined };
  }

  private calculation(): Thing {
    let left = this.chain();
    for (;;) {
      const operator = this.takeOperator(/^[-+/%*]$/);
      if (!operator) return left;
      left = derived([left, this.chain()], (things) => calculated(operator, things));
    }
  }
}
