import { handleEvent, runHook } from '../hook.ts';
import type { Hook } from './link.ts';
import { warmUp } from './warm-up.ts';

/** Hands the bundle's functions to the loader. Exports would cost every start more. */
declare function provide(hook: Hook): void;

provide({ handleEvent, runHook, warmUp: (...args) => warmUp(...args) });
