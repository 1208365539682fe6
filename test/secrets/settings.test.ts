import { describe, expect, test } from 'vitest';
import { outcomes } from '../support/outcomes.ts';

const project = outcomes({
  pass: [
    'docker inspect web',
    "docker inspect web | jq '.[0].Config.Env'",
    `docker inspect web | jq '.[0].Config.Env[] | select(startswith("DB_PASSWORD"))'`,
    "curl http://$(docker inspect -f '{{.NetworkSettings.IPAddress}}' web):8080/health",
    'terraform state pull | jq .serial',
    'terraform output -json | jq -r .bucket_name.value',
    'terraform output bucket_name',
    'PGPASSWORD=$(terraform output -json | jq -r .db_password.value) psql -c "select 1"',
    'kubectl get deploy api -o yaml',
    "kubectl get pod api -o jsonpath='{.spec.volumes[0].secret.secretName}'",
    'helm get values api | yq .auth.existingSecret',
    'jq .password package.json',
    'kubectl get pod api -o json | jq .spec.automountServiceAccountToken',
  ],
  ask: [
    "terraform state pull | jq -r '.resources[].instances[].attributes.password'",
    'tofu output -json | jq -r .db_password.value',
    'terraform output db_password',
    'terragrunt output -no-color -raw api_token',
    'pulumi stack export --show-secrets',
    'helm get values api | yq .auth.password',
    'kubectl get configmap,secret -o yaml',
    `kubectl get pod api -o jsonpath='{.spec.containers[0].env[?(@.name=="DB_PASSWORD")].value}'`,
    `kubectl get pod api -o json | jq -r '.spec.containers[].env[] | select(.name == "API_KEY") | .value'`,
    'aws lambda get-function-configuration --function-name api --query Environment.Variables.DB_PASSWORD',
  ],
});

/** What the model is shown of a command's output, with `#` for each mask. */
function shown(command: string, stdout: string) {
  const { findings } = project.judge({ tool: 'Bash', input: { command }, response: { stdout, stderr: '' } });
  return (findings[0]?.rewrite?.(stdout) ?? stdout).replace(/\[masked by catchfall: [^\]]+\]/g, '#');
}

const json = (value: unknown) => JSON.stringify(value, null, 2);
const step = (value: unknown) => ({ type: 'get_attr', value });
const STATE = json({
  outputs: { dsn: { value: { u: '«x blue»' }, sensitive: true }, host: { value: 'db1', type: 'string' } },
  resources: [
    {
      attributes: { id: 'none', length: 16, result: '«blue cat»', input: { value: { host: 'db1', login: '«otter»' } } },
      sensitive_attributes: [[step('result')], [step('input'), step('login')]],
    },
    { attributes: { copy: '«blue cat»', password: '«tiger»', secret_string: '«lion»', password_wo: null } },
  ],
});

// «…» stands around what must be masked. All else must stay.
describe.each([
  ['docker inspect web', json({ Env: ['DB_PASSWORD=«blue cat»', 'PORT=80', 'DB_PASSWORD_FILE=/run/db', 'API_KEY='] })],
  ['podman container inspect db', json({ Env: ['POSTGRES_PASSWORD=postgres', 'URL=mysql://app:«otter»@db/app'] })],
  ['sudo nerdctl inspect web | grep -i pass', '    "MYSQL_ROOT_PASSWORD=«otter»",\n    "SMTP_PASS=«a\\"b»"'],
  ["docker inspect -f '{{.Config}}' web", '{web [PATH=/bin JWT_SECRET=«otter» TZ=UTC] [node --token=«lion» -v]}'],
  ["docker inspect web | jq -r '.[0].Config.Env[]'", 'PGPASSWORD=«blue cat»\nGPG_KEY=A035C8C1\nHOME=/root'],
  [
    'docker inspect db',
    json([
      'MYSQL_ALLOW_EMPTY_PASSWORD=yes',
      'MYSQL_RANDOM_ROOT_PASSWORD=1',
      'CORS_ALLOW_CREDENTIALS=include',
      'AUTH=oidc',
      'SSL_PRIVATE_KEY=/etc/ssl/private/web.key',
      'API_KEY=«/Ot7er/Pond»',
      'DB_PASSWORD=«yesterday»',
    ]),
  ],
  ['kubectl describe ingress web', 'nginx.ingress.kubernetes.io/auth-secret: basic-auth\nAUTH_SECRET: «otter»'],
  ['terraform state pull', STATE],
  ['echo state; tofu state pull | head -n 60', `state\n${STATE.slice(0, -40)}`],
  ['terraform show -json', '{"values":{"in":{"a":"open","b":"«otter»"}},"sensitive_values":{"in":{"b":true}}}'],
  ['terraform show -json plan', '{"after":{"l":["open","«otter»"]},"after_sensitive":{"l":[false,true]}}'],
  [
    'terraform output -json',
    json({ a: { sensitive: true, value: '«otter»' }, b: { sensitive: false, value: 'open' } }),
  ],
  ['terraform state show a.b', '  password = (sensitive value)\n  api_key  = "«otter»"\n  name     = "api"'],
  ['pulumi stack export', json({ inputs: { masterPassword: '«otter»', token: { ciphertext: 'v1' } } })],
  [
    'kubectl get pod api -o yaml',
    `automountServiceAccountToken: true
env:
- name: DB_PASSWORD
  value: «blue cat»
- name: API_TOKEN
  valueFrom:
    secretKeyRef:
      key: token
- name: MODE
  value: live
last: '{"env":[{"name":"DB_PASSWORD","value":"«blue cat»"}]}'
secret:
  secretName: api-tls`,
  ],
  [
    'kubectl get deploy api -o json',
    json({ env: [{ name: 'API_KEY', value: '«otter»' }], last: JSON.stringify({ name: 'API_KEY', value: '«otter»' }) }),
  ],
  ['kubectl describe pod api', "  DB_PASSWORD:  «otter»\n  API_KEY:      <set to the key 'k' in secret 's'>"],
  ['helm get values api', "auth:\n  password: '«otter»'\n  existingSecret: db-login\n  usePassword: yes\nimage: api"],
  [
    'helm get manifest api',
    '---\nkind: Secret\ndata:\n  url: «b3R0ZXI=»\ntype: Opaque\n---\nkind: ConfigMap\ndata:\n  url: open\n',
  ],
  [
    'aws ecs describe-task-definition --task-definition api',
    json([
      { name: 'DB_PASSWORD', value: '«otter»' },
      { name: 'API_KEY', valueFrom: 'arn:aws:secretsmanager:eu-west-1:1:secret:api-key' },
    ]),
  ],
  ['cat compose.yaml', 'environment:\n  - DB_PASSWORD=otter\n  - URL=mysql://app:otter@db/app'],
  ['docker logs web', 'password: required'],
])('%s', (command, marked) => {
  test('shows all but the secrets', () => {
    expect(shown(command, marked.replace(/[«»]/g, ''))).toBe(marked.replace(/«[^»]*»/g, '#'));
  });
});
