import type { Command } from 'commander';
import { inert } from '../engine/model/words.ts';
import { configIn, inMainCheckout, readProjectConfig } from '../engine/policy/files.ts';
import { localContext } from '../node/context.ts';
import { changeGrants, needPerson } from './grants.ts';
import { confirm, examples, print, UserError } from './terminal.ts';

async function trust(options: { yes?: boolean; revoke?: boolean }): Promise<void> {
  needPerson('trust');
  const context = localContext();
  const file = readProjectConfig(context.world, context.places);
  const { path, text } = file;
  const { problems } = configIn(file);
  if (options.revoke) {
    changeGrants(context, ({ trusted: { [path]: _, [inMainCheckout(path)]: _main, ...others } }) => ({
      trusted: others,
    }));
    print(`${inert(path)} can only tighten the guard now.`);
    return;
  }
  if (problems.length > 0) throw new UserError(problems.join('\n'));
  if (text === undefined) throw new UserError(`There is no ${path} to trust.`);
  print(inert(`${path}\n\n${text.replaceAll('\r\n', '\n').replaceAll('\t', '  ')}`));
  if (!(await confirm('Let this file loosen the guard in this project?', options))) return;
  changeGrants(context, ({ trusted }) => ({ trusted: { ...trusted, [path]: text } }));
  print('It is trusted until its text changes.');
}

export function register(program: Command): void {
  program
    .command('trust')
    .description("let this project's .catchfall.json loosen the guard, as it stands now")
    .option('-y, --yes', 'do not ask')
    .option('--revoke', 'take the trust back')
    .addHelpText('after', examples([['catchfall trust', 'read the file, then say yes']]))
    .action(trust);
}
