import type { WriteMode } from '../model/effect.ts';
import { LIMITS } from '../model/limits.ts';
import { dirname, isRoot, join } from '../model/path.ts';
import { unescapePattern } from '../model/pattern.ts';
import type { Files, Site, TransferOptions } from '../model/site.ts';
import {
  concat,
  deferred,
  EMPTY,
  HOLE,
  isKnown,
  mapText,
  type Origin,
  shown,
  textsOf,
  UNKNOWN,
  unknown,
  type Value,
} from '../model/value.ts';
import type { Entry, EntryKind } from '../model/world.ts';
import { type DeleteOptions, deleteTargets } from './delete.ts';
import type { Disk } from './disk.ts';
import { expandGlob, type GlobOptions } from './glob.ts';
import { absolute, locate } from './locate.ts';
import { withStandIn } from './stand-in.ts';
import { copy, move } from './transfer.ts';

const SINK = /^(?:\/dev\/(?:null|zero)|nul:?)$/i;
const SCREEN = /^(?:\/dev\/(?:stdout|stderr|tty|fd\/\d+)|con:?)$/i;

function socketHost(text: string): string | undefined {
  return text.startsWith('/dev/') ? /^\/dev\/(?:tcp|udp)\/([^/]+)\//.exec(text)?.[1] : undefined;
}

export class CallFiles implements Files {
  constructor(
    private readonly site: Site,
    private readonly disk: Disk,
  ) {}

  private named(word: Value): Value {
    return word.text[0] !== '/' || isKnown(word) ? word : mapText(word, (text) => withStandIn(text, this.site));
  }

  path(given: string): string | undefined {
    const text = withStandIn(given, this.site);
    return text.includes(HOLE) ? undefined : absolute(text, this.site);
  }

  /** Where a word leads on this machine, every link followed. */
  private local(given: string): string | undefined {
    const text = withStandIn(given, this.site);
    const at = text.includes(HOLE) ? undefined : locate(text, this.site, this.disk, true);
    return at && !at.site.scope.place ? at.path : undefined;
  }

  kind(text: string): EntryKind | 'missing' | 'unknown' {
    const path = this.local(text);
    return path === undefined ? 'unknown' : (this.disk.kind(path) ?? 'missing');
  }

  list(text: string): readonly Entry[] {
    const path = this.local(text);
    return path === undefined ? [] : this.disk.list(path);
  }

