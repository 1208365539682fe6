import type { Call, Site } from '../../model/site.ts';
import { concat, contentOf, deferred, HOLE, type Origin, UNKNOWN, type Value } from '../../model/value.ts';
import { credentialKind, isEnvFile } from '../../scan/secret-files.ts';

/** Stands for any number of `NAME=value` lines: the environment, or a file of settings that cannot be read. */
export const LISTING = `${HOLE}=${HOLE}`;

/** Stands for one secret value in a line whose other text is known. */
export const SOME_SECRET = `${HOLE}secret${HOLE}`;

export function listing(origins: readonly Origin[]): Value {
  return deferred(() => [`${LISTING}\n`], { origins });
}

/** A file that cannot be located, being on another machine or in an unknown folder, is known by its name. */
function originsByName({ text }: Value, site: Site): Origin[] {
  const { place } = site.scope;
  const kind = credentialKind(text);
  if (!kind || kind === 'possible' || place?.throwaway || site.files.kind(text) !== 'unknown') return [];
  if (place) return [{ kind: 'credential', source: `${text} on ${place.name}` }];
  return [{ kind: 'file', path: `…/${text.slice(text.lastIndexOf(HOLE) + 1).replace(/^\//, '')}` }];
}

/** A link named `.env` is a credential file, whatever the name of the file behind it. */
function withLinkName(origins: readonly Origin[], file: Value, site: Site): readonly Origin[] {
  const path = credentialKind(file.text) && site.files.path(file.text);
  const [target] = origins;
  const isRenamed = path && origins.length === 1 && target?.kind === 'file' && !credentialKind(target.path);
  return isRenamed && site.world.stat(path)?.kind === 'link' ? [target, { kind: 'file', path }] : origins;
}

export function readFile(file: Value, site: Site): Value {
  const content = site.files.read(file);
  const origins = content.origins.length > 0 ? withLinkName(content.origins, file, site) : originsByName(file, site);
  const holdsSettings = isEnvFile(file.text) || /(?:\.npmrc|\.pypirc|\.aws\/credentials)$/.test(file.text);
  if (holdsSettings && contentOf(content) === HOLE) return listing(origins);
  return origins === content.origins ? content : { ...content, origins };
}

/** What a filter reads: its file operands, or else what is piped in. */
export function inputOf(files: readonly Value[], { site, stdin }: Pick<Call, 'site' | 'stdin'>): Value {
  if (files.length === 0) return stdin ?? UNKNOWN;
  return concat(
    files.map((file) => (/^(?:-|\/dev\/stdin)$/.test(file.text) ? (stdin ?? UNKNOWN) : readFile(file, site))),
  );
}
