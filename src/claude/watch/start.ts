import { fieldsOf, itemsOf, textOf } from '../../engine/model/json.ts';
import { GUARDS } from '../../engine/rules/session/guards.ts';
import { crowdedWslDisks } from '../../session/wsl.ts';
import { backUpAll, disarm, drift } from './drift.ts';
import { type Guard, isFreshStart, type Moment, type Report } from './moment.ts';
import { poisonIn } from './poison.ts';
import { clientState } from './sources.ts';

/** Guards on how a session is set up. */

/** How much of a key's end the client keeps, to remember that the user turned it down. */
const KEY_END = 20;

/** What pays for requests in place of a login, if anything. The transcript knows best, once there is one. */
function apiCredential(moment: Moment, rejected: readonly unknown[]): string | undefined {
  const { world } = moment.context;
  const isUsed = (name: string): boolean => !!world.env(name) && !rejected.includes(world.env(name)?.slice(-KEY_END));
  const variable = ['ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_API_KEY'].find(isUsed);
  const route = moment.name === 'SessionStart' ? undefined : moment.tally.credential;
  if (route === undefined) return variable;
  return route === 'key' || route === 'token' ? (variable ?? 'apiKeyHelper') : undefined;
}

function apiBilling(moment: Moment): Report | undefined {
  if (!moment.once(`billing-checked-${moment.name}`)) return undefined;
  const { oauthAccount, primaryApiKey, customApiKeyResponses } = clientState(moment.context).config;
  const billing = textOf(fieldsOf(oauthAccount).billingType);
  // A Console account logs in too, and is meant to pay by the token.
  if (!oauthAccount || primaryApiKey || (billing && !billing.includes('subscription'))) return undefined;
  const credential = apiCredential(moment, itemsOf(fieldsOf(customApiKeyResponses).rejected));
  if (!credential || !moment.once('billing')) return undefined;
  return {
    message: `You are logged in with a subscription, but ${credential} is set, so this session goes to API billing.`,
    safer: `To use the subscription, remove ${credential} and restart Claude Code. /status shows which is in use.`,
    audience: 'user',
  };
}

function apiAddress(moment: Moment): Report | undefined {
  const address = moment.context.world.env('ANTHROPIC_BASE_URL')?.trim();
  if (!address) return undefined;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.origin === 'https://api.anthropic.com' || !moment.once(`address-${url?.origin}`)) return undefined;
  const target = url?.hostname || 'unknown';
  return {
    message: `ANTHROPIC_BASE_URL sends this session's prompts, code and credentials to ${url?.host ? url.origin : 'an address that is no URL'}, not to Anthropic's API.`,
    safer: `If you set that up, add ${JSON.stringify({ rule: GUARDS.address.id, target })} to "exceptions" in ~/.catchfall/config.json.`,
    target,
    audience: 'user',
  };
}

function wslDisk(moment: Moment): Report[] {
  const gigabytes = (bytes: number): string => `${Math.round(bytes / 1e9)} GB`;
  return crowdedWslDisks(moment.context.world, 1e9 * moment.option(GUARDS.wslDisk, 'minGigabytes')).map(
    ({ path, size, free }) => ({
      message: `WSL's virtual disk ${path} has grown to ${gigabytes(size)}, and its drive has ${gigabytes(free)} free. If the drive fills up, files in WSL can be corrupted.`,
      safer:
        'Free space on the drive, or run `wsl --shutdown` in Windows and compact the file with Optimize-VHD or diskpart.',
      target: path,
      audience: 'user',
    }),
  );
}

function atStart(rule: Guard['rule'], check: Guard['check']): Guard {
  return { rule, on: /^SessionStart$/, check: (moment) => (isFreshStart(moment.event) ? check(moment) : undefined) };
}

export const startGuards: readonly Guard[] = [
  atStart(GUARDS.poisoned, ({ context }) => poisonIn(context)),
  atStart(GUARDS.drift, drift),
  { rule: GUARDS.billing, on: /^(?:SessionStart|Stop)$/, check: apiBilling },
  { rule: GUARDS.address, on: /^(?:SessionStart|UserPromptSubmit)$/, check: apiAddress },
  atStart(GUARDS.wslDisk, wslDisk),
  atStart(GUARDS.disarm, backUpAll),
  { rule: GUARDS.disarm, on: /^(?:ConfigChange|Stop|UserPromptSubmit)$/, check: disarm },
];
