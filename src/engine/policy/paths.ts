import ignore from 'ignore';
import type { Places } from '../model/context.ts';
import { below, dirname, isRoot, rootOf } from '../model/path.ts';
import { mainOf, repositoryAround, type World } from '../model/world.ts';

export type PathTest = (path: string, world: World, isFolder?: boolean) => boolean;

/** Where a config's relative paths start from. */
export interface Origin extends Pick<Places, 'home' | 'top'> {
  /** Folders at or below `top`. */
  readonly bases: readonly string[];
}

/** Whether a folder is one of the bases, here or in another worktree of the repository. */
function isBase(folder: string, { top, bases }: Origin, world: World | undefined): boolean {
  if (bases.includes(folder) || !world) return bases.includes(folder);
  const repo = repositoryAround(folder, world);
  return (
    repo !== undefined &&
    bases.some((base) => below(base, top) === below(folder, repo)) &&
    mainOf(repo, world) === mainOf(top, world)
  );
}

/**
 * What `test` says of a path's name below the nearest base for which it says anything. Names are tried before the
 * disk is, so a path that matches nothing costs no look. With no `world`, other worktrees are not known.
 */
export function byRelativeName(
  path: string,
  origin: Origin,
  world: World | undefined,
  test: (name: string) => boolean | undefined,
): boolean {
  for (let folder = path; folder !== origin.top && !isRoot(folder); ) {
    folder = dirname(folder);
    const answer = test(below(path, folder));
    if (answer !== undefined && isBase(folder, origin, world)) return answer;
  }
  return false;
}

/** Patterns in .gitignore syntax. One that starts with `~/` or is absolute reaches beyond the project. */
export function pathTest(patterns: readonly string[], origin: Origin): PathTest {
  if (patterns.length === 0) return () => false;
  const anchored = (path: string): string => `/${below(path, rootOf(path))}`;
  const written = patterns.map((pattern) => pattern.normalize().replace(/^(!?)\.\//, '$1/'));
  const inProject = ignore().add(written.filter((pattern) => !/^!?~\//.test(pattern)));
  const anywhere = ignore().add(
    written.flatMap((pattern) => {
      const [, not = '', tilde, rest] = /^(!?)(?:(~)|[A-Za-z]:)?(\/.*)/.exec(pattern) ?? [];
      return rest === undefined ? [] : not + (tilde ? anchored(origin.home) : '') + rest;
    }),
  );
  return (path, world, isFolder = false) => {
    const matches = (rules: typeof inProject, name: string): boolean | undefined => {
      if (!ignore.isPathValid(name)) return undefined;
      const { ignored, unignored } = rules.test(name.normalize() + (isFolder ? '/' : ''));
      return ignored || unignored ? ignored : undefined;
    };
    return (
      byRelativeName(path, origin, world, (name) => matches(inProject, name)) ||
      matches(anywhere, anchored(path).slice(1)) === true
    );
  };
}
