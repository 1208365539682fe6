/** Reads JSON whose shape is someone else's to change. */

export type Fields = Readonly<Record<string, unknown>>;

/** Undefined for text that is missing or no JSON. */
export function parsed(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The fields of an object. Anything else has none. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

/** The fields of a JSON text. One that is missing or does not parse has none. */
export function jsonFields(text: string | undefined): Fields {
  return fieldsOf(parsed(text));
}

export function itemsOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function countOf(value: unknown): number {
  return typeof value === 'number' && value > 0 ? value : 0;
}
