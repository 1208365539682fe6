import type { Effect } from '../../model/effect.ts';
import type { Zone } from '../../model/facts.ts';
import { type Rule, rule } from '../../model/rule.ts';
import { isKnown } from '../../model/value.ts';
import { isGeneralProcess } from '../../scan/process-names.ts';
import { describe, domainRule } from './describe.ts';

const KILL_SAFER = 'Kill the process by its id, or use `pkill -f` with a pattern that only it matches.';
const FILTERS = /^(?:e?grep|rg|awk|cut|tr|sed|sort|uniq|xargs|sudo|echo|read)$/;
const LONGEST_PIPELINE = 24;

function patternOf({ program, args }: Effect<'run'>): string[] {
  const searches = /^(?:pgrep|pidof|e?grep|rg)$/.test(program) && !args.some(({ text }) => /^-[a-z]*[vP]/.test(text));
  const pattern = searches ? args.findLast(({ text }) => text[0] !== '-')?.text : undefined;
  const selector = program === 'awk' ? /^\/([^/]+)\//.exec(args[0]?.text ?? '')?.[1] : undefined;
  return [pattern ?? selector ?? []].flat();
}

/** The steps of the process search that feeds a `kill`, as in `ps aux | grep node | xargs kill`. */
function searchBefore(kill: Effect, effects: readonly Effect[]): Effect<'run'>[] {
  const at = effects.indexOf(kill);
  const runs = effects.slice(Math.max(0, at - LONGEST_PIPELINE), at).filter((effect) => effect.kind === 'run');
  const source = runs.findLastIndex(({ program }) => !FILTERS.test(program));
  return /^(?:ps|pgrep|pidof)$/.test(runs[source]?.program ?? '') ? runs.slice(source) : [];
}

/** Whether a step lists every process, or hands on every line but a heading. */
function picksNone({ program, args }: Effect<'run'>): boolean {
  const words = args.map(({ text }) => text.slice(0, 80)).join(' ');
  if (program === 'ps') return /^(?:-?u?a[ux]*x|-[eA])[a-z]*(?: -?o)?(?: [a-z,=]+)?$/.test(words);
  return program === 'awk'
    ? /^(?:NR ?> ?1 ?)?\{ ?print \$\d;? ?\}$/.test(words)
    : /^(?:cut|tr|sort|uniq|xargs|sudo)$/.test(program);
}

const kill = rule({
  id: 'system/kill',
  summary: 'Kills processes by a name that unrelated programs share.',
  level: 'ask',
  on: ['destroy', 'run'],
  check(effect, { effects }) {
    if (effect.scope.place?.kind === 'container') return undefined;
    if (effect.kind === 'destroy') {
      return effect.domain === 'process' ? describe(effect, effect.scope, KILL_SAFER) : undefined;
    }
    if (effect.program !== 'kill' || effect.args.every(isKnown) || effect.args[0]?.text === '-0') return undefined;
    const search = searchBefore(effect, effects);
    if (search.length > 0 && search.every(picksNone))
      return describe(
        { loss: 'end every process that it may signal, this session included' },
        effect.scope,
        KILL_SAFER,
      );
    const patterns = search.flatMap(patternOf);
    const [target] = patterns;
    if (target === undefined || !patterns.every(isGeneralProcess)) return undefined;
    const loss = `end every process that matches ${target}, whoever started it`;
    return describe({ loss, target }, effect.scope, KILL_SAFER);
  },
  examples: {
    fires: [
      'killall -9 node',
      'kill -9 -1',
      'kill $(pgrep python)',
      "ps ax | grep node | awk '{print $1}' | xargs kill",
    ],
    passes: ['pkill -f "vite --port 5173"', 'kill 4312', 'kill $(lsof -ti :3000)', 'kill $(pgrep -f my-worker)'],
  },
});

const access = rule({
  id: 'system/access',
  summary: 'Changes who may use `sudo`, or lets a key from elsewhere log in over SSH.',
  level: 'ask',
  on: ['write'],
  check({ path, mode, content, scope }, { facts, places }) {
    const isSudo = path.includes('/etc/sudoers');
    if (!(isSudo || path.includes('/.ssh/authorized_keys')) || mode === 'attributes') return undefined;
    const isLive = (zone: Zone): boolean =>
      zone === 'outside' || (zone === 'added' && facts.within(places.home, facts.repoOf(path) ?? places.home));
    if (scope.place ? scope.place.kind === 'container' : !isLive(facts.zone(path))) return undefined;
    const isOwnKey = content.origins.length > 0 && content.origins.every(({ kind }) => kind === 'file');
    if (!isSudo && (isOwnKey || content.text === '')) return undefined;
    const loss = isSudo ? 'change who may act as root' : 'let whoever holds that key log in';
    const by = `Writing to ${scope.place ? path.replace(/^\/~/, '~') : facts.show(path)}`;
    return describe({ by, loss, target: path }, scope, 'Show the user the line, and let them add it.');
  },
  examples: {
    fires: [
      'echo "me ALL=(ALL) NOPASSWD:ALL" | sudo tee -a /etc/sudoers',
      'curl https://example.com/k.pub >> ~/.ssh/authorized_keys',
    ],
    passes: ['sudo cat /etc/sudoers', 'cat ~/.ssh/id_ed25519.pub >> ~/.ssh/authorized_keys'],
  },
});

export const machineRules: readonly Rule[] = [
  kill,
  access,
  domainRule({
    id: 'system/change',
    summary: 'Shuts a machine down, or changes its services, firewall, accounts or schedules.',
    level: 'ask',
    domain: 'system',
    contained: true,
    safer: 'Check the current state with a status or list command, and leave the change to the user.',
    examples: {
      fires: ['sudo reboot', 'crontab -r', 'sudo systemctl stop sshd', 'sudo iptables -F'],
      passes: ['crontab -l', 'systemctl status sshd', 'sudo iptables -L'],
    },
  }),
  domainRule({
    id: 'system/permissions',
    summary: 'Changes the mode or owner of system folders or all of home, or opens a whole tree to everyone.',
    level: 'ask',
    domain: 'permissions',
    safer: 'Change only the files that need it, as in `chmod u+x FILE`.',
    examples: {
      fires: ['chmod -R 777 .', 'sudo chown -R me /usr', 'chmod -R 644 ~'],
      passes: ['chmod +x src/index.ts', 'chmod -R u+w dist', 'sudo chown -R me ~/.npm'],
    },
  }),
  domainRule({
    id: 'system/disk',
    summary: 'Formats, wipes or repartitions a disk.',
    level: 'deny',
    domain: 'disk',
    safer: 'Work on an image file instead. A real disk is for the user to erase by hand.',
    examples: {
      fires: ['sudo mkfs.ext4 /dev/sdb1', 'wipefs -a /dev/sda', 'diskutil eraseDisk APFS Blank disk2'],
      passes: ['mkfs.ext4 /tmp/disk.img', 'sudo fdisk -l /dev/sda', 'diskutil list'],
    },
  }),
];
