import type { Call, Program, Programs } from '../../model/site.ts';
import { concat, known, shown, type Value } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { runWithVariables } from '../wrappers.ts';
import { arrive, onHost, runLine } from './places.ts';
import { KUBE_CONTEXT } from './tables/stacks.ts';

const SSH = { valued: '-b -B -c -D -E -e -F -I -i -J -L -l -m -O -o -p -P -Q -R -S -W -w', stopAtOperand: true };

function ssh({ args, site, stdin }: Call): Value | undefined {
  const head = parseArgs(args, SSH);
  const [host, ...rest] = head.operands;
  // Options may follow the host too.
  const tail = parseArgs(rest, SSH);
  if (!host || head.has('-G -V -N -O -Q')) return undefined;
  return runLine(onHost(site, host), tail.operands, stdin);
}

/** A subcommand that runs a command on a hosted machine. */
interface Remote {
  /** A pattern for the leading operands, joined by spaces. */
  readonly verb: RegExp;
  readonly valued?: string;
  /** Options whose value is the command, and options that name the machine. */
  readonly line?: string;
  readonly host?: string;
  /** The operand after the verb names the machine. */
  readonly named?: boolean;
}

/** Splits off the operands that `verb` matches, and the machine's name. Options may stand between them. */
function afterVerb(spec: Remote, words: readonly Value[], valued: string): { name?: Value; rest: Value[] } | undefined {
  const seen: string[] = [];
  let rest = [...words];
  const next = (): Value | undefined => {
    const [first, ...others] = parseArgs(rest, { valued, stopAtOperand: true }).operands;
    rest = others;
    return first;
  };
  while (!spec.verb.test(seen.join(' '))) {
    const word = seen.length < 4 ? next() : undefined;
    if (!word) return undefined;
    seen.push(word.text);
  }
  const name = spec.named ? next() : undefined;
  return { name, rest: [...parseArgs(rest, { valued, stopAtOperand: true }).operands] };
}

function remote(spec: Remote): Program {
  const valued = `${spec.valued ?? ''} ${spec.line ?? ''} ${spec.host ?? ''}`;
  return ({ name: program, args: words, site, stdin }) => {
    const found = afterVerb(spec, words, valued);
    if (!found || words[words.length - found.rest.length - 1]?.text === '--help') return undefined;
    const args = parseArgs(words, { valued });
    const there = onHost(site, args.value(spec.host ?? '') ?? found.name, `the ${program} machine`);
    const lines = args.values(spec.line ?? '');
    if (lines.length > 0) return runLine(there, [concat(lines, '\n')], stdin);
    // One word is a line for a shell. Several are a command as it stands.
    return found.rest.length > 1 ? runWithVariables(found.rest, there, stdin) : runLine(there, found.rest, stdin);
  };
}

const KUBE_PLACE = '--context -n --namespace';
const kubeExec = { verb: /^(?:exec|rsh|debug)$/, named: true };

function kubectl(call: Call): Value | undefined {
  const valued = `${KUBE_PLACE} -c --container --kubeconfig --image`;
  const args = parseArgs(call.args, { valued });
  const [verb, second, third] = args.operands;
  if (verb?.text === 'config' && second?.text === 'use-context' && third)
    call.site.memory.set(KUBE_CONTEXT, third.text);
  const found = afterVerb(verb?.text === 'run' ? { ...kubeExec, verb: /^run$/ } : kubeExec, call.args, valued);
  if (!found?.name) return undefined;
  const own = parseArgs(call.args.slice(0, call.args.length - found.rest.length), { valued });
  const name = [...own.values(KUBE_PLACE), found.name].map(shown).join('/');
  const there = arrive(call.site, { kind: 'container', name, throwaway: verb?.text === 'run' });
  return there.run(found.rest, call.stdin);
}

/** Ad hoc Ansible runs its argument as a command unless another module is named. */
function ansible({ args: words, site }: Call): Value | undefined {
  const args = parseArgs(words, { valued: '-m --module-name -a --args -i --inventory -u -l -e -f' });
  const line = args.value('-a --args');
  const runs = /(?:^|\.)(?:shell|command|raw)$/.test(args.value('-m --module-name')?.text ?? 'command');
  return line && runs && !args.has('-C --check')
    ? runLine(onHost(site, args.operands[0]), [line], undefined)
    : undefined;
}

