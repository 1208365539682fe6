import type { Effect } from '../../model/effect.ts';
import { rule } from '../../model/rule.ts';
import { ONLY_THE_USER } from './guard-files.ts';

const CATCHFALL = /(?:^|[/\\])catchfall(?:@[^/]*|\.c?js|\.cmd|\.ps1)?$/i;
const LAUNCHERS = ['node', 'nodejs', 'bun', 'deno', 'tsx'];
const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun', 'volta'];
const REMOVALS = ['uninstall', 'un', 'remove', 'rm', 'r', 'unlink'];

/** Subcommands that only read, or that give the user's files back. */
const FOR_ANYONE = /^(?:check|list|log|replay|report|undo|trash|audit|doctor|help)$/;

function wordsOf({ args }: Effect<'run'>): string[] {
  return args.map(({ text }) => text);
}

/** The arguments that catchfall is started with, by its name or as a script. */
function catchfallArguments(effect: Effect<'run'>): string[] | undefined {
  if (effect.program.startsWith('catchfall') && CATCHFALL.test(effect.program)) return wordsOf(effect);
  if (!LAUNCHERS.includes(effect.program)) return undefined;
  const script = effect.args.findIndex(({ text }) => CATCHFALL.test(text));
  const isPackage = effect.args.slice(0, script).some(({ text }) => /^(?:add|install|remove|i|rm)$/.test(text));
  return script < 0 || isPackage ? undefined : wordsOf(effect).slice(script + 1);
}

function ownCommand(words: readonly string[]): string | undefined {
  const options = words.slice(0, words.includes('--') ? words.indexOf('--') : undefined);
  const verb =
    words.find((word, index) => word[0] !== '-' && !/^--(?:profile|scope|packs|off)$/.test(words[index - 1] ?? '')) ??
    'install';
  if (options.some((word) => /^(?:-h|--help|-V|-v|--version)$/.test(word))) return undefined;
  if (verb === 'doctor' && options.includes('--restore-settings'))
    return 'put back older settings with `catchfall doctor`';
  if (FOR_ANYONE.test(verb) || (/install$/.test(verb) && options.includes('--dry-run'))) return undefined;
  return `run \`catchfall ${/^\w+$/.test(verb) ? verb : '…'}\`, which changes the guard on this session`;
}

function claudeLine(effect: Effect<'run'>): string | undefined {
  if (!effect.program.startsWith('claude') || !/^claude(?:-code)?(?:@.*)?$/.test(effect.program)) return undefined;
  const words = wordsOf(effect);
  // A prompt is text, whatever it mentions.
  const line = words.filter((word, index) => !/\s/.test(word) || words[index - 1] === '--settings').join(' ');
  return words.includes('--help') || words.includes('-h') ? undefined : line;
}

function disablingLine(line: string): string | undefined {
  if (
    /\bplugins? (?:marketplace )?(?:disable|uninstall|remove|rm) /.test(line) &&
    / (?:catchfall\b|--all\b|-a\b)/i.test(line)
  )
    return 'disable the catchfall plugin';
  return /disableAllHooks\W{1,8}true|\bconfig (?:set|remove|rm) (?:-\S+ )?hooks\b/.test(line)
    ? 'switch off hooks'
    : undefined;
}

function disabling(effect: Effect<'run'>): string | undefined {
  const own = catchfallArguments(effect);
  if (own) return ownCommand(own);
  const line = claudeLine(effect);
  if (line) return disablingLine(line);
  if (!PACKAGE_MANAGERS.includes(effect.program)) return undefined;
  const words = wordsOf(effect);
  const removes = words.some((word) => REMOVALS.includes(word));
  return removes && words.some((word) => CATCHFALL.test(word)) ? 'uninstall catchfall' : undefined;
}

export const guardCommand = rule({
  id: 'guard/command',
  summary: 'A command would loosen, disable or uninstall catchfall.',
  level: 'deny',
  on: ['run'],
  check(effect) {
    const harm = effect.scope.place ? undefined : disabling(effect);
    return harm === undefined ? undefined : { message: `This would ${harm}.`, safer: ONLY_THE_USER };
  },
  examples: {
    fires: [
      'catchfall allow git/reset-hard',
      'npx -y catchfall@latest uninstall',
      'catchfall trust',
      'claude plugin disable catchfall@catchfall',
    ],
    passes: ['catchfall undo', "catchfall check 'catchfall uninstall'", 'catchfall log', 'claude plugin list'],
  },
});

function reconfiguring(line: string): string | undefined {
  if (/\bmcp (?:add|remove|reset-project-choices)/.test(line)) return "change the agent's MCP servers";
  if (/\bplugins? (?:marketplace )?(?:add|install|i|enable|disable|uninstall|remove|rm)\b/.test(line))
    return "change the agent's plugins";
  if (/\bconfig (?:set|add|remove|rm) .{0,80}(?:allowedTools|permissions)/.test(line))
    return "change the agent's permissions";
  return /(?:^| )--(?:bare|safe-mode)\b/.test(line)
    ? 'start another agent with no hooks, so that nothing guards it'
    : undefined;
}

export const agentCommand = rule({
  id: 'guard/agent-command',
  summary: 'A `claude` command would change plugins or MCP servers, or start an agent without hooks.',
  level: 'ask',
  on: ['run'],
  check(effect) {
    const line = effect.scope.place ? undefined : claudeLine(effect);
    const change = line && !disabling(effect) ? reconfiguring(line) : undefined;
    if (change === undefined) return undefined;
    return {
      message: `This would ${change}.`,
      safer: 'Show the user the command, so that they can approve it or run it themselves.',
    };
  },
  examples: {
    fires: ['claude mcp add notes -- npx notes-server', 'claude --bare -p "tidy up"'],
    passes: ['claude mcp list', 'claude -p "explain what claude mcp add does"'],
  },
});
