import * as v from 'valibot';

/** A stretch of one of the data files in a copy's folder. */
export interface Content {
  readonly file: string;
  readonly offset: number;
  readonly size: number;
}

/** A file, or a link with its target as content. */
export interface FileItem {
  readonly kind: 'file' | 'link';
  readonly path: string;
  readonly mode: number;
  readonly content: Content;
  /** Only for a file that the call would remove: what tells it from a later file of the same name. */
  readonly doomed?: string;
}

/** A folder that was empty. */
export interface FolderItem {
  readonly kind: 'folder';
  readonly path: string;
  readonly mode: number;
}

/** What the index held for a path. */
export interface StagedItem {
  readonly kind: 'staged';
  readonly repo: string;
  readonly path: string;
  readonly mode: string;
  readonly blob: string;
  readonly content: Content;
}

/** A branch or a stash entry, with a git pack of what only it led to. */
export interface CommitsItem {
  readonly kind: 'commits';
  readonly repo: string;
  /** The repository's main worktree or bare folder, which outlives a linked worktree. Not every copy has it. */
  readonly main?: string;
  readonly ref: string;
  readonly commit: string;
  /** Only for a stash entry. */
  readonly message?: string;
  readonly content: Content;
}

export type Item = FileItem | FolderItem | StagedItem | CommitsItem;

export interface Manifest {
  readonly version: number;
  readonly command: string;
  readonly project: string;
  readonly session?: string;
  /** The id of the tool call in that session. */
  readonly call?: string;
  /** The call waited for approval, which it may not have got. */
  readonly asked?: boolean;
  /** The call itself puts new content in the index. */
  readonly stages?: boolean;
  /** Somebody asked for this copy, to go back to it after later work. */
  readonly checkpoint?: boolean;
  /** The copy whose restoring replaced these items. */
  readonly undoes?: string;
  readonly items: readonly Item[];
  /** The modes of the folders around the items. */
  readonly folders: Readonly<Record<string, number>>;
  /** Those of the folders that were linked git worktrees. */
  readonly worktrees?: readonly string[];
}

export function manifestSchema(): v.GenericSchema<Manifest> {
  const path = v.pipe(v.string(), v.regex(/^(?:[A-Za-z]:)?\//));
  const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
  const hash = v.pipe(v.string(), v.regex(/^[0-9a-f]+$/));
  const text = v.optional(v.string());
  const flag = v.optional(v.boolean());
  const content = v.object({ file: v.pipe(v.string(), v.regex(/^[0-9a-z]+-\w+$/)), offset: count, size: count });
  const item = v.variant('kind', [
    v.object({ kind: v.picklist(['file', 'link']), path, mode: count, content, doomed: text }),
    v.object({ kind: v.literal('folder'), path, mode: count }),
    v.object({ kind: v.literal('staged'), repo: path, path, mode: hash, blob: hash, content }),
    v.object({
      kind: v.literal('commits'),
      repo: path,
      main: v.optional(path),
      ref: v.string(),
      commit: hash,
      message: text,
      content,
    }),
  ]);
  return v.object({
    version: count,
    command: v.string(),
    project: path,
    session: text,
    call: text,
    asked: flag,
    stages: flag,
    checkpoint: flag,
    undoes: text,
    items: v.array(item),
    folders: v.record(v.string(), count),
    worktrees: v.optional(v.array(path)),
  });
}
