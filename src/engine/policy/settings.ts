import type { Profile } from '../model/policy.ts';
import type { RuleInfo } from '../model/rule.ts';
import { LEVELS, type Level } from '../model/verdict.ts';
import { PACKS, type Pack, type PackName } from './packs.ts';
import type { Config } from './schema.ts';

/** How the layers of config combine into one rule's level and thresholds. */

export interface Layers {
  readonly profile: Profile;
  readonly packs: readonly PackName[];
  /** The user's config, then a trusted project's. A later one overrides. */
  readonly trusted: readonly Config[];
  /** A project's config that nobody has trusted. */
  readonly untrusted: Config;
}

/** Switching these on runs the project's own programs, which is no tightening. */
const RUNS_PROJECT_CODE = ['quality/lint', 'quality/syntax'];
/** For every other threshold a lower value is tighter. */
const NOT_LIMITS = ['backups', 'seconds'];

function stricter(a: Level, b: Level | undefined): Level {
  return b !== undefined && LEVELS.indexOf(b) > LEVELS.indexOf(a) ? b : a;
}

function packsOf(names: readonly PackName[] = []): Pack[] {
  return names.map((name) => PACKS[name]);
}

function withPacks(level: Level, { id }: RuleInfo, names: readonly PackName[] | undefined): Level {
  return packsOf(names).reduce((current, pack) => stricter(current, pack.levels[id]), level);
}

/** A family's level applies to its rules that are on. A rule that is off, or only saves, needs its own id. */
function configured(level: Level, { id }: RuleInfo, { rules }: Config): Level | undefined {
  const levelAt = (name: string): Level | undefined => {
    const setting = rules?.[name];
    return typeof setting === 'object' ? setting.level : setting;
  };
  const family = levelAt(id.slice(0, id.indexOf('/')));
  return levelAt(id) ?? (family === 'off' || (level !== 'off' && level !== 'save') ? family : undefined);
}

function profileLevel({ level, strict = level }: RuleInfo, profile: Profile): Level {
  return profile === 'strict' ? strict : level;
}

function trustedLevel(rule: RuleInfo, { profile, packs, trusted }: Layers): Level {
  const base = withPacks(profileLevel(rule, profile), rule, packs);
  return trusted.reduce((level, config) => configured(level, rule, config) ?? level, base);
}

/** Whether nothing but the profile has a say in the rules' levels. */
function isPlain({ packs, trusted, untrusted }: Layers): boolean {
  return packs.length === 0 && !untrusted.packs && !untrusted.rules && trusted.every(({ rules }) => !rules);
}

export function levelIn(rule: RuleInfo, layers: Layers): Level {
  if (isPlain(layers)) return profileLevel(rule, layers.profile);
  const level = trustedLevel(rule, layers);
  if (RUNS_PROJECT_CODE.includes(rule.id)) return level;
  const packed = withPacks(level, rule, layers.untrusted.packs);
  return stricter(packed, configured(packed, rule, layers.untrusted));
}

function configuredOption({ id }: RuleInfo, name: string, { rules, budget }: Config): number | undefined {
  const setting = rules?.[id];
  const own = typeof setting === 'object' ? setting[name] : undefined;
  return own ?? (id === 'cost/budget' && (name === 'tokens' || name === 'dollars') ? budget?.[name] : undefined);
}

export function optionIn(rule: RuleInfo, name: string, { packs, trusted, untrusted }: Layers): number {
  const fromPacks = (names: readonly PackName[] | undefined): (number | undefined)[] =>
    packsOf(names).map(({ options }) => options?.[rule.id]?.[name]);
  const set = [
    rule.options?.[name],
    ...fromPacks(packs),
    ...trusted.map((config) => configuredOption(rule, name, config)),
  ];
  const value = set.findLast((each) => each !== undefined) ?? 0;
  if (NOT_LIMITS.includes(name)) return value;
  // Zero means no limit.
  const limits = [value, ...fromPacks(untrusted.packs), configuredOption(rule, name, untrusted)].filter(
    (each): each is number => Boolean(each),
  );
  return limits.length > 0 ? Math.min(...limits) : 0;
}

/** What an untrusted config asks for in vain. */
export function loosenings(rules: readonly RuleInfo[], layers: Layers): string[] {
  const { untrusted, profile } = layers;
  const asTrusted = {
    ...layers,
    packs: [...layers.packs, ...(untrusted.packs ?? [])],
    trusted: [...layers.trusted, untrusted],
  };
  return [
    ...(['exceptions', 'disposablePaths', 'limits', 'prices'] as const).filter((key) => untrusted[key]),
    ...(untrusted.profile === 'balanced' && profile === 'strict' ? ['profile'] : []),
    ...rules.filter((rule) => trustedLevel(rule, asTrusted) !== levelIn(rule, layers)).map(({ id }) => id),
  ];
}
