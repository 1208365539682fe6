import { expect, onTestFinished, test } from 'vitest';
import { sampleProject } from '../support/project.ts';

test.each([
  [{ packs: ['git-protection'] }, ['git/force-push-protected', 'git/push-protected']],
  [{ rules: { 'git/force-push-protected': 'off' } }, ['git/force-push']],
])('under %j, a force push to main suggests a lease only where that is allowed', (config, rules) => {
  const sample = sampleProject({ '{{home}}/.catchfall/config.json': JSON.stringify(config) });
  onTestFinished(sample.remove);
  expect(sample.judge('git push --force origin main').findings.map(({ rule }) => rule)).toEqual(rules);
});
