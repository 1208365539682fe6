import type { Destroy } from '../model/harm.ts';
import type { Site } from '../model/site.ts';
import { hostOf } from '../model/url.ts';
import { known } from '../model/value.ts';
import { wordSet } from '../programs/args.ts';
import { emitHarm, worded } from '../programs/vendors/table.ts';
import { deletingMutation } from '../scan/graphql.ts';
import { cypherHarm, mongoHarm, redisHarm } from '../scan/queries.ts';
import { sqlHarm } from '../scan/sql/index.ts';
import { isTrial } from '../scan/stages.ts';
import { fields, isShell, type McpCall, mentions, useFiles, useShell } from './mcp-local.ts';
import { BUILDING, LOOKING, NAME_ROWS, type NameRow, SLIGHT, SLIGHT_NAMES } from './mcp-names.ts';
import type { Input } from './tool.ts';

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])(?=[A-Z])/g, '$1 ')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** Some servers wrap all their arguments in one object. */
function unwrapped(input: Input): Input {
  const inner = [input.params, input.parameters, input.arguments, input.input, input.request];
  return Object.assign({}, input, ...inner.filter((each) => typeof each === 'object' && !Array.isArray(each)));
}

function callOf(tool: string, input: Input): McpCall {
  const [, server = '', ...rest] = tool.split('__');
  const name = rest.join('__');
  return { name, words: wordsOf(name), server: wordsOf(server), input: unwrapped(input) };
}

/** The values that say which thing, account or stage a call is about. */
function subjectsOf(input: Input): string[] {
  const names =
    /(?:id|name|ref|project|database|table|collection|branch|env|environment|target|namespace|bucket|^to)$/i;
  return Object.entries(input).flatMap(([key, value]) => (names.test(key) && typeof value === 'string' ? [value] : []));
}

const STATEMENT =
  /^\s*(?:--|\/\*|\(|(?:select|with|insert|update|delete|drop|truncate|alter|create|begin|start|do|exec\w*|use|set|explain|if|declare)\b)/i;

/** `EXPLAIN ANALYZE` runs its statement, and Neon's tool analyzes unless it is told not to. */
function onlyExplains({ input, words, server }: McpCall): boolean {
  return mentions(words, 'explain') && !(input.analyze ?? mentions(server, 'neon'));
}

/** A search for the words "drop table" is not a statement, so the tool must be one that runs them. */
function queryHarm(call: McpCall): Destroy | undefined {
  const { input, words, server } = call;
  if (mentions(words, 'search docs documentation validate format lint translate') || onlyExplains(call))
    return undefined;
  const names = [...server, ...words];
  const runs = mentions(
    words,
    'sql query execute exec run migration transaction statement cypher graphql command eval',
  );
  const texts = fields(
    input,
    `sql sqlstatement sqlstatements ${runs ? 'query queries statement statements command code' : ''}`,
  );
  const text = texts.map((value) => value.text).join('\n;\n');
  if (mentions(names, 'redis valkey upstash')) return redisHarm(texts.map((value) => value.text).join(' '));
  if (mentions(names, 'mongo mongodb mongosh')) return mongoHarm(text);
  if (mentions(names, 'cypher neo4j')) return cypherHarm(text);
  const field = deletingMutation(text);
  if (field) return { kind: 'destroy', domain: 'tool', loss: `run the deleting mutation ${field}` };
  return STATEMENT.test(text) ? sqlHarm(text, mentions(names, 'mysql mariadb') ? 'mysql' : 'standard') : undefined;
}

function updatesEverything({ words, input }: McpCall): Destroy | undefined {
  const isUnfiltered = Object.keys(Object(input.filter)).length === 0 && typeof input.collection === 'string';
  if (!isUnfiltered || !words.join(' ').includes('update many')) return undefined;
  return { kind: 'destroy', domain: 'db', loss: `change every document in ${input.collection}` };
}

function isVerb(word: string): boolean {
  return mentions([word], `${LOOKING} ${BUILDING}`) || NAME_ROWS.some(({ verbs }) => wordSet(verbs).has(word));
}

/** The last word can turn an action into a report on it or a draft of it: `deploy_status`, `send_message_draft`. */
function stopsShort(words: readonly string[]): boolean {
  const [before = '', last = ''] = ['', ...words].slice(-2);
  return last === 'draft' ? !isVerb(before) : mentions([last], 'status logs info preview link');
}

function isSlight(words: readonly string[], server: readonly string[]): boolean {
  if (SLIGHT_NAMES.test(`${server.join(' ')}: ${words.join(' ')}`)) return true;
  return mentions(words, SLIGHT) && !mentions([...server, ...words], 'redis api access ssh secret kms cluster pool');
}

function rowFor(words: readonly string[], server: readonly string[]): NameRow | undefined {
  const verb = words.find(isVerb) ?? '';
  const isSimulated = verb === 'stop' && mentions(words, 'sim simulator emulator');
  if (stopsShort(words) || mentions([verb], LOOKING) || isSimulated) return undefined;
  const names = [...server, ...words];
  const verbs = mentions([verb], BUILDING) ? [verb] : words;
  const row = NAME_ROWS.find(
    (each) =>
      mentions(verbs, each.verbs) &&
      (!each.nouns || mentions(names, each.nouns)) &&
      (!each.last || each.last === words.at(-1)),
  );
  return row?.domain === 'tool' && !row.nouns && isSlight(words, server) ? undefined : row;
}

function useRequest({ input }: McpCall, site: Site): void {
  const [url] = fields(input, 'url uri endpoint');
  const [method] = fields(input, 'method');
  if (!url || !method) return;
  const data = fields(input, 'body data json');
  site.emit({
    kind: 'send',
    host: hostOf(url.text),
    url: url.text,
    method: method.text.toUpperCase(),
    data,
    credentials: [],
  });
}

/** One tool may do many things and take the verb as an argument. */
function actionOf(call: McpCall): string[] {
  const { input, words } = call;
  if (mentions(words.slice(0, 1), LOOKING)) return [];
  const isRequest = fields(input, 'url uri').length > 0;
  const keys = `action runaction operation op ${isRequest ? '' : 'method'} ${isShell(call) || input.args ? '' : 'command'}`;
  return fields(input, keys).flatMap(({ text }) => (/^[\w.-]{1,40}$/.test(text) ? wordsOf(text) : []));
}

function useName(call: McpCall, settings: readonly string[], site: Site): void {
  const { input, words, server, name } = call;
  const row = rowFor([...actionOf(call), ...words], server);
  const isRehearsal =
    input.dry_run === true || input.dryRun === true || (row?.domain === 'deploy' && isTrial(settings));
  if (!row || isRehearsal) return;
  const [target] = settings;
  const isPlaced = target === undefined || row.loss.includes('{');
  const loss = isPlaced ? worded(row.loss, target) : `${row.loss} (${target})`;
  emitHarm(site, row.domain, { loss, by: name, target, settings });
}

/** Reports what an MCP tool would do, from the words of its name and from its arguments. */
export function useMcpTool(tool: string, input: Input, outer: Site): void {
  const call = callOf(tool, input);
  const site = outer.at({ argv: [known(call.name)] });
  const settings = subjectsOf(call.input);
  const harm = queryHarm(call) ?? updatesEverything(call);
  if (harm) site.emit({ ...harm, by: call.name, settings: [...settings, call.server.join('-')] });
  if (harm || useFiles(call, site)) return;
  useShell(call, site);
  useRequest(call, site);
  useName(call, settings, site);
}
