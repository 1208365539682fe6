import { hasRealFilter } from './filter.ts';
import type { Token } from './tokens.ts';

interface Loss {
  /** To follow "would". */
  readonly loss: string;
  /** The table, or whatever else is named. */
  readonly target: string;
  /** Only a definition goes, so creating it anew makes up for it. */
  readonly definition?: boolean;
  /** The columns that are overwritten, if no more is lost. */
  readonly columns?: readonly string[];
}

export interface SqlLoss extends Loss {
  readonly verb: string;
}

/** Reads the tokens that follow a verb. */
type Clause = (rest: readonly Token[]) => Loss[];

const NOISE = /^(?:IF|NOT|EXISTS|ONLY|TABLE|FROM|LOW_PRIORITY|QUICK|IGNORE|CONCURRENTLY|COLUMN|BY)$/;

/** The name that these tokens start with, dots included. */
export function nameIn(tokens: readonly Token[]): string {
  let at = tokens.findIndex(({ key }) => !NOISE.test(key));
  const parts: string[] = [];
  for (let token = tokens[at]; token && token.kind !== 'sign' && token.kind !== 'group'; token = tokens[at]) {
    parts.push(token.text);
    if (tokens[at + 1]?.key !== '.') break;
    at += 2;
  }
  return parts.join('.');
}

function namesIn(tokens: readonly Token[]): string[] {
  return [nameIn(tokens.slice(0, 12)), ...namesAfter(tokens, /^,$/)].filter(Boolean);
}

/** The name after each such word. It is empty where a list stands instead. */
export function namesAfter(tokens: readonly Token[], word: RegExp): string[] {
  return tokens.flatMap(({ key }, index) => (word.test(key) ? nameIn(tokens.slice(index + 1, index + 12)) : []));
}

const HOLDS_DATA = /^(?:TABLE|DATABASE|SCHEMA|KEYSPACE|TABLESPACE|COLLECTION|MEASUREMENT|DATASET|CATALOG|STAGE)$/;
const DEFINITION = /^(?:VIEW|FUNCTION|PROCEDURE|TRIGGER|POLICY|TYPE|DOMAIN|SEQUENCE|EXTENSION|USER|ROLE|LOGIN)$/;

const drop: Clause = (words) => {
  const [kind, ...rest] = /^(?:MATERIALIZED|EXTERNAL|FOREIGN)$/.test(words[0]?.key ?? '') ? words.slice(1) : words;
  const key = kind?.key ?? '';
  const what = key.toLowerCase();
  if (key === 'OWNED') return namesIn(rest).map((target) => ({ target, loss: `drop everything that ${target} owns` }));
  if (HOLDS_DATA.test(key)) {
    const content = key === 'TABLE' ? 'all its rows' : 'everything in it';
    return namesIn(rest).map((target) => ({ target, loss: `drop the ${what} ${target} and ${content}` }));
  }
  if (!DEFINITION.test(key)) return [];
  const cascades = rest.some((token) => token.key === 'CASCADE');
  const tail = cascades ? ' and all that depends on it' : '';
  return namesIn(rest).map((target) => ({ target, loss: `drop the ${what} ${target}${tail}`, definition: !cascades }));
};

const truncate: Clause = (rest) => namesIn(rest).map((target) => ({ target, loss: `delete every row of ${target}` }));

const remove: Clause = (rest) => {
  const from = rest.findIndex(({ key }) => key === 'FROM');
  const target = nameIn(rest.slice(Math.max(from, 0)));
  return target && !hasRealFilter(rest) ? [{ target, loss: `delete every row of ${target}` }] : [];
};

const update: Clause = (rest) => {
  const set = rest.findIndex(({ key }) => key === 'SET');
  const target = nameIn(rest);
  if (set < 1 || hasRealFilter(rest)) return [];
  const columns = namesAfter(rest.slice(set), /^(?:SET|,)$/);
  return [{ target, columns, loss: `overwrite ${columns[0] || 'columns'} in every row of ${target}` }];
};

/** What `ALTER TABLE … DROP` can name without losing data. */
const NO_DATA = /^(?:CONSTRAINT|INDEX|KEY|PRIMARY|FOREIGN|CHECK|DEFAULT|NOT|IDENTITY|EXPRESSION|PROJECTION|ROW|TTL)$/;

const alter: Clause = (rest) => {
  if (rest[0]?.key !== 'TABLE') return [];
  const target = nameIn(rest);
  // ClickHouse changes rows through ALTER.
  const changesRows = rest.some(({ key }, index) => /^(?:DELETE|UPDATE)$/.test(key) && rest[index - 1]?.key !== 'ON');
  if (changesRows && !hasRealFilter(rest)) return [{ target, loss: `delete or overwrite every row of ${target}` }];
  return rest.flatMap(({ key }, index) => {
    const next = rest[index + 1]?.key ?? '';
    if ((key === 'DROP' || key === 'TRUNCATE') && /^PART(?:ITION)?$/.test(next)) {
      return [{ target, loss: `delete a whole partition of ${target}` }];
    }
    if (key !== 'DROP' || NO_DATA.test(next)) return [];
    const column = nameIn(rest.slice(index + 1, index + 6));
    return [{ target, loss: `drop the column ${column} of ${target} and its values` }];
  });
};

function replaces(start: string): Clause {
  return (rest) => {
    const head = rest.slice(0, 3).map(({ key }) => key);
    const target = nameIn(rest.slice(start.split(' ').length));
    return `${head.join(' ')} `.startsWith(`${start} `) ? [{ target, loss: `replace all that ${target} holds` }] : [];
  };
}

const CLAUSES: Readonly<Record<string, Clause>> = {
  DROP: drop,
  TRUNCATE: truncate,
  DELETE: remove,
  UPDATE: update,
  ALTER: alter,
  CREATE: replaces('OR REPLACE TABLE'),
  INSERT: replaces('OVERWRITE'),
  RESTORE: replaces('DATABASE'),
};

/** After these, a verb is only mentioned: `ON DELETE CASCADE`, `FOR UPDATE`, `SELECT truncate`. */
const MENTIONS = /^(?:ON|FOR|DO|KEY|OR|OF|BEFORE|AFTER|SELECT|BY|WHERE|AND|SET|FROM|COLUMN|ADD|AS|[,.=])$/;

function startsClause(tokens: readonly Token[], at: number, current: string | undefined): boolean {
  const key = tokens[at]?.key ?? '';
  if (!Object.hasOwn(CLAUSES, key) || MENTIONS.test(tokens[at - 1]?.key ?? '')) return false;
  if (current === 'ALTER') return tokens[at + 1]?.key === 'TABLE';
  // In a MERGE, `THEN DELETE` names no table and acts on matched rows only.
  if (key === 'DELETE' && tokens[at - 1]?.key === 'THEN') return tokens[at + 1]?.key === 'FROM';
  return tokens[at + 1]?.kind !== 'group' || key !== 'TRUNCATE';
}

/** The losses at one level of parentheses. T-SQL needs no semicolons, so a level can hold several verbs. */
export function lossesAt(tokens: readonly Token[]): SqlLoss[] {
  const starts: number[] = [];
  for (let at = 0; at < tokens.length; at++) {
    if (startsClause(tokens, at, tokens[starts.at(-1) ?? -1]?.key)) starts.push(at);
  }
  return starts.flatMap((at, index) => {
    const verb = tokens[at]?.key ?? '';
    const losses = CLAUSES[verb]?.(tokens.slice(at + 1, starts[index + 1])) ?? [];
    return losses.map((loss) => ({ ...loss, verb }));
  });
}
