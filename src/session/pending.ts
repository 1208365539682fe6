import type { Marks } from './marks.ts';

/** The marks that say whether a call with a saved copy has run. Uses no Node built-in, so that the fast lane can ask. */

/** The session sends more than the events before calls, so a call that ran is sure to be reported. */
export const REPORTS = 'reports';

/** Holds the id of the call's copy, from the save until the call is reported to have ended. */
export function pendingMark(call: string | undefined): string {
  return `pending-${call}`;
}

/** Whether the call was refused, still waits for an answer, or was cut off with its session. */
export function isUnreported(call: string, marks: Marks): boolean {
  return marks.has(pendingMark(call)) && marks.has(REPORTS);
}
