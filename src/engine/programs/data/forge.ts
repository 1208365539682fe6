import type { Call, Programs } from '../../model/site.ts';
import { concat, known, UNKNOWN, type Value } from '../../model/value.ts';
import { type Args, parseArgs } from '../args.ts';
import { inputOf } from './input.ts';
import { downloaded, request, withFile } from './request.ts';

/** `gh` and `glab`, as far as they fetch what other people wrote or post what is here. */

const API_VALUED =
  '-X --method -f --raw-field -F --field -H --header --input -q --jq -t --template --hostname --cache -p --preview';
const VALUED = `-R --repo -b --body -F --body-file --notes-file -t --title -n --notes -m --message -d --desc --description
  -c --comment -f --filename -l --label -a --assignee --add -B --base -H --head --json -q --jq --template`;

const FETCHES =
  /^(?:(?:issue|pr|mr|discussion) (?:view|list|diff|status)|(?:release|repo|gist|snippet|run) view|search \w+)$/;
const POSTS = /^(?:issue|pr|mr|release|gist|snippet) (?:create|new|comment|note|edit|review|close|merge|upload)$/;

function api(call: Call, host: string): Value {
  const args = parseArgs(call.args.slice(1), { valued: API_VALUED });
  const [endpoint = UNKNOWN] = args.operands;
  const base = `https://${args.value('--hostname')?.text ?? host}${endpoint.text[0] === '/' ? '' : '/'}`;
  return request(call.site, {
    url: endpoint.text.includes('://') ? endpoint : concat([known(base), endpoint]),
    method: args.value('-X --method')?.text,
    bodies: [
      ...args.values('-f --raw-field'),
      ...args.values('-F --field').map((field) => withFile(field, /^[^=]*=@/, call)),
      ...args.values('--input').map((file) => inputOf([file], call)),
    ],
    headers: args.values('-H --header'),
  });
}

function posted(args: Args, call: Call): Value[] {
  const [noun, , ...rest] = args.operands;
  const texts = args.values('-b --body -t --title -n --notes -m --message -d --desc --description -c --comment');
  const files = args.values('-F --body-file --notes-file').map((file) => inputOf([file], call));
  if (noun?.text === 'gist' || noun?.text === 'snippet')
    return [...texts, inputOf([...rest, ...args.values('-a --add')], call)];
  const assets = noun?.text === 'release' ? rest.slice(1).map((file) => inputOf([file], call)) : [];
  return [...texts, ...files, ...assets];
}

function asset({ args: words, site }: Call): Value | undefined {
  const args = parseArgs(words, { valued: '-O --output' });
  const file = args.value('-O --output');
  const content = downloaded(known('a release on GitHub'));
  if (file?.text === '-') return content;
  if (file && (args.has('--clobber') || site.files.kind(file.text) === 'missing'))
    site.files.write(file, 'replace', content);
  return undefined;
}

function forge(call: Call): Value | undefined {
  const host = call.name === 'gh' ? 'github.com' : 'gitlab.com';
  if (call.args.some(({ text }) => text === '--help')) return undefined;
  if (call.args[0]?.text === 'api') return api(call, call.name === 'gh' ? `api.${host}` : host);
  const args = parseArgs(call.args, { valued: VALUED });
  const action = concat(args.operands.slice(0, 2), ' ').text;
  if (action === 'release download') return asset(call);
  if (FETCHES.test(action)) return downloaded(concat([known(call.name), ...args.operands.slice(0, 3)], ' '));
  if (POSTS.test(action)) call.site.emit({ kind: 'send', host, data: posted(args, call), credentials: [] });
  return undefined;
}

export const forges: Programs = { 'gh glab': forge };
