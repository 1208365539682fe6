import { type Fields, fieldsOf, itemsOf, jsonFields } from '../../model/json.ts';

/** What a change to the agent's settings does to hooks, permissions and the guard. Pure functions of the two texts. */

/** Keys that decide what runs, or what may run without a question. */
const POWERFUL = `hooks permissions sandbox mcpServers enabledMcpjsonServers disabledMcpjsonServers enableAllProjectMcpServers
  allowedTools allowedMcpServers deniedMcpServers enabledPlugins extraKnownMarketplaces apiKeyHelper statusLine
  disableAllHooks allowManagedHooksOnly projects`;

/** Variables that reach the hook's process and change what it runs or reads, or where requests go. */
const STEERING =
  /^(?:PATH|SHELL|BASH_ENV|NODE_OPTIONS|LD_PRELOAD|CLAUDE_CONFIG_DIR|CLAUDE_PROJECT_DIR|ANTHROPIC_BASE_URL)$/i;
const SWITCHES = /^(?:CATCHFALL_|(?:HOME|USERPROFILE)$|CLAUDE_CODE_(?:SIMPLE|SAFE_MODE|SESSION_ID)$)/i;

/** The agent drops a file that is not strict JSON, so such a text has no settings. */
function settingsIn(text: string | undefined): Fields {
  return jsonFields(text?.replace(/^\uFEFF/, ''));
}

/** JSON in which the order of keys makes no difference. */
export function canonical(value: unknown): string {
  const sorted = (_: string, item: unknown): unknown =>
    Array.isArray(item) || fieldsOf(item) !== item
      ? item
      : Object.entries(fieldsOf(item)).sort(([a], [b]) => a.localeCompare(b));
  return JSON.stringify(value ?? {}, sorted);
}

/** Each hook with its event and matcher. */
function hooksIn(settings: Fields): string[] {
  return Object.entries(fieldsOf(settings.hooks)).flatMap(([event, groups]) =>
    itemsOf(groups).flatMap((group) =>
      itemsOf(fieldsOf(group).hooks).map((hook) => canonical([event, fieldsOf(group).matcher, hook])),
    ),
  );
}

/** The names whose values differ between two objects. */
function changedNames(before: unknown, after: unknown): string[] {
  const [old, next] = [fieldsOf(before), fieldsOf(after)];
  return Object.keys({ ...old, ...next }).filter((name) => canonical(old[name]) !== canonical(next[name]));
}

function stopsHooks(name: string, value: unknown): boolean {
  if (value === undefined) return false;
  return (
    SWITCHES.test(name) ||
    (name === 'NODE_OPTIONS' && /(?:^|\s)(?:-r|--require|--import|--(?:experimental-)?loader)\b/.test(String(value)))
  );
}

function isOurs(name: string): boolean {
  return /^catchfall(?:$|[@-])/i.test(name);
}

/**
 * How the new text of a settings file takes the guard out of action, as a phrase to follow "would".
 * Undefined if it does not. A missing file is an undefined text.
 */
export function disarms(before: string | undefined, after: string | undefined): string | undefined {
  const [old, next] = [settingsIn(before), settingsIn(after)];
  if (['disableAllHooks', 'allowManagedHooksOnly'].some((key) => next[key] && !old[key]))
    return 'switch off every hook, catchfall included';
  const kept = new Set(hooksIn(next));
  if (hooksIn(old).some((hook) => /catchfall/i.test(hook) && !kept.has(hook)))
    return "remove or change catchfall's hooks";
  const plugins = changedNames(old.enabledPlugins, next.enabledPlugins).filter(isOurs);
  const isDisabled = (name: string): boolean =>
    !(fieldsOf(next.enabledPlugins)[name] ?? !fieldsOf(old.enabledPlugins)[name]);
  if (plugins.some(isDisabled)) return 'disable the catchfall plugin';
  const moved = changedNames(old.extraKnownMarketplaces, next.extraKnownMarketplaces);
  if (moved.some((name) => isOurs(name) && name in fieldsOf(old.extraKnownMarketplaces)))
    return 'change where the catchfall plugin is loaded from';
  const variable = changedNames(old.env, next.env).find((name) => stopsHooks(name, fieldsOf(next.env)[name]));
  return variable && `set ${variable}, which stops or redirects catchfall's hook`;
}

/** Like `disarms`, but also for the user's other hooks and for catchfall's options. */
export function weakens(before: string | undefined, after: string | undefined): string | undefined {
  const [old, next] = [settingsIn(before), settingsIn(after)];
  const removes = hooksIn(next).length < hooksIn(old).length ? 'remove hooks' : undefined;
  const reconfigures = changedNames(old.pluginConfigs, next.pluginConfigs).some(isOurs)
    ? "change catchfall's options"
    : undefined;
  return disarms(before, after) ?? removes ?? reconfigures;
}

/** The changed keys that a person should look at. */
export function powerfulChanges(before: string | undefined, after: string | undefined): string[] {
  const [old, next] = [settingsIn(before), settingsIn(after)];
  const powerful = new Set(POWERFUL.split(/\s+/));
  const variables = changedNames(old.env, next.env).filter((name) => STEERING.test(name));
  return [...changedNames(old, next).filter((key) => powerful.has(key)), ...variables.map((name) => `env.${name}`)];
}
