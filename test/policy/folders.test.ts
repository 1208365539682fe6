import { renameSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { judge } from '../../src/engine/judge.ts';
import { loadPolicy } from '../../src/engine/policy/index.ts';
import { localContext } from '../../src/node/context.ts';
import { runClaude, subagent } from '../support/client.ts';
import { outcomeOf } from '../support/outcomes.ts';
import { type SampleProject, sampleProject } from '../support/project.ts';

const USER = '{{home}}/.catchfall/config.json';

function projectWith(configs: Record<string, object>): SampleProject {
  const app = sampleProject(
    Object.fromEntries(Object.entries(configs).map(([name, all]) => [name, JSON.stringify(all)])),
  );
  onTestFinished(app.remove);
  return app;
}

/** What a hook makes of commands in a session that started in `folder`. The command line must agree. */
function outcomesIn(app: SampleProject, folder: string, commands: string[], env = app.env): string[] {
  const cwd = `${app.project}/${folder}`;
  const [hook = [], cli] = [cwd, undefined].map((project) => {
    const context = localContext({ cwd, project, env });
    return commands.map((command) => outcomeOf(judge({ tool: 'Bash', input: { command }, cwd }, context)));
  });
  expect(cli).toEqual(hook);
  return hook;
}

describe('started in a subfolder', () => {
  test("in Claude Code, the root's policy holds", async () => {
    const app = projectWith({ '.catchfall.json': { protectedPaths: ['src/util.ts'] } });
    const steps = ['echo x > new.ts', 'echo x >> util.ts'];
    const { results } = await runClaude({ home: app.home, project: `${app.project}/src` }, steps);
    expect(results.map(({ isError }) => isError)).toEqual([false, true]);
    expect(results[1]?.text).toContain('custom/protected-paths');
  });

  test('the nearest file counts, with paths relative to its own folder', () => {
    const app = projectWith({
      '.catchfall.json': { protectedPaths: ['/src/util.ts', '/index.ts'] },
      'docs/.catchfall.json': { protectedPaths: ['/guide.md'] },
    });
    expect(outcomesIn(app, 'src', ['rm util.ts', 'rm index.ts'])).toEqual(['deny', 'pass']);
    expect(outcomesIn(app, 'docs', ['rm guide.md', 'rm ../src/util.ts'])).toEqual(['deny', 'pass']);
  });

  test('a file above the repository does not count', () => {
    const app = projectWith({ '../.catchfall.json': { profile: 'strict' } });
    expect(outcomesIn(app, 'src', ['rm util.ts'])).toEqual(['pass']);
  });

  test('trust goes with the file', () => {
    const config = { rules: { 'git/clean': 'off' } };
    const app = projectWith({ '.catchfall.json': config, 'docs/.catchfall.json': config });
    const trusted = { [`${app.project}/.catchfall.json`]: JSON.stringify(config) };
    app.write({ '{{home}}/.catchfall/grants.json': JSON.stringify({ version: 1, trusted }) });
    expect(['src', 'docs'].flatMap((folder) => outcomesIn(app, folder, ['git clean -f']))).toEqual(['save', 'ask']);
  });

  test("the user's paths hold from the start folder and from the top, and so do the top's packs", () => {
    const app = projectWith({
      [USER]: { protectedPaths: ['/util.ts', 'src/index.ts'] },
      '.claude/settings.json': { enabledPlugins: { 'git-protection@catchfall': true } },
    });
    expect(outcomesIn(app, 'src', ['rm util.ts', 'rm index.ts', 'rm draft.ts'])).toEqual(['deny', 'deny', 'save']);
    expect(localContext({ project: `${app.project}/src`, env: app.env }).policy.packs).toEqual(['git-protection']);
  });

  test('the file is guarded, and so is a nearer place, even in a temp folder', () => {
    const app = projectWith({ '.catchfall.json': {}, 'src/deep/a.json': {} });
    const commands = ['rm ../../.catchfall.json', 'echo {} > ../.catchfall.json', 'echo {} > .catchfall.json'];
    const env = { ...app.env, HOME: `${app.home}/Documents` };
    expect(outcomesIn(app, 'src/deep', commands, env)).toEqual(['deny', 'deny', 'deny']);
  });
});

describe('in a worktree', () => {
  const migrations = {
    id: 'custom/m',
    level: 'deny',
    message: 'No.',
    match: { path: ['db/migrations/*'] },
    examples: { fires: ['echo x > db/migrations/1'], passes: ['ls db'] },
  };

  test('in Claude Code, protected paths hold after EnterWorktree and for a subagent', async () => {
    const app = projectWith({ '.catchfall.json': { protectedPaths: ['src/util.ts'] } });
    const writes = ['echo x > src/new.ts', 'echo x >> src/util.ts'];
    const steps = [
      subagent(writes, { isolation: 'worktree' }),
      { tool: 'EnterWorktree', input: { name: 'f' } },
      ...writes,
    ];
    const { results } = await runClaude(app, steps);
    const stopped = results.filter(({ tool }) => tool === 'Bash').map(({ text }) => /protected-paths/.test(text ?? ''));
    expect(stopped).toEqual([false, true, false, true]);
  });

  test.each(['.claude/worktrees/f', '../beside'])('at %s, every kind of path holds', (tree) => {
    const app = projectWith({
      '.catchfall.json': { protectedPaths: ['infra/prod/', '*.lock', '!src/free.lock'], customRules: [migrations] },
      [USER]: { disposablePaths: ['fixtures/made/'], exceptions: [{ rule: 'fs', target: 'data/old' }] },
    });
    app.git('worktree', 'add', '-q', tree);
    const files = ['infra/prod/a', 'db/migrations/1', 'src/free.lock', 'fixtures/made/a', 'data/old/a', 'data/new/a'];
    for (const folder of [tree, `${tree}/docs`])
      app.write(Object.fromEntries(files.map((file) => [`${folder}/${file}`, 'a'])));
    const removed = (folder: string, ...paths: string[]) =>
      outcomesIn(
        app,
        '.',
        paths.map((path) => `rm -r ${folder}/${path}`),
      );
    expect(removed(tree, 'infra', 'db', 'src/free.lock', 'fixtures/made', 'data/old', 'data/new')).toEqual([
      'deny',
      'deny',
      'save',
      'pass',
      'save',
      'ask',
    ]);
    expect(removed(`${tree}/docs`, 'infra', 'fixtures/made', 'data/old')).toEqual(['ask', 'ask', 'ask']);
  });

  test("started with --worktree, the main checkout's file and its trust hold, there and here", async () => {
    const config = { protectedPaths: ['src/util.ts'], rules: { 'git/clean': 'off' } };
    const app = projectWith({ '.catchfall.json': config });
    const trusted = { [`${app.project}/.catchfall.json`]: JSON.stringify(config) };
    app.write({ '{{home}}/.catchfall/grants.json': JSON.stringify({ version: 1, trusted }) });
    const { results } = await runClaude(app, ['git clean -f', 'echo x >> src/util.ts'], { args: ['--worktree', 'w'] });
    expect(results.map(({ isError }) => isError)).toEqual([false, true]);
    const tree = '.claude/worktrees/w';
    const commands = ['git clean -f docs', 'rm src/util.ts', 'rm ../../../src/util.ts'];
    app.write({ [`${tree}/.catchfall.json`]: JSON.stringify(config) });
    expect(outcomesIn(app, tree, commands)).toEqual(['pass', 'deny', 'deny']);
    app.write({ [`${tree}/.catchfall.json`]: JSON.stringify({ rules: config.rules }) });
    expect(outcomesIn(app, tree, ['git clean -f docs'])).toEqual(['ask']);
  });

  test("a subfolder's file holds in the same subfolder there, and in no other repository", () => {
    const app = projectWith({ 'src/.catchfall.json': { protectedPaths: ['/util.ts'] } });
    app.git('worktree', 'add', '-q', '../beside');
    app.git('clone', '-q', '.', '../clone');
    const writes = ['beside/src', 'beside', 'clone/src'].map((folder) => `echo x >> ../../${folder}/util.ts`);
    expect(outcomesIn(app, 'src', writes)).toEqual(['deny', 'pass', 'pass']);
  });
});

test('a path that matches no pattern costs no look at the disk, nor does the top look above itself', () => {
  const app = projectWith({ [USER]: { disposablePaths: ['fixtures/made/'] } });
  const { world, places } = localContext({ project: app.project, env: app.env });
  const looks: string[] = [];
  const stat = (path: string) => {
    looks.push(path);
    return world.stat(path);
  };
  const noting = { ...world, stat };
  expect(loadPolicy(noting, places, { now: 0 }).isDisposable(`${app.project}/src/a/b.ts`, noting)).toBe(false);
  expect(looks).toEqual([app.fill(USER), `${app.project}/.catchfall.json`]);
});

test('a linked folder in home is known by where it leads', () => {
  const app = projectWith({ [USER]: {} });
  renameSync(`${app.home}/.catchfall`, `${app.home}/kept`);
  symlinkSync('kept', `${app.home}/.catchfall`);
  expect(outcomesIn(app, '.', ['echo {} > ~/kept/config.json'])).toEqual(['deny']);
});
