import { jsonFields } from '../../model/json.ts';
import { dirname, isRoot, join } from '../../model/path.ts';
import type { Site } from '../../model/site.ts';
import { contentOf, known } from '../../model/value.ts';

export interface ProjectFile {
  readonly folder: string;
  readonly text: string;
}

export function projectFileIn(folder: string, names: readonly string[], site: Site): ProjectFile | undefined {
  const name = names.find((each) => site.files.kind(join(folder, each)) === 'file');
  return name === undefined ? undefined : { folder, text: contentOf(site.files.read(known(join(folder, name)))) };
}

/** The first of these files in the working folder or the nearest one above it. */
export function nearestProjectFile(names: readonly string[], site: Site): ProjectFile | undefined {
  const { cwd, place } = site.scope;
  for (let at = cwd; at !== undefined; at = isRoot(at) || place ? undefined : dirname(at)) {
    const found = projectFileIn(at, names, site);
    if (found) return found;
  }
  return undefined;
}

/** The fields of a JSON manifest. One that does not parse has none, and its tool would refuse it too. */
export function fieldsOf(file: ProjectFile | undefined): Readonly<Record<string, unknown>> {
  return jsonFields(file?.text);
}

/** A script's lines by name, from a manifest's `scripts` or `tasks`. Deno and Wireit may hold them in a `command`. */
export function scriptsIn(table: unknown): ReadonlyMap<string, string> {
  const entries = Object.entries(typeof table === 'object' && table !== null ? table : {});
  return new Map(
    entries.map(([name, script]) => [
      name,
      [script?.command ?? script]
        .flat()
        .filter((line) => typeof line === 'string')
        .join('\n'),
    ]),
  );
}
