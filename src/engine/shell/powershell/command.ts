import type { Site } from '../../model/site.ts';
import { known, type Value } from '../../model/value.ts';
import { expandWildcards } from '../win32/files.ts';
import { enterCode, invokeBlock, invokeItem } from './blocks.ts';
import { cmdletNamed } from './cmdlets/index.ts';
import { asText, type Item, type Items, listedValue, opaque, truthOf } from './items.ts';
import { type Argument, argumentsFrom, bind, wordsOf } from './parameters.ts';
import type { Command, Word } from './parse/tree.ts';
import { withHome } from './paths.ts';
import type { Runspace } from './runspace.ts';

/** Outside Windows these names are programs, and `rm -rf` can only mean the program. */
const ALSO_PROGRAMS = /^(?:rm|cp|mv|ls|cat|tee|sort|kill|mkdir)$/;
/** To these, `~` is a home folder somewhere else. */
const ELSEWHERE = /^(?:wsl|ssh|docker|kubectl)(?:\.exe)?$/;
const WEB_PARAMETER = /^(?:uri|outf|method|body|headers|usebasic|infile|contentt)/i;
/** Cmdlets from modules that we do not model. They take script blocks to run them. */
const VERB_NOUN = /^[a-z]+-[a-z]\w+$/i;

interface Invoked {
  readonly name: Value;
  readonly args: readonly Argument[];
  readonly input: Items | undefined;
  readonly dotted: boolean;
}

function argumentsOf({ parameter, value }: Word, shell: Runspace): Argument[] {
  const items = value && shell.evaluate(value);
  if (value?.type !== 'variable' || !value.splat || !items) return [{ parameter, items }];
  const fields = items[0]?.fields;
  if (fields) return [...fields].map(([key, held]) => ({ parameter: key, items: held }));
  return argumentsFrom(items);
}

function programWords(name: string, args: readonly Argument[], site: Site): Value[] {
  const word = (item: Item): Value => (ELSEWHERE.test(name) ? listedValue(item) : withHome(listedValue(item), site));
  return wordsOf(args, (items) => items.filter(({ kind }) => kind !== 'null').map(word));
}

function isRehearsal(args: readonly Argument[], shell: Runspace): boolean {
  const given = args.findLast(({ parameter }) => /^(?:wi|wh(?:a|at|ati|atif)?)$/i.test(parameter ?? ''));
  return given ? !given.items || truthOf(given.items) === true : truthOf(shell.lookup('whatifpreference')) === true;
}

/** Parameters that only say how a cmdlet reports are nothing to the model of its effects. */
function withoutCommon(args: readonly Argument[]): Argument[] {
  const isCommon = (arg: Argument | undefined): boolean =>
    /^(?:ea|erroraction|wa|warningaction)$/i.test(arg?.parameter ?? '');
  return args.filter((arg, index) => !isCommon(arg) && !(isCommon(args[index - 1]) && !args[index - 1]?.items));
}

function runProgram({ name, args, input }: Invoked, site: Site, shell: Runspace): Items {
  const lower = name.text.toLowerCase();
  const isCmdlet = VERB_NOUN.test(lower);
  if (isCmdlet && isRehearsal(args, shell)) return [];
  const words = programWords(lower, isCmdlet ? withoutCommon(args) : args, site);
  const expanded = ALSO_PROGRAMS.test(lower) ? words.map((word) => expandWildcards(word, site)) : words;
  const blocks = isCmdlet ? args.flatMap(({ items }) => items?.flatMap(({ block }) => block ?? []) ?? []) : [];
  const fromBlocks = blocks.flatMap((block) => invokeBlock(block, { input }, shell));
  const printed = site.run([withHome(name, site), ...expanded], input && asText(input, '\n'));
  return [...fromBlocks, { kind: 'lines', value: printed }];
}

