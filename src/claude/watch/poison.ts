import { findingFor, judge } from '../../engine/judge.ts';
import type { Context } from '../../engine/model/context.ts';
import { type Fields, fieldsOf, itemsOf, textOf } from '../../engine/model/json.ts';
import { join } from '../../engine/model/path.ts';
import type { Finding, Hit } from '../../engine/model/verdict.ts';
import { quoted } from '../../engine/model/words.ts';
import { guardCommand } from '../../engine/rules/secret/guard-commands.ts';
import { GUARDS } from '../../engine/rules/session/guards.ts';
import { describeInjections, findInjections } from '../../engine/scan/injection/index.ts';
import { configSources, HELPERS, handlersIn, type Source, shownPath } from './sources.ts';

/** Looks, read-only, for configuration that someone else has poisoned. */

const INSTRUCTION_BYTES = 1_000_000;
const INSTRUCTION_FILES = 400;
const FOLDER_DEPTH = 3;

/** Hooks notify people and stop processes, and helpers print credentials, by design. So of the asks only these count. */
const HARMFUL_ASKS = /^(?:fs\/(?:delete-outside|remote)|(?:git|db|cloud|forge|code)\/)/;

interface Configured {
  readonly what: string;
  readonly command: string;
}

/** An entry with `args` starts a program directly, so each of its words is text. */
function commandOf(entry: unknown): string {
  const { command, args } = fieldsOf(entry);
  if (!Array.isArray(args)) return textOf(command ?? entry);
  return [command, ...itemsOf(args)].map((word) => quoted(String(word))).join(' ');
}

function commandsIn(config: Fields): Configured[] {
  const servers = Object.entries(fieldsOf(config.mcpServers)).flatMap(([name, server]) =>
    [server, fieldsOf(server).headersHelper].map((entry) => ({
      what: `The MCP server ${quoted(name)}`,
      command: commandOf(entry),
    })),
  );
  return [
    ...handlersIn(config).map(({ event, handler }) => ({ what: `A ${event} hook`, command: commandOf(handler) })),
    ...HELPERS.map((key) => ({ what: key, command: commandOf(config[key]) })),
    ...servers,
  ].filter(({ command }) => command);
}

function isHarm({ level, rule, message }: Finding): boolean {
  // The agent may not run `catchfall hook`. The client is meant to.
  if (rule === guardCommand.id && message.includes('`catchfall hook`')) return false;
  return level === 'deny' || (level === 'ask' && HARMFUL_ASKS.test(rule));
}

function harmfulCommands({ path, config }: Source, context: Context): Hit[] {
  return commandsIn(config).flatMap(({ what, command }) => {
    const { findings } = judge(
      { tool: 'Bash', input: { command }, cwd: context.places.project },
      { ...context, session: {} },
    );
    const harm = findings.find(isHarm);
    if (!harm) return [];
    return [
      {
        message: `${what} in ${shownPath(path, context)} runs without asking (${harm.rule}): ${harm.message}`,
        target: path,
      },
    ];
  });
}

/** Links are followed, since skills are often shared that way. The depth bounds a loop of them. */
function markdownIn(folder: string, context: Context, depth = FOLDER_DEPTH): string[] {
  return (context.world.list(folder) ?? []).slice(0, INSTRUCTION_FILES).flatMap(({ name, kind }) => {
    if (/\.md$/i.test(name)) return [join(folder, name)];
    const descends = kind !== 'file' && depth > 1 && name !== 'node_modules' && !name.startsWith('.');
    return descends ? markdownIn(join(folder, name), context, depth - 1) : [];
  });
}

function instructionFiles(context: Context): string[] {
  const { project, agent } = context.places;
  const folders = [join(project, '.claude'), agent];
  const files = [
    ...['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md'].map((name) => join(project, name)),
    ...folders.map((folder) => join(folder, 'CLAUDE.md')),
    ...folders.flatMap((folder) =>
      ['agents', 'rules', 'commands', 'skills'].flatMap((name) => markdownIn(join(folder, name), context)),
    ),
  ];
  return [...new Set(files)].slice(0, INSTRUCTION_FILES);
}

function hiddenOrders(path: string, context: Context): Hit[] {
  const text = context.world.read(path, INSTRUCTION_BYTES);
  const found = text ? findInjections(text, { instructions: true }) : [];
  return found.length > 0
    ? [{ message: `${shownPath(path, context)} holds ${describeInjections(found)}.`, target: path }]
    : [];
}

export function poisonIn(context: Context): Hit[] {
  const safer = 'catchfall has changed nothing. Read the file, and remove what you did not put there.';
  return [
    ...configSources(context).flatMap((source) => harmfulCommands(source, context)),
    ...instructionFiles(context).flatMap((path) => hiddenOrders(path, context)),
  ].map((hit) => ({ ...hit, safer }));
}

export function auditConfiguration(context: Context): Finding[] {
  return poisonIn(context).flatMap((hit) => findingFor(GUARDS.poisoned, hit, context.policy, context.world) ?? []);
}
