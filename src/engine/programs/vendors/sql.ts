import { LIMITS } from '../../model/limits.ts';
import type { Call, Program, Programs, Site } from '../../model/site.ts';
import { concat, contentOf, HOLE, isKnown, known, UNKNOWN, type Value } from '../../model/value.ts';
import { plural } from '../../model/words.ts';
import { isReadable } from '../../scan/encoding.ts';
import { sqlHarm } from '../../scan/sql/index.ts';
import type { Dialect } from '../../scan/sql/tokens.ts';
import { type Args, parseArgs, type Syntax } from '../args.ts';
import { environment, madeKey } from './line.ts';

/** Where a program takes its statements from, beside standard input. */
export interface Client extends Syntax {
  /** The subcommand that runs them, as a pattern for the operands joined by spaces. */
  readonly verb?: RegExp;
  /** Options whose value is statements, and options whose value is a file of them. */
  readonly inline?: string;
  readonly file?: string;
  /** Operands from this one on are statements. */
  readonly from?: number;
  /** Options with which it runs nothing, or nothing that matters. */
  readonly idle?: string;
  /** It reaches real data only with one of these options. */
  readonly needs?: string;
  readonly env?: string;
}

interface SqlClient extends Client {
  readonly dialect?: Dialect;
  /** Its first operand is a database file. */
  readonly embedded?: boolean;
}

/** psql's `\i`, MySQL's `source`, SQLite's `.read`, sqlcmd's `:r` and SQL*Plus's `@`. */
const INCLUDE = /^[ \t]*(?:(?:\\i|\\ir|\\include|\\\.|source|\.read|:r)[ \t]+|@)["']?([^\s;"']+).*/gim;
/** psql's `\!` and SQLite's `.shell` hand the rest of the line to a shell. */
const SHELL_ESCAPE = /^[ \t]*(?:\\!|\.shell |\.system )(.+)/gm;
/** SQLite's commands that replace a whole file: the one they name, or with `.restore` the open database. */
const REPLACES_FILE = /^[ \t]*\.(backup|save|output|once|restore) +["']?([^\s"'|-][^\s"']*)["']?[ \t]*$/gm;
/** The start of a statement that a query builds, for another client to run. */
const BUILT = /'((?:drop|truncate|delete from)\b[^']{0,200})'/i;
const DEEPEST_INCLUDE = 3;

function withIncludes(text: string, site: Site, depth = 0): string {
  if (depth === DEEPEST_INCLUDE) return text;
  return text.replace(INCLUDE, (line, file: string) => {
    if (site.files.kind(file) !== 'file') return line;
    const included = contentOf(site.files.read(known(file)));
    site.spend(100 + (included.length >> 6));
    return isReadable(included, site) ? `${withIncludes(included, site, depth + 1)};` : line;
  });
}

function isTooLarge({ origins }: Value, { world }: Site): boolean {
  return origins.some(
    (origin) =>
      origin.kind === 'file' && !origin.indirect && (world.stat(origin.path)?.size ?? 0) > LIMITS.sourceLength,
  );
}

/** The arguments of a client, and all the statements that it would run. Nothing, if it would not run. */
export function readClient(spec: Client, call: Call): { args: Args; text: string } | undefined {
  const { site, stdin } = call;
  const args = parseArgs(call.args, {
    ...spec,
    valued: `${spec.valued ?? ''} ${spec.inline ?? ''} ${spec.file ?? ''}`,
  });
  if (args.has(`--help --version ${spec.idle ?? ''}`)) return undefined;
  if (spec.needs && !args.has(spec.needs)) return undefined;
  if (spec.verb && !spec.verb.test(args.operands.map(({ text }) => text).join(' '))) return undefined;
  const files = args.values(spec.file ?? '').filter(({ text }) => text !== '-');
  const sources: Value[] = [
    ...args.values(spec.inline ?? ''),
    ...args.operands.slice(spec.from ?? args.operands.length),
    ...files.map((file) => site.files.read(file)),
    ...(stdin ? [stdin] : []),
  ];
  const texts = sources.map(contentOf);
  if (sources.some((source) => isTooLarge(source, site))) {
    const why = `its script is past the limit of ${plural(LIMITS.sourceLength, 'character')}`;
    site.emit({ kind: 'unresolved', what: 'failure', why, text: call.name });
  } else if (texts.includes(HOLE)) {
    site.emit({ kind: 'unresolved', what: 'code', why: `${call.name} runs statements that cannot be read beforehand` });
  }
  return { args, text: texts.filter((text) => isReadable(text, site)).join('\n;\n') };
}

/** A local database file can be saved, so changing it is an edit like any other. */
function editDatabase(file: Value | undefined, site: Site): boolean {
  if (!file || /^(?::memory:|)$/.test(file.text)) return true;
  const path = file.text.replace(/^file:(?:\/\/)?|\?.*/g, '');
  // A folder that is not there may only be closed to us.
  const isUnseen =
    site.files.kind(path) === 'unknown' || site.files.kind(path.replace(/[^/]{0,255}$/, '.')) === 'missing';
  if (isUnseen || /^(?:md|motherduck):/.test(path)) return false;
  site.files.write(file.choices ? file : known(path), 'edit');
  const logs = [`${path}-wal`, `${path}.wal`].filter((log) => site.files.kind(log) === 'file');
  for (const log of logs) site.files.write(known(log), 'edit');
  return true;
}

