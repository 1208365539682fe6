import type { Call, Programs } from '../../model/site.ts';
import { concat, EMPTY, HOLE, known, UNKNOWN, type Value } from '../../model/value.ts';
import { type Args, parseArgs } from '../args.ts';
import { inputOf, SOME_SECRET } from './input.ts';
import { inside, remoteName, request, withFile } from './request.ts';

const VALUED = `-A -b -c -C -d -D -e -E -F -H -K -m -o -P -Q -r -t -T -u -U -w -x -X -y -Y -z
  --abstract-unix-socket --alt-svc --aws-sigv4 --cacert --capath --cert --cert-type --ciphers --config --connect-timeout
  --connect-to --continue-at --cookie --cookie-jar --create-file-mode --crlfile --curves --data --data-ascii --data-binary
  --data-raw --data-urlencode --delegation --dns-interface --dns-ipv4-addr --dns-ipv6-addr --dns-servers --doh-url
  --dump-header --ech --egd-file --engine --etag-compare --etag-save --expect100-timeout --form --form-string
  --ftp-account --ftp-alternative-to-user --ftp-method --ftp-port --ftp-ssl-ccc-mode --happy-eyeballs-timeout-ms
  --haproxy-clientip --header --hostpubmd5 --hostpubsha256 --hsts --interface --ip-tos --ipfs-gateway --json
  --keepalive-cnt --keepalive-time --key --key-type --krb --libcurl --limit-rate --local-port --login-options --mail-auth
  --mail-from --mail-rcpt --max-filesize --max-redirs --max-time --netrc-file --noproxy --oauth2-bearer --output
  --output-dir --parallel-max --pass --pinnedpubkey --preproxy --proto --proto-default --proto-redir --proxy
  --proxy-cacert --proxy-capath --proxy-cert --proxy-cert-type --proxy-ciphers --proxy-crlfile --proxy-header --proxy-key
  --proxy-key-type --proxy-pass --proxy-pinnedpubkey --proxy-service-name --proxy-tls13-ciphers --proxy-tlsauthtype
  --proxy-tlspassword --proxy-tlsuser --proxy-user --proxy1.0 --pubkey --quote --random-file --range --rate --referer
  --request --request-target --resolve --retry --retry-delay --retry-max-time --sasl-authzid --service-name --socks4
  --socks4a --socks5 --socks5-gssapi-service --socks5-hostname --speed-limit --speed-time --stderr --telnet-option
  --tftp-blksize --time-cond --tls-max --tls13-ciphers --tlsauthtype --tlspassword --tlsuser --trace --trace-ascii
  --trace-config --unix-socket --upload-file --url --url-query --user --user-agent --variable --write-out`;

function bodiesOf(args: Args, call: Call): Value[] {
  const filled = (options: string, marker: RegExp): Value[] =>
    args.values(options).map((word) => withFile(word, marker, call));
  return [
    ...filled('-d --data --data-ascii --data-binary --json', /^@/),
    ...filled('--data-urlencode --url-query --variable', /^[^=@]*@/),
    ...filled('-F --form', /^[^=]*=[@<]/),
    ...args.values('--data-raw --form-string'),
    ...args.values('-T --upload-file').map((file) => inputOf([file.text === '.' ? known('-') : file], call)),
  ];
}

function methodOf(args: Args): string | undefined {
  const implied = args.has('-I --head')
    ? 'HEAD'
    : args.has('-G --get')
      ? 'GET'
      : args.has('-T --upload-file')
        ? 'PUT'
        : undefined;
  return args.value('-X --request')?.text ?? implied;
}

function fetched(url: Value, args: Args, call: Call): Value {
  if (url.text.startsWith('file://')) return inputOf([known(url.text.slice(7))], call);
  return request(call.site, {
    url: args.has('--unix-socket --abstract-unix-socket')
      ? known(url.text.replace(/^(\w+:\/\/)?[^/]*/, '$1localhost'))
      : url,
    method: methodOf(args),
    bodies: bodiesOf(args, call),
    headers: [
      ...args.values('-H --header').map((word) => withFile(word, /^@/, call)),
      ...args.values('-A --user-agent -e --referer'),
    ],
    credentials: args.values('-u --user -U --proxy-user --oauth2-bearer -b --cookie'),
  });
}

/** What `--verbose` shows of the request. */
function sentHeaders(args: Args): Value {
  const logins = args.values('-u --user --oauth2-bearer').map((login) => concat([known('Authorization: '), login]));
  const lines = [...args.values('-H --header'), ...logins].map(({ text, origins }) =>
    known(`> ${text.replaceAll(HOLE, SOME_SECRET)}\n`, origins),
  );
  return concat(lines);
}

function curl(call: Call): Value {
  const args = parseArgs(call.args, { valued: VALUED });
  if (args.has('-h --help -V --version -M --manual')) return UNKNOWN;
  const given = [...args.operands, ...args.values('--url')];
  const outputs = args.options.filter(({ name }) => /^(?:-[oO]|--output|--remote-name)$/.test(name));
  for (const file of args.values('-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr')) {
    if (file.text !== '-') call.site.files.write(file, 'replace');
  }
  const printed = (given.length > 0 ? given : [UNKNOWN]).map((url, index) => {
    const body = fetched(url, args, call);
    const file =
      outputs[index]?.value ?? (outputs[index] || args.has('--remote-name-all') ? remoteName(url) : undefined);
    if (!file || file.text === '-') return body;
    const path = inside(args.value('--output-dir'), file);
    const isKept = args.has('--no-clobber --skip-existing') && call.site.files.kind(path.text) === 'file';
    if (!isKept) call.site.files.write(path, args.has('-C --continue-at') ? 'append' : 'replace', body);
    return args.has('-w --write-out') ? UNKNOWN : EMPTY;
  });
  const showsHeaders = args.has('-v --verbose') && !args.has('--stderr');
  return showsHeaders ? { ...concat(printed), errors: sentHeaders(args) } : concat(printed);
}

export const curlPrograms: Programs = { 'curl curlie': curl };
