import type { Effect } from '../model/effect.ts';
import { LIMITS } from '../model/limits.ts';
import { type Example, type Rule, rule } from '../model/rule.ts';
import { commandOf } from '../model/scope.ts';
import { contentOf, HOLE } from '../model/value.ts';
import { inert } from '../model/words.ts';
import type { World } from '../model/world.ts';
import { NOT_UTF8 } from '../scan/encoding.ts';

const BATCH_FILE = /\.(?:cmd|bat)$/i;
const NON_ASCII = /[^\p{ASCII}\uFDD0]/u;
/** What a `sed` script looks for is not what it writes. */
const SOUGHT = /\bs([/|#])[^\n]{0,200}?\1|\/[^/\n]{1,200}\/d\b/g;

function linesIn(text: string): number {
  return text.split('\n').length;
}

/** The line of the file at which the new text starts, if that can be told. */
function firstLine({ path, mode, replaces }: Effect<'write'>, world: World): number | undefined {
  if (mode === 'replace') return 1;
  const old = world.read(path, LIMITS.sourceLength) ?? '';
  if (mode === 'append') return linesIn(old);
  const at = replaces === undefined ? -1 : old.replaceAll('\r', '').indexOf(replaces.replaceAll('\r', ''));
  return at < 0 ? undefined : linesIn(old.replaceAll('\r', '').slice(0, at));
}

/** Copying or renaming a batch file writes nothing new. */
function isCopy({ content }: Effect<'write'>): boolean {
  return (
    content.text.trim() === HOLE &&
    content.origins.some((origin) => origin.kind === 'file' && BATCH_FILE.test(origin.path))
  );
}

function written(name: string, content: string): Example {
  return { tool: 'Write', input: { file_path: `{{project}}/${name}`, content } };
}

const batchEncoding = rule({
  id: 'windows/batch-encoding',
  summary: 'Writing non-ASCII text to a .cmd or .bat file, which cmd.exe would misread.',
  level: 'deny',
  on: ['write'],
  check(effect, { facts, world }) {
    if (!BATCH_FILE.test(effect.path) || isCopy(effect)) return undefined;
    const whole = contentOf(effect.content);
    const text = effect.mode === 'edit' ? whole.replace(SOUGHT, '') : whole;
    const found = NON_ASCII.exec(text);
    if (!found) return undefined;
    const first = firstLine(effect, world);
    const line = linesIn(text.slice(0, found.index));
    const where = first === undefined ? `Line ${line} of the new text for` : `Line ${first + line - 1} of`;
    const code = (found[0].codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return {
      message: `${where} ${facts.show(effect.path)} would hold "${inert(found[0])}" (U+${code}), which is not ASCII. cmd.exe reads batch files in the ANSI code page, not as UTF-8, so such text is garbled and a comment can turn into a command.`,
      safer: 'Keep to ASCII, comments included, or write a PowerShell script instead.',
      target: effect.path,
    };
  },
  examples: {
    fires: [
      written('build.cmd', '@echo off\r\nrem 构建\r\n'),
      { tool: 'Edit', input: { file_path: '{{project}}/RUN.BAT', old_string: 'ready', new_string: '“ready”' } },
      'echo "echo café" >> run.bat',
      { tool: 'PowerShell', input: { command: 'Set-Content run.cmd "rem done ✓"' } },
    ],
    passes: [
      written('build.cmd', '@echo off\r\nnpm run build\r\n'),
      written('build.ps1', '# 构建\n'),
      "sed -i 's/é/e/' run.bat",
    ],
  },
});

function running(script: string): Example {
  return { tool: 'PowerShell', input: { command: './tidy.ps1' }, files: { 'tidy.ps1': script } };
}

const scriptEncoding = rule({
  id: 'windows/script-encoding',
  summary: 'Running a PowerShell, batch or SQL script that is saved as UTF-16, and so cannot be checked.',
  level: 'ask',
  on: ['unresolved'],
  check({ why, scope }) {
    if (why !== NOT_UTF8) return undefined;
    return {
      message: `${commandOf(scope)} runs a script that is saved as UTF-16. Only UTF-8 is read, so what it would delete or change is not known.`,
      safer:
        'Save it as UTF-8, with `(Get-Content <file>) | Set-Content <file> -Encoding utf8`, and run it in a call of its own.',
      target: scope.file,
    };
  },
  examples: { fires: [running('l\0s\0')], passes: [running('ls')] },
});

export const windowsRules: readonly Rule[] = [batchEncoding, scriptEncoding];
