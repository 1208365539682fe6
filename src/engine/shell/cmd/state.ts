import { LIMITS, LimitError } from '../../model/limits.ts';
import { dirname, join, rootOf } from '../../model/path.ts';
import { fewFolders } from '../../model/scope.ts';
import type { Site, Start } from '../../model/site.ts';
import { HOLE, known, originsOf, unknown, type Value } from '../../model/value.ts';
import { environmentVariable } from '../win32/environment.ts';
import { extensionOf, stemOf } from '../win32/files.ts';

/** A parameter such as `%~dp0`, a loop variable, `%NAME%` or `!NAME!`. */
const REFERENCE = /%(~[a-z]{0,9})?([\d*])|%%?(?:~[fdpnxs]{0,6})?[a-z]|%%/iy;
const NAMED = /%([^%\s\d*~"][^%\n"]{0,200})%|!([\w()]{1,100}(?::[^!\n]{0,100})?)!/y;
const MAX_FOLDERS = 4;

/** A running cmd.exe, as far as it can be known. Variable names are held in upper case. */
export class Interpreter {
  variables: ReadonlyMap<string, Value>;
  /** `%NAME%` is filled in when a line is read, before any of that line has run. */
  variablesAtLine: ReadonlyMap<string, Value>;
  readonly loops = new Map<string, Value>();
  readonly stack: (string | undefined)[][] = [];
  /** Where the shell may be. After a `cd` that may have failed, the folder that it asked for is first. */
  folders: (string | undefined)[];
  args: readonly Value[];
  /** The label that it is jumping to. `eof` ends a script or a subroutine. */
  jump: string | undefined;
  /** Labels that a jump under an uncertain condition may lead to. */
  pending: string[] = [];

  constructor(
    readonly site: Site,
    private readonly start: Start,
  ) {
    this.variables = site.scope.variables;
    this.variablesAtLine = this.variables;
    this.folders = [site.scope.cwd];
    this.args = start.args;
  }

  here(): Site {
    return this.site.at({ cwd: this.folders[0], variables: this.variables });
  }

  moveTo(folders: readonly (string | undefined)[]): void {
    this.folders = fewFolders(folders, MAX_FOLDERS);
  }

  assign(name: string, value: Value): void {
    this.site.spend(this.variables.size >> 4);
    this.variables = new Map(this.variables).set(name.toUpperCase(), value);
  }

  private variable(reference: string, variables: ReadonlyMap<string, Value>): Value {
    const [name = '', edit] = reference.split(':');
    if (/^cd$/i.test(name) && edit === undefined) return known(this.folders[0] ?? HOLE);
    const value = environmentVariable(name, this.site.at({ variables })) ?? unknown();
    return edit === undefined ? value : unknown(value.origins);
  }

  /** `~` takes the quotes off, and letters after it pick the parts of a path. */
  private modified(value: Value, modifiers: string): Value {
    const bare = modifiers === '' ? value.text : value.text.replaceAll('"', '');
    if (modifiers.length < 2) return { ...value, text: bare };
    const path = this.here().files.path(bare);
    if (path === undefined) return unknown(value.origins);
    const drive = rootOf(path).slice(0, -1);
    const parts = { d: drive, p: join(dirname(path), '').slice(drive.length), n: stemOf(path), x: extensionOf(path) };
    const chosen = Object.entries(parts).filter(([letter]) => modifiers.toLowerCase().includes(letter));
    return { ...value, text: chosen.length > 0 ? chosen.map(([, part]) => part).join('') : path };
  }

  private parameter(which: string, modifiers: string): Value {
    if (which === '*') return { ...known(this.args.map(({ text }) => text).join(' ')), origins: originsOf(this.args) };
    const script = known(this.site.scope.file ?? HOLE);
    const value = which === '0' ? script : this.args[Number(which) - 1];
    return value ? this.modified(value, modifiers) : known('');
  }

  /** What stands at a `%` or `!`, and how long it is. */
  private reference(text: string, at: number): readonly [Value, number] {
    REFERENCE.lastIndex = at;
    NAMED.lastIndex = at;
    const [spelled = '', modifiers = '', parameter] = REFERENCE.exec(text) ?? [];
    const [named, early, late] = NAMED.exec(text) ?? [];
    if (parameter) return [this.parameter(parameter, modifiers), spelled.length];
    const looped = /^%\w{2,}%/.test(named ?? '') ? undefined : this.loops.get(spelled.slice(-1));
    if (looped) return [this.modified(looped, spelled.slice(0, -1).replaceAll('%', '')), spelled.length];
    if (named) return [this.variable(early ?? late ?? '', early ? this.variablesAtLine : this.variables), named.length];
    return [known(text.charAt(at)), spelled.startsWith('%%') ? 2 : 1];
  }

  /** A text with its variables filled in and its carets taken out. */
  expand(written: string): Value {
    const text = written.replace(/("[^"]*"?)|\^\n?(.?)/g, '$1$2');
    const values: Value[] = [{ text: '', origins: text.includes(HOLE) ? this.start.origins : [] }];
    let expanded = '';
    for (let at = 0; at < text.length; ) {
      const [value, length] = '%!'.includes(text.charAt(at)) ? this.reference(text, at) : [undefined, 1];
      if (value) values.push(value);
      expanded += value?.text ?? text.charAt(at);
      at += length;
      if (expanded.length > LIMITS.valueLength) throw new LimitError(LIMITS.valueLength, 'characters in one value');
    }
    this.site.spend((text.length + expanded.length) >> 8);
    return { text: expanded, label: text, origins: originsOf(values), swept: values.some(({ swept }) => swept) };
  }
}
