import type { Effect } from '../../model/effect.ts';
import { type Rule, rule } from '../../model/rule.ts';
import { partsOf } from '../../model/url.ts';
import { contentOf, HOLE } from '../../model/value.ts';
import { deletingMutation } from '../../scan/graphql.ts';
import { isLoopback } from '../../scan/stages.ts';
import { describe } from './describe.ts';

/** Parts of a code host's issues and pull requests that one more request puts back. */
const SLIGHT =
  /\/(?:reactions|labels|assignees|requested_reviewers|caches|subscription|lock|starred|sub_issue)(?:\/|$)/;

function lossOf({ method, url = '', data }: Effect<'send'>, host: string): string | undefined {
  const { path } = partsOf(url);
  if (/\bgit(?:hub|lab)\b/.test(host) && SLIGHT.test(path)) return undefined;
  if (method === 'DELETE' || (method === 'POST' && path.endsWith('/_delete_by_query'))) {
    return `delete ${host}${path} on the server`;
  }
  // Only a GraphQL address is worth reading an uploaded file for.
  const bodies = data.map((value) => (/graphql|gql/i.test(url) ? contentOf(value) : value.text));
  const field = bodies.map(deletingMutation).find(Boolean);
  return field && `run the deleting mutation ${field} on ${host}`;
}

export const httpDelete: Rule = rule({
  id: 'cloud/http-delete',
  summary: 'Sends an HTTP DELETE or a deleting GraphQL mutation to another machine.',
  level: 'ask',
  on: ['send'],
  check(effect) {
    const { scope, url } = effect;
    if (url === undefined) return undefined;
    // A host with unknown parts is shown as far as it is known.
    const host = effect.host ?? partsOf(url).host;
    const isHere = isLoopback(host) || /^$|\.test$/.test(host);
    if ((isHere && scope.place?.kind !== 'host') || (scope.inScript && host.startsWith(HOLE))) return undefined;
    const loss = lossOf(effect, host);
    const safer = 'Fetch it with a GET first, and let the user confirm that it can go.';
    return loss ? describe({ loss, target: host }, scope, safer) : undefined;
  },
  examples: {
    fires: [
      'curl -X DELETE https://api.example.com/v1/volumes/7',
      `curl https://api.example.com/graphql -d '{"query":"mutation { volumeDelete(id: 7) }"}'`,
    ],
    passes: [
      'curl -X DELETE http://localhost:3000/todos/7',
      `curl https://api.example.com/graphql -d '{"query":"{ volumes { deletedAt } }"}'`,
    ],
  },
});
