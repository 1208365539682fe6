import type { Places, SessionView } from '../engine/model/context.ts';
import { join } from '../engine/model/path.ts';
import type { World } from '../engine/model/world.ts';

/**
 * A session's state is a folder of small files, called marks, so that hooks that run in parallel
 * never edit the same data. This module only names and reads them, and uses no Node built-in.
 */

const MARK_BYTES = 4096;

/** Holds one folder for each session. Its last part is the version of their format. */
export function sessionsFolder(places: Places): string {
  return join(places.own, 'sessions/v1');
}

/** A short fingerprint (FNV-1a), to tell texts apart without keeping them. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** A file name of its own for any text. */
export function fileName(text: string): string {
  const plain = text.slice(-80).replace(/[^\w-]/g, '_');
  return plain === text ? text : `${plain}-${digest(text)}`;
}

/** Holds the id of a monitor whose event was blocked, until the model has been told. */
export const WITHHELD = 'withheld';

/** Says that the saved output with this id shows settings. */
export function settingsMark(id: string): string {
  return `settings-${id}`;
}

export class Marks {
  readonly folder: string;

  constructor(
    private readonly world: World,
    places: Places,
    session: string,
  ) {
    this.folder = join(sessionsFolder(places), fileName(session));
  }

  path(name: string): string {
    return join(this.folder, fileName(name));
  }

  has(name: string): boolean {
    return this.world.stat(this.path(name)) !== undefined;
  }

  text(name: string, maxBytes = MARK_BYTES): string | undefined {
    return this.world.read(this.path(name), maxBytes);
  }

  view(): SessionView {
    const [startedAt, ...earlier] = this.text('started')?.split(' ').map(Number) ?? [];
    return {
      startedAt: startedAt || undefined,
      earlier,
      wary: this.text('wary'),
      savedSettings: (id) => this.has(settingsMark(id)),
    };
  }
}
