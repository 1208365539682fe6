import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PART_BREAK } from '../../src/claude/loader/link.ts';
import { partsOf, placed } from './parts.ts';
import type { Piece, Pieces } from './pieces.ts';
import { ROOT } from './root.ts';

/** A group of rarely used constants ends with its folder, or with the file that takes it past this. */
const GROUP_LENGTH = 16_000;
const WARM_UP = 'src/claude/loader/warm-up.ts';

/** For each kind of everyday event, the constants that it uses and no commoner kind does. */
function everydayGroups(pieces: Pieces): Piece[][] {
  const alone = [[], ...placed(pieces).map((piece) => [piece])];
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'catchfall-build-')));
  try {
    writeFileSync(join(home, 'hook.cjs'), partsOf(pieces, alone).join(PART_BREAK));
    const args = ['--import', 'tsx', 'scripts/build/trace.ts', join(home, 'hook.cjs')];
    const options = { cwd: ROOT, env: { HOME: home, TSX_DISABLE_CACHE: '1' }, input: '', encoding: 'utf8' } as const;
    const kinds: number[][] = JSON.parse(execFileSync(process.execPath, args, options));
    const groups = kinds.map((parts) => parts.toSorted((a, b) => a - b).flatMap((part) => alone[part] ?? []));
    return groups.map((group) => group.filter(({ file }) => file !== WARM_UP));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function byFolder(pieces: readonly Piece[]): Piece[][] {
  const groups: Piece[][] = [];
  let length = 0;
  const folders = [...new Set(pieces.map(({ file }) => dirname(file)))];
  for (const piece of folders.flatMap((folder) => pieces.filter(({ file }) => dirname(file) === folder))) {
    const last = groups.at(-1)?.at(-1);
    if (!last || dirname(last.file) !== dirname(piece.file) || (last.file !== piece.file && length > GROUP_LENGTH)) {
      groups.push([]);
      length = 0;
    }
    groups.at(-1)?.push(piece);
    length += piece.code.length;
  }
  return groups;
}

/** The constants in groups that are needed together, so that an event loads little that it does not use. */
export function groupsOf(pieces: Pieces): Piece[][] {
  const everyday = everydayGroups(pieces);
  const taken = new Set(everyday.flat());
  return [...everyday, ...byFolder(placed(pieces).filter((piece) => !taken.has(piece)))];
}
