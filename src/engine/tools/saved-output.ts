import type { Effect, Receive } from '../model/effect.ts';

/**
 * Claude Code saves a long result, and all that a background command prints, to a file for the agent to
 * read. No hook has seen that text whole, so it is screened when it is read back.
 */

type Source = Pick<Receive, 'channel' | 'source'>;

/** Both folders lie in one named after the session. */
const SAVED = /[/\\](?:[\da-f]{8}-[\da-f-]{27}|\*)[/\\](?:(tool-results)(?![\w.-])|tasks[/\\][\w-]+\.output$)/;

/** Undefined if the text names no such file. A long result may have come from anywhere, so it counts as fetched. */
export function savedOutputIn(text: string): Source | undefined {
  const match = SAVED.exec(text);
  if (!match) return undefined;
  return match[1]
    ? { channel: 'fetch', source: 'a long result that was saved to a file' }
    : { channel: 'shell', source: 'a background command' };
}

/** The texts through which a step of a shell command may reach a file. */
export function namesIn(effect: Effect): string[] {
  if (effect.kind === 'print') return effect.data.origins.flatMap((each) => (each.kind === 'file' ? [each.path] : []));
  return effect.kind === 'run' ? [effect.scope.cwd ?? '', ...effect.args.map(({ text }) => text)] : [];
}
