import type { Call, Program, Programs } from '../../model/site.ts';
import { HOLE, known, type Value } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { nearestProjectFile, type ProjectFile } from './project-file.ts';

/** Tasks in TOML files and Taskfiles, in their common forms. */

const TEXT = /"""([\s\S]*?)"""|'''([\s\S]*?)'''|"((?:\\.|[^"\\\n])*)"|'([^'\n]*)'/g;
const MAX_TASK_LENGTH = 10_000;
const MOVES = /\b(?:dir|cwd|working_dir) *[=:]/;

/** A task that names its own folder runs in an unknown one. Templates are unknown too. */
function runLines(lines: readonly string[], task: string, file: ProjectFile, name: string, call: Call): Value {
  const text = known(lines.map((line) => `( ${line.replace(/\{\{[^{}]*\}\}/g, HOLE)}\n)`).join('\n'));
  const site = call.site.at({ cwd: MOVES.test(task) ? undefined : file.folder });
  return site.enter({ language: 'bash', from: { text }, script: `${call.name} ${name}` });
}

/** The text under a `[header]`, or of the entry that starts with `key =`, up to the next. */
function section(text: string, start: string, next: RegExp): string | undefined {
  const plain = (part: string): string => part.slice(0, start.length + 8).replace(/["' ]/g, '');
  return text.split(next).find((part) => plain(part).startsWith(start));
}

function tomlTask(files: readonly string[], table: string, verb?: string): Program {
  return (call) => {
    const [first, second] = parseArgs(call.args).operands;
    const name = (first?.text === verb ? second : first)?.text;
    const file = name === undefined ? undefined : nearestProjectFile(files, call.site);
    if (!file || !name) return undefined;
    const [header, entry] = [/^(?=\[[\w"])/m, /^(?=["\w:.-]+ *=)/m];
    const own = section(file.text, `[${table}.${name}]`, header);
    const task = own ?? section(section(file.text, `[${table}]`, header) ?? '', `${name}=`, entry) ?? '';
    const keyed = /\b(?:run|cmd|shell) *= *(\[[^\]]*\]|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\])*"|'[^']*')/;
    const value =
      (own ? undefined : /^[^=]*= *(["'[][\s\S]*)/.exec(task)?.[1]?.replace(/^#.*/gm, '')) ??
      keyed.exec(task.slice(0, MAX_TASK_LENGTH))?.[1];
    const lines = Array.from(
      value?.matchAll(TEXT) ?? [],
      ([, a, b, c, d]) => a ?? b ?? d ?? c?.replace(/\\(["\\])/g, '$1') ?? '',
    );
    // Only mise takes a list for several lines. To the others it is one command's words.
    const joined = call.name === 'mise' ? lines : [lines.join(' ')];
    return lines.length > 0 ? runLines(joined, task, file, name, call) : undefined;
  };
}

/** The YAML below the first `key:`: what follows it on its line, and the deeper lines or list items after it. */
function below(text: string, key: string): string {
  const lines = text.split(/\r?\n/).filter((line) => !/^\s*(?:#|$)/.test(line));
  const depth = (line = ''): number => line.search(/[^ -]/);
  const top = Math.min(...lines.slice(0, 2).map((line) => line.search(/\S/)));
  const at = lines.findIndex((line) => line.startsWith(`${' '.repeat(Math.max(0, top))}${key}:`));
  if (at < 0) return '';
  const end = lines.findIndex((line, index) => index > at && depth(line) <= top);
  return [lines[at]?.slice(top + key.length + 1), ...lines.slice(at + 1, end < 0 ? undefined : end)].join('\n');
}

function taskfile(call: Call): undefined {
  const args = parseArgs(call.args);
  if (args.has('-l --list -a --list-all -n --dry --summary -h --help --version -d --dir -t --taskfile -g')) return;
  const file = nearestProjectFile(['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml', 'taskfile.yaml'], call.site);
  if (!file) return;
  const names = args.operands.slice(0, args.separator).map(({ text }) => text);
  for (const name of names.length > 0 ? names : ['default']) {
    call.site.spend(file.text.length >> 8);
    const task = below(below(file.text, 'tasks'), name);
    const items = below(task, 'cmds')
      .split(/^ *- +/m)
      .slice(1);
    const lines = items.map((item) =>
      item
        .trim()
        .replace(/^cmd: *|^(task):/, '$1')
        .replace(/^\|-?|^(["'])(.*)\1$/s, '$2')
        .replace(/\n *\w+: .*/g, ''),
    );
    if (lines.length > 0) runLines(lines, task, file, name, call);
  }
}

export const tasks: Programs = {
  poe: tomlTask(['pyproject.toml'], 'tool.poe.tasks'),
  pdm: tomlTask(['pyproject.toml'], 'tool.pdm.scripts', 'run'),
  pipenv: tomlTask(['Pipfile'], 'scripts', 'run'),
  pixi: tomlTask(['pixi.toml'], 'tasks', 'run'),
  mise: tomlTask(['mise.toml', '.mise.toml'], 'tasks', 'run'),
  'task go-task': taskfile,
};
