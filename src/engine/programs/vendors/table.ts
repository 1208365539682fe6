import type { Harm, PublishDomain } from '../../model/harm.ts';
import type { Call, Programs, Site } from '../../model/site.ts';
import { shown } from '../../model/value.ts';
import { shortened } from '../../model/words.ts';
import { wordSet } from '../args.ts';
import { lineOf } from './line.ts';
import { isOn, type Line, type Match, match, type Pattern, valuedIn } from './pattern.ts';
import { editPaths, emptyFolder } from './rewrites.ts';
import { MIRRORS } from './tables/losses.ts';
import type { Domain, Rows, Vendor, Vendors } from './vendor.ts';

const HELP = '--help -help -h';
const DRY_RUN = '--dry-run -dry-run --dryrun --dry_run --dryRun --what-if --pretend';
const PUBLISHING = 'package deploy message payment';
const DESTROYING = 'db reset cloud stack cost container forge system process permissions disk tool';

interface Row {
  readonly domain: Domain;
  readonly pattern: Pattern;
  readonly loss: string;
}

function isPublishing(domain: Domain): domain is PublishDomain {
  return wordSet(PUBLISHING).has(domain);
}

export function emitHarm(site: Site, domain: Domain, harm: Harm): void {
  site.emit(isPublishing(domain) ? { kind: 'publish', domain, ...harm } : { kind: 'destroy', domain, ...harm });
}

export function rowsOf(vendor: Vendor): Row[] {
  const domains = Object.keys(vendor).filter((key): key is Domain => wordSet(`${DESTROYING} ${PUBLISHING}`).has(key));
  return domains.flatMap((domain) =>
    Object.entries(vendor[domain] as Rows).map(([pattern, loss]) => ({ domain, pattern, loss })),
  );
}

function targetOf({ rest }: Match, { args }: Line, vendor: Vendor): string | undefined {
  const firm = rest.filter(({ loose }) => !loose).map(({ value }) => value);
  const named = [...wordSet(vendor.target)].flatMap((option) => args.values(option)).filter(({ text }) => text !== '-');
  const guessed = rest.slice(0, 1).map(({ value }) => value);
  const values = [firm, named.slice(0, 1), guessed].find((list) => list.length > 0);
  if (!values) return undefined;
  const text = values.slice(0, 8).map(shown).join(' ');
  // An address may carry a password.
  return shortened(text.replace(/\/\/\S{0,200}@/g, '//'), 80);
}

/** Puts the target in the place that a loss keeps for it. */
export function worded(loss: string, target: string | undefined): string {
  return loss.replace(/ \{([^}]*)\}/, (_, otherwise: string) => ` ${target ?? otherwise}`.trimEnd());
}

/** A mirror names its source first, and loses only what is at its destination. */
function lastOperand(found: Match): Match {
  return { ...found, rest: found.rest.filter(({ value, loose }) => !loose || value.text.includes(':')).slice(-1) };
}

function firstMatch(patterns: readonly Pattern[] | undefined, line: Line): Match | undefined {
  return patterns?.map((pattern) => match(pattern, line)).find(Boolean);
}

function rewriteFiles(vendor: Vendor, line: Line, site: Site): void {
  const emptied = firstMatch(vendor.empties, line);
  const edited = firstMatch(vendor.edits, line);
  if (emptied) emptyFolder(emptied.rest, site);
  else if (edited) editPaths(edited.rest, site);
  else if (firstMatch(vendor.generates, line)) editPaths([], site);
}

function isIdle(vendor: Vendor, { idle, dryRun }: Prepared, line: Line): boolean {
  const { args, operands } = line;
  if (isOn(args, idle) || (isOn(args, dryRun) && !firstMatch(vendor.ignoresDryRun, line))) return true;
  // After a subcommand, `--version` names a version of something else.
  return operands[0] ? operands[0].value.text === 'help' : args.has('--version');
}

interface Prepared {
  readonly rows: readonly Row[];
  /** Every option that takes a value. */
  readonly valued: string;
  /** The options with which it changes nothing, and those that only promise so. */
  readonly idle: string;
  readonly dryRun: string;
}

const prepared = new Map<Vendor, Prepared>();

function prepare(vendor: Vendor): Prepared {
  const { pass = [], edits = [] } = vendor;
  const rows = rowsOf(vendor);
  const tested = [...pass, ...edits, ...rows.map(({ pattern }) => pattern)].flatMap(valuedIn);
  const flags = (names: string): string =>
    [...wordSet(names)].filter((name) => !wordSet(vendor.valued).has(name)).join(' ');
  const ready = {
    rows,
    valued: [vendor.valued, vendor.target, ...tested].join(' '),
    idle: flags(`${HELP} ${vendor.idle ?? ''}`),
    dryRun: flags(DRY_RUN),
  };
  prepared.set(vendor, ready);
  return ready;
}

function judgeByTable(vendor: Vendor, call: Call): void {
  const ready = prepared.get(vendor) ?? prepare(vendor);
  const line = lineOf(call, vendor, ready.valued);
  if (isIdle(vendor, ready, line)) return;
  rewriteFiles(vendor, line, call.site);
  for (const { domain, pattern, loss } of ready.rows) {
    const found = match(pattern, line);
    if (!found) continue;
    if (firstMatch(vendor.pass, line)) return;
    const target = targetOf(found, line, vendor);
    const named = loss === MIRRORS ? targetOf(lastOperand(found), line, {}) : target;
    const by = [call.name, ...found.words].join(' ');
    const safer = vendor.safer?.[domain];
    emitHarm(call.site, domain, { loss: worded(loss, named), by, target, settings: line.settings(), safer });
    return;
  }
}

/** Turns a table of vendors into programs. Nothing in a row is looked at until its program runs. */
export function fromTable(table: Vendors): Programs {
  return Object.fromEntries(
    Object.entries(table).map(([names, vendor]) => [names, (call: Call) => judgeByTable(vendor, call)]),
  );
}
