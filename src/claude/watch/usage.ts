import { countOf, fieldsOf } from '../../engine/model/json.ts';
import { plural } from '../../engine/model/words.ts';
import { GUARDS } from '../../engine/rules/session/guards.ts';
import { PRICES_DATE, type Spend, spendOf } from '../../session/prices.ts';
import { hasBudget } from '../quiet.ts';
import type { Guard, Moment, Report } from './moment.ts';

/** Guards on the tokens that the transcripts report. */

const COUNTING_EVENTS = /^(?:PostToolUse|Stop|UserPromptSubmit)$/;
const WINDOWS = { usual: 200_000, large: 1_000_000 };

function spike(moment: Moment): Report | undefined {
  if (!moment.isTimeToCount || !moment.tally.spike) return undefined;
  const { tokens, usual } = moment.tally.spike;
  const least = Math.max(moment.option(GUARDS.spike, 'minTokens'), usual * moment.option(GUARDS.spike, 'factor'));
  if (tokens < least || !moment.once(`spike-${moment.tally.prompts}`)) return undefined;
  return {
    message: `One answer used ${plural(tokens, 'uncached token')}; this session's usual is ${usual.toLocaleString('en-US')}.`,
    safer: 'The likely causes are a large read or an expired prompt cache. /context shows what takes the room.',
    audience: 'user',
  };
}

/** Most events name the size of the context window. An older client never does. */
function windowOf({ event, store, tally }: Moment): number {
  const named = event.agent_id ? 0 : countOf(fieldsOf(event.context_window).context_window_size);
  const known = Number(store.text('window'));
  if (named && named !== known) store.set('window', String(named));
  return named || known || (tally.context > WINDOWS.usual ? WINDOWS.large : WINDOWS.usual);
}

function contextFill(moment: Moment): Report | undefined {
  if (!moment.isTimeToCount || moment.event.agent_id) return undefined;
  const { context, compactions } = moment.tally;
  const window = windowOf(moment);
  const percent = Math.floor((100 * context) / window);
  const reached = ['firstPercent', 'secondPercent'].filter((name) => percent >= moment.option(GUARDS.context, name));
  if (reached.filter((name) => moment.once(`context-${compactions}-${name}`)).length === 0) return undefined;
  return {
    message: `The context is ${percent}% full (${context.toLocaleString('en-US')} of ${plural(window, 'token')}).`,
    safer: 'Run /compact at a natural break, before Claude Code does it in the middle of a task.',
    audience: 'user',
  };
}

function unpricedNote({ unpriced }: Spend): string {
  const models = [...unpriced].map(([model, tokens]) => `${model || 'an unnamed model'} (${plural(tokens, 'token')})`);
  return `No price is known for ${models.join(', ')}: that usage is counted in tokens only, not towards the dollar budget.`;
}

/** The limit that is nearest to being spent. */
function nearestLimit(spend: Spend, moment: Moment): { share: number; words: string; key: string } {
  const tokens = moment.option(GUARDS.budget, 'tokens');
  const dollars = moment.option(GUARDS.budget, 'dollars');
  const ofTokens = tokens > 0 ? spend.tokens / tokens : 0;
  const ofDollars = dollars > 0 ? spend.dollars / dollars : 0;
  const words =
    ofTokens >= ofDollars
      ? `${plural(spend.tokens, 'token')} of its budget of ${tokens.toLocaleString('en-US')}`
      : `$${spend.dollars.toFixed(2)} of its $${dollars.toFixed(2)} budget (list prices of ${PRICES_DATE})`;
  return { share: Math.max(ofTokens, ofDollars), words, key: `${tokens}-${dollars}` };
}

export function isOverBudget(moment: Moment): boolean {
  const { policy } = moment.context;
  return hasBudget(policy) && nearestLimit(spendOf(moment.tally, policy.prices), moment).share >= 1;
}

function budgetReport(spend: Spend, moment: Moment): Report | undefined {
  const { share, words, key } = nearestLimit(spend, moment);
  const message = `This session has used ${words}, subagents included.`;
  if (share < 1) {
    if (100 * share < moment.option(GUARDS.budget, 'warnPercent') || !moment.once(`budget-${key}`)) return undefined;
    const audience = moment.name === 'Stop' ? 'user' : undefined;
    return { message, safer: 'It stops when the budget is spent, so finish what matters most.', mild: true, audience };
  }
  const safer = 'To go on, a person can raise the budget in the catchfall config, or start a new session.';
  // Refusing a Stop would make the model go on.
  if (moment.name !== 'Stop' && moment.context.policy.levelOf(GUARDS.budget) !== 'warn') {
    return { message: `${message} It stops here.`, safer, halt: moment.name !== 'UserPromptSubmit' };
  }
  return moment.once(`budget-spent-${key}`) ? { message, safer, mild: true, audience: 'user' } : undefined;
}

function budget(moment: Moment): Report[] {
  const { policy } = moment.context;
  if (!hasBudget(policy) || !moment.isTimeToCount) return [];
  const spend = spendOf(moment.tally, policy.prices);
  const report = budgetReport(spend, moment);
  const isBlind = moment.option(GUARDS.budget, 'dollars') > 0 && spend.unpriced.size > 0;
  const reports = report ? [report] : [];
  if (!isBlind || !moment.once(`unpriced-${[...spend.unpriced.keys()]}`)) return reports;
  const safer = 'Add its price under "prices" in the catchfall config, or set a budget in tokens.';
  return [...reports, { message: unpricedNote(spend), safer, mild: true, audience: 'user' }];
}

function compactDue(moment: Moment): Report | undefined {
  if (moment.event.agent_id) return undefined;
  const { context, compactions } = moment.tally;
  const limit = moment.option(GUARDS.compact, 'tokens');
  const step = Math.floor(context / limit);
  if (!(limit > 0 && step > 0 && moment.mustAsk(`compact-${compactions}-${step}`))) return undefined;
  return {
    message: `The context holds ${plural(context, 'token')}, past its budget of ${limit.toLocaleString('en-US')}. Every request pays for all of it.`,
    safer: 'Stop here and ask the user to run /compact.',
  };
}

function readBudget(moment: Moment): Report | undefined {
  if (moment.event.tool_name !== 'Read') return undefined;
  const { count, bytes } = moment.tally.reads;
  const kilobytes = Math.floor(bytes / 1000);
  const shareOf = (used: number, name: string): number => used / (moment.option(GUARDS.readBudget, name) || Infinity);
  const step = Math.floor(Math.max(shareOf(count, 'reads'), shareOf(kilobytes, 'kilobytes')));
  if (step === 0 || !moment.mustAsk(`reads-${step}`)) return undefined;
  return {
    message: `This session has used up its read budget: ${plural(count, 'read')}, ${kilobytes.toLocaleString('en-US')} KB.`,
    safer: 'Work from what you have read, or search for the lines you need with `grep -n`.',
  };
}

export const usageGuards: readonly Guard[] = [
  { rule: GUARDS.spike, on: COUNTING_EVENTS, check: spike },
  { rule: GUARDS.context, on: COUNTING_EVENTS, check: contextFill },
  { rule: GUARDS.budget, on: /^(?:PreToolUse|PostToolUse|Stop|UserPromptSubmit)$/, check: budget },
  { rule: GUARDS.compact, on: /^PreToolUse$/, check: compactDue },
  { rule: GUARDS.readBudget, on: /^PreToolUse$/, check: readBudget },
];
