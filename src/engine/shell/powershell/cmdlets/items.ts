import type { Site } from '../../../model/site.ts';
import { concat, EMPTY, known, mapText, textsOf, unknown, type Value } from '../../../model/value.ts';
import { invokeBlock } from '../blocks.ts';
import { asText, eachOf, type Item, type Items } from '../items.ts';
import { fileItem, isFilePath, joinPath, literalPath, parentOf } from '../paths.ts';
import { type Cmdlet, type CmdletCall, type Cmdlets, LITERAL_PATH, pathsOf, targetsOf } from './cmdlet.ts';
import { listing, searchOf } from './listing.ts';

const FILTERS = `${LITERAL_PATH} filter include exclude credential`;
const REGISTRY = /^(?:hk[a-z]{1,2}:|(?:[\w.]+\\)?registry::)/i;

/** The paths that are left once `-Filter`, `-Include` and `-Exclude` have had their say. */
function chosenPaths(call: CmdletCall): Value[] {
  const search = searchOf(call);
  if (!search.names?.length && !search.except?.length) return pathsOf(call);
  // With only `-Exclude`, a folder that is not excluded goes whole.
  const narrowed = search.names?.length ? search : { ...search, depth: 0 };
  return targetsOf(call)
    .filter(isFilePath)
    .map((item) => listing(literalPath(item, call.site), narrowed, call.site).value);
}

function deleteRegistryKeys(call: CmdletCall): void {
  for (const { value } of targetsOf(call).filter((item) => REGISTRY.test(item.value.text))) {
    const key = mapText(value, (path) => path.replace(/^.*::/s, '').replace(':', ''));
    const name = call.get('name');
    call.site.run([known('reg'), known('delete'), key, ...(name ? [known('/v'), asText(name)] : [])]);
  }
}

function removeItem(call: CmdletCall): void {
  const { files } = call.site;
  const isFiltered = ['filter', 'include', 'exclude'].some((name) => call.get(name));
  const whole = targetsOf(call).flatMap(({ everything }) => everything ?? []);
  deleteRegistryKeys(call);
  if (!isFiltered && call.has('recurse') && whole.length === targetsOf(call).length)
    files.delete(whole, { recursive: true });
  else files.delete(chosenPaths(call), { recursive: call.has('recurse') });
}

/** A parameter may be a script block that is worked out for each object piped in. */
function withEachSource(call: CmdletCall, name: string, act: (sources: Value[], target: Item) => void): void {
  const [target = { value: known('.') }] = call.get(name) ?? [];
  const { block } = target;
  if (!block) act(chosenPaths(call), target);
  for (const source of block ? targetsOf(call).flatMap(eachOf) : []) {
    const [result] = block ? invokeBlock(block, { input: [source] }, call.shell) : [];
    if (result) act([source.value], result);
  }
}

function transfer(how: 'copy' | 'move'): Cmdlet {
  return {
    positional: 'path destination',
    named: `${FILTERS} tosession fromsession`,
    switches: 'recurse force passthru container',
    changes: true,
    run: (call) => {
      // `Move-Item` fails rather than replace a file, unless it is forced.
      const keep = how === 'move' && !call.has('force');
      if (call.get('tosession')) return;
      const piped = call.input && !call.get('destination') ? call.get('path') : undefined;
      const get = (name: string): Items | undefined =>
        name === 'path' ? undefined : name === 'destination' ? piped : call.get(name);
      withEachSource(piped ? { ...call, get } : call, 'destination', (sources, to) =>
        call.site.files[how](sources, literalPath(to, call.site), { keep }),
      );
    },
  };
}

function renameItem(call: CmdletCall): void {
  withEachSource(call, 'newname', (sources, name) => {
    for (const path of sources.flatMap(textsOf)) {
      const to = concat([known(parentOf(path) || '.'), name.value], '/');
      call.site.files.move([known(path)], to, { exact: true, keep: true });
    }
  });
}

function create(path: Value, type: string, call: CmdletCall, site: Site): void {
  const [value] = call.get('value') ?? call.input ?? [];
  if (type.startsWith('d')) site.files.makeFolder(path);
  else if (!call.has('force') && site.files.kind(path.text) !== 'missing') return;
  else if (!/^[jsh]/.test(type)) site.files.write(path, 'replace', value?.value ?? EMPTY);
  else if (value) site.files.link(fileItem(literalPath(value, site), site).value, path);
}

function newItem(call: CmdletCall): Items {
  const name = call.get('name');
  const given = call.get('path') ?? [{ value: known('.') }];
  const type = call.name === 'mkdir' ? 'directory' : asText(call.get('itemtype') ?? []).text.toLowerCase();
  return (name ? joinPath(given, [name]) : given).filter(isFilePath).map((item) => {
    const path = literalPath(item, call.site);
    create(path, type, call, call.site);
    return fileItem(path, call.site);
  });
}

const NEW_ITEM: Cmdlet = {
  positional: 'path',
  named: 'name itemtype/type value/target',
  switches: 'force',
  changes: true,
  run: newItem,
};

function expandArchive({ get, has, site }: CmdletCall): void {
  const [archive] = get('literalpath') ?? get('path') ?? [];
  const [folder] = get('destinationpath') ?? [];
  if (!archive) return;
  // With no destination, it makes a folder of the archive's name.
  const into = folder ? literalPath(folder, site) : known(archive.value.text.replace(/^.*[/\\]|\.zip$/gis, ''));
  const mode = known(has('force') ? '-o' : '-n');
  site.run([known('unzip'), mode, literalPath(archive, site), known('-d'), into]);
}

function compressArchive(call: CmdletCall): void {
  const [archive] = call.get('destinationpath') ?? [];
  const content = concat(pathsOf(call).map((path) => call.site.files.read(path)));
  const packed = unknown(content.origins);
  if (archive) call.site.files.write(literalPath(archive, call.site), call.has('force') ? 'replace' : 'append', packed);
}

export const itemCmdlets: Cmdlets = {
  'remove-item ri rm rmdir del erase rd': {
    positional: 'path',
    named: `${FILTERS} stream`,
    switches: 'recurse force',
    changes: true,
    run: removeItem,
  },
  'remove-itemproperty rp': {
    positional: 'path name',
    named: LITERAL_PATH,
    switches: 'force',
    changes: true,
    run: deleteRegistryKeys,
  },
  'copy-item copy cp cpi': transfer('copy'),
  'move-item move mv mi': transfer('move'),
  'rename-item ren rni': {
    positional: 'path newname',
    named: LITERAL_PATH,
    switches: 'force passthru',
    changes: true,
    run: renameItem,
  },
  'new-item ni': NEW_ITEM,
  'mkdir md': NEW_ITEM,
  'expand-archive': {
    positional: 'path destinationpath',
    named: LITERAL_PATH,
    switches: 'force passthru',
    changes: true,
    run: expandArchive,
  },
  'compress-archive': {
    positional: 'path destinationpath',
    named: `${LITERAL_PATH} compressionlevel`,
    switches: 'force update passthru',
    changes: true,
    run: compressArchive,
  },
};
