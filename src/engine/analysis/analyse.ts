import type { Context, ToolCall } from '../model/context.ts';
import type { Effect } from '../model/effect.ts';
import { LimitError } from '../model/limits.ts';
import { resolve } from '../model/path.ts';
import { scopeIn } from '../model/scope.ts';
import { useTool } from '../tools/index.ts';
import { receiveResult } from '../tools/results.ts';
import { Analysis, CallSite } from './site.ts';
import { destroyerIn } from './start.ts';

/** Works out what a call would do or, once it has run, what it brought back. */
export function analyse(call: ToolCall, context: Context): readonly Effect[] {
  const analysis = new Analysis(context);
  const style = context.world.platform === 'win32' ? 'windows' : 'posix';
  const site = new CallSite(analysis, scopeIn(resolve('/', call.cwd, style), style));
  try {
    if (call.response === undefined) useTool(call, site);
    else receiveResult(call, site, () => call.foreseen ?? analyse({ ...call, response: undefined }, context));
  } catch (error) {
    // A stack overflow is nesting past what the engine can hold. Anything else is a fault of ours.
    if (!(error instanceof LimitError || error instanceof RangeError)) throw error;
    const why = error instanceof LimitError ? error.message : 'it is nested too deeply';
    const text = [...new Set(analysis.sources)].join('\n');
    site.emit({ kind: 'unresolved', what: 'failure', why, text, names: destroyerIn(text, true) });
  }
  return analysis.effects;
}
