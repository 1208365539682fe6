import { concat, deferred, HOLE, known, mapText, picked, textsOf, UNKNOWN, type Value } from '../../model/value.ts';
import {
  argument,
  list,
  type Model,
  type Models,
  madeFrom,
  NOTHING,
  pathThing,
  type Thing,
  type Use,
  variableIn,
} from './thing.ts';

/** Functions that work out paths. */

/** As Python and `path.resolve` join: an absolute part starts over. */
export function joined(parts: readonly Value[]): Value {
  const start = parts.findLastIndex(({ text }) => text[0] === '/');
  return parts.length === 0 ? known('.') : concat(parts.slice(Math.max(0, start)), '/');
}

export function parentOf(path: Value): Value {
  return mapText(path, (text) =>
    text.endsWith(HOLE) ? HOLE : text.replace(/\/?[^/]*\/*$/, '') || (text[0] === '/' ? '/' : '.'),
  );
}

function home({ site }: Use): Value {
  return site.variable('HOME') ?? UNKNOWN;
}

/** The subject of a method, or else the first argument. */
export function subject(use: Use): Value {
  return use.receiver && !use.receiver.name ? use.receiver.value : argument(use, 0);
}

const expandHome: Model = (use) =>
  pathThing(mapText(subject(use), (text) => text.replace(/^~(?=\/|$)/, () => home(use).text)));
const valuesOf = ({ args }: Use): Value[] => args.map(({ value }) => value);

function renamed(use: Use, kept: (path: string) => string): Thing {
  return pathThing(concat([mapText(subject(use), kept), argument(use, 0)]));
}

const temporary: Model = ({ site }) => {
  const path = known(site.files.temporary());
  site.files.makeFolder(path);
  return { value: path, is: 'path', fields: new Map(['name', '1'].map((key) => [key, { value: path }])) };
};

function variable(use: Use): Thing {
  return { value: variableIn(use.site, argument(use, 0).text, use.args[1]?.value) };
}

export function endingOf(path: string): string {
  if (path.endsWith(HOLE)) return HOLE;
  return /(?<=[^/])\.[^./]*$/.exec(path.slice(-256))?.[0] ?? '';
}

export function withoutEnding(path: string): string {
  return path.endsWith(HOLE) ? path : path.slice(0, path.length - endingOf(path).length);
}

/** These have no effects, so they can be worked out again for each round of a loop. */
export const textModels: Models = {
  'Path pathlib.Path PurePath Pathname Pathname.new os.path.join': (use) => pathThing(joined(valuesOf(use))),
  'path.join File.join join': (use) => ({ value: concat(valuesOf(use), '/') }),
  'path.resolve': (use) => ({ value: joined(valuesOf(use)) }),
  '.joinpath': (use) => pathThing(joined([subject(use), ...valuesOf(use)])),
  '.with_suffix': (use) => renamed(use, withoutEnding),
  '.with_name': (use) => renamed(use, (path) => path.slice(0, path.lastIndexOf('/') + 1)),
  'os.path.dirname path.dirname File.dirname dirname': (use) => ({ value: parentOf(argument(use, 0)) }),
  'os.path.basename path.basename File.basename basename': (use) => ({
    value: mapText(argument(use, 0), (text) => text.replace(/^.*\//s, '')),
  }),
  '.strip .trim .chomp .rstrip': (use) => ({ value: mapText(subject(use), (text) => text.trim()) }),
  '.split .splitlines': (use) => {
    const separator = use.args[0]?.value.text;
    const whole = subject(use);
    const pieces = (text: string): string[] => text.split(separator ?? /\s+/).filter(Boolean);
    const items =
      whole.choices || whole.text.includes(HOLE) || use.args.length > 1 || (separator ?? '').includes(HOLE)
        ? undefined
        : (separator === undefined ? pieces(whole.text) : whole.text.split(separator)).map((piece) => ({
            value: known(piece),
          }));
    return {
      items,
      // What comes before `=` in a line of settings is only a name.
      fields: separator === '=' && !items ? new Map([['0', NOTHING]]) : undefined,
      value: deferred(() => textsOf(whole).flatMap(pieces), { origins: whole.origins, swept: whole.swept }),
    };
  },
  'path.extname File.extname': (use) => ({ value: mapText(argument(use, 0), endingOf) }),
  'os.path.splitext': (use) =>
    list([withoutEnding, endingOf].map((part) => ({ value: mapText(argument(use, 0), part) }))),
  '.lower .toLowerCase': (use) => ({ value: mapText(subject(use), (text) => text.toLowerCase()) }),
  'fs.stat fs.lstat': (use) => ({ ...NOTHING, path: argument(use, 0) }),
};

export const pathModels: Models = {
  'os.path.expanduser .expanduser File.expand_path .expand_path': expandHome,
  'os.path.expandvars': (use) => ({
    value: mapText(argument(use, 0), (text) =>
      text.replace(/\$\{?(\w+)\}?/g, (_, name) => use.site.variable(name)?.text ?? HOLE),
    ),
  }),
  'os.homedir Path.home pathlib.Path.home Dir.home': (use) => pathThing(home(use)),
  'os.getcwd process.cwd Path.cwd pathlib.Path.cwd Dir.pwd getcwd Deno.cwd': ({ site }) =>
    pathThing(known(site.scope.cwd ?? HOLE)),
  'os.tmpdir tempfile.gettempdir Dir.tmpdir sys_get_temp_dir': () => ({ value: known('/tmp') }),
  'tempfile.mkdtemp tempfile.TemporaryDirectory tempfile.NamedTemporaryFile tempfile.mktemp tempfile.mkstemp Dir.mktmpdir tempnam tempdir':
    temporary,
  'fs.mkdtemp': (use) => ({ value: concat([argument(use, 0), known('XXXXXX')]) }),
  'os.path.abspath os.path.realpath os.path.normpath os.fspath path.normalize fs.realpath realpath str String text sqlalchemy.text promisify util.promisify url.fileURLToPath .resolve .absolute .toString .to_s .decode .encode .text .json .as_posix':
    (use) => (use.receiver && !use.receiver.name ? use.receiver : use.args[0]),
  'shlex.split': (use) => ({ value: argument(use, 0) }),
  getattr: (use) =>
    use.args[0]?.name ? { ...NOTHING, name: `${use.args[0].name}.${argument(use, 1).text}` } : undefined,
  '.sort .reverse': ({ receiver }) => receiver,
  'URL url.URL': (use) =>
    use.args[1] ? pathThing(joined([parentOf(argument(use, 1)), argument(use, 0)])) : use.args[0],
  'os.chdir process.chdir Dir.chdir chdir': (use) => use.moveTo(use.site.files.path(argument(use, 0).text)),
  'os.getenv os.environ.get getenv ENV.fetch Deno.env.get': variable,
  '.partition': (use) =>
    argument(use, 0).text === '='
      ? list([NOTHING, NOTHING, { value: picked(madeFrom([use.receiver]).value) }])
      : undefined,
};
