import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { runInNewContext, runInThisContext } from 'node:vm';
import { afterEach, expect, test, vi } from 'vitest';
import { partsOf, placed } from '../../scripts/build/parts.ts';
import { piecesOf } from '../../scripts/build/pieces.ts';
import { withNarrowedSearch } from '../../scripts/build/searches.ts';
import { handleEvent } from '../../src/claude/hook.ts';
import { link, PART_BREAK } from '../../src/claude/loader/link.ts';
import { PLUGIN } from '../support/client.ts';
import { enterProject, knownCalls, projectForTest } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

test('the bundled hook answers every case and example as its source does', () => {
  const parts = readFileSync(join(PLUGIN, 'hook.cjs'), 'latin1').split(PART_BREAK);
  const bundle = link((part) => runInThisContext(parts[part]), createRequire(import.meta.url));
  const sample = projectForTest();
  enterProject(sample);
  for (const { files, ...call } of knownCalls()) {
    sample.write(files ?? {});
    const { tool, input, response } = sample.fill(call);
    const fields = { tool_name: tool, tool_input: input, tool_response: response };
    const event = JSON.stringify({ ...fields, session_id: 'catchfall-probe', cwd: sample.project });
    expect(bundle.handleEvent(event), event).toBe(handleEvent(event));
  }
});

/** Runs a bundle with each constant in a part of its own. Gives what it provides, what it noted, and how many parts it loaded. */
async function runInParts(lines: string[]) {
  const pieces = await piecesOf(lines.join('\n'));
  const parts = partsOf(pieces, [[], ...placed(pieces).map((piece) => [piece])]);
  const noted: unknown[] = [];
  const note = (value: unknown) => noted[noted.push(value) - 1];
  let loads = 0;
  const load = (part: number) => runInNewContext(parts[part], { note, counted: loads++ });
  return { provided: link(load, createRequire(import.meta.url)), noted, loads };
}

test('a constant is loaded and made once, on its first use, and a variable is left alone', async () => {
  const run = await runInParts([
    'var unused = note("unused");',
    'var table = note({ text: `;\nvar x = }` });',
    'var count = note(1);',
    'function use() {\n  count += 1;\n  return [{ table }.table === table, table.text, count];\n}',
    'note("loaded");',
    'provide(use());',
  ]);
  expect(run).toEqual({
    provided: [true, ';\nvar x = }', 2],
    noted: [1, 'loaded', { text: ';\nvar x = }' }],
    loads: 3,
  });
});

test('a constant that is assigned after its declaration is made on first use too', async () => {
  const run = await runInParts([
    'var used;\nvar unused;\nvar twice;\nvar Kind;',
    'unused = note(1);\nused = note(2);',
    'twice = function(value) {\n  return 2 * value;\n};',
    '(function(Kind2) {\n  Kind2[Kind2["A"] = note(3)] = "A";\n})(Kind || (Kind = {}));',
    'provide(twice(used) + Kind.A);',
  ]);
  expect([run.provided, run.noted]).toEqual([7, [2, 3]]);
});

test('a local variable with the name of a constant leaves it a constant', async () => {
  const run = await runInParts([
    'var table = note("unused");',
    'function count() {\n  let table = 1;\n  table += 1;\n  return table;\n}',
    'provide(count());',
  ]);
  expect([run.provided, run.noted]).toEqual([2, []]);
});

test('a search for a program makes only the families that hold its name', async () => {
  const bundle = [
    'function family(names) {\n  return { [globalThis.note?.(names) ?? names]: names };\n}',
    'function finder(families) {\n  return () => families.flatMap(Object.values);\n}',
    'function copy(table) {\n  return { ...table };\n}',
    'var files = family("rm rmdir");',
    'var cloud = family("aws rm");',
    'var other = family("rmx");',
    'var tables = [cloud, other];',
    'var ALL = [files, ...tables.map(copy)];',
    'var search = finder(ALL);',
    'provide([search("rm"), search("ls")]);',
  ];
  const { provided, noted } = await runInParts([withNarrowedSearch(bundle.join('\n'))]);
  const holders = ['rm rmdir', 'aws rm'];
  expect([provided, noted]).toEqual([[holders, []], holders]);
});

test("a search for an effect's rules makes only the lists that listen to it, and keeps their order", async () => {
  const bundle = [
    'function rule(id, on) {\n  globalThis.note?.(id);\n  return { id, on };\n}',
    'function listeners(all) {\n  return (kind) => all.filter(({ on }) => on.includes(kind)).map(({ id }) => id);\n}',
    'var first = rule("first", ["run"]);',
    'var second = rule("second", ["delete"]);',
    'var inline = [rule("third", ["write"]), rule("fourth", ["write", "run"])];',
    'var rules = [first, second, ...inline];',
    'var search = listeners(rules);',
    'provide(search("run"));',
  ];
  const { provided, noted } = await runInParts([withNarrowedSearch(bundle.join('\n'))]);
  expect([provided, noted]).toEqual([
    ['first', 'fourth'],
    ['first', 'third', 'fourth'],
  ]);
});

test('no built file names the folder that it was built in', () => {
  const files = readdirSync(PLUGIN, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.length).toBeGreaterThan(10);
  for (const { parentPath, name } of files) {
    expect(readFileSync(join(parentPath, name), 'utf8').includes(join(PLUGIN, '../')), name).toBe(false);
  }
});
