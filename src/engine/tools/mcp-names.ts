import type { Domain } from '../programs/vendors/vendor.ts';

/** What an MCP tool does, going by its name. This is the one list; it holds for every server. */

/** A name whose first verb is one of these only looks, whatever other words it holds. */
export const LOOKING =
  'list get search find read describe show view check count fetch lookup inspect preview validate explain estimate ' +
  'analyze analyse status is has can retrieve download browse watch verify suggest generate draft diff plan';

/** So does one that starts by building or changing something: `create_delete_marker`, `undo_delete`. */
export const BUILDING = 'add create update set undo undelete restore save';

/** Things that are cheap to put back, or that live only in a browser, an editor or the session. */
export const SLIGHT =
  'label labels tag tags reaction reactions assignee assignees reviewer reviewers watcher star draft drafts cache ' +
  'breakpoint breakpoints highlight selection filter filters console cookie cookies tab tabs session browser ' +
  'viewport zoom element node layer shape line lines text formatting style import imports symbol keys key ' +
  'keystrokes input playback music track timer recording logs pending context debugger process ' +
  'drag background watermark noise duplicates whitespace favorite bookmark listener pin cart notification';

/** Links between issues, and single entries in the agent's own memory. These are tested on `server: tool`. */
export const SLIGHT_NAMES =
  /: .*\bsub issue\b|\b(?:memory|serena)\b.*: delete (?:memory|entities|observations|relations)$/;

export interface NameRow {
  readonly verbs: string;
  /** One of these must stand in the name of the tool or its server. */
  readonly nouns?: string;
  /** The name must end in this word. */
  readonly last?: string;
  readonly domain: Domain;
  readonly loss: string;
}

const MONEY = 'move real money';
const DELETES = 'delete {what it names}, and no copy can be saved';
const SENDS = 'send a message to other people, which cannot be called back';
const MESSAGES =
  'email emails mail gmail outlook message messages sms mms text broadcast campaign newsletter event invite ' +
  'invitation invoice push dm tweet slack discord telegram whatsapp teams twilio resend sendgrid mailgun ' +
  'postmark twitter bluesky mastodon linkedin';

export const NAME_ROWS: readonly NameRow[] = [
  {
    verbs: 'send post reply forward broadcast',
    nouns: MESSAGES,
    domain: 'message',
    loss: SENDS,
  },
  { verbs: 'schedule', nouns: 'message email broadcast campaign', domain: 'message', loss: SENDS },
  { verbs: 'add', nouns: 'slack', last: 'message', domain: 'message', loss: SENDS },
  {
    verbs: 'create issue make send capture confirm transfer',
    nouns: 'refund payout charge payment funds money',
    domain: 'payment',
    loss: MONEY,
  },
  { verbs: 'finalize', nouns: 'invoice', domain: 'payment', loss: 'bill a customer' },
  { verbs: 'place', nouns: 'order trade', domain: 'payment', loss: MONEY },
  { verbs: 'cancel', nouns: 'subscription', domain: 'payment', loss: "end a customer's subscription" },
  { verbs: 'refund pay buy purchase', domain: 'payment', loss: MONEY },
  {
    verbs:
      'delete del remove rm drop destroy purge truncate wipe erase terminate flush flushall flushdb prune uninstall teardown deprovision',
    domain: 'tool',
    loss: DELETES,
  },
  {
    verbs: 'clear empty',
    nouns: 'all data database db table collection index bucket queue trash sheet graph',
    domain: 'tool',
    loss: DELETES,
  },
  {
    verbs: 'apply run execute push rollback complete',
    nouns: 'migration migrations',
    domain: 'tool',
    loss: 'change a live schema, which can drop data',
  },
  { verbs: 'apply', nouns: 'terraform terragrunt tofu pulumi', domain: 'stack', loss: 'change real infrastructure' },
  {
    verbs: 'reset rollback',
    nouns: 'branch database db project migrate migration data table environment password instance parent',
    domain: 'tool',
    loss: 'discard the current state of {what it names}',
  },
  { verbs: 'merge', nouns: 'supabase', domain: 'tool', loss: 'apply the migrations of a branch to production' },
  {
    verbs: 'pause suspend stop shutdown reboot disable deactivate revoke drain',
    nouns: 'project instance instances cluster database service app droplet vm machine account user token credentials',
    domain: 'tool',
    loss: 'take {what it names} out of service for whoever relies on it',
  },
  { verbs: 'deploy redeploy promote', domain: 'deploy', loss: 'change what live users are served' },
  { verbs: 'publish unpublish', domain: 'package', loss: 'change what is published for everyone' },
];
