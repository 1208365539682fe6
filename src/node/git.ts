import { spawnSync } from 'node:child_process';

export type Env = Readonly<Record<string, string | undefined>>;

/** Whatever a repository configures, none of its programs run. */
const INERT = [
  'core.fsmonitor=false',
  'core.hooksPath=/dev/null',
  'diff.external=',
  'protocol.allow=never',
  'log.showSignature=false',
];

/** Whether a command may compare the working tree's files, and so run the clean filters that `.gitattributes` names. */
function compares(command: string, args: readonly string[]): boolean {
  const isOfIndex = command === 'diff' && args.at(-1) === '--cached' && !args.includes('--');
  return !isOfIndex && /^(?:status|ls-files|diff|diff-files|diff-index)$/.test(command);
}

function spawnGit(
  folder: string,
  args: readonly string[],
  env: Env,
  input?: string,
): { status: number | null; stdout: string } {
  const inherited = Object.entries(env).filter(([name]) => !/^GIT_(?!CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$)/.test(name));
  return spawnSync('git', ['--no-optional-locks', '--no-pager', '-C', folder, ...args], {
    env: { ...Object.fromEntries(inherited), LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', GIT_NO_LAZY_FETCH: '1' },
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'ignore'],
    windowsHide: true,
  });
}

/** Runs read-only git commands with the repository's hooks, filters and monitors switched off. */
export function gitRunner(env: Env): (folder: string, args: readonly string[], input?: string) => string | undefined {
  const filters = new Map<string, string[]>();
  const withoutFilters = (folder: string): string[] => {
    let settings = filters.get(folder);
    if (!settings) {
      const { stdout } = spawnGit(folder, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], env);
      const names = new Set(Array.from(stdout?.matchAll(/filter\.([^\0]+)\.\w+\0/g) ?? [], ([, name]) => name));
      settings = [...names].flatMap((name) => ['clean', 'process', 'required'].map((key) => `filter.${name}.${key}=`));
      filters.set(folder, settings);
    }
    return settings;
  };
  return (folder, [command = '', ...rest], input) => {
    const settings = [...INERT, ...(compares(command, rest) ? withoutFilters(folder) : [])];
    // Through the environment, since `-c` cannot name a filter with `=` in its name.
    const config = settings.map(
      (setting, index) => `--config-env=${setting.slice(0, setting.lastIndexOf('='))}=CATCHFALL_GIT_${index}`,
    );
    const values = Object.fromEntries(
      settings.map((setting, index) => [`CATCHFALL_GIT_${index}`, setting.slice(setting.lastIndexOf('=') + 1)]),
    );
    const plain = command === 'diff' ? ['--no-ext-diff', '--no-textconv', '--ignore-submodules=all'] : [];
    const { status, stdout } = spawnGit(folder, [...config, command, ...plain, ...rest], { ...env, ...values }, input);
    return status === 0 ? stdout : undefined;
  };
}
