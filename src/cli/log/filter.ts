import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { Context } from '../../engine/model/context.ts';
import { placesOf } from '../../engine/places.ts';
import type { Filter } from '../../log/read.ts';
import { durationOf } from '../duration.ts';
import { UserError } from '../terminal.ts';

/** The options that `log` and `report` share. */
export interface ScopeFlags {
  readonly project?: string | true;
  readonly since?: number;
  readonly until?: number;
}

/** A day begins at local midnight. As the end of a span, it is included. */
function dayEdge(day: Date, edge: 'start' | 'end', offset = 0): number {
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + offset + (edge === 'end' ? 1 : 0)).getTime();
}

/** `Date` would roll February 30 over into March. */
function isRealDay(day: string): boolean {
  return new Date(day).toJSON()?.startsWith(day) === true;
}

function timeFrom(typed: string, edge: 'start' | 'end'): number {
  const text = typed.trim().toLowerCase();
  const age = durationOf(text);
  if (age !== undefined) return Date.now() - age;
  if (text === 'today' || text === 'yesterday') return dayEdge(new Date(), edge, text === 'today' ? 0 : -1);
  const [, day = '', clock] = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d.*))?$/.exec(text) ?? [];
  const date = new Date(`${day}T${clock?.toUpperCase() ?? '00:00'}`);
  if (!isRealDay(day) || Number.isNaN(date.getTime())) {
    throw new InvalidArgumentError('Give an age (30m, 12h, 7d, 2w), today, yesterday, or YYYY-MM-DD [HH:MM].');
  }
  return clock ? date.getTime() : dayEdge(date, edge);
}

export function withScopeOptions(command: Command): Command {
  return command
    .option('--project [folder]', 'only this project, or the projects in that folder')
    .option('--since <time>', 'from this time on: 30m, 12h, 7d, today or a date', (text) => timeFrom(text, 'start'))
    .option('--until <time>', 'up to this time', (text) => timeFrom(text, 'end'));
}

/** A folder inside a repository stands for the repository. One that is gone can still be in the log. */
export function scopeOf({ project, since, until }: ScopeFlags, { places, world }: Context): Filter {
  if (since !== undefined && until !== undefined && since >= until) {
    throw new UserError('--since must be earlier than --until.', 2);
  }
  if (typeof project !== 'string') return { project: project && places.project, since, until };
  const folder = resolve(project);
  const given = world.stat(folder) ? undefined : folder;
  return { project: placesOf({ ...world, env: () => undefined }, folder, given).project, since, until };
}
