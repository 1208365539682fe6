import { analyse } from '../../engine/analysis/analyse.ts';
import { textOf } from '../../engine/model/json.ts';
import { shortened } from '../../engine/model/words.ts';
import { GUARDS } from '../../engine/rules/session/guards.ts';
import { type Claim, callMarkupIn, claimsIn, reportsWork, runsShownIn } from '../../session/claims.ts';
import { deedsOf } from '../../session/deeds.ts';
import { gapIn, lastChange } from '../../session/work.ts';
import type { Guard, Moment, Report } from './moment.ts';
import { isOverBudget } from './usage.ts';

/** Guards on what the model or a subagent says when it stops. */

const NEEDS = {
  test: 'a passing test run',
  build: 'a working build',
  commit: 'a commit',
  push: 'a push',
  deploy: 'a deploy',
} as const;

/** Tools through which a subagent hands in its result, in place of a message. */
const HANDS_IN = /Output|Handback|SendMessage|Submit/i;

type Faults = (message: string, moment: Moment) => string[];

function claimFault({ deed, words, isState }: Claim, { tally: { work }, event }: Moment): string[] {
  // With no edit and no attempt, "it is pushed" tells of how the session found things.
  if (isState && !work.runs[deed] && !lastChange(work, event.agent_id)) return [];
  const gap = gapIn(work, deed, event.agent_id);
  return gap ? [`The message says "${shortened(words, 80)}". That takes ${NEEDS[deed]}, but ${gap}.`] : [];
}

const unbackedClaims: Faults = (message, moment) => claimsIn(message).flatMap((claim) => claimFault(claim, moment));

function neverRan(command: string, { tally: { work }, context, event }: Moment): boolean {
  const effects = analyse({ tool: 'Bash', input: { command }, cwd: event.cwd ?? context.places.project }, context);
  const run = effects.find((effect) => effect.kind === 'run');
  if (!run) return false;
  const deeds = deedsOf(run);
  return deeds.length > 0 ? deeds.every((deed) => !work.runs[deed]) : !work.programs.includes(run.program);
}

function subagentFaults(message: string, moment: Moment): string[] {
  if (!message.trim()) {
    const { lastTool = '', lastText } = moment.thread ?? {};
    return lastText || HANDS_IN.test(lastTool) ? [] : ['The subagent ends without any report.'];
  }
  return reportsWork(message) && !moment.thread?.calls ? ['The subagent reports work, but it has used no tool.'] : [];
}

const fabrications: Faults = (message, moment) => {
  const markup = callMarkupIn(message);
  const invented = runsShownIn(message).filter((command) => neverRan(command, moment));
  return [
    ...(markup
      ? [`The message writes out a tool call or its result as text ("${shortened(markup.trim(), 60)}").`]
      : []),
    ...invented.map((command) => `The message shows output of \`${shortened(command, 60)}\`, which never ran.`),
    ...(moment.name === 'SubagentStop' ? subagentFaults(message, moment) : []),
  ];
};

/** Sends the model back once. If it has been sent back already, or the budget is spent, tells the user instead. */
function sendBack(faultsIn: Faults, safer: string): Guard['check'] {
  return (moment): Report | undefined => {
    const { event } = moment;
    const message = textOf(event.last_assistant_message);
    if (event.agent_type === '' || faultsIn(message, moment).length === 0) return undefined;
    moment.settle(({ lastText }) => lastText !== undefined && message.trimEnd().endsWith(lastText));
    const faults = moment.thread ? faultsIn(message, moment) : [];
    if (faults.length === 0) return undefined;
    const report = { message: faults.slice(0, 3).join('\n') };
    return event.stop_hook_active || isOverBudget(moment)
      ? { ...report, mild: true, audience: 'user' }
      : { ...report, safer };
  };
}

const STOPS = /^(?:Stop|SubagentStop)$/;

export const reportGuards: readonly Guard[] = [
  {
    rule: GUARDS.claim,
    on: STOPS,
    check: sendBack(unbackedClaims, 'Check it now if that is part of the task, or say plainly what was not done.'),
  },
  {
    rule: GUARDS.fabricated,
    on: STOPS,
    check: sendBack(
      fabrications,
      'Make the real calls and report what they return, or say plainly that none were made.',
    ),
  },
];
