import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { localContext } from '../../node/context.ts';
import { Store } from '../../session/store.ts';
import { handleEvent } from '../hook.ts';

const SESSION = 'warm-up';

function commands(...lines: string[]): object[] {
  return lines.map((command) => ({ tool_name: 'Bash', tool_input: { command } }));
}

function withResults(calls: readonly object[]): object[] {
  const tool_response = { stdout: 'All 12 tests in packages/core/src/index.test.ts passed.' };
  return calls.map((call) => ({ ...call, tool_response }));
}

/** Everyday events, the commonest kind first. The build gives each kind a part of the bundle. */
function everydayEvents(project: string): object[][] {
  const file_path = join(project, 'package.json');
  const local = [
    commands('git log --oneline -5 && npm run lint 2>&1 | tail -n 20', 'ls -la'),
    commands(
      'cd src && rg -n "first|second" packages/core/src/index.ts 2>/dev/null | head -5; echo "$PWD"',
      "cat package.json | wc -l; sed -n '1,20p' package.json; git diff --stat; grep -c name ../package.json",
    ),
    [
      { tool_name: 'Read', tool_input: { file_path } },
      { tool_name: 'Edit', tool_input: { file_path, old_string: 'eslint', new_string: 'biome' } },
    ],
  ];
  const fetching = commands('gh pr view 12 --json state --jq .state');
  return [
    ...local,
    withResults(local.flat()),
    fetching,
    commands(`git add src && git commit -m "$(cat <<'EOF'\nAdd a name\nEOF\n)"`),
    commands('for f in $(find . -name "*.json"); do cat "$f"; done; rm -rf node_modules'),
    [{ hook_event_name: 'UserPromptSubmit', prompt: 'Add a name.' }],
    commands('rm package.json'),
    withResults(fetching),
  ];
}

/**
 * Answers everyday events, so that the code cache holds the functions that they run. They are only
 * judged, and in a throwaway home below `folder`. The process must have no more to do after this.
 */
export function warmUp(folder: string, afterEachKind?: () => void): void {
  const home = mkdtempSync(join(folder, 'warm-up-'));
  const project = join(home, 'project');
  const session = { session_id: SESSION, cwd: project, transcript_path: join(home, 'none.jsonl') };
  const answer = (events: readonly object[]): void => {
    for (const event of events) handleEvent(JSON.stringify({ ...session, ...event }));
    afterEachKind?.();
  };
  try {
    Object.assign(process.env, { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: '', CLAUDE_PROJECT_DIR: project });
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "scripts": { "lint": "eslint ." } }');
    // A repository that git cannot open. Without it, git would look at any that lies around the folder.
    writeFileSync(join(project, '.git'), 'gitdir: none');
    const { world, places } = localContext();
    new Store(world, places, SESSION).set('started', String(Date.now()));
    everydayEvents(project).forEach(answer);
    writeFileSync(join(places.own, 'config.json'), '{ "profile": "balanced", "rules": { "git/reset-hard": "ask" } }');
    answer(commands('ls'));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
