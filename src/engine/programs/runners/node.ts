import { matcher } from '../../model/pattern.ts';
import type { Call, Programs, Site } from '../../model/site.ts';
import { concat, HOLE, known, mapText, type Value } from '../../model/value.ts';
import { type Args, parseArgs, wordSet } from '../args.ts';
import { inFolder } from '../wrappers.ts';
import { fieldsOf, nearestProjectFile, type ProjectFile, scriptsIn } from './project-file.ts';
import { workspacesFor } from './workspaces.ts';

const FOLDER = '--prefix -C --dir --cwd';
const FILTER = '--workspace --filter -F';
const VALUED = `${FOLDER} ${FILTER} --loglevel --registry`;
const NPM_VALUED = `${VALUED} -w`;
const INSTALL_SCRIPTS = ['install', 'prepare'];
const PACK_SCRIPTS = ['prepack', 'prepare', 'postpack'];
/** The scripts that the managers' other commands run on the way. */
const LIFECYCLES = new Map([
  ['pack', PACK_SCRIPTS],
  ['publish', ['prepublishOnly', ...PACK_SCRIPTS, 'publish']],
  ['version', ['version']],
]);
const NPM_SHORTHANDS = new Map(
  Object.entries({ t: 'test', test: 'test', start: 'start', stop: 'stop', restart: 'restart' }),
);

/** The managers' own commands that neither run a script by that name nor start a package's program. */
const OWN_COMMANDS = `add audit bin cache config dedupe deploy env fetch global info init licenses link list login logout ls npm
  outdated owner pack patch pm prune publish rebuild remove rm root set setup store tag uninstall unlink unpublish up update upgrade
  version view why`;

/** What a package manager tells a script about its package. Only what the line uses, since names in variables can decide a stage. */
function variablesFor(line: string, fields: Readonly<Record<string, unknown>>, { scope }: Site): Map<string, Value> {
  const config = Array.from(scriptsIn(fields.config), ([key, value]) => [`npm_package_config_${key}`, value] as const);
  const all = [
    ['INIT_CWD', scope.cwd],
    ['npm_package_name', fields.name],
    ['npm_package_version', fields.version],
    ...config,
  ] as const;
  const variables = new Map(scope.variables);
  for (const [name, value] of all)
    if (typeof value === 'string' && line.includes(name)) variables.set(name, known(value));
  return variables;
}

/** Runs a script with the ones that come before and after it. Undefined if the manifest has none by that name. */
function runScript(
  manifest: ProjectFile | undefined,
  name: string,
  args: readonly Value[],
  call: Call,
): Value | undefined {
  const fields = fieldsOf(manifest);
  const scripts = scriptsIn(fields.scripts);
  const printed = [`pre${name}`, name, `post${name}`].flatMap((each) => {
    const line = (scripts.get(each) === 'wireit' ? scriptsIn(fields.wireit) : scripts).get(each);
    if (!line) return [];
    const text = known(each === name && args.length > 0 ? `${line} "$@"` : line);
    return call.site.at({ cwd: manifest?.folder, variables: variablesFor(line, fields, call.site) }).enter({
      language: 'bash',
      from: { text },
      args,
      stdin: call.stdin,
      script: `${call.name} run ${each}`,
    });
  });
  return scripts.has(name) ? concat(printed) : undefined;
}

function ownManifest(site: Site): ProjectFile | undefined {
  return nearestProjectFile(['package.json'], site);
}

