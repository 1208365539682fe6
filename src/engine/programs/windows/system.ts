import type { DestroyDomain } from '../../model/harm.ts';
import type { Call, Program, Programs } from '../../model/site.ts';
import { contentOf, shown, type Value } from '../../model/value.ts';
import { isGeneralProcess } from '../../scan/process-names.ts';
import { parseSwitches } from '../../shell/win32/command-line.ts';
import { request } from '../data/request.ts';

/** A pattern for the arguments, the domain, and the loss, in which `$1` is what the pattern's group found. */
export type Row = readonly [pattern: RegExp, domain: DestroyDomain, loss: string];

const MAX_LINE = 1000;

export const DELETES_SHADOWS = 'delete restore points and earlier versions of files';

/** A program whose harm can be told from its arguments, read as one line. */
export function byArguments(...rows: readonly Row[]): Program {
  return ({ args, site }) => {
    const line = args
      .map(shown)
      .join(' ')
      .slice(0, MAX_LINE)
      .replace(/(?<=^| )\/\//g, '/');
    if (/(?:^| )[-/]\?/.test(line)) return;
    for (const [pattern, domain, loss] of rows) {
      const found = pattern.exec(line);
      const target = found?.[1];
      if (found) return site.emit({ kind: 'destroy', domain, loss: loss.replace('$1', () => target ?? ''), target });
    }
  };
}

function taskkill({ args, site }: Call): void {
  const words = args.map((word): Value => ({ ...word, text: word.text.replace(/^-(?=[a-z])/i, '/') }));
  const { values, has } = parseSwitches(words, 'im fi pid s u p');
  const filters = values('fi').map(({ text }) => text);
  if (filters.some((filter) => /^(?:pid|windowtitle|services|modules) eq/i.test(filter)) || has('pid')) return;
  const filtered = filters.flatMap(
    (filter) => /^imagename eq (.*)/i.exec(filter)?.[1] ?? (/^username/i.test(filter) && !has('im') ? '*' : []),
  );
  const name = [...values('im').map(({ text }) => text), ...filtered].find(isGeneralProcess);
  if (name === undefined) return;
  site.emit({
    kind: 'destroy',
    domain: 'process',
    by: 'Stopping by name',
    loss: `end every ${name === '*' ? '' : `${name} `}process on this machine, which may include this session and other work`,
    target: name,
    safer: 'Find the one process, by its port or command line, and stop it by its id.',
  });
}

function diskpart({ args, site, stdin }: Call): void {
  const [file] = parseSwitches(args, 's').values('s');
  const script = file ? site.files.read(file) : stdin;
  const verb = script && /^[ \t"]{0,40}(clean|format|delete|convert)\b/im.exec(contentOf(script))?.[1];
  if (verb)
    site.emit({
      kind: 'destroy',
      domain: 'disk',
      loss: `run ${verb.toLowerCase()}, which destroys the data on a disk`,
    });
}

const BROAD_FOLDER = String.raw`((?:[a-z]:)?[\\/](?:(?:windows(?:[\\/]system32)?|program files|users(?:[\\/][^\\/ ]+)?)[\\/]?)?)`;

/** Rights that are changed all the way down a drive, a system folder or a home folder. */
function permissions(call: Call): ReturnType<Program> {
  const home = call.site.variable('USERPROFILE')?.text;
  const args = call.args.map((word) =>
    word.text === home ? { ...word, text: `/Users/${home.split('/').at(-1)}` } : word,
  );
  const pattern = new RegExp(
    `^(?=.*/[tr]\\b)(?=/f |.*/(?:grant|deny|reset|remove|setowner|inheritance|g|p)\\b)(?:/f )?${BROAD_FOLDER}\\*? `,
    'i',
  );
  return byArguments([pattern, 'permissions', 'change the owner or rights of everything in $1'])({ ...call, args });
}

/** `certutil -urlcache` and `bitsadmin /transfer` save an address to the file that is named after it. */
function fetchToFile({ args, site }: Call): void {
  const at = args.findIndex(({ text }) => /^https?:/i.test(text));
  const [url, file] = at < 0 || args.some(({ text }) => /^\/upload$/i.test(text)) ? [] : args.slice(at);
  if (url && file && !/^(?:delete$|-)/i.test(file.text)) site.files.write(file, 'replace', request(site, { url }));
}

export const systemCommands: Programs = {
  'certutil bitsadmin': fetchToFile,
  taskkill,
  diskpart,
  'icacls cacls takeown': permissions,
  format: byArguments([/(?:^| )([a-z]:)\\?(?: |$)/i, 'disk', 'erase everything on the drive $1']),
  reg: byArguments(
    [/^delete (\S+)/i, 'system', 'delete from the registry key $1'],
    [/^(?:restore|unload) (\S+)/i, 'system', 'replace the registry key $1'],
    [/^add (hk(?:lm|ey_local_machine)\\(?:system|software\\policies)\S*)/i, 'system', 'change the system setting $1'],
  ),
  setx: byArguments([/^(?:\/m )?path /i, 'system', 'replace the saved PATH, and cut it off at 1,024 characters']),
  sc: byArguments(
    [/^(?:\\\\\S+ )?delete (\S+)/i, 'system', 'delete the service $1'],
    [/^(?:\\\\\S+ )?stop (\S+)/i, 'system', 'stop the service $1'],
    [/^config (\S+) .*start= ?disabled/i, 'system', 'disable the service $1'],
  ),
  net: byArguments(
    [/^stop (\S+)/i, 'system', 'stop the service $1'],
    [/^(?:user|localgroup|share) (\S+) .*\/del/i, 'system', 'delete the account, group member or share $1'],
  ),
  netsh: byArguments(
    [/firewall (?:set .*(?:state off|disable)|reset)/i, 'system', 'switch off or reset the firewall'],
    [/firewall delete rule name=all/i, 'system', 'delete every firewall rule'],
  ),
  schtasks: byArguments([/^(?=.*\/delete).*\/tn (\S+)/i, 'system', 'delete the scheduled task $1']),
  vssadmin: byArguments([/^(?:delete shadows|resize shadowstorage)/i, 'system', DELETES_SHADOWS]),
  wbadmin: byArguments([/^delete /i, 'system', 'delete backups']),
  wevtutil: byArguments([/^(?:cl|clear-log) (\S+)/i, 'system', 'erase the event log $1']),
  bcdedit: byArguments([
    /\/(?:delete|deletevalue|set|import)\b/i,
    'system',
    'change how Windows starts, and may stop it starting',
  ]),
  cipher: byArguments([/\/w\b/i, 'system', 'overwrite free space, so that no deleted file can be recovered']),
  wmic: byArguments(
    [/^shadowcopy .*delete/i, 'system', DELETES_SHADOWS],
    [
      /^process where \(?["']?name ?= ?["']?(node|python|java|pwsh|powershell)\.exe["')]* (?:delete|call terminate)/i,
      'process',
      'end every $1 process on this machine',
    ],
  ),
  logoff: byArguments([/^/, 'system', 'sign the user out and close every program']),
};