function runCmdlet(invoked: Invoked, outer: Site, shell: Runspace): Items | undefined {
  const { name, args, input } = invoked;
  const lower = name.text.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, '');
  const [canonical, cmdlet] = cmdletNamed(lower) ?? [];
  if (canonical === undefined || !cmdlet) return undefined;
  const bound = bind(args, cmdlet);
  if (bound.isMisused && ALSO_PROGRAMS.test(lower)) return undefined;
  if (/^(?:curl|wget)$/.test(lower) && !args.some(({ parameter }) => WEB_PARAMETER.test(parameter ?? '')))
    return undefined;
  if (
    lower === 'sc' &&
    /^(?:delete|stop|start|config|query\w*|create|qc)$/i.test(args[0]?.items?.[0]?.value.text ?? '')
  ) {
    return undefined;
  }
  const words = programWords(lower, args, outer);
  const site = outer.at({ argv: [name, ...words] });
  if (cmdlet.changes && isRehearsal(args, shell)) return [];
  site.emit({ kind: 'run', program: canonical, args: words });
  return cmdlet.run({ ...bound, name: canonical, args, input, site, shell }) ?? [];
}

/** `sudo` and `gsudo` hand a cmdlet, a script block or a line in quotes back to PowerShell. Programs are the wrapper's. */
function runElevated({ args, input }: Invoked, outer: Site, shell: Runspace): Items | undefined {
  const isOwn = (index: number): boolean =>
    /^-/.test(args[index]?.items?.[0]?.value.text ?? '-') ||
    /^(?:[uiD]|--(?:user|integrity|chdir))$/.test(
      args[index - 1]?.parameter ?? args[index - 1]?.items?.[0]?.value.text ?? '',
    );
  const at = args.findIndex((_, index) => !isOwn(index));
  const target = args[at]?.items?.[0];
  if (!target) return undefined;
  const site = outer.at({ elevated: true });
  const inner = { name: target.value, args: args.slice(at + 1), input, dotted: false };
  const name = target.value.text.toLowerCase();
  if (target.block) return invokeItem(target, inner, site, shell);
  if (/\s/.test(name) && inner.args.length === 0) return enterCode({ text: target.value }, inner, site, shell);
  const isCmdlet = !ALSO_PROGRAMS.test(name) || site.world.platform === 'win32';
  return isCmdlet && (cmdletNamed(name) || VERB_NOUN.test(name)) ? dispatch(inner, site, shell) : undefined;
}

function dispatch(invoked: Invoked, site: Site, shell: Runspace): Items {
  const lower = invoked.name.text.toLowerCase();
  const defined = shell.functions.get(lower);
  if (defined) return invokeBlock(defined, invoked, shell);
  if (/\.psm?1$/.test(lower)) return enterCode({ file: withHome(invoked.name, site) }, invoked, site, shell);
  const elevated = /^g?sudo(?:\.exe)?$/.test(lower) ? runElevated(invoked, site, shell) : undefined;
  return elevated ?? runCmdlet(invoked, site, shell) ?? runProgram(invoked, site, shell);
}

/** Code and moves of the shell take care of the folders that it may be in themselves. */
function keepsOwnFolders(name: string, shell: Runspace): boolean {
  return shell.functions.has(name) || /\.psm?1$/.test(name) || cmdletNamed(name)?.[1].once === true;
}

export function runCommand(node: Command, shell: Runspace, input: Items | undefined): Items {
  const [target] = shell.passive ? [] : shell.evaluate(node.name);
  if (!target) return opaque();
  const args = node.words.flatMap((word) => argumentsOf(word, shell));
  const alias = shell.aliases.get(target.value.text.toLowerCase());
  const invoked = { name: alias ? known(alias) : target.value, args, input, dotted: node.dotted };
  const line = shell.site.scope.file === undefined ? shell.site.scope.line : node.line;
  shell.site.spend(1);
  const site = shell.here().at({ line });
  const fromBlock = invokeItem(target, invoked, site, shell);
  if (fromBlock) return fromBlock;
  if (keepsOwnFolders(invoked.name.text.toLowerCase(), shell)) return dispatch(invoked, site, shell);
  return shell.inEachFolder((each) => dispatch(invoked, each.at({ line }), shell));
}
