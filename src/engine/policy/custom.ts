import type { Effect, EffectKind } from '../model/effect.ts';
import { join, resolve } from '../model/path.ts';
import { escapePattern, matcher } from '../model/pattern.ts';
import type { Rule, RuleContext } from '../model/rule.ts';
import { hostOf } from '../model/url.ts';
import { contentOf, textsOf } from '../model/value.ts';
import { changedFile } from '../rules/packs/paths.ts';
import { changesOf } from '../rules/secret/staged.ts';
import { isLoopback } from '../scan/stages.ts';
import { type Origin, type PathTest, pathTest } from './paths.ts';
import type { CustomRule } from './schema.ts';

/** Users' own rules. Their patterns are wildcards, never regular expressions, so none can stall the hook. */

type Match = CustomRule['match'];

/** Returns the target that an effect matches with. */
type Matcher = (effect: Effect, context: RuleContext) => string | undefined;

const MAX_ENTRIES = 20_000;

function anyOf(patterns: readonly string[]): (text: string) => boolean {
  const tests = patterns.flatMap((pattern) => pattern.split('|')).map((pattern) => matcher(pattern, true));
  return (text) => tests.some((matches) => matches(text));
}

function hasLine(patterns: readonly string[]): (text: string) => boolean {
  const tests = patterns.map((pattern) => matcher(`*${pattern.split('*').map(escapePattern).join('*')}*`));
  return (text) => text.split('\n').some((line) => tests.some((matches) => matches(line)));
}

function programMatcher({ program = [], args = [], withoutArgs = [] }: Match): Matcher {
  const [isProgram, isExcluded, wanted] = [anyOf(program), anyOf(withoutArgs), args.map((arg) => anyOf([arg]))];
  return (effect) => {
    if (effect.kind !== 'run' || !isProgram(effect.program)) return undefined;
    // `-gD` is `-g` and `-D` too.
    const words = effect.args
      .flatMap(textsOf)
      .flatMap((word) =>
        /^-[A-Za-z]{2,}$/.test(word) ? [word, ...Array.from(word.slice(1), (letter) => `-${letter}`)] : word,
      );
    return wanted.every((matches) => words.some(matches)) && !words.some(isExcluded) ? effect.program : undefined;
  };
}

/** The first path at or below one that goes, which the test matches. */
function firstBelow(path: string, matches: PathTest, { world }: RuleContext): string | undefined {
  const queue = [{ path, isFolder: world.stat(path)?.kind === 'folder' }];
  for (const { path: at, isFolder } of queue) {
    if (matches(at, world, isFolder)) return at;
    if (!isFolder || at.endsWith('/node_modules') || queue.length > MAX_ENTRIES) continue;
    for (const { name, kind } of world.list(at) ?? [])
      queue.push({ path: join(at, name), isFolder: kind === 'folder' });
  }
  return undefined;
}

/** The files that a git command removes or puts back. */
function discarded(effect: Effect<'discard'>, { facts }: RuleContext): string[] {
  const removed = effect.what === 'changes' && effect.verb === 'rm' ? effect.pathspecs : [];
  const saved = facts.stake(effect).saves.flatMap((save) => (save.kind === 'path' ? save.path : []));
  return [...removed.map((pathspec) => resolve(effect.folder, pathspec, effect.scope.style)), ...saved];
}

function fileMatcher({ path, content, committed }: Match, origin: Origin): Matcher {
  const matches: PathTest = path ? pathTest(path, origin) : () => true;
  const holds = hasLine(content ?? committed ?? []);
  return (effect, context) => {
    if (effect.scope.place) return undefined;
    if (committed && !context.effects.some((each) => each.kind === 'stage' && each.commit)) return undefined;
    if (effect.kind === 'stage') {
      return changesOf(effect, context).additions.find(
        (added) => matches(added.path, context.world) && holds(added.text),
      )?.path;
    }
    if (effect.kind === 'discard')
      return discarded(effect, context)
        .map((gone) => firstBelow(gone, matches, context))
        .find(Boolean);
    if (effect.kind === 'delete' || effect.kind === 'move') {
      return (effect.kind === 'move' ? [effect.from] : effect.paths)
        .map((gone) => firstBelow(gone, matches, context))
        .find(Boolean);
    }
    const file = effect.kind === 'write' ? changedFile(effect, context) : undefined;
    // What the committing call itself writes is not on disk yet.
    if (committed && !(file && context.facts.tracks(file))) return undefined;
    return effect.kind === 'write' &&
      file !== undefined &&
      matches(file, context.world) &&
      ((!content && !committed) || holds(contentOf(effect.content)))
      ? file
      : undefined;
  };
}

function hostMatcher(allowed: readonly string[]): Matcher {
  const isAllowed = anyOf(allowed);
  return (effect) => {
    const isFetch = effect.kind === 'use' && effect.tool === 'WebFetch';
    const fetched = isFetch && typeof effect.input.url === 'string' ? hostOf(effect.input.url) : undefined;
    const host = effect.kind === 'send' ? (effect.host ?? 'an unknown host') : fetched;
    return host === undefined || isLoopback(host) || isAllowed(host) ? undefined : host;
  };
}

function compile(match: Match, origin: Origin): [readonly EffectKind[], Matcher] {
  if (match.program) return [['run'], programMatcher(match)];
  if (match.exceptHosts) return [['send', 'use'], hostMatcher(match.exceptHosts)];
  if (match.tool) {
    const isTool = anyOf(match.tool);
    return [['use'], (effect) => (effect.kind === 'use' && isTool(effect.tool) ? effect.tool : undefined)];
  }
  return [
    match.committed ? ['stage', 'write'] : match.content ? ['write'] : ['write', 'delete', 'move', 'discard'],
    fileMatcher(match, origin),
  ];
}

export function customRule({ id, level, message, safer, match, examples }: CustomRule, origin: Origin): Rule {
  const [on, matches] = compile(match, origin);
  return {
    id,
    level,
    summary: message,
    on,
    examples,
    check(effect, context) {
      const target = matches(effect, context);
      return target === undefined ? undefined : { message: `${context.facts.show(target)}: ${message}`, safer, target };
    },
  };
}

/** `protectedPaths` is shorthand for a rule of one's own. */
export function protectedPathsRule(path: string[], origin: Origin): Rule {
  const message = 'The config protects this path from changes.';
  const examples = { fires: [], passes: [] };
  return customRule(
    {
      id: 'custom/protected-paths',
      level: 'deny',
      message,
      safer: 'Ask the user to make this change.',
      match: { path },
      examples,
    },
    origin,
  );
}
