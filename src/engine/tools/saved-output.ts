import type { Effect, Receive } from '../model/effect.ts';
import { fieldsOf, textOf } from '../model/json.ts';

/**
 * Claude Code saves a long result, and all that a background command prints, to a file for the agent to
 * read. No hook has seen that text whole, so it is screened when it is read back.
 */

/** Both folders lie in one named after the session. */
const SAVED = /[/\\](?:[\da-f]{8}-[\da-f-]{27}|\*)[/\\](?:(tool-results)(?![\w.-])|tasks[/\\][\w-]+\.output$)/;

function idOf(path: string): string | undefined {
  return /[/\\]([\w-]{1,80})\.\w+$/.exec(path.slice(-100))?.[1];
}

/** The id of the task in which a call goes on in the background. Empty if the call has ended. */
export function backgroundTask(response: unknown): string {
  const { backgroundTaskId, taskId } = fieldsOf(response);
  return textOf(backgroundTaskId) || textOf(taskId);
}

/** The id under which this result's text is saved, if it is. */
export function savedAs(response: unknown): string | undefined {
  return backgroundTask(response) || idOf(textOf(fieldsOf(response).persistedOutputPath));
}

/** Undefined if none of the texts names such a file. A long result may have come from anywhere, so it counts as fetched. */
export function savedOutputIn(texts: readonly string[]): Pick<Receive, 'channel' | 'source' | 'readsBack'> | undefined {
  const paths = texts.filter((text) => SAVED.test(text));
  if (paths.length === 0) return undefined;
  const readsBack = paths.flatMap((path) => idOf(path) ?? []);
  return paths.some((path) => SAVED.exec(path)?.[1])
    ? { channel: 'fetch', source: 'a long result that was saved to a file', readsBack }
    : { channel: 'shell', source: 'a background command', readsBack };
}

/** The texts through which a step of a shell command may reach a file. */
export function namesIn(effect: Effect): string[] {
  if (effect.kind === 'print') return effect.data.origins.flatMap((each) => (each.kind === 'file' ? [each.path] : []));
  return effect.kind === 'run' ? [effect.scope.cwd ?? '', ...effect.args.map(({ text }) => text)] : [];
}
