import { basename } from 'node:path';
import { presentable } from '../../engine/explain.ts';
import type { Context } from '../../engine/model/context.ts';
import { grouped } from '../../engine/model/words.ts';
import { placesOf } from '../../engine/places.ts';
import { type Filter, isInScope } from '../../log/read.ts';
import { firstCall, type PastSession, pastSessions } from '../../session/past.ts';
import { PRICES_DATE, type Spend, spendOf } from '../../session/prices.ts';
import { tallyOf } from '../../session/tally.ts';
import { problemOf } from '../../vault/problem.ts';
import { displayed } from '../paths.ts';
import { complain } from '../terminal.ts';
import { timeText } from '../undo/describe.ts';
import { empty, grid, type Html, html, percent, section } from './html.ts';

const MAX_SESSIONS = 30;
const ID_LENGTH = 8;

interface Use {
  readonly session: PastSession;
  readonly project: string;
  readonly spend: Spend;
  readonly output: number;
  readonly cacheRead: number;
}

function useOf(session: PastSession, scope: Filter, { world, policy }: Context): Use | undefined {
  const cwd = firstCall(session)?.cwd;
  const project = cwd ? placesOf(world, cwd, cwd).project : '';
  if (!isInScope(project, session.endedAt, scope)) return undefined;
  const { models } = tallyOf(session.main);
  const sum = (kind: 'output' | 'cacheRead'): number => models.reduce((total, used) => total + used[kind], 0);
  const spend = spendOf({ models }, policy.prices);
  return spend.tokens > 0 ? { session, project, spend, output: sum('output'), cacheRead: sum('cacheRead') } : undefined;
}

/** Reads only as many transcripts as the table has room for. */
function newestUses(scope: Filter, context: Context): Use[] {
  const uses: Use[] = [];
  for (const session of pastSessions(context.places).reverse()) {
    try {
      const use = useOf(session, scope, context);
      if (use && uses.push(use) === MAX_SESSIONS) break;
    } catch (error) {
      complain(`A session was left out: ${problemOf(error)}.`);
    }
  }
  return uses;
}

function cost({ dollars, unpriced }: Spend): Html {
  const amount = dollars.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
  if (unpriced.size === 0) return html`${amount}`;
  return html`${dollars > 0 ? `over ${amount}` : 'unknown'}<small>no price for ${presentable([...unpriced.keys()].join(', '))}</small>`;
}

export function tokenUse(scope: Filter, context: Context): Html {
  const uses = newestUses(scope, context);
  const most = Math.max(...uses.map(({ spend }) => spend.tokens));
  const rows = uses.map(({ session, project, spend, output, cacheRead }) => {
    const id = presentable(basename(session.main, '.jsonl'));
    const numbers = [spend.tokens - output - cacheRead, cacheRead, output, spend.tokens];
    return html`<td><span class="nowrap"><code title="${id}">${id.slice(0, ID_LENGTH)}</code> <time>${timeText(session.endedAt).slice(0, -3)}</time></span><small>${displayed(project, context.places)}</small></td>
<td class="bar"><div><i style="width:${percent(spend.tokens, most)}"></i></div></td>
${numbers.map((count) => html`<td class="number">${grouped(count)}</td>`)}<td class="number">${cost(spend)}</td>`;
  });
  const titles = ['New input', 'From cache', 'Output', 'All tokens', 'Cost'];
  const head = html`<th colspan="2">Session, last active</th>${titles.map((title) => html`<th class="number">${title}</th>`)}`;
  const which = uses.length === MAX_SESSIONS ? `The newest ${MAX_SESSIONS} sessions` : 'Each session';
  return section(
    'Token use',
    `${which}, subagents included. Costs are estimates from the list prices of ${PRICES_DATE}, and no bill.`,
    rows.length === 0 ? empty('No session has used any tokens.') : grid(head, rows),
  );
}
