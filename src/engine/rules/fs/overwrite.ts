import type { Effect } from '../../model/effect.ts';
import { dirname, isRoot } from '../../model/path.ts';
import { type Rule, type RuleContext, rule } from '../../model/rule.ts';
import { commandOf } from '../../model/scope.ts';
import { filesAtStake, NAMED_FILES, oncePerCall } from '../loss.ts';

const START_UP =
  /\/\.(?:bashrc|bash_profile|bash_login|profile|zshrc|zshenv|zprofile|zlogin|config\/fish\/config\.fish)$|profile\.ps1$/i;
const SYSTEM_FILE = /^(?:\/private)?\/(?:etc|boot|usr\/(?!local\/))|^[A-Z]:\/Windows\//i;

function replacesElsewhere(effect: Effect<'write'>, { facts, world, places }: RuleContext): boolean {
  const { path, mode, scope } = effect;
  if (mode !== 'replace' && mode !== 'edit') return false;
  if (scope.place)
    return scope.place.kind === 'host' && mode === 'replace' && (SYSTEM_FILE.test(path) || START_UP.test(path));
  // An archive unpacked over home or the root, or a formatter run there, may replace anything.
  if (path === places.home || isRoot(path)) return mode === 'edit';
  // Even a new start-up file takes the place of the one that the shell read before, as `.bash_profile` does.
  if (dirname(path) === places.home && START_UP.test(path)) return true;
  const zone = facts.zone(path);
  if (zone !== 'outside' && zone !== 'checkout') return false;
  if (zone === 'checkout' && world.stat(path)?.kind === 'folder') return false;
  // The hook may not be able to see what `sudo`, or another drive, holds.
  const isUnseen =
    !world.stat(path) &&
    (scope.elevated === true || /^[A-Z]:/.test(path)) &&
    SYSTEM_FILE.test(path) &&
    !/\.d\/|\/keyrings\//.test(path);
  return isUnseen || facts.stake(effect).older.length > 0;
}

const outside = rule({
  id: 'fs/overwrite-outside',
  summary: 'Replacing a file outside the project, such as a shell start-up file.',
  level: 'ask',
  on: ['write'],
  check(effect, context) {
    if (!replacesElsewhere(effect, context)) return undefined;
    const { path, scope, mode } = effect;
    const where = scope.place ? `on ${scope.place.name}` : 'outside this project';
    const what = START_UP.test(path) ? `which every new shell ${scope.place ? `${where} ` : ''}reads` : where;
    const name = scope.place ? path.replace(/^\/~/, '~') : context.facts.show(path);
    return {
      message: `${commandOf(scope)} would ${mode === 'edit' ? 'rewrite' : 'replace'} ${name}, ${what}.`,
      safer: 'To add to it use `>>`, and to change a part use the Edit tool.',
      target: path,
    };
  },
  examples: {
    fires: [
      'echo x > ~/.bashrc',
      'echo x > ~/.bash_profile',
      'cp notes.md ~/Documents/thesis.md',
      'sed -i s/a/b/ ../other/main.py',
    ],
    passes: ['echo x >> ~/.bashrc', 'cp notes.md ~/Documents/', 'echo x > /tmp/out.txt'],
  },
});

const moveAway = rule({
  id: 'fs/move-outside',
  summary: 'Moving files from outside the project into a temp folder, where they will be cleared away.',
  level: 'ask',
  on: ['move'],
  check(effect, { facts }) {
    if (facts.zone(effect.from) !== 'outside' || facts.stake(effect).older.length === 0) return undefined;
    return {
      message: `${commandOf(effect.scope)} would move ${facts.show(effect.from)} into a temp folder, which the system clears.`,
      safer: 'Copy it instead, or rename it where it is.',
      target: effect.from,
    };
  },
  examples: { fires: ['mv ~/Documents /tmp/'], passes: ['mv ~/Documents/thesis.md docs/', 'mv notes.md /tmp/'] },
});

const replacedByCall = oncePerCall(({ effects, facts }): readonly string[] => {
  const replaced = effects.flatMap((effect) =>
    effect.kind === 'write' && effect.mode === 'replace' ? facts.stake(effect).older : [],
  );
  return [...new Set(replaced)];
});

const many = rule({
  id: 'fs/overwrite-unsaved',
  summary: 'Replacing more than ten files of unsaved work at once.',
  level: 'ask',
  on: ['write'],
  check(effect, context) {
    const replaced = effect.mode === 'replace' ? replacedByCall(context) : [];
    if (replaced.length <= NAMED_FILES || replaced[0] !== effect.path) return undefined;
    return {
      message: `${commandOf(effect.scope)} would replace unsaved work: ${filesAtStake(replaced, context.facts)}.`,
      safer: 'Commit them first, or write to a new folder.',
    };
  },
  examples: {
    fires: [
      {
        tool: 'Bash',
        input: { command: 'for f in data/*; do : > "$f"; done' },
        files: Object.fromEntries([...'abcdefghijk'].map((name) => [`data/${name}.csv`, name])),
      },
    ],
    passes: ['echo x > notes.md', 'cp -r src/. /tmp/src'],
  },
});

export const overwriteRules: readonly Rule[] = [outside, moveAway, many];
