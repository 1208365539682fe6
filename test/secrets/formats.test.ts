import { expect, test } from 'vitest';
import { maskSecrets } from '../../src/engine/scan/secrets.ts';
import { sampleSecret, randomText as text } from '../support/secrets.ts';

// These shapes follow the providers' notes and the rules of public scanners, not our own table.
const digits = (length: number) => text(length, '123456789');
const upper = (length: number) => text(length, 'ABCDEFGHJKLMNPQRSTVWXYZ23456789');
const hex = (length: number) => text(length, '0123456789abcdef');
const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');

const SHAPES: [string, () => string][] = [
  ['GitHub token', () => `ghs_${digits(7)}_${sampleSecret('jwt')}`],
  ['GitLab token', () => `glpat-${text(40)}.${hex(9)}`],
  ['GitLab token', () => `glpat-${text(40)}.01.${hex(9)}`],
  ['GitLab token', () => `glimt-${text(25)}`],
  ['GitLab token', () => `glffct-${text(20)}`],
  ['GitLab token', () => `GR1348941${text(20)}`],
  ['Google API key', () => `AQ.Ab8${text(20)}_${text(26)}`],
  ['1Password token', () => `ops_eyJ${text(120)}+${text(90)}/${text(90)}==`],
  ['1Password secret key', () => `A3-${[6, 6, 5, 5, 5, 5].map(upper).join('-')}`],
  ['1Password secret key', () => `A3-${[6, 11, 5, 5, 5].map(upper).join('-')}`],
  ['Amazon Bedrock key', () => `bedrock-api-key-${text(300)}=`],
  ['Cloudflare token', () => `cfast_${text(40)}${hex(8)}`],
  ['Doppler token', () => `dp.audit.${text(43)}`],
  ['Grafana token', () => `eyJrIjoi${text(90)}==`],
  ['PlanetScale token', () => `pscale_pw_${text(12)}.${text(30)}`],
  ['Slack token', () => `xoxo-${digits(10)}-${digits(10)}-${digits(10)}-${hex(32)}`],
  ['Slack webhook', () => `hooks.slack.com/triggers/T${upper(10)}/${digits(13)}/${hex(32)}`],
  ['Stripe key', () => `sk_prod_${text(40)}`],
  ['Tailscale key', () => `tskey-scim-${text(12)}-${text(32)}`],
  ['Teams webhook', () => `IncomingWebhook/${hex(32)}/${uuid()}`],
  ['Typeform token', () => `tfp_${text(20)}.${text(20)}-${text(17)}`],
  ['Vercel token', () => `vcp_${text(10)}-${text(45)}`],
  ['Weights and Biases key', () => `wandb_v1_${text(27)}_${text(49)}`],
];

test.each(SHAPES)('%s is masked whole (%#)', (kind, make) => {
  expect(maskSecrets(`see "${make()}".`)).toBe(`see "[masked by catchfall: ${kind}]".`);
});

test.each(['A3-PAPERS-ARE-LARGER', `data:image/gif;base64,R0lGOD+EAAA${text(60)}`])('%s is no secret', (line) =>
  expect(maskSecrets(line)).toBe(line),
);