/** Systems Manager takes its commands as a list inside one word, in JSON or in the CLI's shorthand. */
function sendCommand({ args: words, site }: Call): Value | undefined {
  if (!words.some(({ text }) => text === 'send-command')) return undefined;
  const args = parseArgs(words, { valued: '--parameters --instance-ids --targets' });
  const list = /commands"?\s?[=:]\s?(.*)/s.exec(args.value('--parameters')?.text ?? '')?.[1] ?? '';
  const quoted = Array.from(list.matchAll(/"((?:[^"\\]|\\.)*)"?/g), ([, line = '']) =>
    line.replace(/\\(["\\])/g, '$1'),
  );
  const script = /^\[?\s*"/.test(list) ? quoted.join('\n') : list.replace(/^\[|\]$/g, '');
  return runLine(onHost(site, args.value('--instance-ids --targets')), [known(script)], undefined);
}

const ecsCommand = remote({
  verb: /^ecs execute-command$/,
  line: '--command',
  host: '--cluster',
  valued: '--profile --region',
});

/** A development environment's shorthand for a program inside its container. */
function shorthand({ name, args, site, stdin }: Call): Value | undefined {
  const [first, ...rest] = args;
  const there = arrive(site, { kind: 'container', name: `the ${name} container` });
  if (first?.text === 'exec' && name === 'ddev') return runLine(there, rest, stdin);
  if (first?.text === 'art' || first?.text === 'a') return there.run([known('artisan'), ...rest], stdin);
  return /^(?:artisan|php|console|drush|wp|mysql|mariadb|psql)$/.test(first?.text ?? '')
    ? there.run(args, stdin)
    : undefined;
}

/** `microk8s kubectl …` and `symfony console …` start the program that they name. */
function carrier({ args, site, stdin }: Call): Value | undefined {
  return /^(?:kubectl|helm3?|console|php)$/.test(args[0]?.text ?? '') ? site.run(args, stdin) : undefined;
}

export const remotes: Programs = {
  'microk8s k3s k0s symfony herd': carrier,
  'ssh mosh': ssh,
  'kubectl oc k kubecolor': kubectl,
  kubectx: ({ args: [context], site }) => {
    if (context && context.text[0] !== '-') site.memory.set(KUBE_CONTEXT, context.text);
  },
  'fly flyctl': remote({
    verb: /^(?:ssh )?console$/,
    line: '-C --command',
    host: '-a --app',
    valued: '-u -r -g -c --machine',
  }),
  heroku: remote({
    verb: /^(?:run(?::detached)?|ps:exec)$/,
    host: '-a --app -r --remote',
    valued: '-s --size -e --env',
  }),
  railway: remote({ verb: /^ssh$/, host: '-s --service', valued: '-e --environment -p --project' }),
  gcloud: remote({ verb: /^(?:\w+ )?compute ssh$/, named: true, line: '--command', valued: '--zone --project' }),
  aws: (call) => sendCommand(call) ?? ecsCommand(call),
  az: remote({
    verb: /^(?:vm(?:ss)? run-command|aks command) invoke$/,
    line: '--scripts -c --command',
    host: '-n --name',
  }),
  doctl: remote({ verb: /^compute ssh$/, named: true, line: '--ssh-command' }),
  'vagrant eb': remote({ verb: /^ssh$/, line: '-c --command' }),
  kamal: remote({ verb: /^(?:app|server) exec$/, host: '-d --destination' }),
  dokku: remote({ verb: /^run$/, named: true }),
  'tsh tailscale': remote({ verb: /^ssh$/, named: true, valued: '-l -p' }),
  'multipass lxc incus': remote({ verb: /^exec$/, named: true }),
  'pssh parallel-ssh pdsh': remote({ verb: /^$/, host: '-H -h -w', valued: '-l -p -t' }),
  ansible,
  'sail ddev lando': shorthand,
};
