import type { Call, Program, Programs } from '../../model/site.ts';
import { known, mapText, type Value } from '../../model/value.ts';
import { productionName } from '../../scan/stages.ts';
import { parseArgs, wordSet } from '../args.ts';
import { inFolder, runWithVariables, type Wrapper, wrapper } from '../wrappers.ts';
import { fieldsOf, nearestProjectFile, scriptsIn } from './project-file.ts';

/** A tool whose subcommand starts the rest of the line: `uv run …`, `bundle exec …`. */
function after(verbs: string, spec: Wrapper = {}): Program {
  const start = wrapper(spec);
  const valued = `${spec.valued ?? ''} ${spec.folder ?? ''}`;
  return (call) => {
    const head = parseArgs(call.args, { valued, stopAtOperand: true });
    const [verb, ...rest] = head.operands;
    if (!wordSet(verbs).has(verb?.text ?? '')) return undefined;
    const args = rest.flatMap((word, index) =>
      index === 0 && /\.py$|^-m$/.test(word.text) ? [known('python'), word] : word,
    );
    return start({ ...call, args, site: inFolder(call.site, head.value(spec.folder ?? '')) });
  };
}

/** A tool that starts whatever follows `--`. */
function afterSeparator({ args, site, stdin }: Call): Value | undefined {
  const at = args.findIndex(({ text }) => text === '--');
  if (at < 0) return undefined;
  // `dotenv -e .env.production --` and `doppler run -c prd --` choose where the command lands.
  const stage = productionName(args.slice(0, at).map(({ text }) => text));
  return runWithVariables([...(stage ? [known(`LOADED_SETTINGS=${stage}`)] : []), ...args.slice(at + 1)], site, stdin);
}

const UV: Wrapper = {
  valued: '--with --with-requirements --from --python -p --project --package --extra --group --env-file --index --spec',
  folder: '--directory',
};

const pythonTool = wrapper(UV);

/** A script that a JSON manifest names, as Composer and Deno have them. */
function manifestScript(file: string, table: string, verbs: string, implied: boolean): Program {
  return ({ name: tool, args, site }) => {
    const [first, second] = parseArgs(args).operands;
    const name = wordSet(verbs).has(first?.text ?? '') ? second?.text : implied ? first?.text : undefined;
    const manifest = name === undefined ? undefined : nearestProjectFile([file], site);
    const line = scriptsIn(fieldsOf(manifest)[table]).get(name ?? '');
    if (!line) return undefined;
    const text = known(line.replace(/^@(?=php )/gm, '').replace(/^@/gm, `${tool} `));
    return site.at({ cwd: manifest?.folder }).enter({ language: 'bash', from: { text }, script: `${tool} ${name}` });
  };
}

/** `--clear` empties the folder first, whatever it holds. An environment that is there already is no loss. */
function clearVenv({ args, site }: Call): undefined {
  const { operands, has } = parseArgs(args, { valued: '--prompt -p --python' });
  const folders = has('--clear')
    ? operands.filter(({ text }) => site.files.kind(`${text}/pyvenv.cfg`) !== 'file' || text === '.')
    : [];
  site.files.delete(folders, { recursive: true });
}

function nixShell({ args, site, stdin }: Call): Value | undefined {
  const line = parseArgs(args, { valued: '--run --command' }).value('--run --command');
  return line && site.enter({ language: 'bash', from: { text: line }, stdin });
}

export const environments: Programs = {
  'uv pipx': after('run', UV),
  uvx: (call) =>
    pythonTool({
      ...call,
      args: call.args.map((word, index) => (index === 0 ? mapText(word, (text) => text.replace(/@.*/, '')) : word)),
    }),
  'poetry pipenv pdm hatch rye pixi devbox volta': after('run', {
    valued: '-e --environment --node',
    folder: '-C --directory',
  }),
  'conda mamba micromamba': after('run', { valued: '-n --name -p --prefix', folder: '--cwd' }),
  'bundle bundler asdf rbenv pyenv nodenv fnm stack cabal opam': after('exec'),
  direnv: after('exec', { skip: 1 }),
  'mise rtx op doppler infisical dotenvx aws-vault chamber sops onchange': afterSeparator,
  'dotenv env-cmd': (call) => afterSeparator(call) ?? wrapper({ valued: '-e -f -c -v' })(call),
  railway: after('run', { valued: '-e --environment -s --service' }),
  nix: ({ args, site, stdin }) => {
    const at = args.findIndex(({ text }) => text === '-c' || text === '--command');
    return at < 0 ? undefined : site.run(args.slice(at + 1), stdin);
  },
  nodemon: ({ args, site }) => {
    const line = parseArgs(args, { valued: '-x --exec' }).value('-x --exec');
    return line && site.enter({ language: 'bash', from: { text: line } });
  },
  'nix-shell': nixShell,
  'venv virtualenv': clearVenv,
  uv: (call) => (call.args[0]?.text === 'venv' ? clearVenv({ ...call, args: call.args.slice(1) }) : undefined),
  composer: manifestScript('composer.json', 'scripts', 'run run-script', true),
  deno: manifestScript('deno.json', 'tasks', 'task', false),
};
