import type { Scope } from '../model/scope.ts';
import { hostOf } from '../model/url.ts';

/** What the names of hosts, profiles and contexts say about where a command lands. */

const PRODUCTION = /(?<![a-z]|(?:non|pre|not)[-_]?)(?:prod(?:uction|db)?|prd)(?![a-z])/i;
const TRIAL =
  /(?<![a-z])(?:stag(?:e|ing)|stg|dev(?:elop(?:ment)?)?|test(?:ing)?|preview|sandbox|qa|uat|local)(?![a-z])/i;
const LOOPBACK = /^(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[?::1\]?|host\.docker\.internal)(?::\d+)?$/i;
const CONFIDENTIAL = /^-p.|pass(?:word|wd)?=|pwd=|token|secret|key=/i;
const LONGEST_SETTING = 400;

/** The names in a setting. Prose, SQL and credentials hold none. */
function namesIn(setting: string): string[] {
  if (setting.length > LONGEST_SETTING || /\s/.test(setting)) return [];
  const bare = setting.replace(/^.*@/, '').replace(/\?.*/, '');
  return CONFIDENTIAL.test(bare) ? [] : bare.split(/[^\w.-]+/);
}

/** The first name among these settings that looks like production. */
export function productionName(settings: readonly string[]): string | undefined {
  return settings.flatMap(namesIn).find((name) => PRODUCTION.test(name));
}

/** Whether the settings name a staging, preview or development target, and no production one. */
export function isTrial(settings: readonly string[]): boolean {
  return !productionName(settings) && settings.flatMap(namesIn).some((name) => TRIAL.test(name));
}

export function isLoopback(address: string): boolean {
  return LOOPBACK.test((hostOf(address) ?? address).slice(0, 260));
}

/** All that a command says about where it lands: its place, its arguments and the variables set for it. */
export function settingsOf({ place, argv = [], variables }: Scope): string[] {
  const words = argv.slice(1).filter((_, index) => !CONFIDENTIAL.test(`${argv[index]?.text}=`));
  return [
    ...(place ? [place.name] : []),
    ...words.flatMap(({ text, label }) => (label ? [text, label] : [text])),
    ...[...variables].flatMap(([name, value]) => (CONFIDENTIAL.test(`${name}=`) ? [] : [value.text])),
  ];
}
