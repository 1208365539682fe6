import type { Call, Programs } from '../../model/site.ts';
import { hostOf } from '../../model/url.ts';
import { known, UNKNOWN, type Value } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { inputOf } from './input.ts';
import { downloaded } from './request.ts';

/** The ways out to the network other than HTTP: sockets, name lookups, mail and buckets. */

function send({ site }: Call, address: string | undefined, values: readonly (Value | undefined)[]): void {
  const data = values.filter((value) => value !== undefined);
  if (data.length > 0) site.emit({ kind: 'send', host: hostOf(address ?? ''), data, credentials: [] });
}

function netcat(call: Call): Value {
  const args = parseArgs(call.args, {
    valued: '-c -e -i -I -O -p -P -q -s -T -w -x -X --exec --sh-exec --proxy --wait',
  });
  const [host = known('the network')] = args.operands;
  if (args.has('-z')) return UNKNOWN;
  const isListening = args.has('-l --listen');
  send(call, args.has('-U --unixsock') ? 'localhost' : isListening ? undefined : host.text, [call.stdin]);
  const answer = downloaded(host);
  if (args.has('-e -c --exec --sh-exec')) call.site.enter({ language: 'bash', from: { text: answer } });
  return answer;
}

function socat(call: Call): Value | undefined {
  const { operands } = parseArgs(call.args);
  const addressed = (kinds: RegExp): string[] =>
    operands.flatMap(({ text }) => (kinds.test(text) ? [text.slice(text.indexOf(':') + 1).replace(/,.*/s, '')] : []));
  const [peer] = addressed(/^(?:tcp|udp|openssl|ssl)[46]?(?:-connect|-sendto)?:/i);
  if (peer === undefined) return undefined;
  const files = addressed(/^(?:(?:file|open|gopen):|[./][^:]*$)/i).map((path) => inputOf([known(path)], call));
  send(call, peer, [call.stdin, ...files]);
  const answer = downloaded(known(peer));
  if (addressed(/^(?:exec|system):/i).length > 0) call.site.enter({ language: 'bash', from: { text: answer } });
  return answer;
}

function tlsClient(call: Call): Value | undefined {
  if (call.args[0]?.text !== 's_client') return undefined;
  const peer = parseArgs(call.args, { valued: '-connect', singleDash: true }).value('-connect') ?? UNKNOWN;
  send(call, peer.text, [call.stdin]);
  return downloaded(peer);
}

/** What is piped into `ssh` goes to the host, whatever runs there. */
function ssh(call: Call): undefined {
  const valued = '-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w';
  const [host, ...command] = parseArgs(call.args, { valued, stopAtOperand: true }).operands;
  const wholeFiles = command.filter(({ origins }) =>
    origins.some(({ kind }) => kind === 'file' || kind === 'environment'),
  );
  send(call, host?.text, [call.stdin, ...wholeFiles]);
}

/** A name that is looked up reaches whoever runs its domain. */
function lookup(call: Call): undefined {
  for (const name of call.args)
    if (name.origins.length > 0 && /\.[a-z]/i.test(name.text)) send(call, name.text, [name]);
}

function mail(call: Call): undefined {
  const args = parseArgs(call.args, { valued: '-s --subject -a -A --attach -c -b -r -f' });
  const attached = args.values('-a -A --attach').map((file) => inputOf([file], call));
  send(call, args.operands.find(({ text }) => text.includes('@'))?.text, [call.stdin, ...attached]);
}

/** `aws s3 cp`, `gsutil cp`, `rclone copy` and their kin, when the last place named is remote. */
function bucketCopy(call: Call): Value | undefined {
  const words = call.args.filter(({ text }) => text === '-' || text[0] !== '-');
  const verb = words.findIndex(({ text }) => /^(?:cp|mv|sync|rsync|copy|copyto|move|rcat|put)$/.test(text));
  const isRemote = ({ text }: Value): boolean => /^[\w-]{2,}:/.test(text);
  const target = words.findIndex((word, index) => index > verb && isRemote(word));
  if (verb < 0 || target < 0) return undefined;
  const sources = words.slice(verb + 1, target);
  if (sources.length > 0 || words[verb]?.text === 'rcat') send(call, words[target]?.text, [inputOf(sources, call)]);
  return sources.length === 0 && words[target + 1]?.text === '-' ? downloaded(words[target] ?? UNKNOWN) : undefined;
}

export const networkPrograms: Programs = {
  'nc ncat netcat telnet': netcat,
  socat,
  openssl: tlsClient,
  ssh,
  'dig nslookup host drill ping whois': lookup,
  'mail mailx mutt sendmail msmtp': mail,
  'aws gsutil gcloud rclone s3cmd azcopy': bucketCopy,
};
