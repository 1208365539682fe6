import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outcomes } from '../support/outcomes.ts';

const SCRIPTS = {
  'tidy.ps1': 'Remove-Item src -Recurse',
  'tidy.cmd': 'rd /s /q src',
  'tidy.sql': 'DROP TABLE users',
  '.env.local': 'DB_PASSWORD=otter',
};

const project = outcomes(
  {
    pass: ['cat tidy.ps1', "pwsh -c 'Get-Content tidy.ps1'", 'pwsh plain.ps1', 'redis-cli -x set blob < dev.sqlite'],
    save: ["pwsh -c '(Get-Content tidy.ps1) | Set-Content tidy.ps1 -Encoding utf8'"],
    ask: ['cat .env.local'],
  },
  (sample) => {
    sample.write({ 'plain.ps1': '\uFEFFWrite-Host "café"' });
    for (const [name, text] of Object.entries(SCRIPTS)) {
      const bytes = Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');
      writeFileSync(join(sample.project, name), bytes);
      writeFileSync(join(sample.project, `big-${name}`), bytes.swap16());
    }
  },
);

test.each([
  'powershell -File tidy.ps1',
  'pwsh big-tidy.ps1',
  "pwsh -c '. ./tidy.ps1'",
  "pwsh -c 'Get-Content tidy.ps1 -Raw | Invoke-Expression'",
  'cmd /c tidy.cmd',
  'sqlcmd -S db.example.com -i tidy.sql',
])('a script in UTF-16 asks, and the message says why: %s', (command) => {
  const { decision, findings } = project.judge(command);
  expect([decision, findings[0]?.message]).toEqual(['ask', expect.stringContaining('saved as UTF-16')]);
});
