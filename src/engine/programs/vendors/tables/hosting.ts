import { settingIn } from '../line.ts';
import type { Vendors } from '../vendor.ts';
import { COMMITS, GONE_WITH_DATA, MAILS, OPENS_UP, ROLLS_BACK, WIPES } from './losses.ts';

const LIVE = 'replace what live users are served';
const OVERWRITES = 'overwrite the whole target database';
const MIGRATES = 'apply migrations to the remote database';
const UNSET = 'delete the setting {}, whose value cannot be read back';

export const hosting: Vendors = {
  'vercel vc': {
    valued: '-t --token -S --scope --cwd -e --env -b -m',
    pass: ['build|pull|dev|ls|list|logs|inspect|link', '.. status', '--skip-domain'],
    cloud: {
      'env rm|remove': UNSET,
      'remove|rm': 'delete the deployments of {the project}',
      '* rm|remove|del|delete': GONE_WITH_DATA,
      'blob delete-store|empty-store': GONE_WITH_DATA,
      'blob store rm|remove': GONE_WITH_DATA,
    },
    cost: { 'buy *': COMMITS, 'domains buy': COMMITS },
    deploy: { '--prod': LIVE, '--target=production': LIVE, 'promote|rollback': LIVE },
    safer: { deploy: 'Run `vercel deploy` without `--prod` for a preview.' },
  },
  'netlify ntl netlify-cli': {
    valued: '-d --dir -s --site -m -a',
    cloud: {
      'env:unset|env:delete|env:remove': UNSET,
      'env:import -r|--replace-existing': 'delete every setting that the file does not list',
      '*:delete': GONE_WITH_DATA,
      'api delete*': GONE_WITH_DATA,
    },
    reset: { 'database|db reset': WIPES },
    deploy: { 'deploy --prod|-p|--prod-if-unlocked|--prodIfUnlocked': LIVE },
    safer: { deploy: 'Run `netlify deploy` without `--prod` for a draft.' },
  },
  'fly flyctl': {
    valued: '-c --config -r --region -t -i --image',
    target: '-a --app',
    env: 'FLY_APP',
    settings: (args, site) =>
      args.has('-a --app -c --config') ? [] : settingIn(site, 'fly.toml', /^app *= *["']([\w-]+)/m),
    pass: ['console|wireguard|agent'],
    cloud: {
      'secrets unset': UNSET,
      '.. destroy|delete|remove|rm': GONE_WITH_DATA,
      'scale count .. 0|*=0': 'destroy every such machine of {the app}',
      'ips release': 'give up the address {} for good',
    },
    deploy: { 'deploy !--build-only !@trial': LIVE },
  },
  'heroku dokku': {
    valued: '-r --remote -c --confirm',
    target: '-a --app',
    env: 'HEROKU_APP',
    db: {
      'pg:reset': 'delete all data in {the database}',
      'pg:backups:restore|pg:copy|pg:push': OVERWRITES,
      'pg:backups restore': OVERWRITES,
    },
    cloud: {
      'config:unset|config:remove': UNSET,
      'destroy|*:destroy|*:delete|addons:remove|domains:remove|domains:clear|certs:remove': GONE_WITH_DATA,
      'ps:scale|dyno:scale|scale .. *=0|*=0:*': 'stop every such dyno of {the app}',
      'maintenance:on|container:rm': 'take {the app} offline',
      'apps:transfer': 'hand the app to {another owner}',
    },
    deploy: { 'container:release|pipelines:promote|rollback|releases:rollback !@trial': LIVE },
  },
  railway: {
    valued: '-e --environment',
    target: '-s --service -p --project -v --volume',
    pass: ['run|shell|local'],
    cloud: { down: 'remove the latest deployment', '.. delete|remove|rm': GONE_WITH_DATA },
    deploy: { 'up|redeploy !@trial': LIVE },
  },
  wrangler: {
    valued: '-e --env -c --config --command --file',
    env: 'CLOUDFLARE_ENV',
    idle: '--local',
    // From version 4 on, keys and objects are those of the local simulator unless `--remote` is given.
    settings: (_, site) =>
      settingIn(site, 'node_modules/wrangler/package.json', /"version": "([4-9]|\d\d)\./).map(() => 'localhost'),
    pass: ['kv key|bulk delete !--remote @local', 'r2 object delete !--remote @local'],
    cloud: {
      delete: 'delete the Worker {}',
      'd1 time-travel restore': 'put the database {} back to an earlier state',
      '.. delete|purge|delete-vectors': GONE_WITH_DATA,
      'r2 bucket dev-url enable': OPENS_UP,
    },
    message: { 'email sending send|send-raw': MAILS },
    db: { 'd1 migrations apply --remote !@trial': 'change the schema of the live database {}' },
    deploy: {
      'deploy|publish|rollback !@trial': LIVE,
      'versions deploy !@trial': LIVE,
      'pages deploy|publish --branch=main|master|prod*': LIVE,
      'pages deploy|publish !--branch': LIVE,
    },
    safer: { deploy: 'Add `--dry-run`, or deploy to a staging environment or a preview branch.' },
  },
  'firebase firebase-tools': {
    valued: '-P --project --only -m',
    pass: ['hosting:channel:*|emulators:*|target:*'],
    cloud: {
      '*:delete|*:bulkdelete|*:remove|*:destroy|*:secrets:prune|ext:uninstall': GONE_WITH_DATA,
      'functions:config:unset': UNSET,
      'database:set|database:import': 'overwrite all data under {the path}',
      'hosting:disable': 'take the site offline',
    },
    deploy: { 'deploy !@trial': LIVE, 'hosting:clone * *:live': LIVE, 'dataconnect:sql:migrate !@trial': MIGRATES },
    safer: { deploy: 'Use `firebase hosting:channel:deploy preview` for a preview.' },
  },
  supabase: {
    valued: '--workdir --db-url',
    target: '--project-ref',
    reset: {
      'db reset --linked|--db-url': 'drop all data in the remote database and rebuild it',
      'db reset': 'drop all data in the local database and rebuild it',
      'migration|migrations down': ROLLS_BACK,
      'stop --no-backup': "delete the local database's volume",
    },
    cloud: { 'secrets unset': UNSET, '* delete|rm': GONE_WITH_DATA },
    deploy: {
      'db push !--local !@local': MIGRATES,
      'migration|migrations up --linked|--db-url !@local': MIGRATES,
      'functions deploy @production': LIVE,
    },
  },
  'neon neonctl pscale turso atlas upstash xata ccloud aiven avn': {
    pass: ['config|auth|org switch'],
    cloud: {
      '.. delete|destroy|terminate': GONE_WITH_DATA,
      'branch|branches reset|restore': 'discard the data of the branch {}',
    },
    reset: {
      'schema clean': 'drop everything in the database',
      'schema apply --auto-approve': 'change the schema unreviewed, dropping what it does not list',
      'migrate down': ROLLS_BACK,
    },
    deploy: { 'deploy-request deploy': 'change the schema of the production branch' },
  },
  'render koyeb northflank porter modal cf platform upsun sanity': {
    pass: ['config|run|shell|serve'],
    cloud: { '.. delete|delete-*|destroy|*:delete': GONE_WITH_DATA, 'volume rm': GONE_WITH_DATA },
    deploy: { 'deploy|push @production': LIVE },
  },
  convex: {
    db: { 'import --replace|--replace-all': 'replace the existing data' },
    deploy: { 'deploy !--preview-create !--preview-name': LIVE },
  },
  kamal: {
    valued: '-d --destination',
    cloud: { '.. remove': 'remove {the app} and its data from the servers' },
    deploy: { 'deploy|redeploy|rollback !@trial': LIVE },
  },
  'cap mina dep envoy vapor': { deploy: { '.. deploy|deploy:rollback @production': LIVE } },
  deployctl: { deploy: { 'deploy --prod': LIVE } },
  'eas eas-cli': {
    deploy: { submit: 'submit a build to an app store', 'update|deploy @production': LIVE, 'deploy --prod': LIVE },
  },
  fastlane: { deploy: { '.. deliver|supply|release|upload_to_*_store': 'submit a build to an app store' } },
  shopify: {
    cloud: { 'theme delete': GONE_WITH_DATA },
    deploy: {
      'theme publish': LIVE,
      'theme push --live|--allow-live|--publish': LIVE,
      'app deploy !--no-release': LIVE,
    },
  },
  'gh-pages': { deploy: { '-d|--dist': LIVE } },
  mkdocs: { deploy: { 'gh-deploy': LIVE } },
  surge: { cloud: { teardown: 'take the site {} offline' } },
  stripe: {
    pass: ['* list|retrieve|search', 'get|logs|listen|login'],
    payment: { '--live': 'change live payment data, which can move real money' },
  },
};
