import { below, isAbsolute, isWithin, join, resolve } from '../model/path.ts';
import type { Site } from '../model/site.ts';
import type { Disk } from './disk.ts';

/** Where a word leads, and the site whose disk holds it: a container's mount leads back to this machine. */
export interface Location {
  readonly path: string;
  readonly site: Site;
}

/** Git Bash, Cygwin and WSL each have a spelling for `C:\`. */
const POSIX_DRIVE = /^\/(?:mnt\/|cygdrive\/)?([A-Za-z])(?:\/|$)/;

/** The absolute form of a word, links not followed. Undefined if it is relative to an unknown folder. */
export function absolute(text: string, site: Site): string | undefined {
  const { cwd, place } = site.scope;
  const onWindows = site.world.platform === 'win32' && !place;
  const style = onWindows ? 'windows' : site.scope.style;
  const word =
    onWindows && (site.scope.style === 'posix' || /^\/\w\/./.test(text)) ? text.replace(POSIX_DRIVE, '$1:/') : text;
  if (cwd === undefined && !isAbsolute(word, style)) return undefined;
  if (onWindows && site.scope.style === 'posix' && /^\/(?:tmp|dev)(?:\/|$)/.test(word)) {
    const temp = site.world.env('TEMP');
    return word.startsWith('/tmp') && temp ? resolve('/', temp + word.slice(4), style) : resolve('/', word, 'posix');
  }
  return resolve(cwd ?? '/', word, style);
}

/** As the kernel reads it: `link/..` is the parent of the link's target. */
function physical(text: string, site: Site, disk: Disk): string | undefined {
  const parent = site.scope.style === 'posix' && text.includes('..') ? /^(.*\/|)\.\.(?:\/(.*))?$/s.exec(text) : null;
  if (!parent || text.length > 4096) return absolute(text, site);
  const from = physical(parent[1]?.replace(/(?<=.)\/$/, '') || '.', site, disk);
  return from && resolve(disk.locate(from, true), `../${parent[2] ?? ''}`, 'posix');
}

/** `SRC` is `src` on a disk that ignores case, and in a Windows dialect on any disk. Following a link spells it too. */
function onDisk(path: string, follow: boolean, { world, scope }: Site, disk: Disk): string {
  const mayDiffer =
    world.platform === 'linux' ? scope.style === 'windows' && !world.stat(path) : !follow && world.stat(path);
  return mayDiffer ? disk.spelled(path) : path;
}

/** A trailing slash or dot makes even `rm` go through a final link. */
export function locate(text: string, site: Site, disk: Disk, followLast: boolean): Location | undefined {
  const { place } = site.scope;
  const follow = followLast || /[/\\]\.?$|^\.$/.test(text);
  if (!place) {
    const path = physical(text, site, disk);
    return path === undefined ? undefined : { path: disk.locate(onDisk(path, follow, site, disk), follow), site };
  }
  const path = absolute(text, site);
  if (path === undefined) return undefined;
  const mount = place.mounts?.findLast(({ inside }) => isWithin(path, inside));
  if (!mount) return { path, site };
  const outside = path === mount.inside ? mount.outside : join(mount.outside, below(path, mount.inside));
  return { path: disk.locate(onDisk(outside, follow, site, disk), follow), site: site.at({ place: undefined }) };
}
