import type { WriteMode } from '../../model/effect.ts';
import { basename } from '../../model/path.ts';
import type { Site } from '../../model/site.ts';
import { concat, HOLE, isKnown, known, mapText, unknown, type Value } from '../../model/value.ts';
import { fromBase64 } from '../win32/base64.ts';
import { splitCommandLine } from '../win32/command-line.ts';
import { environmentVariable, homeOf } from '../win32/environment.ts';
import { withSlashes } from '../win32/files.ts';
import { listing } from './cmdlets/listing.ts';
import { stopProcesses } from './cmdlets/session.ts';
import { request } from './cmdlets/web.ts';
import { asText, bool, certainText, type Items, listedValue, opaque, text, truthOf } from './items.ts';
import { format, mapItems } from './operators.ts';
import { joinPath, parentOf, temporaryFile } from './paths.ts';

/** For a method of a file or folder object, that object is the first argument. */
type Method = (args: readonly Items[], site: Site) => Items | undefined;

function pathIn(items: Items = []): Value {
  return mapText(items.length === 1 && items[0] ? listedValue(items[0]) : asText(items), withSlashes);
}

function remove(isRecursive: (args: readonly Items[]) => boolean): Method {
  return (args, site) => {
    const recoverable = /recyclebin/i.test(asText(args.slice(1).flat()).text);
    const paths = (args[0] ?? []).map((item) => pathIn([item]));
    site.files.delete(paths, { recursive: isRecursive(args), recoverable });
    return [];
  };
}

function write(mode: WriteMode): Method {
  return ([path, content = []], site) => {
    site.files.write(pathIn(path), mode, asText(content, '\n'));
    return [];
  };
}

/** Without their last argument, `Copy` and `Move` fail rather than replace a file. */
function transfer(how: 'copy' | 'move'): Method {
  return ([from, to, overwrite = []], site) => {
    site.files[how]([pathIn(from)], pathIn(to), { exact: true, keep: truthOf(overwrite) === false });
    return [];
  };
}

function search(only: 'file' | 'folder' | undefined): Method {
  return ([folder, pattern = [], option = []], site) => {
    const depth = /all|^1$/i.test(asText(option).text) ? Number.POSITIVE_INFINITY : 0;
    return [
      listing(pathIn(folder), { only, depth, hidden: true, names: pattern.map(({ value }) => value.text) }, site),
    ];
  };
}

const SPECIAL_FOLDERS = new Map([
  ['userprofile', ''],
  ['desktop', '/Desktop'],
  ['mydocuments', '/Documents'],
  ['personal', '/Documents'],
  ['mypictures', '/Pictures'],
  ['mymusic', '/Music'],
  ['myvideos', '/Videos'],
  ['applicationdata', '/AppData/Roaming'],
  ['localapplicationdata', '/AppData/Local'],
]);

function specialFolder([name = []]: readonly Items[], site: Site): Items | undefined {
  const folder = SPECIAL_FOLDERS.get(asText(name).text.toLowerCase());
  return folder === undefined ? undefined : text(homeOf(site) + folder);
}

function variable(name: string, site: Site): Value {
  return environmentVariable(name, site) ?? unknown([], `$env:${name}`);
}

/** A saved PATH that is not built on the old one loses every folder in it. */
function setVariable([name = [], value = [], target]: readonly Items[], site: Site): Items {
  const isSaved = target !== undefined && !/process/i.test(asText(target).text);
  if (isSaved && /^path$/i.test(asText(name).text) && certainText(value) !== undefined) {
    const safer = 'Read the saved PATH first, and add to it.';
    site.emit({ kind: 'destroy', domain: 'system', loss: 'replace every folder on the saved PATH', safer });
  }
  return [];
}

function combine(parts: readonly Items[]): Items {
  const from = Math.max(
    0,
    parts.findLastIndex((part) => /^(?:[a-z]:)?[/\\]/i.test(asText(part).text)),
  );
  return joinPath(parts[from] ?? [], parts.slice(from + 1));
}

function isBlank([subject = []]: readonly Items[]): Items {
  const content = certainText(subject);
  return bool(content === undefined ? undefined : content.trim() === '');
}

const readText: Method = ([path], site) => text(site.files.read(pathIn(path)));
const readLines: Method = ([path], site) => [{ kind: 'lines', value: site.files.read(pathIn(path)) }];
const download: Method = ([, url = []], site) => text(request({ url: asText(url), method: 'GET' }, site));

