import type { Call, Site } from '../../model/site.ts';
import { contentOf, known, mapText, type Value } from '../../model/value.ts';
import { isLoopback, isTrial, productionName, settingsOf } from '../../scan/stages.ts';
import { parseArgs, wordSet } from '../args.ts';
import { downloadOf } from './downloads.ts';
import type { Line } from './pattern.ts';
import type { Vendor } from './vendor.ts';

export interface VendorLine extends Line {
  /** What the environment and the vendor's own files say about where the command lands. */
  settings(): readonly string[];
}

const LOCAL_CLUSTER = /^(?:--[\w-]+=)?(?:minikube|(?:kind|k3d)-[\w-]+|(?:docker|rancher)-desktop|orbstack|colima)$/;
const DESTINATION = /REGISTRY|REPOSITORY|PUBLISH_URL|^AWS_ENDPOINT_URL/i;
/** `--local-only` is no stage. */
const COMPOUND_OPTION = /^--\w+-[\w-]+$/;
const TEST_STAGE = /^(?:(?:RAILS|RACK|MIX|NODE|APP)_ENV=|--env(?:ironment)?=)test$/;

/** The values of these environment variables, where they are set. */
export function environment(site: Site, names: string | undefined): string[] {
  return [...wordSet(names)].flatMap((name) => site.variable(name)?.text ?? []);
}

/** The first group of a pattern in a file, as a list of at most one setting. */
export function settingIn(site: Site, file: string, pattern: RegExp): string[] {
  return pattern.exec(contentOf(site.files.read(known(file))))?.slice(1, 2) ?? [];
}

function isTestStage({ args, site }: Call): boolean {
  const exported = [...site.scope.variables].map(([name, { text }]) => `${name}=${text}`);
  const given = args.map(({ text }, index) => (args[index - 1]?.text === '--env' ? `--env=${text}` : text));
  return [...exported, ...given].some((text) => TEST_STAGE.test(text));
}

/** A proxy or an app's own address on this machine says nothing about where the command lands. */
function destinations({ args, site }: Call, vendor: Vendor): string[] {
  const names = [...site.scope.variables.keys(), ...wordSet(vendor.env)].filter((name) => DESTINATION.test(name));
  return [...args.map(({ text }) => text), ...names.flatMap((name) => site.variable(name)?.text ?? [])];
}

/** Under this a call remembers what it has made. Only the same name, host and variables find it again. */
export function madeKey({ site }: Call): string {
  return `made ${settingsOf(site.scope).filter((text) => !/^-[\w-]+$/.test(text))}`;
}

function holds(fact: string, call: Call, vendor: Vendor, chosen: readonly string[]): boolean {
  const { scope, memory } = call.site;
  if (fact === 'download') return !scope.place && downloadOf(call) !== undefined;
  if (fact === 'made') return memory.has(madeKey(call));
  const all = [...settingsOf(scope), ...environment(call.site, vendor.env), ...chosen];
  if (productionName(all)) return fact === 'production';
  if (fact === 'trial') return isTrial(all.filter((text) => !COMPOUND_OPTION.test(text)));
  if (fact === 'test') return isTestStage(call);
  if (fact === 'testpypi') return chosen.some((text) => /^testpypi$|\/\/test\.pypi\.org\b/.test(text));
  return fact === 'local' && !scope.place && [...destinations(call, vendor), ...chosen].some(isLocalName);
}

function isLocalName(text: string): boolean {
  // As a range, `0.0.0.0/0` is every address.
  return LOCAL_CLUSTER.test(text) || (isLoopback(text.replace(/^--[\w-]+=/, '')) && !text.endsWith('0.0.0.0/0'));
}

export function lineOf(call: Call, vendor: Vendor, valued: string): VendorLine {
  // Options after `--` count too, as in `cargo fmt -- --check`.
  // Each word is copied, so that its identity says where it stood.
  const words = call.args
    .filter(({ text }) => text !== '--')
    .map((word): Value => {
      const isDoubled = vendor.singleDash && /^--./.test(word.text);
      return isDoubled ? mapText(word, (text) => text.slice(1)) : { ...word };
    });
  const args = parseArgs(words, { valued, singleDash: vendor.singleDash });
  const afterOption = new Set(
    words.filter((_, index) => /^(?!--no-)--?[^-=][^=]*$/.test(words[index - 1]?.text ?? '')),
  );
  let found: readonly string[] | undefined;
  const chosen = (): readonly string[] => {
    found ??= vendor.settings?.(args, call.site) ?? [];
    return found;
  };
  return {
    args,
    operands: args.operands.map((value) => ({ value, loose: afterOption.has(value) })),
    settings: () => [...environment(call.site, vendor.env), ...chosen()],
    holds: (fact) => holds(fact, call, vendor, chosen()),
  };
}
