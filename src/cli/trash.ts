import { type Command, Option } from 'commander';
import { explain } from '../engine/explain.ts';
import type { Context } from '../engine/model/context.ts';
import type { Finding } from '../engine/model/verdict.ts';
import { listed, plural, quoted } from '../engine/model/words.ts';
import { statOf } from '../vault/content.ts';
import { byteSize } from '../vault/problem.ts';
import { judgeTrash, moveToVault, type Trashing } from '../vault/request.ts';
import { complain, confirm, examples, print, printJson, UserError } from './terminal.ts';
import { projectContext } from './undo/context.ts';
import { shownPath, undoCommand } from './undo/describe.ts';

interface Options {
  readonly force?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

/** The rules advise the agent. Here the reader decides. */
function withoutAdvice({ verdict }: Trashing): Finding[] {
  return verdict.findings.map((finding) => ({ ...finding, safer: undefined }));
}

function reasonToAsk(judged: Trashing, { policy }: Context): string {
  const { keepDays, saveBytes } = policy.limits;
  const kept = `The vault keeps it for up to ${plural(keepDays, 'day')}.`;
  return explain(
    withoutAdvice(judged),
    `${kept} Past the limits, such as ${byteSize(saveBytes)}, only unsaved work is kept.`,
  );
}

/** `--yes` answers a question. It does not lift a refusal. */
async function approve(judged: Trashing, options: Options, context: Context): Promise<void> {
  const { verdict } = judged;
  if (verdict.decision === 'deny') throw new UserError(explain(withoutAdvice(judged)));
  if (verdict.decision === 'pass' || options.yes) return;
  complain(reasonToAsk(judged, context));
  if (!(await confirm('Move it to the vault?', options))) throw new UserError('Nothing was changed.');
}

async function trash(words: readonly string[], options: Options, context: Context): Promise<void> {
  const judged = judgeTrash(words, process.cwd(), context);
  await approve(judged, options, context);
  const missing = words.filter((word) => !statOf(word));
  if (missing.length > 0 && !options.force) {
    throw new UserError(
      `Nothing is at ${listed(missing.map(quoted))}, so nothing was moved. --force skips missing paths.`,
    );
  }
  const paths = judged.paths.filter((path) => statOf(path));
  const moved = paths.length > 0 ? moveToVault({ ...judged, paths }, context) : {};
  if ('problem' in moved) throw new UserError(`Nothing was moved, because no copy could be saved: ${moved.problem}.`);
  const names = listed(paths.map((path) => shownPath(path, context)));
  const back = moved.id && `${undoCommand(moved.id, context)} brings ${paths.length > 1 ? 'them' : 'it'} back.`;
  if (options.json) printJson({ id: moved.id ?? null, paths, whole: !moved.reduced });
  else if (!moved.reduced) print(moved.id ? `Moved ${names} to the vault. ${back}` : 'Nothing to move.');
  else if (moved.id)
    print(`Removed ${names}. It is too large to keep whole, so only its unsaved work is saved. ${back}`);
  else print(`Removed ${names}. It is too large to keep, and held no unsaved work.`);
}

export function register(program: Command): void {
  program
    .command('trash')
    .description('move files and folders into the vault: an rm that undo can take back')
    .argument('<paths...>', 'what to remove; put -- before a name that starts with a dash')
    .option('-f, --force', 'skip paths that do not exist')
    .addOption(new Option('-r, --recursive', 'accepted for the sake of habit').hideHelp())
    .addOption(new Option('-R').hideHelp())
    .option('-y, --yes', 'go on where rm would ask, such as outside the project')
    .option('--json', 'print JSON')
    .addHelpText('after', examples([['catchfall trash notes.md old/', 'remove both, and keep a copy']]))
    .action((words: string[], options: Options) => trash(words, options, projectContext()));
}
