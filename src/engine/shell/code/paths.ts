import { escapePattern } from '../../model/pattern.ts';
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

function listing(folder: Value, { site }: Use, withFolder: boolean): Thing {
  const namesIn = (path: string): string[] => {
    if (site.files.kind(path) === 'unknown') return [HOLE];
    return site.files.list(path).map(({ name }) => (withFolder ? `${path}/${name}` : name));
  };
  return {
    value: deferred(() => textsOf(folder).flatMap(namesIn), { swept: true }),
    is: withFolder ? 'path' : undefined,
  };
}

function glob(pattern: Value, { site }: Use): Thing {
  return pathThing(
    deferred(() => textsOf(pattern).flatMap((text) => textsOf(site.files.glob(text))), {
      text: pattern.text,
      swept: true,
    }),
  );
}

function below(use: Use, infix: string): Thing | undefined {
  const { receiver } = use;
  return receiver?.is === 'path'
    ? glob(concat([mapText(receiver.value, escapePattern), known(infix), argument(use, 0)]), use)
    : undefined;
}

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

export const pathModels: Models = {
  'Path pathlib.Path PurePath Pathname Pathname.new os.path.join': (use) => pathThing(joined(valuesOf(use))),
  'path.join File.join join': (use) => ({ value: concat(valuesOf(use), '/') }),
  'path.resolve': (use) => ({ value: joined(valuesOf(use)) }),
  '.joinpath': (use) => pathThing(joined([subject(use), ...valuesOf(use)])),
  '.with_suffix': (use) => renamed(use, (path) => path.replace(/(?<=[^/])\.[^./]*$/, '')),
  '.with_name': (use) => renamed(use, (path) => path.slice(0, path.lastIndexOf('/') + 1)),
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
  'os.path.dirname path.dirname File.dirname dirname': (use) => ({ value: parentOf(argument(use, 0)) }),
  'os.path.basename path.basename': (use) => ({
    value: mapText(argument(use, 0), (text) => text.replace(/^.*\//s, '')),
  }),
  'os.path.abspath os.path.realpath os.path.normpath os.fspath path.normalize fs.realpath realpath str String text sqlalchemy.text promisify util.promisify url.fileURLToPath .resolve .absolute .toString .to_s .decode .encode .text .json .as_posix':
    (use) => (use.receiver && !use.receiver.name ? use.receiver : use.args[0]),
  'shlex.split': (use) => ({ value: argument(use, 0) }),
  getattr: (use) =>
    use.args[0]?.name ? { ...NOTHING, name: `${use.args[0].name}.${argument(use, 1).text}` } : undefined,
  '.strip .trim .chomp .rstrip': (use) => ({ value: mapText(subject(use), (text) => text.trim()) }),
  '.sort .reverse .select': ({ receiver }) => receiver,
  'URL url.URL': (use) =>
    use.args[1] ? pathThing(joined([parentOf(argument(use, 1)), argument(use, 0)])) : use.args[0],
  'os.listdir fs.readdir Dir.children Dir.entries scandir': (use) =>
    listing(use.args[0]?.value ?? known('.'), use, false),
  'os.scandir .iterdir': (use) => listing(subject(use), use, true),
  'glob glob.glob glob.iglob glob.sync fs.glob Dir.glob': (use) => glob(argument(use, 0), use),
  '.glob': (use) => below(use, '/'),
  '.rglob': (use) => below(use, '/**/'),
  'os.chdir process.chdir Dir.chdir chdir': (use) => use.moveTo(use.site.files.path(argument(use, 0).text)),
  'os.getenv os.environ.get getenv ENV.fetch Deno.env.get': variable,
  '.partition': (use) =>
    argument(use, 0).text === '='
      ? list([NOTHING, NOTHING, { value: picked(madeFrom([use.receiver]).value) }])
      : undefined,
  '.split .splitlines': (use) => {
    const separator = use.args[0]?.value.text;
    const whole = subject(use);
    const pieces = (text: string): string[] => text.split(separator ?? /\s+/).filter(Boolean);
    const items =
      whole.choices || whole.text.includes(HOLE)
        ? undefined
        : pieces(whole.text).map((piece) => ({ value: known(piece) }));
    return {
      items,
      // What comes before `=` in a line of settings is only a name.
      fields: separator === '=' && !items ? new Map([['0', NOTHING]]) : undefined,
      value: deferred(() => textsOf(whole).flatMap(pieces), { origins: whole.origins, swept: whole.swept }),
    };
  },
};