/** By `type::method`, or by `.method` on a file or folder, or by `*.method` on any object. */
const METHODS: Readonly<Record<string, Method>> = {
  'file::delete filesystem::deletefile': remove(() => false),
  'directory::delete .delete': remove(([, recursive = []]) => truthOf(recursive) !== false),
  'filesystem::deletedirectory': remove(() => true),
  '*.deletefolder': (args, site) => remove(() => true)(args.slice(1), site),
  'file::writealltext file::writealllines file::writeallbytes file::create file::createtext': write('replace'),
  'streamwriter::new': ([path = [], appends = []], site) =>
    !isKnown(asText(path)) ? undefined : write(truthOf(appends) ? 'append' : 'replace')([path], site),
  'file::appendalltext file::appendalllines': write('append'),
  'file::copy .copyto': transfer('copy'),
  'file::move directory::move .moveto': transfer('move'),
  'file::readalltext file::readallbytes file::opentext file::openread streamreader::new': readText,
  'file::readalllines file::readlines': readLines,
  'file::exists directory::exists': () => opaque(),
  'directory::getfiles directory::enumeratefiles .getfiles': search('file'),
  'directory::getdirectories directory::enumeratedirectories .getdirectories': search('folder'),
  'directory::getfilesystementries': search(undefined),
  'directory::getcurrentdirectory': (_, site) => text(site.scope.cwd ?? HOLE),
  'fileinfo::new directoryinfo::new': ([path]) => [{ kind: 'file', value: pathIn(path) }],
  'path::combine path::join': combine,
  'path::gettemppath': (_, site) => text(concat([variable('TEMP', site), known('/')])),
  'path::gettempfilename': (_, site) => temporaryFile(site),
  'path::getrandomfilename guid::newguid': (_, site) => text(basename(site.files.temporary())),
  'path::getfullpath': ([path = []], site) => mapItems(path, (each) => site.files.path(each) ?? each),
  'path::getdirectoryname': ([path = []]) => mapItems(path, parentOf),
  'path::getfilename': ([path = []]) => mapItems(path, (each) => basename(withSlashes(each))),
  'environment::getfolderpath': specialFolder,
  'environment::getenvironmentvariable': ([name = []], site) => text(variable(asText(name).text, site)),
  'environment::getenvironmentvariables': () => [{ kind: 'environment', value: unknown([{ kind: 'environment' }]) }],
  'environment::expandenvironmentvariables': ([line = []], site) =>
    mapItems(line, (each) => each.replace(/%(\w+)%/g, (_, name: string) => variable(name, site).text)),
  'environment::setenvironmentvariable': setVariable,
  '*.kill': ([processes = []], site) =>
    stopProcesses(
      processes.filter(({ kind }) => kind === 'process'),
      site,
    ),
  'string::isnullorempty string::isnullorwhitespace': isBlank,
  'string::format': ([pattern = [], ...args]) => format(pattern, args.flat()),
  'convert::frombase64string': ([encoded = []], site) => text(fromBase64(asText(encoded), site)),
  '*.getstring': ([, bytes]) => bytes,
  'scriptblock::create': ([source = []]) => [{ kind: 'code', value: asText(source, '\n') }],
  'console::write console::writeline': (args, site) => {
    site.emit({ kind: 'print', data: asText(args.flat()) });
    return [];
  },
  'process::start': ([program = [], line = []], site) => {
    if (isKnown(asText(program))) site.run([asText(program), ...splitCommandLine(asText(line))]);
    return opaque();
  },
  '*.downloadstring *.downloaddata *.getstringasync': download,
  '*.downloadfile': (args, site) => {
    site.files.write(pathIn(args[2]), 'replace', asText(download(args, site) ?? []));
    return [];
  },
  '*.uploadstring *.uploaddata *.postasync': ([, url = [], ...rest], site) =>
    text(request({ url: asText(url), method: 'POST', data: [asText(rest.flat())] }, site)),
  '*.uploadfile': ([, url = [], ...rest], site) =>
    text(request({ url: asText(url), method: 'POST', data: [site.files.read(pathIn(rest.at(-1)))] }, site)),
};

let byName: ReadonlyMap<string, Method> | undefined;

function methodNamed(name: string): Method | undefined {
  byName ??= new Map(
    Object.entries(METHODS).flatMap(([names, method]) => names.split(' ').map((key) => [key, method])),
  );
  return byName.get(name);
}

/** Calls a .NET method that touches files, the network or the environment. Undefined for any other. */
export function callDotNet(target: Items, name: string, args: readonly Items[], outer: Site): Items | undefined {
  const [first] = target;
  const type = first?.kind === 'type' ? first.value.text.slice(first.value.text.lastIndexOf('.') + 1) : undefined;
  const shown = type ? `[${first?.value.text}]::${name}` : `.${name}()`;
  const site = outer.at({ argv: [known(shown), ...args.slice(0, 1).map((arg) => asText(arg))] });
  const lower = name.toLowerCase();
  if (type) return methodNamed(`${type.toLowerCase()}::${lower}`)?.(args, site);
  const method = (first?.kind === 'file' ? methodNamed(`.${lower}`) : undefined) ?? methodNamed(`*.${lower}`);
  return method?.([target, ...args], site);
}
