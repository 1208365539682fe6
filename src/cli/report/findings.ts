import type { Context } from '../../engine/model/context.ts';
import { grouped, plural } from '../../engine/model/words.ts';
import { catalogue } from '../../engine/rules/index.ts';
import { type LoggedCall, VERDICTS, verdictOf } from '../../log/read.ts';
import { OUTCOMES, worthTelling } from '../log/words.ts';
import { displayed } from '../paths.ts';
import { timeText } from '../undo/describe.ts';
import { chart } from './chart.ts';
import { empty, grid, type Html, html, percent, section } from './html.ts';

const MAX_CALLS = 500;
const MAX_RULES = 10;

const MEANINGS = {
  deny: 'blocked outright',
  ask: 'waited for approval',
  warn: 'went on with a message',
  save: 'went on after a copy',
};

export function totals(calls: readonly LoggedCall[]): Html {
  const tiles = VERDICTS.map((verdict) => {
    const count = calls.filter((call) => verdictOf(call) === verdict).length;
    return html`<li class="card ${verdict}"><b>${grouped(count)}</b> ${OUTCOMES[verdict]}<small>${MEANINGS[verdict]}</small></li>`;
  });
  return html`<ul class="totals">${tiles}</ul>\n`;
}

function callItem(call: LoggedCall, { places }: Context): Html {
  const [{ time, project, command, copy }] = call;
  const verdict = verdictOf(call);
  return html`<li class="call ${verdict}">
<div class="when"><span class="badge">${OUTCOMES[verdict]}</span><time datetime="${time}">${timeText(Date.parse(time))}</time></div>
<div class="what"><pre>${command}</pre>
${worthTelling(call).map(({ rule, message }) => html`<p>${message} <code class="rule">${rule}</code></p>`)}
<p class="note">${displayed(project, places)}${copy && html` · copy <code>${copy}</code>`}</p></div></li>\n`;
}

/** Radio buttons that the style sheet reads, so that the page needs no script. */
function filters(calls: readonly LoggedCall[]): Html {
  const present = VERDICTS.filter((verdict) => calls.some((call) => verdictOf(call) === verdict));
  return html`<fieldset class="filters" aria-label="Show"><label><input type="radio" name="show" checked>all</label>
${present.map((verdict) => html`<label><input type="radio" name="show" id="only-${verdict}">${OUTCOMES[verdict]}</label>`)}</fieldset>`;
}

export function timeline(calls: readonly LoggedCall[], context: Context): Html {
  const shown = calls.slice(-MAX_CALLS).reverse();
  const cut = `The chart counts all ${plural(calls.length, 'call')}, and the list has the newest ${MAX_CALLS}.`;
  const list = html`<div class="card timeline">${filters(shown)}<ol tabindex="0">${shown.map((call) => callItem(call, context))}</ol></div>`;
  return section(
    'Timeline',
    shown.length < calls.length ? cut : 'Every call with a finding, newest first.',
    calls.length === 0 ? empty('No findings. Calls that pass in silence are not logged.') : [chart(calls), list],
  );
}

/** For each rule, what it called for in each call where it fired. */
function verdictsByRule(calls: readonly LoggedCall[]): Map<string, string[]> {
  const byRule = new Map<string, string[]>();
  for (const call of calls) {
    for (const [rule, verdict] of new Map(call.map((entry) => [entry.rule, entry.verdict] as const).reverse())) {
      byRule
        .set(rule, byRule.get(rule) ?? [])
        .get(rule)
        ?.push(verdict);
    }
  }
  return byRule;
}

/** A rule's summary marks code with backquotes. */
function withCode(text: string): Html[] {
  return text.split('`').map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : html`${part}`));
}

export function busiestRules(calls: readonly LoggedCall[], { policy }: Context): Html {
  const ranked = [...verdictsByRule(calls)].sort(([, a], [, b]) => b.length - a.length).slice(0, MAX_RULES);
  const most = ranked[0]?.[1].length ?? 0;
  const rows = ranked.map(([rule, verdicts]) => {
    const parts = VERDICTS.map((verdict) => {
      const count = verdicts.filter((each) => each === verdict).length;
      return (
        count > 0 &&
        html`<i class="${verdict}" style="width:${percent(count, most)}" title="${count} ${OUTCOMES[verdict]}"></i>`
      );
    });
    const summary = [...catalogue, ...policy.rules].find(({ id }) => id === rule)?.summary;
    return html`<td><code>${rule}</code><small>${withCode(summary ?? '')}</small></td><td class="bar"><div>${parts}</div></td><td class="number">${grouped(verdicts.length)}</td>`;
  });
  const head = html`<th colspan="2">Rule</th><th class="number">Calls</th>`;
  return section(
    'Busiest rules',
    'The rules that fired most often.',
    rows.length === 0 ? empty('No rule has fired.') : grid(head, rows),
  );
}
