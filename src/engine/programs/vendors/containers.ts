import type { Place } from '../../model/scope.ts';
import type { Call, Programs, Site } from '../../model/site.ts';
import { isKnown, known, shown, type Value } from '../../model/value.ts';
import { type Args, parseArgs } from '../args.ts';
import { composeMounts, type Mount } from './mounts.ts';
import { isOn } from './pattern.ts';
import { arrive } from './places.ts';
import { COMPOSE_OPTIONS, ENGINE_OPTIONS } from './tables/containers.ts';

/** The options of `run` and `exec` that take no value. Every other one does. */
const SWITCH =
  /^(?:-[ditTPq]+|--(?:rm|detach|interactive|tty|no-[\w-]+|privileged|init|read-only|publish-all|quiet(?:-pull|-build)?|build|service-ports|use-aliases|remove-orphans|replace|sig-proxy|oom-kill-disable|disable-content-trust|use-api-socket|dry-run|help))$/i;
const LISTED_ALL = 'all containers';

function readStart(words: readonly Value[]): Args {
  const valued = words
    .map(({ text }) => text)
    .filter((text) => /^(?:-[a-z]|--[\w-]{2,40})$/.test(text) && !SWITCH.test(text));
  return parseArgs(words, {
    valued: [...new Set(['-e', '-v', '-w', '-u', '-p', ...valued])].join(' '),
    stopAtOperand: true,
  });
}

/** Each `-v` and `--mount`, as its source and its path inside. Read-only ones cannot be harmed. */
function volumesOf(args: Args): { source: string; inside: string }[] {
  const short = args
    .values('-v --volume')
    .map(({ text }) => /^((?:[A-Za-z]:[\\/])?[^:]+):([^:]+):?(.*)$/.exec(text)?.slice(1) ?? []);
  const long = args.values('--mount').map(({ text }) => {
    const field = (names: string): string | undefined => new RegExp(`(?:^|,)(?:${names})=([^,]+)`).exec(text)?.[1];
    return [field('source|src'), field('target|destination|dst'), text];
  });
  return [...short, ...long].flatMap(([source, inside, flags = '']) =>
    source && inside && !/(?:^|,)(?:ro|readonly)(?:=true)?(?:,|$)/.test(flags)
      ? [{ source, inside: inside.replace(/(?<=.)\/$/, '') }]
      : [],
  );
}

function placeOfRun(image: Value, args: Args, site: Site): Place {
  const volumes = volumesOf(args);
  const mounts = volumes.flatMap(({ source, inside }): Mount[] => {
    const outside = /^[./]|^[A-Za-z]:/.test(source) && !site.scope.place ? site.files.path(source) : undefined;
    return outside === undefined ? [] : [{ inside, outside }];
  });
  // A named volume outlives the container, and so does a folder that cannot be placed.
  const throwaway = mounts.length === volumes.length && !args.has('--volumes-from');
  return { kind: 'container', name: shown(image), throwaway, mounts };
}

function start(verb: string, words: readonly Value[], compose: Args | undefined, call: Call): Value | undefined {
  const args = readStart(words);
  const [name, ...command] = args.operands;
  if (!name || args.has('--help') || [args, compose].some((each) => each && isOn(each, '--dry-run'))) return undefined;
  const own = placeOfRun(name, args, call.site);
  const service = compose && composeMounts(compose, name.text, call.site);
  const mounts = [...(service?.mounts ?? []), ...(own.mounts ?? [])];
  const place = { ...own, mounts, throwaway: own.throwaway && verb === 'run' && !compose };
  const cwd = args.value('-w --workdir') ?? (service?.workdir ? known(service.workdir) : undefined);
  const there = arrive(call.site, place, { cwd, variables: args.values('-e --env') });
  const entry = args.values('--entrypoint').filter(({ text }) => text !== '');
  return there.run([...entry, ...command], call.stdin);
}

function compose(words: readonly Value[], call: Call): Value | undefined {
  const args = parseArgs(words, { valued: `-f ${COMPOSE_OPTIONS}`, stopAtOperand: true });
  const [verb, ...rest] = args.operands;
  return verb?.text === 'run' || verb?.text === 'exec' ? start(verb.text, rest, args, call) : undefined;
}

/** `docker rm $(docker ps -aq)` is a sweep; with a filter, or by name, it is not. */
function sweep(verb: string, words: readonly Value[], { site }: Call): void {
  if (verb === 'ps' || verb === 'ls') {
    const { has } = parseArgs(words, { valued: '-f --filter -n --format' });
    // The full table is listed only to pick from it.
    const isAll = has('-q --quiet') && !has('-f --filter -n -l --latest --format');
    site.memory.set(LISTED_ALL, isAll ? 'yes' : '');
  } else if (/^(?:rm|remove)$/.test(verb) && site.memory.get(LISTED_ALL) && !words.every(isKnown)) {
    const loss = 'delete every container on the machine, with the files in them';
    site.emit({ kind: 'destroy', domain: 'container', loss });
  }
}

function engine(call: Call): Value | undefined {
  const { operands } = parseArgs(call.args, { valued: `-c ${ENGINE_OPTIONS}`, stopAtOperand: true });
  const [first, ...rest] = operands.slice(operands[0]?.text === 'container' ? 1 : 0);
  const verb = first?.text ?? '';
  if (verb === 'compose') return compose(rest, call);
  if (verb === 'run' || verb === 'exec') return start(verb, rest, undefined, call);
  sweep(verb, rest, call);
  return undefined;
}

export const containerPrograms: Programs = {
  'docker podman nerdctl finch': engine,
  'docker-compose podman-compose': (call) => compose(call.args, call),
};
