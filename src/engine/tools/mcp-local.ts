import type { Site } from '../model/site.ts';
import { known, type Value } from '../model/value.ts';
import { wordSet } from '../programs/args.ts';
import { arrive, onHost } from '../programs/vendors/places.ts';
import { inFolder } from '../programs/wrappers.ts';
import { type Input, stringsIn } from './tool.ts';

/** An MCP call, with its names cut into lower-case words. */
export interface McpCall {
  readonly name: string;
  readonly words: readonly string[];
  readonly server: readonly string[];
  readonly input: Input;
}

export function mentions(words: readonly string[], list: string): boolean {
  return words.some((word) => wordSet(list).has(word));
}

/** The strings under any of these keys, however the server spells them: `file_path`, `filePath`. */
export function fields(input: Input, keys: string): Value[] {
  const matching = Object.entries(input).filter(([key]) => wordSet(keys).has(key.toLowerCase().replace(/[_-]/g, '')));
  return matching.flatMap(([, value]) => stringsIn(value)).map((text) => known(text));
}

function placeOf({ input, server, words }: McpCall, site: Site): Site {
  const [container] = fields(input, 'container containerid containername pod podname sandboxid');
  const [host] = fields(input, 'host hostname hostalias server connectionname connectionid');
  const names = [...server, ...words];
  if (container) return arrive(site, { kind: 'container', name: container.text });
  if (mentions(names, 'sandbox e2b')) return arrive(site, { kind: 'container', name: 'the sandbox', throwaway: true });
  if (host || mentions(names, 'ssh remote')) return onHost(site, host);
  return inFolder(site, fields(input, 'cwd directory workdir workingdir workingdirectory')[0]);
}

const RUNNING = 'shell bash terminal exec execute run command cmd powershell process ssh cli call';

export function isShell({ server, words }: McpCall): boolean {
  return mentions([...server, ...words], 'shell bash terminal powershell ssh commander commands process');
}

/** A tool that runs a command or code is judged by what it runs. */
export function useShell(call: McpCall, outer: Site): void {
  const { input, words } = call;
  if (!mentions(words, RUNNING)) return;
  const given = fields(input, `command cmd commandline clicommand cmdstring ${isShell(call) ? 'script input' : ''}`);
  // A tool for one program, such as `run_gcloud_command`, takes only its arguments.
  const program = given.length === 0 && input.args ? /^run (\w+) command$/.exec(words.join(' '))?.[1] : undefined;
  const command = program ? [known(program)] : given;
  const [code] = fields(input, 'code');
  const site = placeOf(call, outer);
  if (code) useCode(call, code, site);
  if (command.length === 0) return;
  const args = fields(input, 'args arguments');
  const isPowerShell = mentions([...words, ...call.server], 'powershell pwsh');
  const language = isPowerShell ? 'powershell' : 'bash';
  const shell = site.at({ style: isPowerShell ? 'windows' : 'posix' });
  const [text] = command;
  const isLine = text && command.length === 1 && args.length === 0;
  const data = isLine ? shell.enter({ language, from: { text } }) : shell.run([...command, ...args]);
  site.emit({ kind: 'print', data });
}

function useCode({ input, words, server }: McpCall, text: Value, site: Site): void {
  const names = [...words, ...server, ...fields(input, 'language languageid').map((name) => name.text.toLowerCase())];
  const isPython = mentions(names, 'python jupyter ide');
  const language = isPython ? 'python' : mentions(names, 'bash shell sh') ? 'bash' : undefined;
  const chosen = language ?? (mentions(names, 'node nodejs') ? 'javascript' : undefined);
  if (chosen) site.emit({ kind: 'print', data: site.enter({ language: chosen, from: { text } }) });
}

const PATHS = 'path paths filepath filepaths file filename relativepath pathinproject targetfile directory dirpath';
const LOCAL_SERVERS = 'filesystem fs file files commander desktop serena jetbrains local editor';
const HOSTED =
  'drive gdrive dropbox box onedrive sharepoint s3 storage github gitlab obsidian notion ftp sftp ssh remote sandbox';

function isOnThisMachine({ input, server, words }: McpCall): boolean {
  if (mentions([...server, ...words], HOSTED) || fields(input, 'owner repo bucket projectid host').length > 0)
    return false;
  return mentions(server, LOCAL_SERVERS) || mentions(words, 'file files directory folder dir');
}

function changeFile({ input, words }: McpCall, path: Value, { files }: Site): boolean {
  const [content] = fields(input, 'content contents text data');
  const appends = mentions(words, 'append') || input.mode === 'append';
  if (content && mentions(words, 'write create save overwrite append')) {
    files.write(path, appends ? 'append' : 'replace', content);
    return true;
  }
  if (!mentions(words, 'edit replace patch insert modify')) return false;
  for (const edit of Array.isArray(input.edits) ? input.edits : [input]) {
    const [added = content] = fields(Object(edit), 'newtext newstring newstr replacement repl body');
    files.write(path, 'patch', added, fields(Object(edit), 'oldtext oldstring oldstr')[0]?.text);
  }
  return true;
}

/** A tool that works on this machine's files has the same effects as the built-in tools. */
export function useFiles(call: McpCall, site: Site): boolean {
  if (!isOnThisMachine(call)) return false;
  const { input, words } = call;
  const { files } = site;
  const atHome = (value: Value): Value =>
    known(value.text.replace(/^~(?=$|[/\\])/, () => site.variable('HOME')?.text ?? '~'));
  const paths = fields(input, PATHS).map(atHome);
  const sources = fields(input, 'source sourcepath src from oldpath').map(atHome);
  const [to] = fields(input, 'destination destinationpath dest dst to newpath').map(atHome);
  if (to && mentions(words, 'move rename copy')) {
    files[mentions(words, 'copy') ? 'copy' : 'move']([...sources, ...paths], to);
    return true;
  }
  const [path] = paths;
  if (!path) return false;
  if (mentions(words, 'delete remove rm unlink trash')) {
    if (mentions(words, 'lines line symbol text')) files.write(path, 'edit');
    else files.delete(paths, { recursive: true, recoverable: mentions(words, 'trash') });
    return true;
  }
  if (!mentions(words, 'read cat')) return changeFile(call, path, site);
  for (const each of paths) site.emit({ kind: 'print', data: files.read(each) });
  return true;
}
