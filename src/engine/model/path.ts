/**
 * Paths in the engine's one form: absolute, forward slashes, no `.` or `..`, no trailing slash
 * except on a root (`/`, `C:/`, `//server/share/`).
 */
export type PathStyle = 'posix' | 'windows';

const WINDOWS_ROOT = /^(?:[A-Za-z]:\/|\/\/[^/]+\/[^/]+\/?)/;

export function rootOf(path: string): string {
  if (path[0] === '/' && path[1] !== '/') return '/';
  const root = WINDOWS_ROOT.exec(path)?.[0] ?? '/';
  return root.endsWith('/') ? root : `${root}/`;
}

function walk(root: string, rest: string): string {
  const segments: string[] = [];
  for (const segment of rest.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return root + segments.join('/');
}

/** Windows drops the dots and spaces that end a name, and shares each drive as `C$`. */
function windowsForm(text: string): string {
  return text
    .replaceAll('\\', '/')
    .replace(/^\/\/[?.]\/UNC\//i, '//')
    .replace(/^\/\/[?.]\/(?=[A-Za-z]:)/, '')
    .replace(/^\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$/i, '$1:')
    .replace(/(?<=[^./ ])[. ]{1,9}(?=\/|$)/g, '')
    .replace(/^([A-Za-z]):\/?/, (_, letter: string) => `${letter.toUpperCase()}:/`);
}

export function isAbsolute(text: string, style: PathStyle): boolean {
  return text.startsWith('/') || (style === 'windows' && /^(?:\\|[A-Za-z]:)/.test(text));
}

/** Whether a path plainly has no empty, `.` or `..` segment. */
function isTidy(text: string): boolean {
  return text !== '' && text[0] !== '.' && !text.endsWith('/') && !text.includes('/.') && !text.includes('//');
}

/** Where `text` leads from the folder `base`. */
export function resolve(base: string, text: string, style: PathStyle): string {
  if (style === 'posix' && base[0] === '/' && base[1] !== '/' && isTidy(text)) {
    return text[0] === '/' ? text : join(base, text);
  }
  const path = style === 'windows' ? windowsForm(text) : text;
  const root = rootOf(style === 'windows' && WINDOWS_ROOT.test(path) ? path : base);
  if (style === 'windows' && WINDOWS_ROOT.test(path)) return walk(root, path.slice(root.length));
  return walk(root, path.startsWith('/') ? path : `${base.slice(root.length)}/${path}`);
}

export function join(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

export function isRoot(path: string): boolean {
  return path.endsWith('/');
}

export function dirname(path: string): string {
  const root = rootOf(path);
  const cut = path.lastIndexOf('/');
  return cut < root.length ? root : path.slice(0, cut);
}

export function basename(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string, ignoreCase = false): boolean {
  if (ignoreCase) return isWithin(path.toLowerCase(), folder.toLowerCase());
  return path.startsWith(folder) && (path.length === folder.length || isRoot(folder) || path[folder.length] === '/');
}

/** The part of `path` below `folder`, which must contain it. Empty for the folder itself. */
export function below(path: string, folder: string): string {
  return path.slice(isRoot(folder) ? folder.length : folder.length + 1);
}
