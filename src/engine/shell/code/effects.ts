import type { WriteMode } from '../../model/effect.ts';
import type { Site } from '../../model/site.ts';
import { hostOf } from '../../model/url.ts';
import { concat, EMPTY, isKnown, known, shown, textsOf, UNKNOWN, unknown, type Value } from '../../model/value.ts';
import { sqlHarm } from '../../scan/sql/index.ts';
import { contentAt } from './listings.ts';
import { subject } from './paths.ts';
import { argument, isOn, list, type Model, type Models, NOTHING, type Thing, type Use } from './thing.ts';

/** Functions that delete, write, read, print, send or start something. */

function remove(recursive: boolean): Model {
  return (use) => {
    const variadic = (use.dialect === 'perl' || use.name.startsWith('File.')) && use.args.length > 0;
    const targets = variadic ? use.args.map(({ value }) => value) : [subject(use)];
    use.site.files.delete(targets, { recursive: recursive || isOn(use, 'recursive') });
  };
}

/** For a method that other kinds of object have too. */
function onPath(model: Model): Model {
  return (use) => (use.receiver?.is === 'path' ? model(use) : undefined);
}

function write(mode: WriteMode): Model {
  return (use) => {
    const isMethod = use.receiver?.is === 'path';
    const appends =
      /^a/.test((use.options.get('flag') ?? use.options.get('mode'))?.value.text ?? '') ||
      use.args[2]?.name === 'FILE_APPEND';
    use.site.files.write(subject(use), appends ? 'append' : mode, argument(use, isMethod ? 0 : 1));
  };
}

const read: Model = (use) => ({ value: contentAt(use.receiver?.path ?? subject(use), use.site) });

function open(use: Use): Thing {
  const isMethod = use.receiver?.is === 'path';
  // Perl names the handle first, and gives the mode before the path or at its front.
  const perl = use.dialect === 'perl' ? /^(>{0,2})\s*(.*)/s.exec(argument(use, 1).text) : null;
  const path = perl ? (use.args[2]?.value ?? known(perl[2] ?? '')) : subject(use);
  const given = use.options.get('mode') ?? use.args[isMethod ? 0 : 1];
  const mode = perl ? { '>': 'w', '>>': 'a' }[perl[1] ?? ''] : given?.value.text;
  const content = contentAt(path, use.site);
  if (mode?.[0] === 'w') use.site.files.write(path, 'replace', EMPTY);
  else if (mode?.startsWith('r') && mode.includes('+')) use.site.files.write(path, 'edit');
  return { value: content, is: 'file', path };
}

function writeInto(file: Thing | undefined, content: Value, use: Use): void {
  if (file?.path) use.site.files.write(file.path, 'append', content);
  else if (/std(?:out|err)$/i.test(file?.name ?? '')) use.print(content);
}

function transfer(how: 'copy' | 'move', exact: boolean): Model {
  return (use) => use.site.files[how]([subject(use)], argument(use, use.receiver?.is === 'path' ? 0 : 1), { exact });
}

function workingSite(use: Use): Site {
  const folder = use.options.get(isOn(use, 'cwd') ? 'cwd' : 'chdir');
  return folder ? use.site.at({ cwd: use.site.files.path(folder.value.text) }) : use.site;
}

