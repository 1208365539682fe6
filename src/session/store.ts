import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import type { Places } from '../engine/model/context.ts';
import { parsed } from '../engine/model/json.ts';
import { dirname, join } from '../engine/model/path.ts';
import { Marks, sessionsFolder } from './marks.ts';

const PRIVATE = { mode: 0o600 };
const JOURNAL_BYTES = 8_000_000;
const KEPT_RUNS = 100;
const KEEP_MS = 30 * 24 * 3600_000;

function makeFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** Readers see the old text or the new, never a part. */
export function replaceFile(path: string, text: string | Buffer): void {
  const draft = `${path}.${process.pid}.tmp`;
  makeFolder(dirname(path));
  writeFileSync(draft, text, PRIVATE);
  renameSync(draft, path);
}

/** Changes a session's marks. Each change is one step for the file system, so no lock is needed. */
export class Store extends Marks {
  set(name: string, text: string): void {
    replaceFile(this.path(name), text);
  }

  /** Makes a mark unless it is there. Of hooks that race, exactly one gets true. */
  claim(name: string, text = ''): boolean {
    if (this.has(name)) return false;
    makeFolder(this.folder);
    try {
      writeFileSync(this.path(name), text, { ...PRIVATE, flag: 'wx' });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    }
  }

  /** Starts a run of the client. The run before it, if there was one, ended with the session's last sign of life. */
  beginRun(now: number): void {
    const before = this.text('started');
    const earlier = before ? [Math.floor(statSync(this.folder).mtimeMs), ...before.split(' ', 2 * KEPT_RUNS - 1)] : [];
    this.set('started', [now, ...earlier].join(' '));
  }

  /** Shows that the session is alive. */
  touch(): void {
    utimesSync(this.folder, new Date(), new Date());
  }

  remove(name: string): void {
    if (this.has(name)) rmSync(this.path(name), { force: true });
  }

  /** Adds to a journal. Entries keep the order in which racing hooks added them. */
  append(name: string, entry: object): void {
    appendFileSync(this.path(name), `${JSON.stringify(entry)}\n`, PRIVATE);
  }

  journal<Entry>(name: string): Entry[] {
    const lines = this.text(name, JOURNAL_BYTES)?.split('\n').filter(Boolean) ?? [];
    return lines.flatMap((line) => (parsed(line) ?? []) as Entry);
  }
}

function sessionsIn(places: Places): { readonly path: string; readonly time: number }[] {
  const folder = sessionsFolder(places);
  const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  return names.map((name) => {
    const path = join(folder, name);
    return { path, time: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
}

/** When a real session last reached the guard, in milliseconds. Each prompt and each answer counts. */
export function lastFired(places: Places): number | undefined {
  return sessionsIn(places).reduce((newest, { time }) => Math.max(newest, time), 0) || undefined;
}

/** Drops the state of sessions that have been silent for a month. */
export function pruneSessions(places: Places, now: number): void {
  for (const { path, time } of sessionsIn(places)) {
    if (now - time > KEEP_MS) rmSync(path, { recursive: true, force: true });
  }
}
