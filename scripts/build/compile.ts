import { type BuildOptions, type BuildResult, build } from 'esbuild';
import { ROOT } from './root.ts';

export interface Bundle {
  readonly text: string;
  /** The files that went into it, relative to the root. */
  readonly inputs: readonly string[];
}

export const COMPACT = { minify: true, lineLimit: 240, legalComments: 'none' } as const;

/** Bundles in memory, with the settings that all of the plugin's code shares. */
export function compile(
  entryPoints: string[],
  options: BuildOptions,
): Promise<BuildResult<{ metafile: true; write: false }>> {
  return build({
    absWorkingDir: ROOT,
    entryPoints,
    bundle: true,
    ...COMPACT,
    mainFields: ['module', 'main'],
    preserveSymlinks: true,
    logLevel: 'warning',
    ...options,
    metafile: true,
    write: false,
  });
}
