import type { Command } from 'commander';
import { isOfRule } from '../engine/model/rule.ts';
import { readGrants } from '../engine/policy/files.ts';
import { didYouMean } from '../engine/policy/nearest.ts';
import { ruleNames } from '../engine/policy/parse.ts';
import { catalogue } from '../engine/rules/index.ts';
import { localContext } from '../node/context.ts';
import { durationOf } from './duration.ts';
import { changeGrants, needPerson } from './grants.ts';
import { examples, print, UserError } from './terminal.ts';
import { timeText } from './undo/describe.ts';

/** A longer time is a slip, and might end past the last date that can be written. */
const LONGEST = '9999d';

function milliseconds(duration: string): number {
  const length = durationOf(duration);
  if (length === undefined || length > (durationOf(LONGEST) ?? 0))
    throw new UserError(`"${duration}" is no length of time. Write 90s, 10m, 2h or 1d.`, 2);
  return length;
}

function allow(rule: string, options: { for: string; revoke?: boolean }): void {
  const context = localContext();
  const names = ruleNames([...catalogue, ...context.policy.rules]);
  if (!names.includes(rule)) throw new UserError(`"${rule}" is not a rule.${didYouMean(rule, names)}`, 2);
  const until = Date.now() + milliseconds(options.for);
  needPerson('allow');
  const others = readGrants(context.world, context.places).allowed.filter(
    (each) => each.until > Date.now() && !(options.revoke ? isOfRule(each.rule, rule) : each.rule === rule),
  );
  const standing = options.revoke ? others.find((each) => isOfRule(rule, each.rule)) : undefined;
  changeGrants(context, () => ({ allowed: options.revoke ? others : [...others, { rule, until }] }));
  if (standing) {
    const way = `\`${context.command} allow ${standing.rule} --revoke\` ends that.`;
    throw new UserError(
      `${rule} is still allowed, with all of ${standing.rule}, until ${timeText(standing.until)}. ${way}`,
    );
  }
  print(
    options.revoke ? `${rule} is in force again.` : `${rule} is allowed in every session until ${timeText(until)}.`,
  );
}

export function register(program: Command): void {
  program
    .command('allow')
    .description('switch a rule off for a while')
    .argument('<rule>', 'a rule id or a family')
    .option('--for <duration>', 'how long, such as 90s, 10m or 2h', '10m')
    .option('--revoke', 'end the allowance now')
    .addHelpText(
      'after',
      examples([['catchfall allow git/force-push-protected --for 10m', 'let the agent force-push main, briefly']]),
    )
    .action(allow);
}
