import { dirname, join } from '../../model/path.ts';
import type { Call, Programs, Site } from '../../model/site.ts';
import { concat, contentOf, EMPTY, HOLE, known, type Origin, type Value } from '../../model/value.ts';
import { secretValuesIn } from '../../scan/secret-files.ts';
import { type Args, parseArgs } from '../args.ts';
import { nearestProjectFile } from '../runners/project-file.ts';
import { COMPOSE_OPTIONS, ENGINE_OPTIONS } from '../vendors/tables/containers.ts';
import { inFolder } from '../wrappers.ts';
import { inputOf, listing, readFile } from './input.ts';

/** `docker compose config` prints the Compose files with their variables and `env_file`s filled in. */

const NAMES = ['compose.yaml', 'compose.yml', 'docker-compose.yaml', 'docker-compose.yml'];
const SHOWS_NO_VALUES = `-q --quiet --services --volumes --images --profiles --networks --models --hash --variables --help
  --no-interpolate --skip-interpolation`;
const SETTING = /^(?:export )?([\w.-]+)=(.*)/gm;
/** `$$`; `$NAME` and `${NAME…}`; and a name with no value under `environment`, which takes the variable's. */
const VARIABLE = /\$\$|\$\{?(\w+)(:?\+)?|^([ -]+)([A-Z]\w*):? *$/gm;
const ENV_FILES = /^ *env_file:.*(?:\r?\n *(?:-|required:|format:).*)*/gm;

/** The settings of these files by name. Only a secret one keeps its origin. */
function settingsIn(files: readonly Value[], site: Site): [string, Value][] {
  return files.flatMap((file) => {
    const content = site.files.kind(file.text) === 'file' ? readFile(file, site) : EMPTY;
    return Array.from(contentOf(content).matchAll(SETTING), ([line, name = '', value = '']): [string, Value] => [
      name,
      known(value, value.includes(HOLE) || secretValuesIn(line).length > 0 ? content.origins : []),
    ]);
  });
}

function interpolated(text: string, settings: ReadonlyMap<string, Value>, site: Site): Value {
  const origins = new Set<Origin>();
  const filled = text.replace(VARIABLE, (whole, used?: string, onlyIfSet?: string, indent?: string, bare?: string) => {
    const name = used ?? bare;
    if (name === undefined || onlyIfSet) return whole;
    const isSet = site.scope.variables.has(name) || site.world.env(name) !== undefined;
    const value = (isSet ? site.variable(name) : settings.get(name)) ?? EMPTY;
    for (const origin of value.origins) origins.add(origin);
    return bare ? `${indent}${bare}: ${value.text}` : `${value.text} `;
  });
  return known(filled, [...origins]);
}

function defaultFiles(site: Site): Value[] {
  const folder = nearestProjectFile(NAMES, site)?.folder;
  const names = [...NAMES, ...NAMES.map((name) => name.replace('.', '.override.'))];
  const paths = folder === undefined ? [] : names.map((name) => join(folder, name));
  return paths.filter((path) => site.files.kind(path) === 'file').map((path) => known(path));
}

/** A stack is not given the project's `.env`. */
function rendered(args: Args, isStack: boolean, call: Call): Value | undefined {
  const { site } = call;
  const given = args.values('-f --file -c --compose-file');
  const files = given.length > 0 ? given : defaultFiles(inFolder(site, args.value('--project-directory')));
  const first = files[0] && site.files.path(files[0].text);
  if (!first) return undefined;
  const project = inFolder(site, args.value('--project-directory') ?? known(dirname(first)));
  const settings = args.has('--env-file')
    ? settingsIn(args.values('--env-file'), site)
    : settingsIn(isStack ? [] : [known('.env')], project);
  const lines = (all: readonly [string, Value][], joint: string): Value[] =>
    all.map(([name, value]) => concat([known(name + joint), value]));
  if (args.has('--environment')) return concat([...lines(settings, '='), listing([{ kind: 'environment' }])], '\n');
  const model = interpolated(contentOf(inputOf(files, call)).replace(/(?:^| )#.*/gm, ''), new Map(settings), site);
  const named = args.has('--no-env-resolution') ? [] : (model.text.match(ENV_FILES) ?? []);
  const words = new Set(named.flatMap((entry) => entry.match(/[\w./-]+/g) ?? []));
  const loaded = settingsIn(
    Array.from(words, (word) => known(word)),
    project,
  );
  return concat([model, ...lines(loaded, ': ')], '\n');
}

function compose(words: readonly Value[], isStack: boolean, call: Call): Value | undefined {
  const args = parseArgs(words, { valued: `-f -c --compose-file -o --output --format ${COMPOSE_OPTIONS}` });
  if (!/^(?:config|convert)$/.test(args.operands[0]?.text ?? '') || args.has(SHOWS_NO_VALUES)) return undefined;
  const output = rendered(args, isStack, call);
  const file = args.value('-o --output');
  if (!file) return output;
  call.site.files.write(file, 'replace', output);
  return EMPTY;
}

/** `docker inspect` with a template that picks the environment. A name with a tag is an image's. */
function containerVariables(words: readonly Value[]): Value | undefined {
  const { operands, value } = parseArgs(words, { valued: '-f --format --type' });
  const isListed = value('-f --format')?.text.includes('.Env') && !operands.some(({ text }) => text.includes(':'));
  return isListed ? listing([{ kind: 'environment' }]) : undefined;
}

export const composers: Programs = {
  'docker podman nerdctl finch': (call) => {
    const [verb, ...words] = parseArgs(call.args, { valued: `-c ${ENGINE_OPTIONS}`, stopAtOperand: true }).operands;
    if (verb?.text === 'inspect' || verb?.text === 'container') return containerVariables(words);
    return /^(?:compose|stack)$/.test(verb?.text ?? '') ? compose(words, verb?.text === 'stack', call) : undefined;
  },
  'docker-compose podman-compose': (call) => compose(call.args, false, call),
};
