import { findNamedValues, findPasswordsInAddresses, findPrivateKeys } from './secret-context.ts';
import { findTokens, type Secret } from './secret-tokens.ts';

export type { Secret };

/** No secret is shorter, counting what makes it recognisable. */
export const SHORTEST_SECRET = 12;

/** Up to this many characters of a secret are a presence check, not the secret. */
export const GLIMPSE_LENGTH = 12;

/**
 * The secrets in a text, with any `more` that the caller has found, in order and without overlaps.
 * Nothing in the text can switch the search off.
 */
export function findSecrets(text: string, more: readonly Secret[] = []): Secret[] {
  const all = findPrivateKeys(text).concat(
    findTokens(text),
    findPasswordsInAddresses(text),
    findNamedValues(text),
    more,
  );
  if (all.length === 0) return all;
  const merged: Secret[] = [];
  for (const secret of all.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || secret.start >= last.end) merged.push(secret);
    else if (secret.end > last.end) merged[merged.length - 1] = { ...last, end: secret.end };
  }
  return merged;
}

/** The text with each secret replaced by a note of its kind. */
export function maskSecrets(text: string): string {
  return withMasks(text, findSecrets(text));
}

export function withMasks(text: string, secrets: readonly Secret[]): string {
  let masked = '';
  let position = 0;
  for (const { kind, start, end } of secrets) {
    masked += `${text.slice(position, start)}[masked by catchfall: ${kind}]`;
    position = end;
  }
  return masked + text.slice(position);
}

/** The notes that `maskSecrets` has left in a text. */
export function masksIn(text: string): string[] {
  return text.match(/\[masked by catchfall: [\w .-]{1,40}\]/g) ?? [];
}
