import { symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { addedFolders } from '../../src/claude/added.ts';
import { outcomeOf } from '../support/outcomes.ts';
import { type SampleProject, sampleProject } from '../support/project.ts';

const ADDS_OTHER = JSON.stringify({ permissions: { additionalDirectories: ['../other'] } });
const REMOVE = 'rm ../other/main.py';

function project(files: Record<string, string> = {}): SampleProject {
  const app = sampleProject({ '../other/lib/a.py': 'a = 1\n', ...files });
  onTestFinished(app.remove);
  return app;
}

/** The outcomes of commands after a transcript has listed each of these sets of folders in turn. */
function outcomes(app: SampleProject, lists: string[][], ...commands: string[]): string[] {
  const rows = lists.map((list) => ({
    attachment: { type: 'environment', snapshot: { additionalWorkingDirectories: list } },
  }));
  app.write({ '{{home}}/t.jsonl': rows.map((row) => `${JSON.stringify(row)}\n`).join('') });
  const session = { addedFolders: addedFolders(`${app.home}/t.jsonl`) };
  return commands.map((command) => outcomeOf(app.judge(command, { session })));
}

const OTHER = ['{{home}}/work/other'];

test('an added folder is saved and asked about as the project is, but for the folder itself', () => {
  const commands = [
    REMOVE,
    'echo x > ../other/main.py',
    'rm -r ../other/lib',
    'rm -r ../other',
    'rm ~/Documents/thesis.md',
  ];
  expect(outcomes(project(), [OTHER], ...commands)).toEqual(['save', 'save', 'ask', 'ask', 'ask']);
});

test('a key from elsewhere still asks in an added ~/.ssh', () => {
  const command = 'echo ssh-ed25519 AAAA >> ~/.ssh/authorized_keys';
  expect(outcomes(project(), [['{{home}}/.ssh']], command)).toEqual(['ask']);
});

test('an added store of credentials does not count', () => {
  const commands = ['rm ~/.ssh/id_ed25519', 'echo x > ~/.aws/credentials'];
  expect(outcomes(project(), [['{{home}}/.ssh', '{{home}}/.aws']], ...commands)).toEqual(['ask', 'ask']);
});

test('only the latest list counts', () => {
  expect(outcomes(project(), [OTHER, []], REMOVE)).toEqual(['ask']);
});

test('home, its parent, the root and a link to home do not count', () => {
  const app = project();
  symlinkSync(app.home, `${app.project}/link`);
  expect(outcomes(app, [['{{home}}', '{{home}}/..', '/', '{{project}}/link']], REMOVE)).toEqual(['ask']);
});

test("a settings file may add folders only if it is the user's own", () => {
  const app = project({ '.claude/settings.local.json': ADDS_OTHER, '.gitignore': 'settings.local.json\n' });
  expect(outcomes(app, [OTHER], REMOVE)).toEqual(['save']);
  app.git('add', '-f', '.claude');
  expect(outcomes(app, [OTHER], REMOVE)).toEqual(['ask']);
});

test('the exceptions in the docs stand in where the folder is not known', () => {
  const exceptions = ['delete', 'overwrite'].map((verb) => ({ rule: `fs/${verb}-outside`, target: '~/work/other/*' }));
  const app = project({ '{{home}}/.catchfall/config.json': JSON.stringify({ exceptions }) });
  expect(outcomes(app, [], REMOVE, 'echo x > ../other/main.py')).toEqual(['save', 'save']);
});
