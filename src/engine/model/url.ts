import { HOLE } from './value.ts';

/** The host, without login or port, and the path of an address, with or without its scheme. Either may have holes. */
export function partsOf(address: string): { host: string; path: string } {
  const [, authority = '', path = ''] = /^(?:[a-z][\w+.-]*:\/\/)?([^/?#\\]*)([^?#]*)/i.exec(address) ?? [];
  return { host: /^(?:\[[^\]]*\]|[^:]*)/.exec(authority.slice(authority.lastIndexOf('@') + 1))?.[0] ?? '', path };
}

/** The host of an address, in lower case. Undefined if it is not known. */
export function hostOf(address: string): string | undefined {
  const { host } = partsOf(address);
  return host === '' || host.includes(HOLE) ? undefined : host.toLowerCase();
}
