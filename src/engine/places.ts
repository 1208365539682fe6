import type { Places } from './model/context.ts';
import { isWithin, join, resolve } from './model/path.ts';
import { repositoryAround, type World } from './model/world.ts';

/** The top of the repository around a folder, unless that is home or above it. */
function projectAround(folder: string, home: string, world: World): string {
  const top = repositoryAround(folder, world);
  return top === undefined || isWithin(home, top) ? folder : top;
}

/** The folders that a verdict depends on. The project is the agent's, or else the repository that one works in. */
export function placesOf(world: World, cwd: string, project?: string): Places {
  const onWindows = world.platform === 'win32';
  const real = (text: string): string => {
    const path = resolve('/', text, onWindows ? 'windows' : 'posix');
    return world.realPath(path) ?? path;
  };
  const home = real((onWindows ? world.env('USERPROFILE') : undefined) || world.env('HOME') || '/root');
  const given = project || world.env('CLAUDE_PROJECT_DIR');
  const start = real(given || cwd);
  const top = projectAround(start, home, world);
  /** Home is real already, so only a link needs following. */
  const inHome = (name: string): string => {
    const path = join(home, name);
    return world.stat(path)?.kind === 'link' ? real(path) : path;
  };
  const agent = world.env('CLAUDE_CONFIG_DIR');
  return {
    home,
    project: given ? start : top,
    start,
    top,
    own: inHome('.catchfall'),
    agent: agent ? real(agent) : inHome('.claude'),
  };
}
