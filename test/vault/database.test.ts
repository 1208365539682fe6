import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { guardedProject } from './support.ts';

const DELETE = "sqlite3 dev.sqlite 'delete from users'";

function databaseProject() {
  const app = guardedProject();
  const python = (code: string) => [
    '-uc',
    `import os, sqlite3; db = sqlite3.connect('dev.sqlite', isolation_level=None); ${code}`,
  ];
  const run = (code: string) => execFileSync('python3', python(code), { cwd: app.project, encoding: 'utf8' });
  app.shell('rm dev.sqlite');
  run("db.executescript('pragma journal_mode=wal; create table users(id); insert into users values (1)')");
  return {
    ...app,
    count: () => Number(run("print(db.execute('select count(*) from users').fetchone()[0])")),
    /** Exits without closing, so that the change stays in the log. */
    change: (sql: string) => run(`db.execute('${sql}'); os._exit(0)`),
    /** Adds a row and keeps the database open. Gives the way to close it. */
    async serve() {
      const code = "db.execute('insert into users values (2)'); print('ready'); os.read(0, 1); db.close()";
      const server = spawn('python3', python(code), { cwd: app.project });
      onTestFinished(() => void server.kill());
      await once(server.stdout, 'data');
      return () => Promise.all([once(server, 'exit'), server.stdin.end()]);
    },
  };
}

describe.skipIf(spawnSync('python3', ['-c', 'import sqlite3']).status !== 0)('SQLite in WAL mode', () => {
  test('a log newer than the copy is saved and set aside', () => {
    const app = databaseProject();
    app.propose(DELETE);
    app.change('delete from users');
    expect(app.cli('undo', '--yes').stdout).toMatch(/set aside +dev\.sqlite-wal.*Stop any program/s);
    expect([existsSync(app.at('dev.sqlite-shm')), app.count()]).toEqual([false, 1]);
    app.cli('undo', '--yes');
    expect(app.count()).toBe(0);
  });

  test('comes back whole while a program has it open, and stays so when that closes it', async () => {
    const app = databaseProject();
    const stop = await app.serve();
    app.propose(DELETE);
    app.change('delete from users');
    app.cli('undo', 'dev.sqlite', '--yes');
    expect(app.count()).toBe(2);
    await stop();
    expect(app.count()).toBe(2);
  });

  test.each(['rm dev.sqlite', 'rm dev.sqlite-wal'])('`%s` saves the database with its log', (command) => {
    const app = databaseProject();
    app.change('insert into users values (2)');
    app.run(command);
    app.shell('rm -f dev.sqlite*');
    app.cli('undo', '--yes');
    expect(app.count()).toBe(2);
  });

  test('a log written long after the copy is newer work', () => {
    const app = databaseProject();
    app.propose(DELETE);
    app.change('insert into users values (2)');
    utimesSync(app.at('dev.sqlite-wal'), new Date(), new Date(Date.now() + 3_600_000));
    expect(app.cli('undo', '--yes').stderr).toContain('newer work in dev.sqlite');
    expect(app.count()).toBe(2);
  });

  test('the empty log of a reader is no change', () => {
    const app = databaseProject();
    app.propose(DELETE);
    app.change('select * from users');
    expect(app.cli('undo', '--yes').stdout).toContain('Nothing to undo');
  });
});

describe('DuckDB', () => {
  /** The first block of a database: a checksum, which is no text, and then the name. */
  function duckProject() {
    const app = guardedProject();
    const block = Buffer.alloc(4096);
    block.write('\x94-\xc3\xa9\n\x81\x8f\x0fDUCK', 'latin1');
    writeFileSync(app.at('app.duckdb'), block);
    return app;
  }

  test.each(['.wal', '.wal.checkpoint'])('a %s file newer than the copy is saved and set aside', (ending) => {
    const app = duckProject();
    const log = `app.duckdb${ending}`;
    app.propose("duckdb app.duckdb 'delete from users'");
    app.write({ [log]: 'delete' });
    expect(app.cli('undo', '--yes').stdout).toContain(`set aside  ${log}`);
    expect(app.read(log)).toBeUndefined();
    app.cli('undo', '--yes');
    expect(app.read(log)).toBe('delete');
  });

  test.each(['app.duckdb', 'app.duckdb.wal'])('naming %s saves and restores both files', (name) => {
    const app = duckProject();
    app.write({ 'app.duckdb.wal': 'insert' });
    app.run(`rm ${name}`);
    app.shell('rm -f app.duckdb*');
    app.cli('undo', name, '--yes');
    expect([app.read('app.duckdb'), app.read('app.duckdb.wal')]).toEqual([expect.stringContaining('DUCK'), 'insert']);
  });
});
