import { type Command, InvalidArgumentError, Option } from 'commander';
import { examineGuard, isProtected } from '../claude/doctor/index.ts';
import type { Change } from '../claude/install/change.ts';
import { clearCache } from '../claude/install/integrity.ts';
import { planInstall } from '../claude/install/plan.ts';
import { SCOPES } from '../claude/settings/file.ts';
import { join } from '../engine/model/path.ts';
import { localContext } from '../node/context.ts';
import { showDiagnoses } from './doctor.ts';
import { groups, type Offer, packs } from './install/offer.ts';
import { carryOut, type PlanFlags } from './install/plan.ts';
import { type Answers, ask } from './install/questions.ts';
import { confirm, examples, isInteractive, paint, print, table, UserError } from './terminal.ts';

type Flags = Answers & PlanFlags;

const NO_TERMINAL = `Installing asks questions, and there is no terminal here. Nothing was changed.
Add --yes to install the default guards for your user, --dry-run to see what that would change, or --help.`;

/** Reads a list of names such as `git,db`. `none` is the empty list. */
function namesFrom(offers: () => Offer[]): (text: string, earlier?: string[]) => string[] {
  return (text, earlier = []) => {
    const known = offers().map(({ name }) => name);
    const names = text.split(/[\s,]+/).filter((name) => name && name !== 'none');
    const stray = names.find((name) => !known.includes(name));
    if (stray) throw new InvalidArgumentError(`Choose from ${known.join(', ')}, or none.`);
    return [...new Set([...earlier, ...names])];
  };
}

/** An install is not done until the registered command has been seen to refuse a call. */
async function verify(): Promise<void> {
  const context = localContext();
  clearCache(context.places);
  const diagnoses = await examineGuard(context);
  const faults = diagnoses.filter(({ status }) => status !== 'ok');
  showDiagnoses(faults, context.places);
  if (!isProtected(diagnoses))
    throw new UserError('It is installed, but you are not protected until that is put right.');
  print(`${paint.green('catchfall is on:')} it refused a test call. Restart open Claude Code sessions.`);
}

async function offerReplay(program: Command, asks: boolean): Promise<void> {
  const { places, world, command } = localContext();
  if (!world.list(join(places.agent, 'projects'))?.length) return;
  if (asks && (await confirm('See what it would have done in your past sessions?', {}))) {
    await program.parseAsync(['replay'], { from: 'user' });
  } else {
    print(`\`${command} replay\` shows what it would have done in your past sessions.`);
  }
}

async function install(program: Command, flags: Flags): Promise<void> {
  const { places } = localContext();
  const asks = !flags.yes && !flags.dryRun;
  if (asks && !isInteractive()) throw new UserError(NO_TERMINAL, 2);
  const { scope = 'user', ...choices } = asks ? await ask(flags, places) : flags;
  const plan = (): Change[] => planInstall(scope, choices, places);
  if (plan().length === 0) print('catchfall is installed and up to date.');
  else if (!(await carryOut(plan, places, flags))) return;
  if (flags.dryRun) return;
  await verify();
  await offerReplay(program, asks);
}

function offersHelp(): string {
  const rows = (offers: Offer[]): string => table(offers.map(({ name, summary }) => ['', name, summary]));
  return `\nGroups, all on by default:\n${rows(groups())}\n\nPacks, all off by default:\n${rows(packs())}`;
}

export function register(program: Command): void {
  program
    .command('install')
    .description('install or upgrade the guard, and choose what it guards')
    .addOption(new Option('--scope <scope>', 'which settings file gets the hooks (default: user)').choices(SCOPES))
    .addOption(new Option('--profile <name>', 'how cautious to be').choices(['balanced', 'strict']))
    .option('--packs <names>', 'the packs to have on, with commas between them, or none', namesFrom(packs))
    .option('--off <groups>', 'the groups of guards to have off, or none', namesFrom(groups))
    .option('--dry-run', 'show every change and write nothing')
    .option('-y, --yes', 'ask nothing; a choice without a flag stays as it is')
    .addHelpText('after', offersHelp)
    .addHelpText(
      'after',
      examples([
        ['catchfall install', 'choose in a terminal'],
        ['catchfall install --yes', 'the defaults, in all your projects'],
        ['catchfall install --yes --scope project --packs git-protection', 'for a team'],
      ]),
    )
    .action((flags: Flags) => install(program, flags));
}
