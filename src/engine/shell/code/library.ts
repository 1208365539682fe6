import { REMOTE_HOME } from '../../model/scope.ts';
import type { Site, Start } from '../../model/site.ts';
import { concat, HOLE, known, mapText, picked, unknown } from '../../model/value.ts';
import { callClient, clientModels } from './clients.ts';
import { collectionModels } from './collections.ts';
import { conditionModels } from './conditions.ts';
import { effectModels } from './effects.ts';
import { listingModels } from './listings.ts';
import { endingOf, parentOf, pathModels, textModels, withoutEnding } from './paths.ts';
import {
  argument,
  linesOf,
  list,
  type Model,
  madeFrom,
  NOTHING,
  pathThing,
  type Thing,
  text,
  type Use,
  variableIn,
} from './thing.ts';
import { derived } from './views.ts';

/** What the languages' standard names mean. */

const ENVIRONMENT = /^(?:os\.environ|process\.env|Bun\.env|\$?_?ENV|\$_SERVER)$/;

/** Their result says nothing of what was in their arguments. */
const SUMMARIES =
  /(?:^|\.)(?:len|bool|Boolean|type|keys|length|size|count|includes|startsWith|startswith|endsWith|endswith|has|test|exists|isinstance|hexdigest|digest|any|all)$/;

let models: Map<string, Model> | undefined;

/** One name for each function, however it was imported: `fs.promises.rm` and `node:fs.rmSync` are `fs.rm`. */
function canonical(name: string): string {
  return name
    .replace(/^node:|\.default\b|Sync$/g, '')
    .replace(/^(?:fs(?:[./]promises|-extra)?|graceful-fs|fsp|fse)\./, 'fs.')
    .replace(/^path\.posix\./, 'path.');
}

/** Python may give the leading arguments by name. */
function positional({ args, options, dialect }: Use): readonly Thing[] {
  if (dialect !== 'python' || options.size === 0) return args;
  const names = args.length > 0 ? ['dst'] : ['path', 'file', 'args', 'url', 'src', 'dst'];
  return [...args, ...names.flatMap((name) => options.get(name) ?? [])];
}

function forEachRound(model: Model): Model {
  return (use) =>
    derived(
      [use.receiver ?? NOTHING, ...use.args],
      ([receiver, ...args]) => model({ ...use, receiver: use.receiver && receiver, args }) ?? NOTHING,
    );
}

export function callFunction(use: Use): Thing {
  models ??= new Map(
    Object.entries({
      ...pathModels,
      ...textModels,
      ...listingModels,
      ...collectionModels,
      ...conditionModels,
      ...clientModels,
      ...effectModels,
    }).flatMap(([names, model]) =>
      names.split(' ').map((name) => [name, names in textModels ? forEachRound(model) : model] as const),
    ),
  );
  const name = canonical(use.name);
  if (/^(?:require|import|__import__|importlib\.import_module)$/.test(name))
    return { ...NOTHING, name: use.args[0]?.value.text };
  const answer = callClient(use);
  if (answer) return answer;
  const method = use.receiver ? models.get(name.slice(name.lastIndexOf('.'))) : undefined;
  const result = (models.get(name) ?? method)?.({ ...use, name, args: positional(use) });
  if (result) return result;
  if (name === '.join' && use.receiver) return joinedItems(use.receiver, use.args[0]);
  if (name === '.format' && use.receiver) return formatted(use.receiver, use.args, /\{\}/);
  if (name === '.get' && use.receiver?.is === 'table') return settingOf(use.receiver, argument(use, 0).text);
  if (SUMMARIES.test(name)) return NOTHING;
  // What a library does with a credential is its own business: only plain conversions pass content on.
  const converts =
    /^(?:\.|json\.|JSON\.|base64\.|yaml\.|Buffer\.|Object\.|os\.environ\.)|^(?:dict|repr|bytes|btoa|compile|base64_encode|json_encode)$/.test(
      name,
    );
  return converts ? madeFrom([use.receiver, ...use.args]) : NOTHING;
}

