import type { Call, Programs } from '../../model/site.ts';
import { isKnown, type Value } from '../../model/value.ts';
import { type Args, parseArgs } from '../args.ts';
import { fetchInto } from '../sync.ts';

/** Copies from a bucket or a container to this machine, which are judged by the files they replace. */

const VALUED = '--profile --region --endpoint-url --project --exclude --include -x --namespace -c --container';
const DELETES = '--delete --delete-removed --delete-unmatched-destination-objects';
const UNLISTED = /^--(?!recursive$|delete|quiet$)[\w-]+$/;

interface Download {
  readonly args: Args;
  readonly verb: string;
  readonly sources: readonly Value[];
  readonly to: Value;
}

function isRemote({ text }: Value): boolean {
  return /^(?![./~]|[A-Z]:[\\/]).*:/.test(text);
}

/** Nothing, unless every source is elsewhere and the one destination is sure to be here. */
export function downloadOf({ name, args: words }: Call): Download | undefined {
  const args = parseArgs(words, { valued: /^(?:kubectl|oc)$/.test(name) ? `${VALUED} -n` : VALUED });
  // The word after an unlisted option may be its value.
  const loose = new Set(words.filter((_, index) => UNLISTED.test(words[index - 1]?.text ?? '')));
  const at = args.operands.findIndex(({ text }) => /^(?:cp|mv|get|copy|copyto|move|r?sync)$/.test(text));
  const [verb, ...sources] = args.operands.filter(
    (word, index) => index === at || (index > at && (isRemote(word) || !loose.has(word))),
  );
  const to = sources.pop();
  if (at < 0 || at > 2 || !verb || !to || sources.length === 0 || !sources.every(isRemote)) return undefined;
  const isHere = (isKnown(to) || /^[./]/.test(to.text)) && !isRemote(to) && to.text !== '-';
  return isHere ? { args, verb: verb.text, sources, to } : undefined;
}

function download(call: Call): void {
  const found = downloadOf(call);
  if (!found) return;
  const { args, verb, sources, to } = found;
  const syncs = verb.endsWith('sync');
  const isRclone = call.name === 'rclone';
  if (args.has('--help --dry-run --dryrun') || ((syncs || isRclone) && args.has('-n'))) return;
  const options = {
    exact: syncs || isRclone || (call.name === 'aws' && args.has('--recursive')),
    mirror: syncs && (isRclone || args.has(DELETES) || (call.name === 'gsutil' && args.has('-d'))),
    keep: args.has('--no-clobber --ignore-existing --skip-existing'),
  };
  for (const source of sources) fetchInto(source, to, options, call.site);
}

export const downloads: Programs = {
  'aws gcloud gsutil rclone s3cmd docker docker-compose podman kubectl oc': download,
};
