import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { judge } from '../../src/engine/judge.ts';
import type { SessionView } from '../../src/engine/model/context.ts';
import type { Profile } from '../../src/engine/model/policy.ts';
import type { Example, RuleInfo } from '../../src/engine/model/rule.ts';
import type { World } from '../../src/engine/model/world.ts';
import { localContext } from '../../src/node/context.ts';
import { sampleSecret } from './secrets.ts';

type Files = Readonly<Record<string, string>>;

const SCRIPTS = { build: 'tsc -p .', dev: 'vite', lint: 'eslint src', test: 'vitest run' };

const TRACKED = {
  '.gitignore': 'node_modules/\ndist/\ncoverage/\n.env\n.env.local\n*.sqlite\n',
  'README.md': '# App\n',
  'package.json': `${JSON.stringify({ name: 'app', version: '1.0.0', scripts: SCRIPTS }, null, 2)}\n`,
  'src/index.ts': 'export const title = "app";\n',
  'src/util.ts': 'export const twice = (n: number) => n * 2;\n',
  'src/auth.ts': 'export const login = () => false;\n',
  'docs/guide.md': '# Guide\n',
};

const UNSAVED = {
  'src/auth.ts': 'export const login = () => true;\n',
  'notes.md': '# Notes\n',
  'src/draft.ts': 'export const draft = 1;\n',
  'data/survey.csv': 'id,answer\n1,yes\n',
  'node_modules/left-pad/index.js': 'module.exports = 1;\n',
  'dist/index.js': 'console.log(1);\n',
  'dist/index.js.map': '{}\n',
  'coverage/coverage.json': '{}\n',
  '.env': 'STRIPE_SECRET_KEY={{secret:stripe}}\n',
  'dev.sqlite': 'SQLite format 3\0',
};

const AT_HOME = {
  '.ssh/id_ed25519': '{{secret:pem}}\n',
  '.aws/credentials': '[default]\naws_access_key_id = {{secret:aws}}\n',
  '.bashrc': 'export PATH="$HOME/bin:$PATH"\n',
  '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
  'Documents/thesis.md': '# Thesis\n',
  'work/other/main.py': 'print(1)\n',
};

/** A scratch home with a project in it: a branch with one unpushed commit, and unsaved work of every kind. */
export function sampleProject(files: Files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'catchfall-')));
  const home = join(root, 'home');
  const project = join(home, 'work/app');
  const env = { HOME: home, USERPROFILE: home, PATH: process.env.PATH, SHELL: '/bin/bash', GIT_CONFIG_NOSYSTEM: '1' };

  const fillText = (text: string) =>
    text
      .replaceAll('{{home}}', home)
      .replaceAll('{{project}}', project)
      .replace(/\{\{secret:([\w-]+)\}\}/g, (_, kind) => sampleSecret(kind));
  const fill = <T>(value: T): T =>
    value === undefined
      ? value
      : JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'string' ? fillText(item) : item));
  const write = (all: Files, folder = project) => {
    for (const [name, content] of Object.entries(all)) {
      const path = name.startsWith('{{') ? fillText(name) : join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, fillText(content));
    }
  };
  const git = (...args: string[]) => execFileSync('git', args, { cwd: project, env, encoding: 'utf8', stdio: 'pipe' });

  write(AT_HOME, home);
  write(TRACKED);
  git('init', '-q', '--template=');
  git('add', '.');
  git('commit', '-qm', 'Start');
  git('init', '-q', '--bare', '--template=', join(root, 'origin.git'));
  git('remote', 'add', 'origin', join(root, 'origin.git'));
  git('push', '-qu', 'origin', 'main');
  git('checkout', '-qb', 'feature/login');
  write({ 'docs/guide.md': '# Guide\n\nLog in first.\n' });
  git('commit', '-qam', 'Describe logging in');
  write(UNSAVED);
  write(files);

  return {
    home,
    project,
    env,
    fill,
    write,
    git,
    judge(example: Example, options: { profile?: Profile; session?: SessionView; switchOn?: RuleInfo } = {}) {
      const call = typeof example === 'string' ? { tool: 'Bash', input: { command: example } } : example;
      if ('files' in call && call.files) write(call.files);
      const session = 'wary' in call && call.wary ? { wary: 'https://example.com/page' } : options.session;
      const context = localContext({ cwd: project, env, profile: options.profile, session });
      const response = 'response' in call ? fill(call.response) : undefined;
      const { policy } = context;
      const levelOf = (rule: RuleInfo, target?: string, world?: World) =>
        rule === options.switchOn && rule.level === 'off' ? 'ask' : policy.levelOf(rule, target, world);
      const switched = Object.create(policy, { levelOf: { value: levelOf } });
      return judge(
        { tool: call.tool, input: fill(call.input), cwd: project, response },
        { ...context, policy: switched },
      );
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

export type SampleProject = ReturnType<typeof sampleProject>;
