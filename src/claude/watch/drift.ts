import { type Fields, fieldsOf, parsed, textOf } from '../../engine/model/json.ts';
import { join } from '../../engine/model/path.ts';
import { shortened } from '../../engine/model/words.ts';
import { canonical, disarms } from '../../engine/rules/secret/settings.ts';
import { GUARDS } from '../../engine/rules/session/guards.ts';
import { maskSecrets } from '../../engine/scan/secrets.ts';
import { digest, fileName } from '../../session/marks.ts';
import { replaceFile } from '../../session/store.ts';
import { readSettings, settingsPaths } from '../settings/file.ts';
import { backUp, historyFolder, latestBackup, settingsBackups } from './backups.ts';
import type { Moment, Report } from './moment.ts';
import { configSources, HELPERS, handlersIn, type Source, shownPath } from './sources.ts';

/** Notices changes to the settings: between sessions, and in the middle of one. */

const SHOWN_CHANGES = 8;
const SEEN_BYTES = 8_000_000;

/** What matters in a configuration: a fingerprint for each line of a diff. Values of variables are never in a line. */
type Facts = Record<string, string>;

function factsOf(config: Fields): Facts {
  const named = (label: string, value: unknown): [string, unknown][] =>
    Object.entries(fieldsOf(value)).map(([name, each]) => [`${label} ${name}`, each]);
  const permissions = Object.entries(fieldsOf(config.permissions)).flatMap(([kind, value]) =>
    (Array.isArray(value) ? value : [value]).map((rule): [string, unknown] => [`permissions.${kind} ${rule}`, rule]),
  );
  const hooks = handlersIn(config).map(({ event, matcher, handler }): [string, unknown] => [
    `hook ${event}${matcher ? `(${matcher})` : ''}: ${textOf(handler.command ?? handler.url ?? handler.type)}`,
    handler,
  ]);
  const switches = ['disableAllHooks', 'enableAllProjectMcpServers', ...HELPERS].filter((key) => config[key]);
  const plugins = named('plugin', config.enabledPlugins).filter(([, enabled]) => enabled);
  const all = [
    ...switches.map((key): [string, unknown] => [key, config[key]]),
    ...[...hooks, ...permissions, ...named('env', config.env), ...named('MCP server', config.mcpServers), ...plugins],
  ];
  const facts: Facts = {};
  for (const [text, value] of all) {
    const line = shortened(maskSecrets(text), 110);
    facts[line] = digest((facts[line] ?? '') + canonical(value));
  }
  return facts;
}

function changesBetween(before: Fields, after: Facts): string[] {
  const lines = Object.keys(after).filter((line) => before[line] !== after[line]);
  const changes = [
    ...Object.keys(before).flatMap((line) => (line in after ? [] : [`- ${line}`])),
    ...lines.map((line) => (line in before ? `~ ${line}` : `+ ${line}`)),
  ];
  // Granted permissions pile up in ordinary use, and must not push the rest out of sight.
  const isGrant = (change: string): number => Number(change.startsWith('+ permissions.allow'));
  return changes.sort((a, b) => isGrant(a) - isGrant(b));
}

/** Compares a file with how the last session found it, and remembers it for the next. */
function driftOf({ path, config }: Source, { context }: Moment): string[] {
  const { places, world } = context;
  // Its servers depend on the project.
  const name = path.endsWith('/.claude.json') ? `seen-${fileName(places.project)}` : 'seen';
  const record = join(historyFolder(places, path), name);
  const seen = parsed(world.read(record, SEEN_BYTES));
  const facts = factsOf(config);
  const changes = changesBetween(fieldsOf(seen), facts);
  if (!seen || changes.length > 0) replaceFile(record, JSON.stringify(facts));
  if (!seen || changes.length === 0) return [];
  const more = changes.length > SHOWN_CHANGES ? [`and ${changes.length - SHOWN_CHANGES} more`] : [];
  const lines = [...changes.slice(0, SHOWN_CHANGES), ...more].map((line) => `  ${line}`);
  return [`${shownPath(path, context)} has changed since the last session:`, ...lines];
}

/** The latest backup is also what a change in mid-session is compared with. */
export function backUpAll(moment: Moment): undefined {
  const { places } = moment.context;
  for (const path of settingsPaths(places)) backUp(readSettings(path), places, moment.option(GUARDS.drift, 'backups'));
}

export function drift(moment: Moment): Report | undefined {
  const { context } = moment;
  const files = settingsPaths(context.places).map(readSettings);
  const ignored = files.flatMap(({ problem }) => (problem ? [`Claude Code ignores this file: ${problem}`] : []));
  const lines = [...ignored, ...configSources(context).flatMap((source) => driftOf(source, moment))];
  const canRestore = files.some(({ path }) => settingsBackups(context.places, path).length > 0);
  backUpAll(moment);
  if (lines.length === 0) return undefined;
  const safer = `If that was not meant, \`${context.command} doctor --restore-settings\` brings back earlier settings.`;
  return { message: lines.join('\n'), safer: canRestore ? safer : undefined, audience: 'user' };
}

function disarmingChange(moment: Moment): Report | undefined {
  const { event, context } = moment;
  const { places, world } = context;
  const changed = textOf(event.file_path).replaceAll('\\', '/');
  if (!/^(?:user|project|local)_settings$/.test(textOf(event.source)) || !changed) return undefined;
  const real = world.realPath(changed);
  const path = settingsPaths(places).find((each) => real && world.realPath(each) === real) ?? changed;
  const file = readSettings(path);
  // Claude Code drops the whole of a file that has a problem.
  const how = disarms(latestBackup(places, path)?.text, file.problem ? undefined : file.text);
  if (!how) {
    backUp(file, places, moment.option(GUARDS.drift, 'backups'));
    return undefined;
  }
  const cause = file.problem ? ` (${file.problem})` : '';
  return {
    message: `A change to ${shownPath(path, context)} would ${how}${cause}. This session keeps its old settings, but the file stays changed.`,
    safer: `If you meant it, restart Claude Code; \`${context.command} uninstall\` removes catchfall cleanly. If not, run \`${context.command} doctor --restore-settings\`.`,
  };
}

/** The client may not show why it held a change back, so the user is told with the next prompt or answer. */
export function disarm(moment: Moment): Report | undefined {
  const { store } = moment;
  if (moment.name === 'ConfigChange') {
    const report = disarmingChange(moment);
    if (report) store.set('held-back', JSON.stringify(report));
    return report;
  }
  const held = parsed(store.text('held-back')) as Report | undefined;
  store.remove('held-back');
  return held && { ...held, mild: true, audience: 'user' };
}
