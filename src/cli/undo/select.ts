import type { Context } from '../../engine/model/context.ts';
import { isWithin, resolve } from '../../engine/model/path.ts';
import { inert } from '../../engine/model/words.ts';
import { type Candidate, type Choice, chooseCopy, unrestored } from '../../vault/choose.ts';
import { type Copy, findCopy, isWhole, listCopies } from '../../vault/list.ts';
import type { Item } from '../../vault/manifest.ts';
import { planRestore } from '../../vault/plan.ts';
import { UserError } from '../terminal.ts';

/** The copy with this id, if there is one. A damaged one is an error. */
function wholeCopy(id: string, context: Context): Copy | undefined {
  const copy = findCopy(id.toLowerCase(), context);
  if (copy && !isWhole(copy)) throw new UserError(`Copy ${copy.id} ${copy.problem}.`);
  return copy;
}

export function copyNamed(id: string, context: Context): Copy {
  const copy = wholeCopy(id, context);
  if (!copy) throw new UserError(`No copy has the id ${id}. \`${context.command} undo --list\` shows the ids.`);
  return copy;
}

/** What one `undo` is to restore: the first of the candidates that differs from the disk. */
export interface Request {
  readonly candidates: readonly Candidate[];
  /** Only a copy that is named is restored over newer work. */
  readonly overNewer: boolean;
  /** Why there is nothing to undo, if none differs. */
  readonly otherwise: string;
}

/** What the copies hold at or below a path, read from the working folder or else from the top of the project. */
function holding(text: string, copies: readonly Copy[], { world, places }: Context): Candidate[] {
  const style = world.platform === 'win32' ? 'windows' : 'posix';
  const bases = [world.realPath(process.cwd()), places.project, ...copies.map(({ project }) => project)];
  for (const base of new Set(bases)) {
    const path = resolve(base ?? places.project, text, style);
    const isThere = (item: Item): boolean => item.kind !== 'commits' && isWithin(item.path, path);
    const found = copies.map((copy) => ({ copy, items: copy.items.filter(isThere) }));
    if (found.some(({ items }) => items.length > 0)) return found.filter(({ items }) => items.length > 0);
  }
  return [];
}

function ofCopy(copy: Copy, paths: readonly string[], keepNewer: boolean, context: Context): Request {
  const itemsAt = (path: string): readonly Item[] => {
    const [found] = holding(path, [copy], context);
    if (!found) throw new UserError(`Copy ${copy.id} holds nothing at ${path}.`);
    return found.items;
  };
  const items = paths.length > 0 ? [...new Set(paths.flatMap(itemsAt))] : copy.items;
  return { candidates: [{ copy, items }], overNewer: !keepNewer, otherwise: 'the disk already matches the copy' };
}

function ofPath(path: string, copies: readonly Copy[], context: Context): Request {
  const candidates = holding(path, copies, context);
  if (candidates.length === 0) {
    throw new UserError(
      `No copy has the id or holds the path ${path}. \`${context.command} undo --list\` shows the copies.`,
    );
  }
  return { candidates, overNewer: false, otherwise: `${inert(path)} already matches every copy of it` };
}

/** What the arguments of `undo` ask for. Paths with no id may lie in different copies, so each is a request. */
export function requestsOf(words: readonly string[], keepNewer: boolean, context: Context): Request[] {
  const [first, ...paths] = words;
  const named = first === undefined ? undefined : wholeCopy(first, context);
  if (named) return [ofCopy(named, paths, keepNewer, context)];
  const copies = listCopies(context);
  if (first !== undefined) return words.map((path) => ofPath(path, copies, context));
  return [{ candidates: unrestored(copies), overNewer: false, otherwise: 'no copy is left to restore' }];
}

export function select({ candidates, overNewer }: Request, context: Context): Choice {
  if (!overNewer) return chooseCopy(candidates, context);
  const planned = candidates.map(({ copy, items }) => ({ copy, items, steps: planRestore(copy, items) }));
  return { chosen: planned.find(({ steps }) => steps.length > 0), withheld: [] };
}