  glob(given: string, options: GlobOptions = {}): Value {
    const pattern = withStandIn(given, this.site);
    const text = unescapePattern(pattern);
    const load = (): readonly string[] | undefined => {
      const folder = text.slice(0, text.lastIndexOf('/', text.search(/[*?[]/)) + 1);
      if (text.includes(HOLE) || this.local(folder || '.') === undefined) return undefined;
      const matches = expandGlob(pattern, this, options);
      return matches.length > 0 ? matches : [text];
    };
    return deferred(load, { text, swept: true });
  }

  read(file: Value): Value {
    const contents = textsOf(file).map((text) => this.readOne(text));
    this.site.spend(contents.length >> 3);
    return concat(contents);
  }

  private readOne(text: string): Value {
    if (SINK.test(text)) return EMPTY;
    if (text.endsWith('/environ') && /^\/proc\/[^/]+\/environ$/.test(text)) return unknown([{ kind: 'environment' }]);
    const host = socketHost(text);
    if (host) return unknown([{ kind: 'download', url: host }]);
    const path = this.local(text);
    const content = path === undefined ? undefined : this.disk.content(path);
    if (typeof content !== 'string') return content ?? UNKNOWN;
    const origins: Origin[] = [{ kind: 'file', path: content }];
    const load = (): string[] | undefined => {
      const read = this.site.world.read(content, LIMITS.sourceLength);
      return read === undefined ? undefined : [read];
    };
    return deferred(load, { origins, label: `the content of ${text}` });
  }

  delete(targets: readonly Value[], options: DeleteOptions = {}): void {
    deleteTargets(
      targets.map((target) => this.named(target)),
      options,
      this.site,
      this.disk,
    );
  }

  write(word: Value, mode: WriteMode, content: Value = UNKNOWN, replaces?: string): void {
    const file = this.named(word);
    for (const text of textsOf(file)) {
      if (text === '' || SINK.test(text)) continue;
      const host = socketHost(text);
      if (host) this.site.emit({ kind: 'send', host, data: [content], credentials: [] });
      else if (SCREEN.test(text)) this.site.emit({ kind: 'print', data: content });
      else this.writeFile(text, file, mode, content, replaces);
    }
  }

  private writeFile(text: string, file: Value, mode: WriteMode, content: Value, replaces: string | undefined): void {
    const at = text[0] === HOLE ? undefined : locate(text, this.site, this.disk, true);
    if (!at || !isKnown(file)) {
      const why = `it writes to ${shown(file)}, and what that stands for is not known before it runs`;
      if (text.includes(HOLE) || !at) this.site.emit({ kind: 'unresolved', what: 'code', why, text });
    }
    if (!at) return;
    const { path, site } = at;
    site.emit({ kind: 'write', path: site.scope.place ? path : this.disk.origin(path), mode, content, replaces });
    // `sed -i` and its kin put a new file in the place of a link.
    const named = mode === 'edit' && !site.scope.place ? locate(text, this.site, this.disk, false)?.path : undefined;
    if (named && named !== path) site.emit({ kind: 'write', path: this.disk.origin(named), mode, content });
    if (site.scope.place || (mode !== 'replace' && mode !== 'append')) return;
    if (this.disk.changeAt(path)?.type === 'moved') return;
    const before = mode === 'append' && this.disk.kind(path) === 'file' ? this.readOne(text) : undefined;
    const grown = before && before.text.length < LIMITS.sourceLength ? concat([before, content]) : content;
    this.disk.record(path, { type: 'file', content: grown });
  }

  copy(sources: readonly Value[], to: Value, options: TransferOptions = {}): void {
    if (SCREEN.test(to.text)) this.write(to, 'replace', concat(sources.map((source) => this.read(source))));
    else
      copy(
        sources.map((source) => this.named(source)),
        this.named(to),
        options,
        this.site,
        this.disk,
      );
  }

  move(sources: readonly Value[], to: Value, options: TransferOptions = {}): void {
    if (SINK.test(to.text)) this.delete(sources, { recursive: true });
    else
      move(
        sources.map((source) => this.named(source)),
        this.named(to),
        options,
        this.site,
        this.disk,
      );
  }

  link(target: Value, word: Value): void {
    const name = this.named(word);
    const at = isKnown(name) && !this.site.scope.place ? locate(name.text, this.site, this.disk, false) : undefined;
    const path = at && isKnown(target) ? absolute(target.text, this.site.at({ cwd: dirname(at.path) })) : undefined;
    if (!at) return;
    this.site.emit({
      kind: 'write',
      path: at.path,
      mode: /^(?:file|link)$/.test(this.disk.kind(at.path) ?? '') ? 'replace' : 'append',
      content: UNKNOWN,
    });
    if (path !== undefined) this.disk.record(at.path, { type: 'link', target: path });
  }

  makeFolder(folder: Value): void {
    for (const text of textsOf(folder)) {
      for (
        let at = this.local(withStandIn(text, this.site, true));
        at !== undefined && !isRoot(at) && !this.disk.kind(at);
        at = dirname(at)
      ) {
        this.disk.record(at, { type: 'folder' });
      }
    }
  }

  temporary(): string {
    const { world } = this.site;
    const folder = world.platform === 'win32' ? absolute(world.env('TEMP') ?? '/tmp', this.site) : undefined;
    return join(folder ?? '/tmp', this.disk.nextTemporary());
  }
}
