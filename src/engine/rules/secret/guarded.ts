import type { Effect } from '../../model/effect.ts';
import { basename, below, dirname, join, resolve } from '../../model/path.ts';
import type { RuleContext } from '../../model/rule.ts';
import { HOLE } from '../../model/value.ts';

/** The one table of paths that the agent may not change freely. */

export type Change = Effect<'write' | 'delete' | 'move' | 'discard' | 'run'>;

/** `settings` files can hold hooks. `config` is whatever else makes the agent run something. */
export type AgentFile = 'settings' | 'config';

const POLICY_FILE = '.catchfall.json';
const SETTINGS =
  /\/(?:\.claude\/settings(?:\.local)?\.json|(?:claude-code|claudecode)\/managed-settings(?:\.d\/[^/]+)?\.json)$/i;
const CONFIG = /\/(?:\.mcp\.json|\.claude\.json|managed-mcp\.json|\.claude\/hooks(?:\/.*)?)$/i;
const IN_AGENT_FOLDER = /^(?:hooks|plugins)(?:\/|$)|^skills\/[^/]+\/(?:hooks|\.claude-plugin)\//i;
const OURS_IN_AGENT_FOLDER =
  /^(?:skills|plugins(?:\/(?:cache|marketplaces|data))?(?:\/[^/]+)?)\/catchfall(?:[-@][^/]*)?(?:\/|$)/i;

/** Editors that can be scripted, and whose changes no model follows. */
const EDITORS =
  'vi vim nvi nvim ex ed nano emacs patch dos2unix unix2dos sd rename setfacl icacls attrib fallocate'.split(' ');
const CREATORS = ['touch', 'mkdir', 'mkfifo'];

/** Paths that an effect changes. With `whole`, all that lies below them goes too. */
export function changedBy(effect: Change): { readonly paths: readonly string[]; readonly whole: boolean } {
  const { cwd, style, place } = effect.scope;
  if (place) return { paths: [], whole: false };
  switch (effect.kind) {
    case 'write':
      return { paths: [effect.path], whole: false };
    case 'delete':
      return { paths: effect.paths, whole: true };
    case 'move':
      return { paths: [effect.from], whole: true };
    case 'discard':
      return {
        paths: 'pathspecs' in effect ? effect.pathspecs.map((text) => resolve(effect.folder, text, style)) : [],
        whole: false,
      };
    case 'run':
      return {
        paths: EDITORS.includes(effect.program) ? effect.args.map(({ text }) => resolve(cwd ?? '/', text, style)) : [],
        whole: false,
      };
  }
}

/** Paths that an effect may create or change, beyond those that `changedBy` is sure of. */
export function touchedBy(effect: Change | Effect<'unresolved'>): string[] {
  const { cwd, style, place } = effect.scope;
  if (place) return [];
  if (effect.kind === 'unresolved') return effect.what !== 'failure' && effect.text ? [effect.text] : [];
  const creates = effect.kind === 'run' && CREATORS.includes(effect.program);
  return creates ? effect.args.map(({ text }) => resolve(cwd ?? '/', text, style)) : [];
}

/** A throwaway project's configuration does not steer this session. */
function isElsewhere(path: string, { facts, places }: RuleContext): boolean {
  return !facts.within(path, places.home) && facts.zone(path) === 'scratch';
}

function inAgentFolder(path: string, { facts, places }: RuleContext): string {
  return facts.within(path, places.agent) ? below(path, places.agent) : '';
}

/** Whether a path is part of catchfall: its program, its policy, its saved copies or its log. */
export function isGuardFile(path: string, context: RuleContext): boolean {
  const { own, home, start, program } = context.places;
  if ([own, join(home, '.catchfall'), program].some((folder) => folder && context.facts.within(path, folder)))
    return true;
  if (path.includes(`${HOLE}/.catchfall`)) return true;
  if (basename(path).toLowerCase() === POLICY_FILE)
    return context.facts.within(start, dirname(path)) || !isElsewhere(path, context);
  return OURS_IN_AGENT_FOLDER.test(inAgentFolder(path, context));
}

/** The part of catchfall that lies inside a folder. A project that goes as a whole may take its policy along. */
export function guardInside(folder: string, { facts, places, world }: RuleContext): string | undefined {
  const program = places.program && !facts.within(places.program, places.project) ? [places.program] : [];
  return [places.own, join(places.agent, 'skills/catchfall'), ...program, join(places.project, POLICY_FILE)].find(
    (path) => facts.within(path, folder) && world.stat(path),
  );
}

export function agentFileAt(path: string, context: RuleContext): AgentFile | undefined {
  const inner = inAgentFolder(path, context);
  if (/^settings(?:\.local)?\.json$/i.test(inner)) return 'settings';
  if (IN_AGENT_FOLDER.test(inner)) return 'config';
  const kind = SETTINGS.test(path) ? 'settings' : CONFIG.test(path) ? 'config' : undefined;
  if (kind) return isElsewhere(path, context) ? undefined : kind;
  // Dotfile managers keep the real file elsewhere, behind a link.
  const isLinked =
    /settings[^/]*\.json$/.test(path) && settingsFiles(context).some((file) => context.world.realPath(file) === path);
  return isLinked ? 'settings' : undefined;
}

/** The settings files that this session reads, whether or not they exist. */
export function settingsFiles({ places }: RuleContext): string[] {
  return [places.agent, join(places.project, '.claude')].flatMap((folder) =>
    ['settings.json', 'settings.local.json'].map((name) => join(folder, name)),
  );
}