/** The `del` package. What is left after a `!` pattern is not worked out. */
function removeMatches(use: Use): void {
  const { files } = workingSite(use);
  const patterns = textsOf(argument(use, 0));
  const isPlain = patterns.every((text) => text[0] !== '!') && !use.options.has('ignore');
  const targets = patterns.map((text) => (/[*?[]/.test(text) ? files.glob(text) : known(text)));
  if (!isOn(use, 'dryRun')) files.delete(isPlain ? targets : [UNKNOWN], { recursive: true });
}

/** Starts a line through a shell, or a program with its list of arguments. */
function start(use: Use): Thing {
  const [first = NOTHING, second] = use.args;
  const site = workingSite(use);
  const more = use.dialect === 'ruby' || use.dialect === 'perl' ? use.args.slice(1) : second?.items;
  const argv = first.items ?? (more?.length ? [first, ...more] : undefined);
  const stdin = use.options.get('input')?.value;
  const printed = argv
    ? site.run(
        argv.map(({ value }) => value),
        stdin,
      )
    : site.enter({ language: 'bash', from: { text: first.value }, stdin });
  if (/system|passthru|call$/.test(use.name)) use.print(printed);
  return { value: printed, fields: new Map([['stdout', { value: printed }]]) };
}

function evaluate(use: Use): void {
  use.site.enter({ language: use.dialect, from: { text: argument(use, 0) } });
}

function request(use: Use): Thing {
  const verb = /\.(get|post|put|patch|delete|head)$/.exec(use.name)?.[1];
  const url = argument(use, 0);
  const option = (name: string): Value[] => (use.options.has(name) ? [use.options.get(name)?.value ?? UNKNOWN] : []);
  const bodies = [
    ...['data', 'json', 'files', 'body', 'params'].flatMap(option),
    ...(verb && use.args[1] && !use.args[1].fields ? [use.args[1].value] : []),
  ];
  const method = (verb ?? option('method')[0]?.text ?? (bodies.length > 0 ? 'post' : 'get')).toUpperCase();
  const address = isKnown(url) || url.origins.every(({ kind }) => kind !== 'download') ? [url] : [];
  use.site.emit({
    kind: 'send',
    host: hostOf(url.text),
    url: url.text,
    method,
    data: [...address, ...bodies],
    credentials: ['headers', 'auth'].flatMap(option),
  });
  return {
    value: unknown(
      url.origins.find(({ kind }) => kind === 'download') ? url.origins : [{ kind: 'download', url: shown(url) }],
    ),
  };
}

export const effectModels: Models = {
  'os.remove os.unlink fs.unlink fs.rm fs.rmdir File.delete File.unlink FileUtils.rm FileUtils.rm_f rm_f unlink Deno.remove':
    remove(false),
  'shutil.rmtree rmtree remove_tree File.Path.rmtree File.Path.remove_tree fs.remove fs.emptyDir rimraf rimraf.sync rimraf.rimraf FileUtils.rm_r FileUtils.rm_rf FileUtils.remove_dir FileUtils.remove_entry rm_r rm_rf':
    remove(true),
  '.unlink': (use) => (use.receiver?.name ? undefined : remove(false)(use)),
  'del.delete del.deleteAsync del.sync': removeMatches,
  '.rmtree': onPath(remove(true)),
  '.delete': (use) => (use.dialect === 'ruby' && use.args.length === 0 ? onPath(remove(false))(use) : undefined),
  // Ruby's `each(&:delete)`.
  delete: (use) => (use.dialect === 'ruby' ? remove(false)(use) : undefined),
  'fs.writeFile fs.outputFile fs.writeJson fs.truncate os.truncate File.write IO.write file_put_contents Bun.write Deno.writeTextFile .write_text .write_bytes':
    write('replace'),
  '.to_csv .to_json .to_excel .to_parquet': (use) => {
    const appends = use.options.get('mode')?.value.text[0] === 'a';
    if (isKnown(argument(use, 0))) use.site.files.write(argument(use, 0), appends ? 'append' : 'replace');
  },
  'fileinput.input fileinput.FileInput': (use) =>
    isOn(use, 'inplace') ? use.site.files.write(argument(use, 0), 'edit') : undefined,
  'fs.appendFile': write('append'),
  'fs.readFile fs.createReadStream File.read File.readlines IO.read Bun.file Deno.readTextFile .read_text .read_bytes':
    read,
  file_get_contents: (use) => (/^https?:/.test(argument(use, 0).text) ? request(use) : read(use)),
  'dotenv_values dotenv.dotenv_values': (use) => ({
    value: use.site.files.read(use.args[0]?.value ?? known('.env')),
    is: 'table',
  }),
  'dotenv.config': (use) => {
    const value = use.site.files.read(use.options.get('path')?.value ?? known('.env'));
    return { value, fields: new Map([['parsed', { value, is: 'table' }]]) };
  },
  '.pipe': (use) => writeInto(use.args[0], use.receiver?.value ?? UNKNOWN, use),
  'open io.open codecs.open fopen File.open fs.open': open,
  '.open': onPath(open),
  'fs.createWriteStream': (use) =>
    open({ ...use, args: [use.args[0] ?? NOTHING, use.options.get('flags') ?? { value: known('w') }] }),
  '.read': ({ receiver }) => (receiver?.name ? undefined : { value: receiver?.value ?? UNKNOWN }),
  '.readlines': ({ receiver }) => (receiver?.name ? undefined : { value: receiver?.value ?? UNKNOWN, is: 'file' }),
  '.write .writelines .puts': (use) => writeInto(use.receiver, argument(use, 0), use),
  'json.dump yaml.dump yaml.safe_dump': (use) =>
    use.args[1] ? writeInto(use.args[1], unknown(argument(use, 0).origins), use) : undefined,
  'shutil.copy shutil.copy2 FileUtils.cp FileUtils.cp_r': transfer('copy', false),
  'shutil.copyfile shutil.copytree fs.copyFile fs.cp fs.copy copy': transfer('copy', true),
  'shutil.move FileUtils.mv': transfer('move', false),
  'os.rename os.replace fs.rename fs.move File.rename rename': transfer('move', true),
  '.rename': onPath(transfer('move', true)),
  '.replace': (use) => (use.args.length === 1 ? onPath(transfer('move', true))(use) : undefined),
  'os.system os.popen subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell shelljs.exec execa.execaCommand child_process.exec child_process.execFile child_process.spawn execa execa.execa Bun.spawn system shell_exec passthru Kernel.system IO.popen':
    start,
  'os.execv os.execvp': (use) => start({ ...use, args: use.args.slice(1, 2) }),
  'asyncio.create_subprocess_exec': (use) => start({ ...use, args: [list(use.args)] }),
  'shelljs.rm shelljs.mv shelljs.cp': ({ name, args, site }) => ({
    value: site.run([known(name.slice(-2)), ...args.map(({ value }) => value)]),
  }),
  exec: (use) => (use.dialect === 'python' ? evaluate(use) : start(use)),
  'eval vm.runInThisContext Function': evaluate,
  'fetch urllib.request.urlopen urllib.request.Request https.get http.get axios.get axios.post axios.put axios.delete requests.get requests.post requests.put requests.patch requests.delete httpx.get httpx.post httpx.put httpx.delete':
    request,
  'requests.request httpx.request': (use) =>
    request({ ...use, name: `.${argument(use, 0).text.toLowerCase()}`, args: use.args.slice(1) }),
  // A client has the same methods as its module.
  'requests.Session httpx.Client httpx.AsyncClient': () => ({ ...NOTHING, name: 'requests' }),
  'urllib.request.urlretrieve': (use) =>
    use.site.files.write(argument(use, 1), 'replace', request({ ...use, args: use.args.slice(0, 1) }).value),
  'print pprint pprint.pprint console.log console.error console.info console.dir console.table puts pp p echo say print_r var_dump':
    (use) => {
      const line = concat([
        concat(
          use.args.map(({ value }) => (value.choices ? unknown(value.origins) : value)),
          ' ',
        ),
        known('\n'),
      ]);
      const file = use.options.get('file');
      if (file?.path) writeInto(file, line, use);
      else use.print(line);
    },
  '.execute .executescript .query .exec .$executeRawUnsafe .unsafe': (use) => {
    // A project's own script may set up and tear down its tables, and a database in memory is nobody's loss.
    const harm =
      use.site.scope.inScript || use.site.memory.has('code database') ? undefined : sqlHarm(argument(use, 0).text);
    if (harm) use.site.emit(harm);
  },
  '.drop_all .drop_database .dropDatabase .flushall .flushAll .flushdb .flushDb .deleteMany .delete_many': (use) => {
    const [filter] = /many$/i.test(use.name) ? use.args : [];
    const isFiltered = use.options.size > 0 || (filter !== undefined && filter.fields?.size !== 0);
    if (isFiltered || use.site.scope.inScript || use.site.memory.has('code database')) return;
    const loss = `delete all the data that its call of ${use.name.slice(use.name.lastIndexOf('.') + 1)} reaches`;
    use.site.emit({ kind: 'destroy', domain: 'db', loss });
  },
  'sqlite3.connect duckdb.connect Database DatabaseSync sqlite.DatabaseSync better-sqlite3': (use) => {
    use.site.memory.set('code database', 'local');
    const writes = /\b(?:drop|delete|update|alter|truncate)\b/i.test(use.site.memory.get('code texts') ?? '');
    if (writes && use.args[0]) use.site.files.write(argument(use, 0), 'edit');
  },
};
