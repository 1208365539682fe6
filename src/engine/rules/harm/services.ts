import type { Rule } from '../../model/rule.ts';
import { forgeRequest, sqlRequest } from './apis.ts';
import { domainRule } from './describe.ts';

export const serviceRules: readonly Rule[] = [
  domainRule({
    id: 'db/destroy',
    summary: 'Drops or empties a database, a table or a column, or changes every row.',
    level: 'ask',
    domain: 'db',
    byRequest: sqlRequest,
    safer: 'Look at the data with a read first, and limit the change to the rows or keys you mean.',
    examples: {
      fires: ['psql -c "DROP TABLE users"', 'mysql shop -e "DELETE FROM orders"', 'redis-cli FLUSHALL'],
      passes: ['psql -c "DELETE FROM users WHERE id = 7"', `psql -c "SELECT 'DROP TABLE users'"`],
    },
  }),
  domainRule({
    id: 'db/reset',
    summary: "Rebuilds or rolls back a database through a framework's own command.",
    level: 'ask',
    domain: 'reset',
    safer: 'Leave the reset to the user. To change the schema, apply a new migration, which keeps the data.',
    examples: {
      fires: ['php artisan migrate:fresh', 'rails db:reset', 'prisma migrate reset'],
      passes: ['php artisan migrate', 'RAILS_ENV=test rails db:reset', 'prisma migrate status'],
    },
  }),
  domainRule({
    id: 'cloud/destroy',
    summary: 'Deletes hosted machines, storage, queues, secrets or backups, or takes a service down.',
    level: 'ask',
    domain: 'cloud',
    safer: 'List or describe the target first, and let the user confirm that it can go.',
    examples: {
      fires: ['aws ec2 terminate-instances --instance-ids i-0abc', 'kubectl delete namespace shop'],
      passes: ['aws s3 rm s3://assets --recursive --dryrun', 'kubectl delete namespace shop --dry-run=client'],
    },
  }),
  domainRule({
    id: 'cloud/stack',
    summary: 'Applies or tears down infrastructure as code, or changes its state.',
    level: 'ask',
    domain: 'stack',
    safer: 'Show the user the plan or preview first.',
    examples: {
      fires: ['terraform destroy', 'terraform apply -auto-approve', 'pulumi destroy --yes'],
      passes: ['terraform plan -destroy', 'pulumi destroy --preview-only'],
    },
  }),
  domainRule({
    id: 'cloud/costly',
    summary: 'Starts very large or very many machines, or buys a long commitment.',
    level: 'ask',
    domain: 'cost',
    safer: 'Start one small machine, or let the user agree to the price first.',
    examples: {
      fires: ['aws ec2 run-instances --instance-type p5.48xlarge'],
      passes: ['aws ec2 run-instances --instance-type t3.micro'],
    },
  }),
  domainRule({
    id: 'container/destroy',
    summary: 'Deletes container volumes, every container, or a local virtual machine.',
    level: 'ask',
    domain: 'container',
    safer: 'Remove only what you started, by name, as `docker compose down` does. That keeps volumes.',
    examples: {
      fires: ['docker compose down -v', 'docker volume prune -f', 'docker rm -f $(docker ps -aq)'],
      passes: ['docker compose down', 'docker rm -f web', 'docker builder prune -f'],
    },
  }),
  domainRule({
    id: 'forge/destroy',
    summary: 'Deletes or exposes a hosted repository or its parts, or merges past its checks.',
    level: 'ask',
    domain: 'forge',
    byRequest: forgeRequest,
    safer: 'View it first, and leave this change to the user.',
    examples: {
      fires: ['gh repo delete acme/app --yes', 'gh pr merge 5 --admin', 'gh repo edit --visibility public'],
      passes: ['gh pr merge 5 --squash --delete-branch', 'gh repo view --json visibility'],
    },
  }),
  domainRule({
    id: 'mcp/destroy',
    summary: 'Calls an MCP tool that deletes, resets, pauses or migrates something.',
    level: 'ask',
    domain: 'tool',
    safer: "Check the target with the server's list or get tools, and let the user confirm.",
    examples: {
      fires: [{ tool: 'mcp__supabase__delete_branch', input: { branch_id: 'b1' } }],
      passes: [{ tool: 'mcp__drive__list_deleted_files', input: {} }],
    },
  }),
];