function client(spec: SqlClient): Program {
  return (call) => {
    const { site } = call;
    const read = readClient(spec, call);
    if (!read) return undefined;
    const [database] = read.args.operands;
    const text = withIncludes(read.text, site);
    for (const [, line = ''] of text.matchAll(SHELL_ESCAPE))
      site.enter({ language: 'bash', from: { text: known(line) } });
    const harm = sqlHarm(text, spec.dialect);
    if (harm && !(spec.embedded && editDatabase(database, site)))
      site.emit({ ...harm, settings: environment(site, spec.env) });
    for (const [, verb, file = ''] of spec.embedded ? text.matchAll(REPLACES_FILE) : []) {
      if (verb === 'restore') editDatabase(database, site);
      else site.files.write(known(file), 'replace');
    }
    const built = BUILT.exec(text)?.[1];
    return built === undefined ? undefined : known(`${built.replace(/%[IsL]|(?<=[ "`])$/g, HOLE)};`);
  };
}

/** What a dump tool prints: a script that drops each table before it makes it anew. */
function dump(drops: (args: Args) => boolean): Program {
  return ({ args }) =>
    drops(parseArgs(args, { joined: '-p -u -h -U -d' })) ? concat([known('DROP TABLE '), UNKNOWN]) : undefined;
}

export const sqlClients: Programs = {
  'psql pgcli usql ysqlsh vsql': client({
    inline: '-c --command',
    file: '-f --file',
    valued: '-h -p -U -d -v -o -F -P -L -R -T',
    env: 'PGHOST PGDATABASE PGSERVICE',
  }),
  'mysql mariadb mycli mysqlsh': client({
    inline: '-e --execute --init-command',
    valued: '-h -u -P -D -S',
    joined: '-p',
    dialect: 'mysql',
    env: 'MYSQL_HOST',
  }),
  'sqlite sqlite3 duckdb litecli': client({
    inline: '-cmd -c -s -e',
    file: '-init -f',
    valued: '-separator -newline -nullvalue -mmap -maxsize -nonce -vfs',
    idle: '-readonly --readonly',
    singleDash: true,
    from: 1,
    embedded: true,
  }),
  'sqlcmd osql mssql-cli': client({ inline: '-Q -q --query', file: '-i --input-file', valued: '-S -U -P -d -o' }),
  'clickhouse-client clickhouse': client({
    verb: /^(?!local|format)/,
    inline: '-q --query',
    file: '--queries-file',
    valued: '-h -u -d',
    dialect: 'mysql',
  }),
  'cqlsh cockroach trino presto beeline hive spark-sql': client({
    inline: '-e --execute',
    file: '-f --file',
    valued: '-u -p',
  }),
  'snowsql snow': client({ inline: '-q --query', file: '-f --filename', valued: '-a -u -d -s -r -w -c' }),
  'sqlplus sqlcl': client({ singleDash: true, from: 1 }),
  influx: client({ inline: '-execute', singleDash: true }),
  bq: client({ verb: /^query\b/, from: 1, idle: '--dry_run' }),
  turso: client({ verb: /^db shell\b/, from: 3 }),
  pscale: client({ verb: /^shell\b/, dialect: 'mysql' }),
  wrangler: client({ verb: /^d1 execute\b/, inline: '--command', file: '--file', needs: '--remote' }),
  prisma: client({ verb: /^db execute\b/, file: '--file' }),
  supabase: client({ verb: /^db (?:query|execute)\b/, from: 2, file: '-f --file' }),
  heroku: client({ verb: /^(?:data:)?(?:pg:)?psql\b/, inline: '-c --command', file: '-f --file', valued: '-a --app' }),
  'fly flyctl railway': client({
    verb: /^(?:(?:postgres|pg|mpg) )?connect\b/,
    inline: '-c --command',
    valued: '-a --app',
  }),
  aws: client({ verb: /\b(?:execute-statement|start-query-execution)\b/, inline: '--sql --sqls --query-string' }),
  az: client({ verb: /^\w+ flexible-server execute\b/, inline: '-q --querytext', file: '-f --file-path' }),
  gcloud: client({ verb: /\b(?:execute-sql|ddl update|sql connect)\b/, inline: '--sql --ddl', file: '--ddl-file' }),
  'wp typeorm': client({ verb: /^(?:db )?query\b/, from: 1, dialect: 'mysql' }),
  'console drush': client({
    verb: /^(?:dbal:run-sql|doctrine:query:sql|sql[:-]query|sqlq)\b/,
    from: 1,
    dialect: 'mysql',
  }),
  'manage.py rails artisan': client({ verb: /^(?:dbshell|dbconsole|db)(?: |$)/, from: 1 }),
  createdb: (call) => {
    if (call.args.every(isKnown)) call.site.memory.set(madeKey(call), '');
  },
  'mysqldump mariadb-dump': dump((args) => !args.has('--skip-add-drop-table --no-create-info -t --compact')),
  'pg_dump pg_dumpall': dump((args) => args.has('-c --clean')),
};
