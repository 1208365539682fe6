import type { Vendors } from '../vendor.ts';
import { GONE, MIRRORS } from './losses.ts';

const BACKUPS = 'delete backups, which may be the only other copy';
const SECRET = 'delete the secret {}, which may exist nowhere else';
const MESSAGES = 'delete {the queue or topic} or the messages in it';

/** Object stores, backup tools, queues and secret stores. */
export const storage: Vendors = {
  rclone: {
    idle: '-n',
    pass: ['sync @download', 'dedupe list|skip|rename', 'dedupe --dedupe-mode=list|skip|rename'],
    cloud: {
      dedupe: 'delete all but one of the files that share a name',
      'delete|deletefile|purge|cleanup': GONE,
      'sync|bisync !--backup-dir': MIRRORS,
    },
    safer: { cloud: 'Add `--dry-run` to see what would go. `rclone copy` deletes nothing.' },
  },
  'mc mcli': { idle: '--fake', cloud: { 'rm|rb': GONE, 'mirror --remove': MIRRORS } },
  's3cmd s5cmd': {
    idle: '-n',
    cloud: { 'del|rm|rb': GONE, 'sync --delete-removed|--delete': MIRRORS },
  },
  b2: { cloud: { '.. rm|delete|delete-*': GONE, 'sync --delete': MIRRORS } },
  'hdfs hadoop': { singleDash: true, cloud: { 'dfs|fs -rm|-rmr': GONE, 'namenode -format': 'erase the file system' } },
  'hf huggingface-cli': { cloud: { 'repo|repos|repo-files .. delete': GONE } },
  dvc: { cloud: { 'gc -c|--cloud': 'delete data versions from the remote store' } },
  'restic rustic': {
    valued: '-r -p',
    idle: '-n',
    cloud: {
      'forget|prune': BACKUPS,
      'rewrite|repair --forget': BACKUPS,
      'key remove': BACKUPS,
      'restore --delete': MIRRORS,
    },
  },
  'borg borgmatic': { idle: '-n', cloud: { 'delete|prune|rdelete|repo-delete': BACKUPS } },
  kopia: { cloud: { 'snapshot delete|expire --delete': BACKUPS } },
  duplicity: { cloud: { 'remove-* --force': BACKUPS } },
  tarsnap: { cloud: { '-d|--nuke': BACKUPS } },
  tmutil: { cloud: { 'delete*|thinlocalsnapshots': BACKUPS } },
  'pgbackrest barman': { cloud: { 'expire|stanza-delete|delete': BACKUPS } },
  'wal-g': { cloud: { 'delete --confirm': BACKUPS } },
  'timeshift snapper': { cloud: { '--delete|--delete-all': BACKUPS, delete: BACKUPS } },
  'kafka-topics kafka-topics.sh': { target: '--topic', cloud: { '--delete': MESSAGES } },
  'kafka-delete-records kafka-delete-records.sh': { cloud: { '--offset-json-file': MESSAGES } },
  'kafka-consumer-groups kafka-consumer-groups.sh': {
    target: '--group',
    cloud: {
      '--delete|--delete-offsets|--execute': 'lose the position of {the group}, so it skips or repeats messages',
    },
  },
  'rpk kafkactl kcl pulsar-admin': { pass: ['profile|config'], cloud: { '.. delete|trim-prefix|truncate': MESSAGES } },
  'rabbitmqctl rabbitmqadmin': {
    valued: '-p -n',
    cloud: { 'reset|force_reset': 'erase every queue, message and user', '.. purge*|delete*': MESSAGES },
  },
  nats: { cloud: { 'stream|str|kv|object|consumer rm|del|purge': MESSAGES } },
  celery: { valued: '-A -b', cloud: { purge: 'discard every waiting task' } },
  rq: { cloud: { empty: 'discard every waiting job' } },
  'vault bao': {
    singleDash: true,
    env: 'VAULT_ADDR',
    cloud: {
      'delete|destroy': SECRET,
      'kv .. delete|destroy': SECRET,
      'secrets|auth disable': 'delete everything stored under {the mount}',
      'policy|namespace delete': GONE,
      'lease revoke -prefix': 'revoke every credential under {the prefix}',
      'operator seal': 'lock every client out until it is unsealed',
    },
  },
  consul: { singleDash: true, cloud: { 'kv delete': GONE, 'snapshot restore': "replace the cluster's state" } },
  'op bw doppler infisical chamber': { pass: ['run|exec', '--archive'], cloud: { '.. delete|rm|remove': SECRET } },
  'pass gopass': { cloud: { 'rm|remove|delete': SECRET } },
  security: { system: { 'delete-*': 'delete {the entry} from the keychain for good' } },
  'gpg gpg2': {
    system: { '--delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key': 'delete the private key {}' },
  },
};
