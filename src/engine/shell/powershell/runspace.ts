import { LIMITS, LimitError } from '../../model/limits.ts';
import { dirname } from '../../model/path.ts';
import { fewFolders } from '../../model/scope.ts';
import type { Site } from '../../model/site.ts';
import { known, type Origin, UNKNOWN, type Value } from '../../model/value.ts';
import { environmentVariable, homeOf } from '../win32/environment.ts';
import { asText, bool, type Items, NULL, oneOf, opaque, text } from './items.ts';
import type { Block, Node } from './parse/tree.ts';

export type Evaluator = (node: Node, shell: Runspace, input: Items | undefined) => Items;

/** Where the shell may be. Undefined is somewhere unknown. */
type Folders = readonly (string | undefined)[];

const MAX_FOLDERS = 4;
/** Assigning to `$home` fails, and what follows then works on the real home folder. */
const READ_ONLY = /^(?:home|null|true|false|pid|host|pshome)$/;
const SCOPE = /^(?:global|script|local|private|using|variable):/;

/** A running PowerShell, as far as it can be known: its variables, functions and folder. */
export class Runspace {
  variables = new Map<string, Items>();
  readonly functions = new Map<string, Block>();
  readonly aliases = new Map<string, string>();
  readonly running: Block[] = [];
  readonly stack: Folders[] = [];
  folders: Folders;
  /** Where the shell stays if the statement's last `cd`, to a folder that is not there, fails. */
  stranded: Folders = [];
  /** The keyword that is leaving the current block. */
  halted: string | undefined;
  /** In a loop whose rounds are not followed, no condition is certain. */
  looping = false;
  /** Inside `try`, a failure skips the rest. */
  guarded = false;
  /** Only working out a filter's answer: no command runs. */
  passive = false;
  /** Where the holes in the source come from. */
  holeOrigins: readonly Origin[] = [];
  environment: ReadonlyMap<string, Value>;
  /** Variables that outlive the function that sets them. */
  private readonly shared = new Set<string>();
  private depth = 0;

  constructor(
    public site: Site,
    private readonly evaluator: Evaluator,
  ) {
    this.folders = [site.scope.cwd];
    this.environment = site.scope.variables;
  }

  evaluate(node: Node, input?: Items): Items {
    if (++this.depth > LIMITS.syntaxDepth) throw new LimitError(LIMITS.syntaxDepth, 'levels of nested syntax');
    const items = this.evaluator(node, this, input);
    this.depth--;
    const size = items.reduce((sum, { value }) => sum + 32 + value.text.length, 0);
    this.site.spend((16 + size) / 512);
    return items;
  }

  /** The site for something that happens now. */
  here(): Site {
    return this.site.at({ cwd: this.folders[0], variables: this.environment });
  }

  /** Judges something in each folder that the shell may be in. */
  inEachFolder(work: (site: Site) => Items): Items {
    const site = this.here();
    const [first = []] = this.folders.map((cwd) => work(site.at({ cwd })));
    return first;
  }

  moveTo(folders: Folders): void {
    this.folders = fewFolders(folders, MAX_FOLDERS);
  }

  lookup(written: string): Items {
    const name = written.toLowerCase().replace(SCOPE, '');
    const exported = name.startsWith('env:') ? environmentVariable(written.slice(4), this.here()) : undefined;
    return exported ? text(exported) : (this.variables.get(name) ?? this.automatic(name) ?? opaque([], `$${written}`));
  }

  private automatic(name: string): Items | undefined {
    const { file } = this.site.scope;
    const [cwd] = this.folders;
    if (name === 'true' || name === 'false') return bool(name === 'true');
    if (name === 'null') return NULL;
    if (name === 'psitem') return this.variables.get('_');
    if (name === 'home') return text(homeOf(this.site));
    if (name === 'profile') return text(`${homeOf(this.site)}/Documents/PowerShell/Microsoft.PowerShell_profile.ps1`);
    if (name === 'pwd') return [{ kind: 'file', value: cwd === undefined ? UNKNOWN : known(cwd) }];
    if (file === undefined) return undefined;
    if (name === 'psscriptroot') return text(dirname(file));
    return name === 'pscommandpath' || name === 'myinvocation' ? [{ kind: 'file', value: known(file) }] : undefined;
  }

  assign(written: string, items: Items): void {
    const name = written.toLowerCase().replace(SCOPE, '');
    if (/^(?:global|script):/i.test(written)) this.shared.add(name);
    if (name.startsWith('env:')) {
      this.site.spend(this.environment.size >> 4);
      this.environment = new Map(this.environment).set(name.slice(4).toUpperCase(), asText(items));
    } else if (!READ_ONLY.test(name)) this.variables.set(name, items);
  }

  private copyVariables(): Map<string, Items> {
    this.site.spend(1 + (this.variables.size >> 5));
    return new Map(this.variables);
  }

  /** Runs code whose variables are its own. */
  inChildScope(work: () => Items): Items {
    const outer = this.variables;
    this.variables = this.copyVariables();
    const items = work();
    for (const name of this.shared) outer.set(name, this.variables.get(name) ?? NULL);
    this.variables = outer;
    return items;
  }

  /** A copy that can work out conditions later, when a listing is needed. */
  passiveCopy(): Runspace {
    const copy = new Runspace(this.here(), this.evaluator);
    copy.variables = this.copyVariables();
    copy.passive = true;
    return copy;
  }

  /** Runs each of several ways that the code may go, and goes on from whichever it took. */
  branch(ways: readonly (() => Items)[]): Items[] {
    const { variables, folders } = this;
    const outcomes = ways.map((way) => {
      Object.assign(this, { variables, folders, halted: undefined });
      this.variables = this.copyVariables();
      return { items: way(), variables: this.variables, folders: this.folders, halted: this.halted };
    });
    const going = outcomes.filter(({ halted }) => halted !== 'exit' && halted !== 'throw');
    const ends = going.length > 0 ? going : outcomes;
    for (const name of new Set(ends.flatMap((end) => [...end.variables.keys()]))) {
      const held = ends.map((end) => end.variables.get(name));
      variables.set(name, oneOf(held.map((items) => items ?? opaque([], `$${name}`))));
    }
    this.variables = variables;
    this.moveTo(ends.flatMap((end) => end.folders));
    this.halted = ends.every(({ halted }) => halted === ends[0]?.halted) ? ends[0]?.halted : undefined;
    return outcomes.map(({ items }) => items);
  }

  /** Runs code with some settings changed for that long. */
  with(settings: Partial<Pick<Runspace, 'site' | 'looping' | 'guarded' | 'holeOrigins'>>, work: () => Items): Items {
    const { site, looping, guarded, holeOrigins } = this;
    Object.assign(this, settings);
    const items = work();
    Object.assign(this, { site, looping, guarded, holeOrigins });
    return items;
  }
}
