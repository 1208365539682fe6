import { afterAll, expect, test } from 'vitest';
import { sampleProject } from '../support/project.ts';

const sample = sampleProject();
afterAll(sample.remove);

test.each([
  ['git tag -l | xargs git push --delete origin', /would delete each ref that it is given on the remote/],
  ['aws s3 sync --delete ./dist s3://assets', /everything at s3:\/\/assets that the source lacks\.$/],
  ['aws s3 sync ./dist s3://assets --delete --acl private', /everything at s3:\/\/assets that/],
  ['az storage blob sync -c site -s dist', /everything at the destination that/],
  ['cat app.yaml | kubectl delete -f -', /would delete what it selects from the cluster\.$/],
  ['vercel --prod', /what live users are served\.$/],
  ['scp /tmp/.bashrc web:', /replace ~\/\.bashrc, which every new shell on web reads\.$/],
])('%s says what would be lost', (command, message) => {
  expect(sample.judge(command).findings[0]?.message).toMatch(message);
});

test.each([
  ['git reset --hard origin/main', /`git stash`.*`git branch NAME`/, 'git stash && git branch saved'],
  ['psql -c "DROP DATABASE app"', /new name/, 'psql -c "CREATE DATABASE app_2"'],
  [
    'git checkout main && git branch -D feature/login',
    /Push or merge/,
    'git push origin feature/login && git branch -D feature/login',
  ],
])('%s has a safer way that fits and passes', (command, safer, followed) => {
  expect(sample.judge(command).findings[0]?.safer).toMatch(safer);
  expect(sample.judge(followed).decision).toBe('pass');
});
