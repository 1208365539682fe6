import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Context } from '../engine/model/context.ts';
import { isOfRule } from '../engine/model/rule.ts';
import { plural } from '../engine/model/words.ts';
import { didYouMean } from '../engine/policy/nearest.ts';
import { ruleNames } from '../engine/policy/parse.ts';
import { catalogue } from '../engine/rules/index.ts';
import { callsIn, type Filter, type LoggedCall, readLog, VERDICTS, verdictOf } from '../log/read.ts';
import { localContext } from '../node/context.ts';
import { copiesFolder, idsIn } from '../vault/layout.ts';
import { type ScopeFlags, scopeOf, withScopeOptions } from './log/filter.ts';
import { oneLine, paintedOutcome, worthTelling } from './log/words.ts';
import { displayed } from './paths.ts';
import { complain, examples, paint, print, printJson } from './terminal.ts';
import { timeText, undoCommand } from './undo/describe.ts';

interface Options extends ScopeFlags, Pick<Filter, 'rule' | 'verdict'> {
  readonly limit?: number;
  readonly json?: boolean;
}

const DEFAULT_LIMIT = 20;

function limitFrom(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

/** `git`, `git/` and `git/*` all name the family. */
function ruleFrom(text: string): string {
  return text.toLowerCase().replace(/\/\*?$/, '');
}

function callText(call: LoggedCall, kept: ReadonlySet<string>, context: Context): string {
  const [{ time, project, command, copy }] = call;
  const where = displayed(project, context.places);
  const details = [
    paint.bold(oneLine(command)),
    ...worthTelling(call).map(({ rule, message }) => `${message} ${paint.dim(`[${rule}]`)}`),
    ...(copy
      ? [kept.has(copy) ? `Undo: ${undoCommand(`${copy} --keep-newer`, context)}` : `Copy ${copy} is no longer kept.`]
      : []),
  ];
  const head = `${timeText(Date.parse(time))}  ${paintedOutcome(verdictOf(call))}  ${paint.dim(where)}`;
  return [head, ...details].join('\n').replaceAll('\n', '\n  ');
}

function nothingFound(filter: Filter, { policy }: Context): string {
  const { rule } = filter;
  const ids = ruleNames([...catalogue, ...policy.rules]);
  if (rule && !ids.some((id) => isOfRule(id, rule))) return `No rule is named "${rule}".${didYouMean(rule, ids)}`;
  const filtered = Object.values(filter).some((value) => value !== undefined);
  return filtered ? 'Nothing in the log matches.' : 'The log is empty. Calls that pass in silence are not logged.';
}

function showLog(options: Options): void {
  const context = localContext();
  const filter = { ...scopeOf(options, context), rule: options.rule, verdict: options.verdict };
  const { entries, problems } = readLog(filter, context);
  for (const problem of problems) complain(problem);
  const calls = callsIn(entries);
  const shown = calls.slice(-(options.limit ?? (options.json ? calls.length : DEFAULT_LIMIT)));
  if (options.json) printJson(shown.flat());
  else if (shown.length === 0) print(displayed(nothingFound(filter, context), context.places));
  else {
    const kept = new Set(idsIn(copiesFolder(context.places)));
    print(shown.map((call) => callText(call, kept, context)).join('\n\n'));
    if (shown.length < calls.length)
      print(`\nThe newest ${shown.length} of ${plural(calls.length, 'call')}. --limit shows more.`);
  }
}

export function register(program: Command): void {
  withScopeOptions(program.command('log').description('show what was saved, warned of, asked about and refused'))
    .option('--rule <id>', 'only this rule, or this family of rules', ruleFrom)
    .addOption(new Option('--verdict <verdict>', 'only findings with this verdict').choices(VERDICTS))
    .option('-n, --limit <calls>', `only the newest calls (default: ${DEFAULT_LIMIT}, or all with --json)`, limitFrom)
    .option('--json', 'print the findings as a JSON array')
    .addHelpText(
      'after',
      examples([
        ['catchfall log', 'the newest calls with a finding, in all projects'],
        ['catchfall log --project --since today', 'what happened here today'],
        ['catchfall log --rule git --json', 'every finding of the git rules, for a script'],
      ]),
    )
    .action(showLog);
}
