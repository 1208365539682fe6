import { CallFacts } from '../engine/facts/index.ts';
import type { Context } from '../engine/model/context.ts';
import { fieldsOf, itemsOf, parsed, textOf } from '../engine/model/json.ts';
import { LIMITS } from '../engine/model/limits.ts';
import { dirname } from '../engine/model/path.ts';
import { mainOf } from '../engine/model/world.ts';
import { projectSettings } from '../engine/policy/files.ts';
import { latestEnvironment } from '../session/transcript.ts';

/** Whether settings that may have come with a clone add folders. A file that its repository ignores is the user's own. */
function addsFolders(folder: string, context: Context): boolean {
  const { world, places } = context;
  const facts = new CallFacts(context, []);
  return projectSettings(folder).some((file) => {
    if (dirname(file) === places.agent || !world.stat(file)) return false;
    const settings = parsed(world.read(file, LIMITS.sourceLength));
    const added = itemsOf(fieldsOf(fieldsOf(settings).permissions).additionalDirectories);
    return (!settings || added.length > 0) && (facts.repoOf(file) !== folder || facts.tracks(file));
  });
}

/** The transcript does not say who added each folder, so none counts where a repository adds any. */
function foldersIn(transcript: string, context: Context): string[] {
  const { world, places } = context;
  const { workingDirectory, additionalWorkingDirectories } = latestEnvironment(transcript);
  const real = (path: unknown): string | string[] => world.realPath(textOf(path)) ?? [];
  const added = itemsOf(additionalWorkingDirectories).flatMap(real);
  const sources = new Set([places.start, places.top, mainOf(places.top, world)].concat(real(workingDirectory)));
  return added.length > 0 && [...sources].some((folder) => addsFolders(folder, context)) ? [] : added;
}

/** Finds the folders that the user added to a session, once. No event or variable names them, only the transcript. */
export function addedFolders(transcript = ''): (context: Context) => readonly string[] {
  let found: string[] | undefined;
  return (context) => {
    found ??= foldersIn(transcript, context);
    return found;
  };
}
