import type { Vendors } from '../vendor.ts';

const POWER = 'shut down or restart the machine, ending every program and session on it';
const STOPS = 'stop or disable the service {} for everything that relies on it';
const OPENS = 'take the firewall down or erase its rules';
const LOCKS_OUT = 'block traffic, which can cut off remote access to the machine';
const ACCOUNT = 'remove or lock the account {}';
const OFFLINE = 'take the machine off the network';
const PROTECTION = "switch off one of the system's own protections";
const MAIL = 'send mail to {its recipients}, which cannot be called back';
const CORE_PACKAGES = 'libc6|glibc|systemd|sudo|coreutils|bash|apt|dpkg|python3|openssh*|linux-image*|linux|kernel*';
const CORE_SERVICES = 'ssh|sshd|ssh*.service|network*|systemd-*|dbus*|gdm*|sddm*|lightdm*|display-manager*';

/** Power, services, the firewall, accounts and mail. */
export const machine: Vendors = {
  'reboot poweroff halt': { system: { '': POWER } },
  shutdown: { valued: '-h', pass: ['-c|-k|--show', '/a|/[?]'], system: { '': POWER } },
  'init telinit': { system: { '0|1|6': POWER } },
  systemctl: {
    valued: '-H -M -t -p -s',
    pass: ['stop|disable|mask|kill|restart --user'],
    system: {
      'poweroff|reboot|halt|kexec|soft-reboot|suspend|hibernate|rescue|emergency|isolate': POWER,
      'stop|disable|mask|kill': STOPS,
      [`restart ${CORE_SERVICES}`]: 'restart a service that logins depend on, which can cut off access',
      'restart @production': 'interrupt the service {}',
    },
  },
  'service rc-service': { system: { '* stop': 'stop that service for everything that relies on it' } },
  launchctl: {
    system: { reboot: POWER, 'bootout|unload|disable|remove system*|/System/*|/Library/*|com.apple.*': STOPS },
  },
  tmux: { valued: '-L -S', process: { 'kill-server !-L !-S': 'end every tmux session and all that runs in them' } },
  loginctl: { system: { 'terminate-*|kill-*': 'end every program of {the session}' } },
  'iptables ip6tables iptables-nft iptables-legacy': {
    valued: '-t -p -s -d -j -m -i -o',
    system: {
      '-F|--flush|-X|--delete-chain': OPENS,
      '-P|--policy * DROP': LOCKS_OUT,
      '-P|--policy * ACCEPT': OPENS,
      '-A|-I -j=DROP|REJECT': LOCKS_OUT,
    },
  },
  nft: { system: { 'flush*': OPENS, 'delete table|chain': OPENS } },
  ufw: {
    system: {
      'disable|reset': OPENS,
      'default allow incoming': OPENS,
      'default allow $': OPENS,
      enable: LOCKS_OUT,
      '.. deny|reject|delete': LOCKS_OUT,
    },
  },
  'firewall-cmd': {
    system: { '--panic-on|--remove-service|--remove-port': LOCKS_OUT, '--set-default-zone=trusted': OPENS },
  },
  pfctl: { valued: '-F -f -s -a -t', system: { '-d|-F': OPENS } },
  ip: {
    system: {
      'link set .. down': OFFLINE,
      'addr|address|a|route|r flush': OFFLINE,
      'route del|delete default': OFFLINE,
    },
  },
  ifconfig: { system: { '* down': OFFLINE } },
  ifdown: { system: { '*': OFFLINE } },
  nmcli: { system: { 'networking off': OFFLINE } },
  'userdel deluser groupdel': { system: { '': ACCOUNT } },
  'passwd usermod': { system: { '-d|--delete|-l|--lock|-L': ACCOUNT } },
  chpasswd: { system: { '': 'replace account passwords' } },
  'dscl sysadminctl': { singleDash: true, system: { '-delete|-deleteUser': ACCOUNT } },
  setenforce: { system: { '0|permissive': PROTECTION } },
  csrutil: { system: { disable: PROTECTION } },
  spctl: { system: { '--master-disable|--global-disable': PROTECTION } },
  'apt apt-get dnf yum zypper': {
    idle: '-s --simulate --assumeno',
    system: { [`remove|purge|autoremove|erase .. ${CORE_PACKAGES}`]: 'remove a package that the system needs to work' },
  },
  'mail mailx s-nail mutt neomutt': {
    valued: '-s -a -A -c -b -r -f -F -e',
    message: { '*': 'send mail, which cannot be called back' },
  },
  'sendmail msmtp ssmtp': { valued: '-f -F -a -C -b', pass: ['-b=[pvi]*', '--serverinfo|-q'], message: { '': MAIL } },
  swaks: { target: '-t --to', idle: '--quit-after -q --dump', pass: ['@local'], message: { '': MAIL } },
  twilio: {
    target: '--to',
    message: { 'api:core:messages:create|api:core:calls:create|email:send': 'contact {a real number}' },
  },
};
