import { type Fields, fieldsOf, textOf } from '../engine/model/json.ts';
import { basename } from '../engine/model/path.ts';
import type { World } from '../engine/model/world.ts';

/** Compares a file with what an edit meant to leave in it. Uses no Node built-in. */

export const REPLACEMENT = '\uFFFD';
const CHECKED_BYTES = 4_000_000;

export interface Edit {
  readonly path: string;
  /** The text before the edit, where the client reported it. Empty for a new file. */
  readonly before: string | undefined;
  /** The text that the edit put in. */
  readonly added: string;
}

/** `recoded`: bytes that were no UTF-8 are replacement characters now, unless the file had those all along. */
export type Damage = 'missing' | 'empty' | 'nul' | 'replacement' | 'recoded';

export function isInstructionFile(path: string): boolean {
  return /^(?:CLAUDE|AGENTS)\.md$/.test(basename(path));
}

/** The edit that a call made, if its tool is one that edits. */
export function editedFile(tool: string | undefined, input: Fields = {}, response?: unknown): Edit | undefined {
  const path = textOf(input.file_path ?? input.notebook_path);
  if (!path || !/^(?:Write|Edit|MultiEdit|NotebookEdit)$/.test(tool ?? '')) return undefined;
  const { type, originalFile, original_file: originalNotebook } = fieldsOf(response);
  const original = originalFile ?? originalNotebook;
  const parts = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  return {
    path: /^(?:[A-Za-z]:|\\\\)/.test(path) ? path.replaceAll('\\', '/') : path,
    before: type === 'create' ? '' : typeof original === 'string' ? original : undefined,
    added: parts.map((part) => textOf(part.content ?? part.new_string ?? part.new_source)).join(''),
  };
}

function occurrences(text: string, char: string): number {
  return text.includes(char) ? text.length - text.replaceAll(char, '').length : 0;
}

function damageIn(text: string, size: number, { before, added }: Edit): Damage | undefined {
  // Read as UTF-8, the byte-order mark of a UTF-16 file is two replacement characters.
  if (text.startsWith(REPLACEMENT.repeat(2)) && text.includes('\0')) return undefined;
  const gained = (char: string): boolean =>
    before === undefined ? added.includes(char) : occurrences(text, char) > occurrences(before, char);
  if (gained('\0')) return 'nul';
  if (gained(REPLACEMENT)) return 'replacement';
  if (!before?.includes(REPLACEMENT) || !text.includes(REPLACEMENT)) return undefined;
  // A byte that is still no UTF-8 takes less room on disk than the character that it is read as.
  return new TextEncoder().encode(text).length <= size ? 'recoded' : undefined;
}

export function damageOf(edit: Edit, world: World): Damage | undefined {
  const path = world.realPath(edit.path);
  const stat = path === undefined ? undefined : world.stat(path);
  if (path === undefined || !stat) return 'missing';
  if (stat.kind !== 'file') return undefined;
  if (stat.size === 0) return edit.added === '' ? undefined : 'empty';
  const text = world.read(path, CHECKED_BYTES);
  return text === undefined ? undefined : damageIn(text, stat.size, edit);
}
