import type { Destroy } from '../../model/harm.ts';
import { HOLE } from '../../model/value.ts';
import { plural } from '../../model/words.ts';
import { lossesAt, nameIn, namesAfter, type SqlLoss } from './clauses.ts';
import { type Dialect, type Statement, statementsIn, type Token } from './tokens.ts';

const GATE = /drop|truncate|delete|update|replace|overwrite|restore/i;
const DEEPEST = 4;
const ROUTINE = /^(?:FUNCTION|PROCEDURE|PROC|TRIGGER|RULE|POLICY|EVENT|PUBLICATION)$/;
const CREATED = /^(?:TABLE|DATABASE|SCHEMA|VIEW|FUNCTION|PROCEDURE|TRIGGER|POLICY|TYPE|SEQUENCE|USER|ROLE)$/;
const RUNS_STRINGS = /^(?:DO|EXEC|EXECUTE|PREPARE|SP_EXECUTESQL|SP_MSFOREACHTABLE)$/;

function has(tokens: readonly Token[], pattern: RegExp): boolean {
  return tokens.some(({ key }) => pattern.test(key));
}

function isStructural({ verb }: SqlLoss): boolean {
  return verb !== 'DELETE' && verb !== 'UPDATE';
}

function onlyDescribes({ tokens, levels }: Statement): boolean {
  const first = tokens[0]?.key ?? '';
  if (first === 'EXPLAIN') return !levels.slice(0, 2).some((level) => has(level.slice(0, 4), /^ANALY[SZ]E$/));
  return /^(?:GRANT|REVOKE|DENY|SHOW|COMMENT|DESCRIBE|HELP)$/.test(first);
}

/** How many `BEGIN … END` blocks the tokens open, less those they close. */
function blocksOpened(tokens: readonly Token[]): number {
  return tokens.reduce((open, { key }, index) => {
    if (key === 'BEGIN' || (key === 'CASE' && tokens[index - 1]?.key !== 'END')) return open + 1;
    return key === 'END' && !/^(?:IF|LOOP|WHILE|REPEAT)$/.test(tokens[index + 1]?.key ?? '') ? open - 1 : open;
  }, 0);
}

/** SQL that a statement builds and runs: a `DO` block, `EXECUTE '…'` or a query before `\gexec`. */
function builtSql({ tokens, levels, runsResult }: Statement): string[] {
  const runs = tokens.some(({ key }, index) => RUNS_STRINGS.test(key) && (key !== 'DO' || index === 0));
  if (!runs && !runsResult) return [];
  const strings = levels.flat().filter(({ kind }) => kind === 'string');
  return strings.map(({ text }) => text.replace(/%[IsL]|\?|(?<= )$/g, HOLE));
}

/** Follows a script, since earlier and later statements can make one harmless. */
class Script {
  private readonly losses: SqlLoss[] = [];
  /** What the script has made itself, in lower case, and whether it is temporary. */
  private readonly own = new Map<string, boolean>();
  private readonly defined = new Set<string>();
  /** The columns that it has added, as `table column` in lower case. Filling them loses nothing. */
  private readonly added = new Set<string>();
  private transactionStart: number | undefined;
  private routineDepth = 0;

  constructor(private readonly dialect: Dialect) {}

  read(text: string, depth: number): void {
    for (const statement of statementsIn(text, this.dialect)) {
      const { tokens, levels } = statement;
      const defines =
        tokens[0]?.key === 'CREATE' && has(tokens.slice(1, 8), ROUTINE) && !has(tokens.slice(1, 4), /^TABLE$/);
      if (defines || this.routineDepth > 0) this.routineDepth = Math.max(0, this.routineDepth + blocksOpened(tokens));
      else if (!onlyDescribes(statement)) {
        if (depth === 0) this.followTransaction(tokens);
        for (const loss of levels.flatMap(lossesAt)) if (!this.isOwn(loss)) this.losses.push(loss);
        if (depth < DEEPEST) for (const built of builtSql(statement)) this.read(built, depth + 1);
      }
      if (tokens[0]?.key === 'CREATE') this.noteCreated(tokens);
      if (tokens[0]?.key === 'ALTER') this.noteAdded(tokens);
    }
  }

  lasting(): SqlLoss[] {
    return this.losses.filter(({ definition, target }) => !definition || !this.defined.has(target.toLowerCase()));
  }

  /** A CREATE can fail on a table that exists, so only its plain opposite is excused. */
  private isOwn({ target, verb, columns }: SqlLoss): boolean {
    if (columns?.every((column) => this.added.has(`${target} ${column}`.toLowerCase()))) return true;
    const isTemporary = target.includes(HOLE) ? undefined : this.own.get(target.toLowerCase());
    return /^#|^(?:pg_)?temp\./i.test(target) || isTemporary === true || (isTemporary === false && verb === 'DROP');
  }

  private noteCreated(tokens: readonly Token[]): void {
    const kind = tokens.slice(0, 6).findIndex(({ key }) => CREATED.test(key));
    if (kind < 0) return;
    const name = nameIn(tokens.slice(kind + 1)).toLowerCase();
    this.defined.add(name);
    const isTemporary = has(tokens.slice(0, kind), /^TEMP/);
    if (isTemporary || tokens[kind + 1]?.key !== 'IF') this.own.set(name, isTemporary);
  }

  private noteAdded(tokens: readonly Token[]): void {
    const table = nameIn(tokens.slice(1));
    // With IF NOT EXISTS, the column may hold data already.
    if (table.includes(HOLE) || has(tokens.slice(3), /^IF$/)) return;
    for (const column of namesAfter(tokens, /^ADD$/)) this.added.add(`${table} ${column}`.toLowerCase());
  }

  private followTransaction([first, second]: readonly Token[]): void {
    const key = first?.key;
    if (key === 'BEGIN' || key === 'START') this.transactionStart ??= this.losses.length;
    if (key === 'ROLLBACK' && second?.key !== 'TO' && this.transactionStart !== undefined) {
      // MySQL commits at once whatever changes a table's structure.
      const undone = this.losses.splice(this.transactionStart);
      if (this.dialect === 'mysql') for (const loss of undone.filter(isStructural)) this.losses.push(loss);
    }
    if (key === 'COMMIT' || key === 'END' || (key === 'ROLLBACK' && second?.key !== 'TO')) {
      this.transactionStart = undefined;
    }
  }
}

function saferThan(loss: SqlLoss): string {
  if (!isStructural(loss))
    return 'Count the rows with SELECT first, and add a WHERE that picks only the ones you mean.';
  return /^drop the (?:database|schema) /.test(loss.loss)
    ? 'To start afresh, create one with a new name and use that.'
    : 'To set a table or column aside, rename it. To remove some rows, use DELETE with a WHERE that picks them.';
}

/** What running this SQL would destroy, as an effect to emit. The text may have holes. */
export function sqlHarm(text: string, dialect: Dialect = 'standard'): Destroy | undefined {
  if (!GATE.test(text)) return undefined;
  const script = new Script(dialect);
  script.read(text, 0);
  const losses = script.lasting();
  const [first] = losses;
  if (!first) return undefined;
  const more = losses.length > 1 ? `, with ${plural(losses.length - 1, 'more such change')}` : '';
  return {
    kind: 'destroy',
    domain: 'db',
    loss: first.loss + more,
    // An exception for one table must not cover the others.
    target: losses.every(({ target }) => target === first.target) ? first.target : undefined,
    safer: saferThan(first),
  };
}
