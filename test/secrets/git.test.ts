import { rmSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { judge } from '../../src/engine/judge.ts';
import { localContext } from '../../src/node/context.ts';
import { type SampleProject, sampleProject } from '../support/project.ts';
import { sampleSecret } from '../support/secrets.ts';
import { edit, write } from './table.ts';

let project: SampleProject;
const key = sampleSecret('github');
const source = `export const token = '${key}';\n`;
const refusal = (command: string) =>
  project.judge(command).findings.find(({ rule }) => rule === 'secret/stage')?.message;

beforeEach(() => {
  project = sampleProject();
});
afterEach(() => project.remove());

test('a blanket add is refused for a new secret, and only where it reaches', () => {
  expect(refusal('git add -A && git commit -m x')).toBeUndefined();
  project.write({ 'src/clé api.ts': source });
  for (const command of ['git add .', 'cd docs && git add -A', 'git add "*.ts"', 'git -C src add .']) {
    expect(refusal(command), command).toContain('a GitHub token in src/clé api.ts');
  }
  expect(refusal('git add .')).not.toContain(key);
  for (const command of ['git add docs', 'git add -u', 'git commit -am x', 'rm src/cl*; git add .']) {
    expect(refusal(command), command).toBeUndefined();
  }
});

test('a credential file is refused unless it is ignored by then', () => {
  project.write({ '.env.production': 'DB_PASSWORD=hunter22\n', '.env.development': 'PORT=3000\n' });
  expect(refusal('git add -A')).toContain('.env.production');
  expect(refusal('echo .env.production >> .gitignore && git add -A')).toBeUndefined();
  expect(refusal('git add -A && git reset .env.production && git commit -m x')).toBeUndefined();
  expect(refusal('git add -A && git commit -m x && git reset .env.production')).toBeDefined();
  expect(refusal('git add .env.development')).toBeUndefined();
  rmSync(`${project.project}/.env.production`);
  expect(refusal('git add -f .')).toContain('credential file .env ');
});

test('a commit is refused for what is staged, until that is put right', () => {
  project.write({ 'src/clé.ts': source });
  project.git('add', 'src/clé.ts');
  project.write({ 'src/clé.ts': 'export const token = process.env.TOKEN;\n' });
  expect(refusal('git commit -m x')).toContain('src/clé.ts');
  expect(refusal('git add docs && git commit -m x')).toBeDefined();
  expect(refusal('git add src && git commit -m x')).toBeUndefined();
  expect(refusal('git rm --cached -f src/clé.ts && git commit -m x')).toBeUndefined();
});

test('a secret that git has already blocks no other work', () => {
  project.write({ 'src/old.ts': source });
  project.git('add', '.');
  project.git('commit', '-qm', 'Add');
  expect(project.judge(write('src/old.ts', `${source}// more\n`)).decision).toBe('pass');
  expect(project.judge(edit('src/old.ts', source, source.replace('token', 'key'))).decision).toBe('pass');
  expect(project.judge(write('src/new.ts', source)).decision).toBe('deny');
  project.write({ 'src/old.ts': `// more\n${source.replace('token', 'key')}` });
  expect(refusal('git commit -am x')).toBeUndefined();
  project.git('checkout', '.');
  project.git('mv', 'src/old.ts', 'src/moved.ts');
  expect(refusal('git commit -m x')).toBeUndefined();
  project.git('reset', '-q');
  expect(refusal('git add -A')).toBeUndefined();
});

test('the first commit of a repository is checked too', () => {
  project.write({ 'src/pay.ts': source });
  rmSync(`${project.project}/.git`, { recursive: true });
  expect(refusal('git init && git add . && git commit -m x')).toContain('src/pay.ts');
  project.git('init', '-q');
  expect(refusal('git add .')).toContain('src/pay.ts');
  project.git('add', '.');
  expect(refusal('git commit -m x')).toContain('src/pay.ts');
});

test.each([
  ['cp .env .env.bak && git add -A && git commit -m x', '.env.bak'],
  ['mv .env .env.old && git add .', '.env.old'],
  ['cp .env .env.a && mv .env.a .env.b && git add .', '.env.b'],
  ['echo DB_PASSWORD=hunter22 > .env.production && git add -A', '.env.production'],
  ['cp -r local shared && git add shared', 'shared/pay.ts'],
  ['cp local/pay.ts src/pay.ts && git add src', 'src/pay.ts'],
  ['echo node_modules > .gitignore && git add -A && git commit -m x', '.env'],
  ['echo .env > .gitignore && git add -A', 'local/pay.ts'],
  ['rm .gitignore; git add .', '.env'],
  ['mv .gitignore old-list && git add .', '.env'],
  ["sed -i '/env/d' .gitignore && git add .", '.env'],
])('the steps before an add count: %s', (command, name) => {
  project.write({ '.gitignore': '.env\nlocal/\nnode_modules\n', 'local/pay.ts': source });
  expect(refusal(command)).toContain(` ${name} `);
});

test.each([
  'cp .env .env.bak && git add src',
  'cp .env .env.bak && git commit -am x',
  'git add -A && cp .env .env.bak && git commit -m x',
  "cp .env .env.bak && git add . ':!.env.bak'",
  'cp .env .env.bak && echo .env.bak >> .gitignore && git add -A',
  'cp .env .env.bak && rm .env.bak && git add -A',
  'cp .env .env.bak && rm .env.b* && git add -A',
  'mv .env .env.bak && npm test; mv .env.bak .env && git add -A',
  'grep -v PORT .env > .env.tmp && mv .env.tmp .env && git add -A',
  'cp .env local/ && cp .env /tmp/kept && git add -A',
  'cp .env.example .env.test && git add -A',
  "sed 's/=.*/=/' .env > .env.example && git add -A",
  "printf '.env\\nlocal\\n' > .gitignore && git add -A",
  'rm .gitignore && git add src',
  "sed -i 's/dist/build/' .gitignore && git add -A",
  'rm .gitignore && git commit -am x',
])('steps that expose nothing leave the add alone: %s', (command) => {
  project.write({ '.gitignore': '.env\nlocal/\nnode_modules\n', 'local/pay.ts': source });
  expect(refusal(command)).toBeUndefined();
});

test('an ignore list whose new text is not known is taken to hide nothing, and the way out passes', () => {
  const edit = 'sed -i 2d .gitignore';
  const { findings } = project.judge(`${edit} && git add -A`);
  expect(findings.find(({ rule }) => rule === 'secret/stage')?.safer).toContain('a call of its own');
  expect([refusal(edit), refusal('git add -A')]).toEqual([undefined, undefined]);
});

test('an add of named files asks git only if one of them could bring in a secret', () => {
  project.write({ 'src/old.ts': source });
  project.git('add', 'src/old.ts');
  project.git('commit', '-qm', 'Add');
  project.write({
    'src/old.ts': `${source}export const more = 1;\n`,
    'src/new.ts': `// New\n${sampleSecret('stripe')}\n`,
  });
  const outcome = (command: string) => {
    const context = localContext({ cwd: project.project, env: project.env });
    const git = vi.spyOn(context.world, 'git');
    const { decision } = judge({ tool: 'Bash', input: { command }, cwd: project.project }, context);
    return [decision, git.mock.calls.length > 0];
  };
  expect(outcome('git add README.md src/auth.ts src/deleted.ts')).toEqual(['pass', false]);
  expect(outcome('git add README.md src/old.ts')).toEqual(['pass', true]);
  for (const paths of ['README.md src/new.ts', 'src', '"src/ne?.ts"', ':/src/new.ts']) {
    expect(outcome(`git add ${paths}`), paths).toEqual(['deny', true]);
  }
});
