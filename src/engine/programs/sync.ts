import { REMOTE_HOME } from '../model/scope.ts';
import type { Call, Programs, Site, TransferOptions } from '../model/site.ts';
import { EMPTY, known, mapText, shown, textsOf, unknown, type Value } from '../model/value.ts';
import { type Args, parseArgs } from './args.ts';

const DELETES = '--delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded';

/** The host and the path of `user@host:path`. */
function remote(word: Value): { host: string; path: string } | undefined {
  const [, host, path = ''] = /^(?:(?:rsync|scp):\/\/)?(?:[^@/:]+@)?([^/:]{2,}):{1,2}(.*)$/s.exec(word.text) ?? [];
  return host === undefined ? undefined : { host, path };
}

function upload(sources: readonly Value[], to: { host: string; path: string }, mirror: boolean, { site }: Call): void {
  site.emit({ kind: 'send', host: to.host, data: sources.map((source) => site.files.read(source)), credentials: [] });
  const there = site.at({ place: { kind: 'host', name: to.host }, cwd: REMOTE_HOME, style: 'posix' });
  const path = to.path.replace(/^~\/?/, '') || '.';
  for (const { text } of sources) {
    const name = text.endsWith('/') || text === '.' ? '' : text.slice(text.lastIndexOf('/') + 1);
    if (mirror) there.files.delete([{ ...known(`${path}/${name && `${name}/`}*`), swept: true }], { recursive: true });
    else there.files.write(known(/(?:^\.|\/)$/.test(path) ? `${path}/${name}` : path), 'replace');
  }
}

/** Copies something that lies elsewhere to this machine: into `to` if that is a folder, unless `exact`. */
export function fetchInto(source: Value, to: Value, options: TransferOptions, { files }: Site): void {
  const name = options.exact || files.kind(to.text) !== 'folder' ? '' : `/${source.text.split(/[/:]/).at(-1)}`;
  const target = mapText(to, (text) => text + name);
  files.copy([unknown([], shown(source))], target, { ...options, exact: true });
}

function copyBetween(args: Args, mirror: boolean, call: Call): Value {
  const { files } = call.site;
  const sources = args.operands.slice(0, -1);
  const to = args.operands.at(-1);
  if (!to || sources.length === 0) return EMPTY;
  const there = remote(to);
  if (there) {
    upload(
      sources.filter((source) => !remote(source)),
      there,
      mirror,
      call,
    );
    return EMPTY;
  }
  const exclude = args
    .values('--exclude')
    .flatMap((value) => textsOf(value).map((text) => text.replace(/^\/|\/\*?$/g, '')));
  const options = {
    mirror,
    exclude: args.has('--delete-excluded') ? [] : exclude,
    keep: args.has('--ignore-existing'),
  };
  for (const source of sources) {
    const exact = call.name === 'rsync' && /\/\.?$/.test(source.text);
    if (remote(source)) fetchInto(source, to, { ...options, exact }, call.site);
    else files.copy([source], to, { ...options, exact });
  }
  if (args.has('--remove-source-files'))
    files.delete(
      sources.filter((source) => !remote(source)),
      { recursive: true, recoverable: true },
    );
  return EMPTY;
}

export const sync: Programs = {
  rsync: (call) => {
    const args = parseArgs(call.args, {
      valued:
        '-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from --rsync-path -B -T --chmod --chown --port --bwlimit --timeout --backup-dir --link-dest --log-file --password-file',
    });
    return args.has('-n --dry-run --list-only --help') ? undefined : copyBetween(args, args.has(DELETES), call);
  },
  scp: (call) => copyBetween(parseArgs(call.args, { valued: '-c -D -F -i -J -l -o -P -S -X' }), false, call),
};
