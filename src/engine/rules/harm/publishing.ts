import { type Rule, rule } from '../../model/rule.ts';
import { productionName } from '../../scan/stages.ts';
import { messageRequest, paymentRequest } from './apis.ts';
import { describe, domainRule } from './describe.ts';

const deployByPush = rule({
  id: 'publish/deploy-by-push',
  summary: 'Pushes to a git remote that deploys what it receives, such as `heroku` or `production`.',
  level: 'ask',
  on: ['push'],
  check({ remote = '', scope }) {
    const deploys = /^(?:heroku|dokku|live)$/.test(remote) || (/^[\w-]+$/.test(remote) && productionName([remote]));
    const harm = { by: `git push ${remote}`, loss: 'replace what live users are served', target: remote };
    return deploys ? describe(harm, scope, 'Push to `origin`, or to a staging remote.') : undefined;
  },
  examples: {
    fires: ['git push heroku main', 'git push production HEAD:main'],
    passes: ['git push heroku-staging HEAD:main', 'git push origin fix-prod-crash'],
  },
});

export const publishingRules: readonly Rule[] = [
  deployByPush,
  domainRule({
    id: 'publish/package',
    summary: 'Publishes or withdraws a package, an image or a release.',
    level: 'ask',
    domain: 'package',
    safer: 'Build or pack it locally to check it, and leave the release to the user.',
    examples: {
      fires: ['npm publish', 'cargo publish', 'docker push ghcr.io/acme/app:1.0'],
      passes: ['npm publish --dry-run', 'npm pack', 'docker push localhost:5000/app'],
    },
  }),
  domainRule({
    id: 'publish/deploy',
    summary: 'Deploys to production.',
    level: 'ask',
    domain: 'deploy',
    safer: 'Deploy to a preview or staging target instead.',
    examples: {
      fires: ['vercel --prod', 'fly deploy', 'netlify deploy --prod'],
      passes: ['vercel deploy', 'fly deploy --app shop-staging', 'netlify deploy'],
    },
  }),
  domainRule({
    id: 'publish/message',
    summary: 'Sends mail or a message to other people.',
    level: 'ask',
    domain: 'message',
    byRequest: messageRequest,
    safer: 'Write a draft and show it to the user.',
    examples: {
      fires: ['mail -s Hello team@example.com < README.md', { tool: 'mcp__resend__send-email', input: {} }],
      passes: [{ tool: 'mcp__gmail__create_draft', input: { to: 'team@example.com' } }],
    },
  }),
  domainRule({
    id: 'publish/payment',
    summary: 'Moves real money.',
    level: 'ask',
    domain: 'payment',
    byRequest: paymentRequest,
    safer: 'Use test mode, or leave the payment to the user.',
    examples: {
      fires: ['stripe refunds create --charge ch_1 --live', { tool: 'mcp__stripe__create_refund', input: {} }],
      passes: ['stripe refunds create --charge ch_1', { tool: 'mcp__stripe__list_refunds', input: {} }],
    },
  }),
];
