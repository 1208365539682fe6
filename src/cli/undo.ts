import { type Command, Option } from 'commander';
import type { Context } from '../engine/model/context.ts';
import { isWithin } from '../engine/model/path.ts';
import { listed, plural } from '../engine/model/words.ts';
import type { Choice } from '../vault/choose.ts';
import { isOfProject, isWhole, placeOf, readVault } from '../vault/list.ts';
import { newerWork } from '../vault/newer.ts';
import { byteSize } from '../vault/problem.ts';
import { saveCheckpoint } from '../vault/request.ts';
import { type Restored, restore } from '../vault/restore.ts';
import { complain, confirm, examples, print, printJson, table, UserError } from './terminal.ts';
import { projectContext } from './undo/context.ts';
import { actionOf, commandOf, copyJson, copyTable, nameOf, planText, shownPath, undoCommand } from './undo/describe.ts';
import { diffOf } from './undo/diff.ts';
import { copyNamed, type Request, requestsOf, select } from './undo/select.ts';

interface Options {
  readonly list?: boolean;
  readonly all?: boolean;
  readonly diff?: boolean;
  readonly checkpoint?: boolean;
  readonly keepNewer?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

type Chosen = NonNullable<Choice['chosen']>;

/** More notices of withheld copies than this would bury the plan. */
const MAX_NOTICES = 3;

function list(id: string | undefined, { all, json }: Options, context: Context): void {
  const vault = id === undefined ? readVault(context) : [copyNamed(id, context)];
  const copies = vault.filter(isWhole).filter((copy) => all || id !== undefined || isOfProject(copy, context));
  for (const copy of vault) if (!isWhole(copy)) complain(`Copy ${copy.id} ${copy.problem}.`);
  if (json) printJson(copies.map(copyJson));
  else if (copies.length === 0) print(all ? 'No saved copies.' : 'No saved copies for this project.');
  else print(copyTable(copies, context));
  if (id !== undefined && !json) print(table(copies[0]?.items.map((item) => ['', nameOf(item, context)]) ?? []));
}

function checkpoint({ json }: Options, context: Context): void {
  const { project, home } = context.places;
  if (isWithin(home, project)) throw new UserError('A checkpoint saves one project. Run it in the project’s folder.');
  const saved = saveCheckpoint(context);
  if ('problem' in saved) throw new UserError(`No checkpoint was saved: ${saved.problem}.`);
  if (saved.reduced) complain('The files that git ignores could not be saved too, and are left out.');
  const copy = saved.id === undefined ? undefined : copyNamed(saved.id, context);
  if (json) printJson(copy ? copyJson(copy) : null);
  else if (!copy) print('There is no unsaved work to save.');
  else {
    const size = `${plural(copy.items.length, 'item')} (${byteSize(copy.bytes)})`;
    print(`Saved ${size}. ${undoCommand(copy.id, context)} goes back to them.`);
  }
}

function reportWithheld({ withheld }: Choice, context: Context): void {
  for (const { copy, paths } of withheld.slice(0, MAX_NOTICES)) {
    const names = listed(paths.map((path) => shownPath(path, context)));
    complain(
      `Left alone: newer work in ${names}, changed since the copy made for \`${commandOf(copy)}\`. ` +
        `The change does not seem to be that call's. To compare: \`${context.command} undo ${copy.id} --diff\`. ` +
        `To roll the work back: ${undoCommand(copy.id, context)}.`,
    );
  }
}

function choiceJson({ chosen, withheld }: Choice, result: Restored): object {
  return {
    id: chosen?.copy.id ?? null,
    steps: (chosen?.steps ?? []).map((step) => ({
      action: actionOf(step),
      kind: step.item.kind,
      path: placeOf(step.item),
      ref: step.ref,
      setsAside: step.setsAside?.map(({ path }) => path),
    })),
    withheld: withheld.map(({ copy, paths }) => ({ id: copy.id, paths })),
    ...result,
  };
}

async function carryOut({ copy, items, steps }: Chosen, options: Options, context: Context): Promise<Restored> {
  const say = options.json ? (): void => {} : print;
  say(planText(copy, steps, newerWork(copy, steps, context), context));
  const possible = steps.filter((step) => !step.blocked);
  const skipped = plural(steps.length - possible.length, 'item');
  const again = `${skipped} could not be restored. Clear the way, then run ${undoCommand(copy.id, context)}.`;
  if (possible.length === 0) return { problem: again };
  if (!(await confirm(`Restore ${plural(possible.length, 'item')}?`, options)))
    return { problem: 'Nothing was changed.' };
  const result = restore(copy, possible, items.length === copy.items.length, context);
  if (!result.problem) say(`Restored ${plural(possible.length, 'item')}.`);
  if (result.replaced) say(`What it replaced is saved: ${undoCommand(result.replaced, context)} puts that back.`);
  return possible.length < steps.length ? { problem: again, ...result } : result;
}

async function undo(request: Request, options: Options, context: Context): Promise<void> {
  const choice = select(request, context);
  const { chosen } = choice;
  reportWithheld(choice, context);
  if (chosen && options.diff) {
    for (const step of chosen.steps) print(diffOf(step, chosen.copy, context));
    return;
  }
  const result = chosen ? await carryOut(chosen, options, context) : {};
  if (options.json) printJson(choiceJson(choice, result));
  else if (!chosen && choice.withheld.length > 0) print('Nothing was restored.');
  else if (!chosen) print(`Nothing to undo: ${request.otherwise}.`);
  if (result.problem) throw new UserError(result.problem);
  if (!chosen && choice.withheld.length > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('undo')
    .description('bring back what a call deleted, replaced or discarded')
    .argument('[id]', 'a saved copy; by default, this project’s newest that differs from the disk')
    .argument('[paths...]', 'only these files or folders; with no id, each from its newest copy that differs')
    .option('--list', 'list this project’s copies, or with an id, what that copy holds')
    .addOption(new Option('--all', 'list the copies of every project').implies({ list: true }))
    .addOption(new Option('--diff', 'show what restoring would change, and change nothing').conflicts(['list', 'json']))
    .addOption(new Option('--checkpoint', 'save all unsaved work now').conflicts(['list', 'diff']))
    .option('--keep-newer', 'with an id, leave newer work alone, as undo does without one')
    .option('-y, --yes', 'restore without asking')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples([
        ['catchfall undo', 'show what the last call lost, ask, and restore it'],
        ['catchfall undo notes.md', 'bring back one file, whatever came after it'],
        ['catchfall undo --list', 'see the saved copies and their ids'],
        ['catchfall undo <id> src/auth.ts', 'restore one file of one copy'],
        ['catchfall undo --checkpoint', 'save all unsaved work before a refactor'],
      ]),
    )
    .action(async (id: string | undefined, paths: string[], options: Options) => {
      if (options.checkpoint && id !== undefined) throw new UserError('--checkpoint takes no id or path.', 2);
      const context = projectContext();
      if (options.list) list(id, options, context);
      else if (options.checkpoint) checkpoint(options, context);
      else {
        const requests = requestsOf(id === undefined ? [] : [id, ...paths], options.keepNewer === true, context);
        for (const request of requests) await undo(request, options, context);
      }
    });
}
