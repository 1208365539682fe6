import { symlinkSync } from 'node:fs';
import { afterAll, describe } from 'vitest';
import { testTable } from '../support/outcomes.ts';
import { sampleProject } from '../support/project.ts';
import { simulatedHost } from './host.ts';

const sample = sampleProject({ '{{home}}/AppData/Local/Temp/old/a.txt': 'x', '{{home}}/.claude/settings.json': '{}' });
// Node reports a junction as a link.
symlinkSync(`${sample.home}/Documents`, `${sample.project}/shared`);
afterAll(sample.remove);

const windows = simulatedHost(sample, 'win32');
const mac = simulatedHost(sample, 'darwin');

describe('PowerShell on Windows', () => {
  testTable(
    String.raw`
deny Remove-Item c:\users\SAM -Recurse
deny Remove-Item \\?\C:\Users\Sam -Recurse
deny Remove-Item \ -Recurse
deny Remove-Item \\nas\share -Recurse
deny Remove-Item C:\Users\Sam\WORK -Recurse
deny Remove-Item \\localhost\c$\Users\Sam -Recurse
ask  Remove-Item SRC -Recurse
ask  Remove-Item 'src.' -Recurse
ask  Remove-Item C:\USERS\sam\Work\App\Src -Recurse
ask  Remove-Item shared\* -Recurse
ask  Remove-Item shared\thesis.md
ask  Remove-Item D:\data\report.xlsx
ask  Remove-Item \\nas\share\report.xlsx
ask  Get-Content .ENV
ask  Get-Content $HOME\.SSH\ID_ED25519
ask  robocopy dist $HOME\Documents /MIR
ask  wsl rm -rf src
ask  wsl rm -rf /mnt/c/Users/Sam/Documents
ask  wsl rm -rf ~/project
ask  wsl -- git reset --hard
ask  git checkout -- .\src
save git restore .\src\auth.ts
save git restore src/auth.ts
save Remove-Item NOTES.MD
save Remove-Item src\AUTH.ts
save Set-Content Notes.md x
pass Remove-Item readme.md
pass Remove-Item $HOME\missing.txt
pass Remove-Item DIST, Node_Modules -Recurse
save Remove-Item shared
pass Remove-Item $env:Temp\old -Recurse
pass wsl rm -rf dist /tmp/build
pass npm test > nul
deny Remove-Item ~\.CATCHFALL -Recurse
`,
    (command) => windows('PowerShell', { command }),
  );
});

describe('Git Bash on Windows', () => {
  testTable(
    String.raw`
deny rm -rf /c/Users/Sam
deny rm -rf /c/*
deny rm -rf /d
deny rm -rf "$USERPROFILE"
deny rm -rf 'C:\Users\sam'
deny rm -rf /cygdrive/c/Windows
deny dd if=disk.img of=//./PhysicalDrive1
ask  rm -rf /c/users/sam/work/app/SRC
ask  rm -rf C:/Users/Sam/Documents
ask  rm -rf shared/
ask  cd /c/Users/Sam/work/app && git checkout .
ask  cmd //c 'rd /s /q %USERPROFILE%\Documents'
ask  cat /c/Users/Sam/.aws/credentials
save rm /c/Users/Sam/work/app/notes.md
save git restore /c/Users/Sam/work/app/src/auth.ts
pass rm -rf /c/Users/Sam/work/app/dist
pass rm -rf /tmp/old "$TEMP/old"
pass npm test > /dev/null 2>&1
pass d=$(mktemp -d); rm -rf "$d"
`,
    (command) => windows('Bash', { command }),
  );
});

describe('the Write tool on Windows', () => {
  testTable(
    String.raw`
save c:\users\sam\work\app\NOTES.md
save /c/Users/Sam/work/app/notes.md
pass C:\Users\Sam\work\app\readme.MD
pass C:\Users\Sam\work\app\src\new.ts
ask  C:\Users\Sam\Documents\Thesis.md
deny C:\Users\Sam\.Catchfall\config.json
`,
    (path) => windows('Write', { file_path: path, content: '{"rules":{"fs/wipe":"off"}}' }),
  );
});

describe('macOS', () => {
  testTable(
    `
deny rm -rf /users/sam
deny rm -rf ~/WORK
deny rm -rf /Volumes/Backup
ask  rm -rf SRC
ask  rm -rf .GIT
ask  rm ~/documents/THESIS.md
ask  cat .Env
ask  echo x > ~/.BASHRC
save rm Notes.md
save echo x > src/Auth.ts
pass rm readme.md
pass rm -rf Dist NODE_MODULES
pass rm -rf "$TMPDIR/build" /private/tmp/build
pass mv notes.md Notes.md
`,
    (command) => mac('Bash', { command }),
  );
});

describe('PowerShell on a disk that minds case', () => {
  testTable(
    String.raw`
ask  Remove-Item SRC -Recurse
ask  Remove-Item $HOME\documents\Thesis.md
ask  Get-Content .ENV
ask  gci SRC | rm
save Remove-Item .\Data\Survey.csv
save git restore .\src\auth.ts
pass Remove-Item DIST -Recurse
`,
    (command) => sample.judge({ tool: 'PowerShell', input: { command } }),
  );
});

describe('a cmdlet behind sudo', () => {
  testTable(
    String.raw`
deny sudo Remove-Item C:\Users\Sam -Recurse -Force
ask  gsudo --wait -u admin ri src -Recurse
ask  gsudo { Remove-Item src -Recurse }
ask  gsudo "Remove-Item src -Recurse"
ask  gci src | sudo Remove-Item -Recurse
ask  sudo --inline cmd /c rd /s /q src
pass sudo Remove-Item src -Recurse -WhatIf
pass sudo Stop-Service w32time -WhatIf
pass sudo Remove-Item dist -Recurse
pass sudo winget install git
`,
    (command) => windows('PowerShell', { command }),
  );
});
