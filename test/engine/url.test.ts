import { expect, test } from 'vitest';
import { hostOf } from '../../src/engine/model/url.ts';
import { HOLE } from '../../src/engine/model/value.ts';

test.each([
  ['https://API.Example.com:8443/a?b#c', 'api.example.com'],
  ['example.com/a', 'example.com'],
  ['http://[::1]:3000/', '[::1]'],
  ['https://me:a@b@example.com/', 'example.com'],
  ['https://example.org?next=@example.com', 'example.org'],
  ['https://example.org\\@example.com/', 'example.org'],
  [`https://${HOLE}.example.com/`, undefined],
  ['/api/users', undefined],
])('the host of %s is %s', (address, host) => {
  expect(hostOf(address)).toBe(host);
});
