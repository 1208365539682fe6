import { existsSync } from 'node:fs';
import { basename, delimiter, dirname } from 'node:path';
import type { Context, Places, SessionView } from '../engine/model/context.ts';
import type { Profile } from '../engine/model/policy.ts';
import { quoted } from '../engine/model/words.ts';
import type { World } from '../engine/model/world.ts';
import { placesOf } from '../engine/places.ts';
import { loadPolicy } from '../engine/policy/index.ts';
import type { Env } from './git.ts';
import { nodeWorld } from './world.ts';

export interface ContextOptions {
  readonly cwd?: string;
  readonly env?: Env;
  readonly project?: string;
  readonly profile?: Profile;
  /** A function gets the places, which say where session state is kept. */
  readonly session?: SessionView | ((places: Places) => SessionView);
}

/** The file that this process was started from, if it is catchfall's own. */
function ownEntry(world: World): string | undefined {
  const entry = world.realPath(process.argv[1] ?? '');
  return entry && basename(entry) === 'catchfall.cjs' ? entry : undefined;
}

/** `catchfall` where a person's shell finds it too. npx and plugins put it on the PATH only for a while. */
function commandFor(world: World, entry: string | undefined): string {
  if (!entry) return 'catchfall';
  const lasting = (world.env('PATH') ?? '').split(delimiter).filter((folder) => !/node_modules|plugins/.test(folder));
  const onPath = lasting.some((folder) => existsSync(`${folder}/catchfall`));
  return onPath ? 'catchfall' : `node ${quoted(entry)}`;
}

/** What judging needs on this machine: the real disk, the user's folders and their policy. */
export function localContext(options: ContextOptions = {}): Context {
  const world = nodeWorld(options.env);
  const entry = ownEntry(world);
  const places = {
    ...placesOf(world, options.cwd ?? process.cwd(), options.project),
    program: entry && dirname(entry),
  };
  const { session = {} } = options;
  let command: string | undefined;
  return {
    world,
    places,
    policy: loadPolicy(world, places, { now: Date.now(), profile: options.profile }),
    session: typeof session === 'function' ? session(places) : session,
    get command(): string {
      command ??= commandFor(world, entry);
      return command;
    },
  };
}
