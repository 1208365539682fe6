import { HOLE } from './value.ts';

/** The host of an address, with or without its scheme: in lower case, without login or port. Undefined if it is not known. */
export function hostOf(address: string): string | undefined {
  const authority = /^(?:[a-z][\w+.-]*:\/\/)?([^/?#\\]*)/i.exec(address)?.[1] ?? '';
  const host = /^(?:\[[^\]]*\]|[^:]*)/.exec(authority.slice(authority.lastIndexOf('@') + 1))?.[0] ?? '';
  return host === '' || host.includes(HOLE) ? undefined : host.toLowerCase();
}
