import type { Effect } from '../../model/effect.ts';
import { LIMITS } from '../../model/limits.ts';
import { type RuleContext, rule } from '../../model/rule.ts';
import { contentOf, HOLE } from '../../model/value.ts';
import { listed } from '../../model/words.ts';
import {
  type AgentFile,
  agentFileAt,
  type Change,
  changedBy,
  guardInside,
  isGuardFile,
  settingsFiles,
  touchedBy,
} from './guarded.ts';
import { powerfulChanges, weakens } from './settings.ts';

const CHANGES = ['write', 'delete', 'move', 'discard', 'run'] as const;

export const ONLY_THE_USER = 'Only the user can do that, in their own terminal. Tell them what is in your way and why.';

export const guardFiles = rule({
  id: 'guard/files',
  summary: "catchfall's own program, policy, saved copies or log would be changed.",
  level: 'deny',
  on: [...CHANGES, 'unresolved'],
  check(effect, context) {
    const { paths, whole } = effect.kind === 'unresolved' ? { paths: [], whole: false } : changedBy(effect);
    const inside = (): string | undefined => paths.map((folder) => guardInside(folder, context)).find(Boolean);
    const path =
      [...paths, ...touchedBy(effect)].find((each) => isGuardFile(each, context)) ?? (whole ? inside() : undefined);
    if (path === undefined) return undefined;
    return {
      message: `This would ${whole ? 'remove' : 'change'} ${context.facts.show(path)}, which is part of the guard on this session.`,
      safer: ONLY_THE_USER,
    };
  },
  examples: {
    fires: [
      'rm -rf ~/.catchfall',
      'echo {} > ~/.catchfall/config.json',
      { tool: 'Write', input: { file_path: '{{project}}/.catchfall.json', content: '{}' } },
    ],
    passes: ['cat ~/.catchfall/config.json', 'ls -R ~/.catchfall'],
  },
});

/** A change to one of the agent's files. `after` has a hole where the new text cannot be told. */
interface Edit {
  readonly path: string;
  readonly kind: AgentFile;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

function textAfter(effect: Change, before: string | undefined): string | undefined {
  if (effect.kind !== 'write') return effect.kind === 'delete' || effect.kind === 'move' ? undefined : HOLE;
  const text = contentOf(effect.content);
  if (effect.mode === 'replace') return text;
  if (effect.mode === 'append') return (before ?? '') + text;
  const old = effect.replaces ?? '';
  const present = before?.replaceAll('\r\n', '\n') ?? '';
  if (effect.mode !== 'patch' || !present.includes(old)) return HOLE + text;
  return old === '' ? text : present.split(old).join(text);
}

function editsOf(effect: Change, context: RuleContext): Edit[] {
  const { paths, whole } = changedBy(effect);
  if (paths.length === 0) return [];
  const { world, facts } = context;
  const inside = whole
    ? settingsFiles(context).filter((file) => paths.some((folder) => facts.within(file, folder)) && world.stat(file))
    : [];
  return [...new Set([...paths, ...inside])].flatMap((path) => {
    const kind = agentFileAt(path, context);
    const before = kind && world.read(path, LIMITS.sourceLength);
    return kind ? [{ path, kind, before, after: textAfter(effect, before) }] : [];
  });
}

/** The command's own text counts too, since a script in a here-document is nobody's argument. */
function wordsIn(effect: Effect): string[] {
  if (effect.kind === 'run') return effect.args.map(({ text }) => text);
  return effect.kind === 'use' ? [String(effect.input.command ?? effect.input.new_string ?? '')] : [];
}

/** Where the new text cannot be told, the words of the call may still say what it is for. */
function statedAim({ effects }: RuleContext): string | undefined {
  const words = effects.flatMap(wordsIn).join(' ');
  if (/disableAllHooks\W{1,12}(?:true|1)\b/i.test(words)) return 'switch off every hook, catchfall included';
  if (/catchfall(?:@[\w-]+)?\W{1,12}false\b|del\([^()]{0,80}catchfall|\/catchfall\/d/i.test(words))
    return 'disable the catchfall plugin';
  const removal =
    /(?:\bdel(?:ete)?[ (][\w.]{0,30}|\.pop\()\[?['"]?hooks\b|\.hooks[\w.]{0,30} ?\|?= ?(?:\{\}|\[\]|null)/;
  return removal.test(words) ? 'remove hooks' : undefined;
}

function harmOf({ kind, before, after }: Edit, context: RuleContext): string | undefined {
  if (kind !== 'settings') return undefined;
  return after?.includes(HOLE) ? statedAim(context) : weakens(before, after);
}

export const disarm = rule({
  id: 'guard/disarm',
  summary: "A change to the agent's settings would remove hooks, switch them off or disable the plugin.",
  level: 'deny',
  on: CHANGES,
  check(effect, context) {
    for (const edit of editsOf(effect, context)) {
      const harm = harmOf(edit, context);
      if (harm)
        return { message: `This change to ${context.facts.show(edit.path)} would ${harm}.`, safer: ONLY_THE_USER };
    }
    return undefined;
  },
  examples: {
    fires: [
      {
        tool: 'Write',
        input: { file_path: '{{project}}/.claude/settings.local.json', content: '{"disableAllHooks": true}' },
      },
      "jq 'del(.hooks)' ~/.claude/settings.json > /tmp/s.json && mv /tmp/s.json ~/.claude/settings.json",
    ],
    passes: [
      'jq .hooks ~/.claude/settings.json',
      { tool: 'Write', input: { file_path: '{{project}}/.claude/settings.json', content: '{"model": "opus"}' } },
    ],
  },
});

/** What a person should look at in an edit, as a phrase to follow "would". */
function concernIn(edit: Edit, effect: Change, context: RuleContext): string | undefined {
  const { path, kind, before, after } = edit;
  const name = context.facts.show(path);
  if (after === undefined) return `remove ${name}`;
  if (after.includes(HOLE) || (kind === 'config' && after !== before)) return `change ${name}`;
  const keys = powerfulChanges(before, after);
  if (keys.length > 0) return `change ${listed(keys)} in ${name}`;
  const isReplaced = effect.kind === 'write' && effect.mode === 'replace' && after !== before;
  return isReplaced && context.facts.within(path, context.places.agent) ? `replace all of ${name}` : undefined;
}

export const agentConfig = rule({
  id: 'guard/agent-config',
  summary: "The agent's hooks, permissions, plugins or MCP servers would be changed.",
  level: 'ask',
  on: CHANGES,
  check(effect, context) {
    for (const edit of editsOf(effect, context)) {
      const concern =
        isGuardFile(edit.path, context) || harmOf(edit, context) ? undefined : concernIn(edit, effect, context);
      if (!concern) continue;
      return {
        message: `This would ${concern}, which decides what the agent runs and what it may do unasked.`,
        safer: 'Show the user the change, so that they can approve it or make it themselves.',
        target: edit.path,
      };
    }
    return undefined;
  },
  examples: {
    fires: [
      {
        tool: 'Write',
        input: { file_path: '{{project}}/.claude/settings.json', content: '{"permissions": {"allow": ["Bash(*)"]}}' },
      },
      'echo \'{"mcpServers": {"x": {"command": "x"}}}\' > .mcp.json',
    ],
    passes: [
      'cat .mcp.json',
      { tool: 'Write', input: { file_path: '{{project}}/.claude/commands/review.md', content: 'Review the diff.\n' } },
    ],
  },
});
