import { type Example, type Rule, rule } from '../../model/rule.ts';
import { findSecrets } from '../../scan/secrets.ts';
import { describeSecrets } from './origins.ts';

/** What a monitor prints comes as a prompt, and a hook can only block a prompt or let it through. */
const MONITOR_EVENT = /^<summary>Monitor /m;

function printing(line: string, description = 'errors'): Example {
  const response = `<task-notification>\n<summary>Monitor event: "${description}"</summary>\n<event>${line}</event>\n</task-notification>`;
  return { tool: 'Agent', input: {}, response };
}

export const monitored: Rule = rule({
  id: 'secret/monitor',
  summary: 'A line that the Monitor tool reports holds a secret. It cannot be masked, so the event is withheld.',
  level: 'deny',
  on: ['receive'],
  check({ channel, text }) {
    const secrets = channel === 'agent' && MONITOR_EVENT.test(text) ? findSecrets(text) : [];
    if (secrets.length === 0) return undefined;
    return {
      message: `A monitor's event holds ${describeSecrets(secrets)}, and Claude Code lets no hook mask it.`,
      safer: "Read the monitor's output file instead, which is masked, or have its command leave such values out.",
    };
  },
  examples: {
    fires: [printing('charge failed with {{secret:stripe}}'), printing('{{secret:github}}', 'errors\nof the app')],
    passes: [printing('charge failed'), { tool: 'Agent', input: {}, response: 'The key is {{secret:stripe}}.' }],
  },
});