/** `' '.join(words)` and `words.join(' ')`. */
function joinedItems(receiver: Thing, given: Thing | undefined): Thing {
  const [items, separator] = receiver.items ? [receiver.items, given] : [given?.items, receiver];
  return items
    ? {
        value: concat(
          items.map(({ value }) => value),
          separator?.value.text,
        ),
      }
    : madeFrom([receiver, given]);
}

export function formatted(format: Thing, values: readonly Thing[], slot: RegExp): Thing {
  const pieces = format.value.text.split(slot);
  return {
    value: concat(
      pieces.flatMap((piece, index) =>
        index === 0 ? [known(piece)] : [values[index - 1]?.value ?? NOTHING.value, known(piece)],
      ),
    ),
  };
}

/** A name that the code did not define. */
export function globalName(name: string, site: Site, start: Start): Thing {
  const file = known(site.scope.file ?? `${site.scope.cwd ?? REMOTE_HOME}/-`);
  const args = (before: number): Thing =>
    list([...Array<Thing>(before).fill(NOTHING), ...start.args.map((value) => ({ value }))]);
  if (ENVIRONMENT.test(name)) return { name, is: 'environment', value: unknown([{ kind: 'environment' }]) };
  if (/^(?:__file__|__filename|__FILE__|import\.meta\.(?:url|filename|path))$/.test(name)) return pathThing(file);
  if (/^(?:__dirname|__dir__|__DIR__|import\.meta\.dir(?:name)?)$/.test(name)) return pathThing(parentOf(file));
  if (name === 'sys.argv') return args(1);
  if (name === 'process.argv') return args(site.scope.file ? 2 : 1);
  if (/^[@$]?ARGV$/.test(name)) return args(0);
  if (name === 'sys.stdin' && start.stdin) return { value: start.stdin, is: 'file' };
  if (name === '$_' && start.stdin) return linesOf(start.stdin);
  return { name, value: name.includes(HOLE) ? unknown(start.origins) : unknown([], name) };
}

/** `thing.key` and `thing[key]`. */
export function memberOf(thing: Thing, key: string, site: Site, start: Start): Thing {
  return thing.view
    ? derived([thing], ([each = thing]) => partOf(each, key, site, start))
    : partOf(thing, key, site, start);
}

function partOf(thing: Thing, key: string, site: Site, start: Start): Thing {
  if (
    thing.is === 'environment' &&
    !/^(?:get|fetch|items|keys|values|copy|each|to_h|pop|setdefault|update)$/.test(key)
  ) {
    return { value: variableIn(site, key) };
  }
  const held = thing.fields?.get(key) ?? thing.items?.at(/^-?\d+$/.test(key) ? Number(key) : Number.POSITIVE_INFINITY);
  if (held) return held;
  if (thing.series && /^-?\d+$/.test(key)) return { value: thing.value, is: thing.is };
  if (thing.name !== undefined) return globalName(`${thing.name}.${key}`, site, start);
  if (thing.is === 'path' && key === 'parent') return pathThing(parentOf(thing.value));
  if (thing.is === 'path' && key === 'parents')
    return list([1, 2, 3, 4].map((count) => pathThing(concat([thing.value, known('/..'.repeat(count))]))));
  if (thing.is === 'path' && /^(?:name|stem|suffix)$/.test(key)) {
    const name = mapText(thing.value, (path) => path.replace(/^.*\//s, ''));
    return { value: key === 'name' ? name : mapText(name, key === 'stem' ? withoutEnding : endingOf) };
  }
  if (thing.is === 'path' && key === 'parts' && !thing.value.choices)
    return list(thing.value.text.split('/').map(text));
  if (thing.is === 'path' && /^(?:path|pathname)$/.test(key)) return thing;
  if (/^(?:text|content|body|data)$/.test(key)) return { value: thing.value };
  return settingOf(thing, key);
}

/** One field of a parsed file is a secret only if its name says so. */
function settingOf(thing: Thing, key: string): Thing {
  const held = thing.fields?.get(key);
  if (held) return held;
  return /key|token|secret|pass|credential|auth|database_url|\uFDD0|^-?\d+$/i.test(key)
    ? { value: picked(madeFrom([thing]).value) }
    : NOTHING;
}
