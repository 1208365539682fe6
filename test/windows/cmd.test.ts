import { afterAll, describe, expect, test } from 'vitest';
import { testTable } from '../support/outcomes.ts';
import { sampleProject } from '../support/project.ts';

const TASKS = String.raw`@echo off
setlocal enabledelayedexpansion
rem rd /s /q %USERPROFILE%
set "OUT=%~dp0dist"
if /i "%~1"=="all" goto all
if "%1"=="src" (
  call :remove src
) else (
  call :remove "%OUT%"
)
goto :eof

:remove
if exist "%~1" rd /s /q "%~1"
exit /b 0

:all
rmdir /s /q "%USERPROFILE%\Documents"
`.replaceAll('\n', '\r\n');

const sample = sampleProject({ 'tasks.bat': TASKS, 'old.bat': 'rem café\r\n', 'empty/.keep': '' });
afterAll(sample.remove);

describe('a line for cmd.exe', () => {
  testTable(
    String.raw`
ask  rd /s /q src
ask  RMDIR/S/Q "src"
ask  r^d /s /q src
ask  echo hi & rd /s /q src
ask  (cd src && del /q *.*)
ask  del /q data
ask  del /s /q *.csv
ask  if exist src (rd /s /q src) else (echo none)
ask  for %d in (dist src) do rd /s /q %d
ask  for /d %d in (*) do @rd /s /q "%d"
ask  for /f "delims=" %f in ('dir /b /s *.ts') do del "%f"
ask  forfiles /p data /m *.csv /d -7 /c "cmd /c del @path"
ask  rd /s /q %UNSET%\
ask  set D=src⏎rd /s /q %D%
ask  set D=src⏎set D=dist& rd /s /q %D%
pass set D=src⏎set D=dist& rd /s /q !D!
ask  cd build & del /s /q *
pass cd build && del /s /q *
ask  start "" /b cmd /c rd /s /q src
ask  mklink /j d %USERPROFILE%\Documents && del /q d\*
ask  git reset --hard
ask  type .env
ask  robocopy empty src /MIR
ask  robocopy dist E:\backup /mir
pass robocopy empty src /MIR /L
pass robocopy empty node_modules /MIR /NFL /R:1
pass robocopy docs src /MIR /XF auth.ts draft.ts
pass robocopy src %TEMP%\copy /E
pass xcopy src backup /E /I /Y
save del notes.md
save echo x> notes.md
save copy /y README.md notes.md
save type nul > notes.md
pass rd src
pass rd /s /q dist node_modules 2>nul
pass del /s /q *.map
pass for /d /r . %d in (node_modules) do @if exist "%d" rd /s /q "%d"
pass echo rd /s /q src ^& del notes.md
pass rem x & rd /s /q src
deny rd /s /q %USERPROFILE%
deny del /f /s /q C:\*.*
deny cd /d D:\ && rd /s /q .
deny echo rem é>> run.cmd
pass tasks.bat
ask  tasks src
ask  call tasks.bat ALL
`,
    (line) => sample.judge(`cmd.exe <<'EOF'\n${line}\nEOF`),
  );
});

describe('quotes on the way to cmd.exe', () => {
  testTable(
    String.raw`
deny cmd /c "rd /s /q \"$PWD\dist\""
pass cmd /c "rd /s /q ´"$PWD\dist´""
ask  cmd /d /c rd /s /q "$HOME\My Files"
`,
    (command) => sample.judge({ tool: 'PowerShell', input: { command } }),
  );
  testTable(
    `
ask  cmd //c rd //s //q src
ask  cmd.exe /C "cd src && del *.ts"
ask  taskkill //F //IM node.exe
ask  powershell.exe -Command "Remove-Item -Recurse 'src'"
pass cmd //c "dir /s"
`,
    (command) => sample.judge(command),
  );
});

test('a message names the variable that is not set', () => {
  expect(sample.judge('cmd //c "rd /s /q %OUT%/lib"').findings[0].message).toContain('%OUT%/lib');
});

describe('non-ASCII text in a batch file', () => {
  const messageOf = (tool: string, input: Record<string, string>) => sample.judge({ tool, input }).findings[0].message;

  test('names the line and the character', () => {
    const message = messageOf('Write', { file_path: '{{project}}/a.CMD', content: '@echo off\r\n\r\necho 🚀\r\n' });
    expect(message).toMatch(/^Line 3 of a\.CMD would hold "🚀" \(U\+1F680\).*ANSI code page/);
  });

  test('counts lines from the top of the file for an edit and an append', () => {
    const edit = { file_path: '{{project}}/tasks.bat', old_string: ':remove\nif', new_string: ':remove\nrem —\nif' };
    expect(messageOf('Edit', edit)).toMatch(/^Line 14 of tasks\.bat/);
    expect(messageOf('Bash', { command: 'echo "rem —" >> tasks.bat' })).toMatch(/^Line 19 of tasks\.bat/);
  });

  test('refuses a byte-order mark', () => {
    expect(messageOf('Write', { file_path: '{{project}}/a.bat', content: '\uFEFF@echo off' })).toContain('U+FEFF');
  });

  test('lets an existing file be renamed or mended', () => {
    const mend = { file_path: '{{project}}/old.bat', old_string: 'é', new_string: 'e' };
    expect(sample.judge('mv old.bat new.cmd').decision).toBe('pass');
    expect(sample.judge({ tool: 'Edit', input: mend }).decision).toBe('pass');
  });
});
