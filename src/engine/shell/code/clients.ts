import { known } from '../../model/value.ts';
import { isOn, type Models, NOTHING, type Thing, type Use } from './thing.ts';

/** Libraries whose methods are the subcommands of a program that we know. Their objects are named after it. */

export const clientModels: Models = {
  // A project's own script may set up and tear down what it uses, and another endpoint is often an emulator.
  'boto3.client boto3.resource': (use) =>
    use.site.scope.inScript || isOn(use, 'endpoint_url')
      ? undefined
      : { ...NOTHING, name: `aws ${use.args[0]?.value.text}` },
  'git.Repo': ({ args }) => ({ ...NOTHING, name: `git ${args[0]?.value.text ?? '.'}` }),
};

export function callClient({ name, args, options, site }: Use): Thing | undefined {
  const verb = known(name.slice(name.lastIndexOf('.') + 1).replaceAll('_', '-'));
  const service = /^aws ([\w-]+)/.exec(name)?.[1];
  if (service) {
    const argv = [known('aws'), known(service), verb];
    if (!options.has('DryRun')) site.at({ argv }).run(argv);
    return { ...NOTHING, name: `aws ${service}` };
  }
  const folder = /^git (.*)\.git\.\w+$/.exec(name)?.[1];
  if (folder === undefined) return undefined;
  const flags = [...options.keys()].map((key) => known(`${key.length > 1 ? '--' : '-'}${key.replaceAll('_', '-')}`));
  const words = args.map(({ value }) => value);
  return { value: site.run([known('git'), known('-C'), known(folder), verb, ...flags, ...words]) };
}
