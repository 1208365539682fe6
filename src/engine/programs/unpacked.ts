import { basename, dirname, isRoot } from '../model/path.ts';
import type { Programs, Site } from '../model/site.ts';
import type { Value } from '../model/value.ts';

/** Scripts and programs that come out of an archive which the same call downloaded. */

/** The scripts that build a source archive. They count as its build, as `make` does. */
const BUILDS =
  /^(?:configure|config|autogen|bootstrap|build|buildconf|make|waf|gradlew|mvnw|setup(?=\.py))(?:\.\w+)?$/i;

/** No compiler makes a file with one of these names. */
const SCRIPT_NAME = /\.(?:(?:ba|z)?sh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat)$|[/\\](?:(?:un)?install(?:er)?|setup)$/i;

/** Notes that an archive with this content is unpacked into the folder. */
export function noteUnpacked(content: Value | undefined, folder: Value, site: Site): void {
  const download = content?.origins.find((origin) => origin.kind === 'download');
  const path = download && site.files.path(folder.text);
  if (path) site.memory.set(`unpacked ${path}`, download.url).set('programs', 'unpacked');
}

/**
 * The address of the archive that a script can only have come from: it is missing now, and lies in
 * something new in a folder that the archive is unpacked into.
 */
export function archiveOf(script: string, site: Site): string | undefined {
  const path = site.files.path(script);
  if (path === undefined || BUILDS.test(basename(path))) return undefined;
  for (let at = path; !isRoot(at); at = dirname(at)) {
    const url = site.memory.get(`unpacked ${dirname(at)}`);
    if (url !== undefined && !site.world.stat(at) && site.files.kind(path) === 'missing') return url;
  }
  return undefined;
}

/** Whether what is started by this path came out of such an archive. After a build or an install, a program may be what that made. */
export function isUnpackedProgram(path: string, site: Site): boolean {
  const programs = site.memory.get('programs');
  if (programs === undefined) return false;
  const mayBeMade = programs === 'built' || path.includes('node_modules/');
  return (!mayBeMade || SCRIPT_NAME.test(path)) && archiveOf(path, site) !== undefined;
}

/** They make programs at paths that are not worked out. */
export const builders: Programs = {
  'make gmake cmake ninja meson bazel cargo rustc go zig dotnet swift mvn mvnw gradle gradlew venv virtualenv uv': ({
    site,
  }) => {
    if (site.memory.has('programs')) site.memory.set('programs', 'built');
  },
};
