import { inert } from '../../engine/model/words.ts';

/** Markup that we wrote ourselves. Any other value is text. */
export class Html {
  constructor(readonly markup: string) {}
}

type Part = Html | string | number | false | undefined | readonly Part[];

function markupOf(part: Part): string {
  if (part instanceof Html) return part.markup;
  if (typeof part === 'object') return part.map(markupOf).join('');
  if (part === false || part === undefined) return '';
  return inert(String(part)).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** A template in which every value is escaped, unless it came from a template itself. */
export function html(pieces: TemplateStringsArray, ...parts: readonly Part[]): Html {
  return new Html(pieces.map((piece, index) => piece + markupOf(parts[index])).join(''));
}

export function section(title: string, note: string, body: Part): Html {
  return html`<section><h2>${title}</h2><p class="note">${note}</p>${body}</section>\n`;
}

export function empty(text: string): Html {
  return html`<p class="empty">${text}</p>`;
}

/** A table that scrolls sideways on a narrow screen. */
export function grid(head: Html, rows: readonly Html[]): Html {
  return html`<div class="card scroll"><table><thead><tr>${head}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row}</tr>\n`)}</tbody></table></div>`;
}

export function percent(part: number, whole: number): string {
  return `${((100 * part) / (whole || 1)).toFixed(2)}%`;
}