/** `npx tool@1.2` and its kin start `tool`. */
function runPackage({ args: words, site, stdin }: Call): Value | undefined {
  const args = parseArgs(words, { valued: '-p --package -c --call -w --workspace --registry', stopAtOperand: true });
  const [first, ...rest] = args.operands;
  const line = args.value('-c --call');
  if (line) return site.enter({ language: 'bash', from: { text: line }, stdin });
  const program =
    first &&
    mapText(first, (text) =>
      text
        .replace(/(?<=.)@[^/]*$/, '')
        .replace(/^@([\w-]+)\/cli$/, '$1')
        .replace(/^@[\w-]+\//, ''),
    );
  return program && site.run([program, ...rest], stdin);
}

function withoutSeparator(words: readonly Value[]): Value[] {
  return words.filter(({ text }) => text !== '--');
}

function manifestsFor(name: string, options: readonly Args[], site: Site): (ProjectFile | undefined)[] {
  const filters = options
    .flatMap((args) => args.values(name === 'npm' ? `${FILTER} -w` : FILTER))
    .map(({ text }) => text);
  const all = options.some((args) => args.has('--workspaces -ws -r --recursive'));
  return all || filters.length > 0 ? workspacesFor(filters, site) : [ownManifest(site)];
}

function manager(outer: Call): Value | undefined {
  const valued = outer.name === 'npm' ? NPM_VALUED : VALUED;
  const head = parseArgs(outer.args, { valued, singleDash: true, stopAtOperand: true });
  const [verb = known(outer.name === 'yarn' && !head.has('-v --version') ? 'install' : 'version'), ...rest] =
    head.operands;
  const isRun = /^(?:run|run-script)$/.test(verb.text);
  // npm reads its own options anywhere before `--`; the others hand on all that follows the script's name.
  const tail = parseArgs(rest, { valued, singleDash: true, stopAtOperand: outer.name !== 'npm' });
  const own = isRun || outer.name === 'npm' ? [head, tail] : [head];
  const site = own.reduce((at, args) => inFolder(at, args.value(FOLDER)), outer.site);
  const call = { ...outer, site, args: rest };

  if (/^(?:exec|dlx|x)$/.test(verb.text)) return runPackage(call);
  if (/^(?:create|init)$/.test(verb.text) && rest[0] && rest[0].text[0] !== '-') {
    return runPackage({
      ...call,
      args: [mapText(rest[0], (text) => `create-${text}`), ...withoutSeparator(rest.slice(1))],
    });
  }
  if (verb.text === 'workspace' && rest[0]) return manager({ ...call, args: [known('--filter'), ...rest] });
  if (/^(?:i|install|ci)$/.test(verb.text)) {
    if (tail.operands.length > 0 || tail.has('--ignore-scripts --dry-run -g --global')) return undefined;
    const manifest = ownManifest(site);
    for (const name of INSTALL_SCRIPTS) runScript(manifest, name, [], call);
    return undefined;
  }
  const lifecycle = LIFECYCLES.get(verb.text);
  if (lifecycle && !tail.has('--ignore-scripts --help -h') && (verb.text === 'version') === tail.operands.length > 0) {
    for (const name of lifecycle) runScript(ownManifest(site), name, [], call);
  }
  // The archive's name is all that npm prints.
  if (outer.name === 'npm' && verb.text === 'pack' && !tail.has('--json --dry-run')) return known(`${HOLE}.tgz\n`);
  const isShorthand = outer.name === 'npm' ? NPM_SHORTHANDS.has(verb.text) : !wordSet(OWN_COMMANDS).has(verb.text);
  const words = isRun ? tail.operands : [verb, ...(outer.name === 'npm' ? tail.operands : rest)];
  const [script, ...args] = withoutSeparator(words);
  const isBunsOwn =
    outer.name === 'bun' &&
    (/\.[cm]?[jt]sx?$/.test(script?.text ?? '') || (!isRun && /^(?:test|build)$/.test(verb.text)));
  if (!script || !(isRun || isShorthand) || isBunsOwn) return undefined;
  const name = (!isRun && NPM_SHORTHANDS.get(script.text)) || script.text;
  const printed = manifestsFor(outer.name, own, site).flatMap(
    (manifest) => runScript(manifest, name, args, call) ?? [],
  );
  if (printed.length > 0) return concat(printed);
  return outer.name === 'npm' ? undefined : site.run([script, ...args], outer.stdin);
}

/** `run-s clean build:*` and its kin name scripts of the same package. */
function runAll(call: Call): undefined {
  const manifest = ownManifest(call.site);
  const names = [...scriptsIn(fieldsOf(manifest).scripts).keys()];
  for (const { text } of parseArgs(call.args).operands) {
    for (const name of names.filter(matcher(text.split(' ')[0] ?? '')))
      runScript(manifest, name, [], { ...call, name: 'npm' });
  }
}

function concurrently(call: Call): undefined {
  for (const line of parseArgs(call.args, { valued: '-n --names -c --prefix-colors -p --prefix -s --success' })
    .operands) {
    const script = /^(?:npm|pnpm|yarn|bun):(.+)/.exec(line.text)?.[1];
    if (script) runAll({ ...call, args: [known(script)] });
    else call.site.enter({ language: 'bash', from: { text: line } });
  }
}

/** Each argument is a script's name, a command or an address to wait for. */
function serveAndTest(call: Call): undefined {
  const manifest = ownManifest(call.site);
  for (const line of parseArgs(call.args, { valued: '--expect' }).operands) {
    if (!runScript(manifest, line.text, [], { ...call, name: 'npm' }) && line.text.includes(' '))
      call.site.enter({ language: 'bash', from: { text: line } });
  }
}

/** A monorepo's task runner runs the script in every workspace that has it. */
function turbo(call: Call): undefined {
  const args = parseArgs(call.args, { valued: '--filter -F --concurrency --scope' });
  const tasks = args.operands.slice(0, args.separator).filter(({ text }) => text !== 'run');
  if (tasks.length === 0 || args.has('--dry --dry-run')) return;
  for (const manifest of workspacesFor(
    args.values('--filter -F --scope').map(({ text }) => text),
    call.site,
  )) {
    for (const { text } of tasks) runScript(manifest, text, [], call);
  }
}

export const nodePackages: Programs = {
  'npm pnpm yarn bun': manager,
  'npx pnpx bunx corepack': runPackage,
  'run-s run-p npm-run-all npm-run-all2': runAll,
  concurrently,
  'start-server-and-test server-test start-test': serveAndTest,
  'turbo lerna': turbo,
  node: (call) =>
    call.args[0]?.text === '--run' ? runScript(ownManifest(call.site), call.args[1]?.text ?? '', [], call) : undefined,
};
