import type { Places } from '../model/context.ts';
import { below, dirname, isAbsolute, isWithin } from '../model/path.ts';
import { matcher } from '../model/pattern.ts';
import type { Policy, Profile, VaultLimits } from '../model/policy.ts';
import { isOfRule, type RuleInfo } from '../model/rule.ts';
import { listed } from '../model/words.ts';
import type { World } from '../model/world.ts';
import { catalogue } from '../rules/index.ts';
import { customRule, protectedPathsRule } from './custom.ts';
import {
  type Allowance,
  type ConfigText,
  configIn,
  configPaths,
  inMainCheckout,
  packsFromPlugins,
  readConfigText,
  readGrants,
  readProjectConfig,
} from './files.ts';
import type { PackName } from './packs.ts';
import { byRelativeName, type Origin, pathTest } from './paths.ts';
import type { Config } from './schema.ts';
import { type Layers, levelIn, loosenings, optionIn } from './settings.ts';

export interface PolicyOptions {
  /** In milliseconds, for exceptions that expire. */
  readonly now: number;
  /** Overrides the configured profile. */
  readonly profile?: Profile;
}

const PROTECTED_BRANCHES = ['main', 'master', 'trunk', 'develop', 'production', 'prod', 'release', 'release/*'];

function limitsIn(configs: readonly Config[]): VaultLimits {
  const set = Object.assign(
    { keepDays: 14, keepGigabytes: 5, saveMegabytes: 1000, saveFiles: 20_000 },
    ...configs.map(({ limits }) => limits),
  );
  return {
    keepDays: set.keepDays,
    keepBytes: set.keepGigabytes * 1e9,
    saveBytes: set.saveMegabytes * 1e6,
    saveFiles: set.saveFiles,
  };
}

/** A path target may be written as it is, with `~`, or relative. */
function coversTarget(pattern: string, target: string, origin: Origin, world: World | undefined): boolean {
  const matches = matcher(pattern);
  const { home } = origin;
  if (matches(target) || (isWithin(target, home) && matches(`~/${below(target, home)}`))) return true;
  return isAbsolute(target, 'windows') && byRelativeName(target, origin, world, (name) => matches(name) || undefined);
}

/** All that a policy is made from, as plain data. */
interface Sources {
  readonly places: Places;
  readonly profile: Profile | undefined;
  readonly files: { readonly user: ConfigText; readonly project: ConfigText };
  readonly isTrusted: boolean;
  readonly allowed: readonly Allowance[];
  readonly pluginPacks: readonly PackName[];
}

function policyFrom({ places, profile, files, isTrusted, allowed, pluginPacks }: Sources): Policy {
  const user = configIn(files.user);
  const project = configIn(files.project);
  const trusted = isTrusted ? [user.config, project.config] : [user.config];
  const untrusted = isTrusted ? {} : project.config;
  const all = [user.config, project.config];
  const configured = untrusted.profile === 'strict' ? 'strict' : trusted.findLast(({ profile }) => profile)?.profile;
  const packs = [...pluginPacks, ...trusted.flatMap((config) => config.packs ?? [])];
  const layers: Layers = { profile: profile ?? configured ?? 'balanced', packs, trusted, untrusted };

  const { home, start, top } = places;
  const folder = dirname(files.project.path);
  const rooted = [
    { config: user.config, origin: { home, top, bases: [start, top] } },
    { config: project.config, origin: { home, top, bases: [isWithin(folder, top) ? folder : top] } },
  ];
  const loosening = rooted.filter(({ config }) => trusted.includes(config));
  const rules = rooted.flatMap(({ config: { customRules = [], protectedPaths }, origin }) => [
    ...customRules.map((rule) => customRule(rule, origin)),
    ...(protectedPaths ? [protectedPathsRule(protectedPaths, origin)] : []),
  ]);
  const isExcepted = (rule: RuleInfo, target: string | undefined, world: World | undefined): boolean =>
    allowed.some((allowance) => isOfRule(rule.id, allowance.rule)) ||
    loosening.some(({ config, origin }) =>
      config.exceptions?.some(
        (exception) =>
          isOfRule(rule.id, exception.rule) &&
          (exception.target === '*' || (target !== undefined && coversTarget(exception.target, target, origin, world))),
      ),
    );
  const branches = [...PROTECTED_BRANCHES, ...all.flatMap((config) => config.protectedBranches ?? [])];
  const disposables = loosening.map(({ config, origin }) => pathTest(config.disposablePaths ?? [], origin));
  const ignored = isTrusted ? [] : loosenings([...catalogue, ...rules], layers);
  const untrustedNote = `${files.project.path}:1: it can only tighten the guard until you run \`catchfall trust\`, so its settings for ${listed(ignored)} are not in force.`;

  return {
    profile: layers.profile,
    packs: [...new Set([...packs, ...(untrusted.packs ?? [])])],
    levelOf: (rule, target, world) => (isExcepted(rule, target, world) ? 'off' : levelIn(rule, layers)),
    option: (rule, name) => optionIn(rule, name, layers),
    rules,
    limits: limitsIn(trusted),
    prices: Object.assign({}, ...trusted.map(({ prices }) => prices)),
    isProtectedBranch: (name) => branches.some((pattern) => matcher(pattern)(name)),
    isDisposable: (path, world) =>
      disposables.some((test) => test(path, world) || (test(path, world, true) && world.stat(path)?.kind === 'folder')),
    problems: [...user.problems, ...project.problems, ...(ignored.length > 0 ? [untrustedNote] : [])],
  };
}

let latest: { readonly key: string; readonly policy: Policy } | undefined;

/**
 * Reads the user's and the project's configuration. What is wrong in it goes into `problems`. The files
 * are read every time, and parsed again only if they differ.
 */
export function loadPolicy(world: World, places: Places, { now, profile }: PolicyOptions): Policy {
  const files = { user: readConfigText(world, configPaths(places).user), project: readProjectConfig(world, places) };
  const grants = readGrants(world, places);
  const { path, text } = files.project;
  const sources: Sources = {
    places,
    profile,
    files,
    isTrusted: text === undefined || [path, inMainCheckout(path)].some((each) => grants.trusted[each] === text),
    allowed: grants.allowed.filter(({ until }) => until > now),
    pluginPacks: packsFromPlugins(world, places),
  };
  const key = JSON.stringify(sources);
  if (latest?.key !== key) latest = { key, policy: policyFrom(sources) };
  return latest.policy;
}
