import type { Context } from '../../engine/model/context.ts';
import { type Fields, fieldsOf, itemsOf, jsonFields, textOf } from '../../engine/model/json.ts';
import { join } from '../../engine/model/path.ts';
import { settingsPaths } from '../settings/file.ts';

const CONFIG_BYTES = 32_000_000;

/** A file that configures Claude Code, read as far as it is JSON at all. */
export interface Source {
  readonly path: string;
  readonly config: Fields;
}

function read(path: string, { world }: Context): Fields {
  return jsonFields(world.read(path, CONFIG_BYTES));
}

/** `.claude.json`: the account, and the MCP servers of the user and of each project. */
export function clientState(context: Context): Source {
  const { world, places } = context;
  const path = join(world.env('CLAUDE_CONFIG_DIR') ? places.agent : places.home, '.claude.json');
  return { path, config: read(path, context) };
}

/** The files whose hooks, commands and servers apply in this project. */
export function configSources(context: Context): Source[] {
  const { places } = context;
  const { path, config } = clientState(context);
  const local = fieldsOf(fieldsOf(config.projects)[places.project]);
  const mcpServers = { ...fieldsOf(config.mcpServers), ...fieldsOf(local.mcpServers) };
  const files = [...settingsPaths(places), join(places.project, '.mcp.json')];
  return [...files.map((file) => ({ path: file, config: read(file, context) })), { path, config: { mcpServers } }];
}

/** A path with `~` for the home folder. */
export function shownPath(path: string, { places: { home, project } }: Context): string {
  if (project !== home && path.startsWith(`${project}/`)) return path.slice(project.length + 1);
  return path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}

/** Settings whose value is a command, or an object with a `command`. */
export const HELPERS: readonly string[] = [
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
  'otelHeadersHelper',
  'statusLine',
  'subagentStatusLine',
  'fileSuggestion',
];

/** Every hook, even in a file that is malformed elsewhere. */
export function handlersIn(config: Fields): { event: string; matcher: string; handler: Fields }[] {
  return Object.entries(fieldsOf(config.hooks)).flatMap(([event, groups]) =>
    itemsOf(groups)
      .map(fieldsOf)
      .flatMap(({ matcher, hooks }) =>
        itemsOf(hooks).map((each) => ({ event, matcher: textOf(matcher), handler: fieldsOf(each) })),
      ),
  );
}
