import type { Call, Programs } from '../model/site.ts';
import { concat, EMPTY, known, mapText, originsOf, unknown, type Value } from '../model/value.ts';
import { parseArgs } from './args.ts';
import { noteUnpacked } from './unpacked.ts';

function contentOf(archive: Value | undefined, { site, stdin }: Call): Value {
  return unknown((archive && archive.text !== '-' ? site.files.read(archive) : stdin)?.origins);
}

/** The names inside an archive are not known, so anything below the destination may be rewritten. */
function extract(
  archive: Value | undefined,
  folder: Value,
  members: readonly Value[],
  call: Call,
  keeps = false,
): Value {
  const { site } = call;
  const content = contentOf(archive, call);
  noteUnpacked(content, folder, site);
  if (keeps) return EMPTY;
  const paths = members.length > 0 ? members.map((member) => concat([folder, member], '/')) : [folder];
  for (const path of paths) site.files.write(path, 'edit', content);
  return EMPTY;
}

/** An archive carries the origins of what is packed into it. */
function pack(
  archive: Value | undefined,
  members: readonly Value[],
  mode: 'replace' | 'append',
  { site }: Call,
): Value {
  const content = unknown(originsOf(members.map((member) => site.files.read(member))));
  if (!archive || archive.text === '-') return content;
  site.files.write(archive, mode, content);
  return EMPTY;
}

function tar(call: Call): Value | undefined {
  const [first = EMPTY, ...rest] = call.args;
  const words = /^[A-Za-z]+$/.test(first.text) ? [known(`-${first.text.replace(/f(.*)/, '$1f')}`), ...rest] : call.args;
  const args = parseArgs(words, {
    valued: '-f --file -C --directory -T --files-from -X --exclude-from --exclude --strip-components -I --transform',
  });
  const archive = args.value('-f --file');
  const folder = args.value('-C --directory');
  if (args.has('-x --extract --get')) {
    if (args.has('-O --to-stdout')) return contentOf(archive, call);
    const keeps = args.has('-k --keep-old-files --skip-old-files');
    const renamed = args.has('--strip-components --transform --wildcards');
    return extract(archive, folder ?? known('.'), renamed ? [] : args.operands, call, keeps);
  }
  if (!args.has('-c --create -r --append -u --update')) return undefined;
  const members = args.operands.map((member) =>
    folder && member.text[0] !== '/' ? concat([folder, member], '/') : member,
  );
  const printed = pack(archive, members, args.has('-c --create') ? 'replace' : 'append', call);
  if (args.has('--remove-files')) call.site.files.delete(members, { recursive: true });
  return printed;
}

function unzip(call: Call): Value | undefined {
  const args = parseArgs(call.args, { valued: '-d -P -x' });
  const [archive, ...members] = args.operands;
  if (args.has('-l -p -c -t')) return undefined;
  const keeps = !args.has('-o') || args.has('-n');
  return extract(archive, args.value('-d') ?? known('.'), args.has('-j') ? [] : members, call, keeps);
}

function sevenZip(call: Call): Value | undefined {
  const args = parseArgs(call.args, { joined: '-o -p -a -t -m' });
  const [verb, archive, ...members] = args.operands;
  if (verb?.text === 'a') return pack(archive, members, 'append', call);
  return /^[xe]$/.test(verb?.text ?? '') ? extract(archive, args.value('-o') ?? known('.'), [], call) : undefined;
}

/** `gzip` and its kin only overwrite when forced. */
function compressor({ name, args: words, site }: Call): undefined {
  const args = parseArgs(words);
  if (args.has('-c --stdout')) return;
  const expands = /un/.test(name) || args.has('-d --decompress');
  for (const file of expands ? args.operands : [])
    noteUnpacked(site.files.read(file), concat([file, known('/..')]), site);
  if (!args.has('-f --force')) return;
  const ending = { gzip: '.gz', bzip2: '.bz2', xz: '.xz', zstd: '.zst' }[name] ?? '';
  for (const file of args.operands) {
    site.files.write(
      mapText(file, (text) => (expands ? text.replace(/\.\w+$/, '') : text + ending)),
      'replace',
    );
  }
}

export const archives: Programs = {
  'tar gtar bsdtar': tar,
  unzip,
  '7z 7za 7zz': sevenZip,
  'gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd': compressor,
  zip: (call) => {
    const args = parseArgs(call.args, { valued: '-x -i -P' });
    const [archive, ...members] = args.operands;
    const printed = pack(archive, members, 'append', call);
    if (args.has('-m --move')) call.site.files.delete(members, { recursive: true });
    return printed;
  },
};
