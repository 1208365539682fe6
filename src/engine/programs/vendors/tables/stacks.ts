import type { Site } from '../../../model/site.ts';
import type { Args } from '../../args.ts';
import { environment, settingIn } from '../line.ts';
import type { Vendors } from '../vendor.ts';
import { CHANGES_PRODUCTION } from './losses.ts';

const TEARS_DOWN = 'tear down {every resource that it manages}, databases and their data included';
const UNINSTALLS = 'delete {what it names} from the cluster, with what it manages';
const APPLIES = 'change real infrastructure, which can replace or delete resources and their data';

/** Where a call remembers that an earlier step switched the context. */
export const KUBE_CONTEXT = 'kube context';

/** The context that kubectl and its kin use when the command names none. */
function kubeContext(args: Args, site: Site): string[] {
  if (args.has('--context --kube-context -s --server --kube-apiserver')) return [];
  const given = args.value('--kubeconfig') ?? site.variable('KUBECONFIG');
  const file = given?.text ?? `${site.variable('HOME')?.text}/.kube/config`;
  const switched = site.memory.get(KUBE_CONTEXT);
  return switched === undefined ? settingIn(site, file, /^current-context: *["']?([^\s"']+)/m) : [switched];
}

function helmContext(args: Args, site: Site): string[] {
  const chosen = args.has('--kube-context') ? [] : environment(site, 'HELM_KUBECONTEXT');
  return chosen.length > 0 ? chosen : kubeContext(args, site);
}

export const stacks: Vendors = {
  'terraform tofu terragrunt tf': {
    singleDash: true,
    valued: '-var -var-file -working-dir -terragrunt-working-dir',
    target: '-target',
    env: 'TF_WORKSPACE AWS_PROFILE',
    settings: (_, site) => settingIn(site, '.terraform/environment', /^(\S+)/),
    pass: ['plan|output|validate|init|import|console', 'run|run-all plan'],
    stack: {
      '.. destroy|destroy-all': TEARS_DOWN,
      '.. apply -destroy': TEARS_DOWN,
      '.. apply|apply-all !-refresh-only': APPLIES,
      'state rm|remove': 'forget {the resources}, which then run on unmanaged',
      'state push': 'overwrite the shared state',
      'workspace delete': 'delete the workspace {} and its state',
      'force-unlock': 'break a lock that another run may hold, which can corrupt the state',
    },
    safer: { stack: 'Run `plan` (with `-destroy` for a teardown) and show the user the result.' },
  },
  pulumi: {
    valued: '-C --cwd',
    target: '-s --stack',
    idle: '--preview-only',
    stack: {
      'destroy|down|dn': TEARS_DOWN,
      'up|update': APPLIES,
      'stack rm|remove|delete': 'delete the stack {} with its state and history',
      'state delete|remove|rm': 'forget {the resource}, which then runs on unmanaged',
      'env rm|remove': 'delete the environment {} and its secrets',
    },
    safer: { stack: 'Run `pulumi preview` and show the user the result.' },
  },
  'cdk aws-cdk cdktf cdktf-cli': {
    valued: '-a --app -c --context --profile',
    env: 'AWS_PROFILE',
    ignoresDryRun: [''],
    stack: { destroy: TEARS_DOWN, 'deploy|apply !--no-execute': APPLIES },
    safer: { stack: 'Run `cdk diff` and show the user the result.' },
  },
  'serverless sls sst sam copilot amplify ampx eb chalice zappa': {
    valued: '-s --stage --profile',
    target: '--stack-name',
    env: 'AWS_PROFILE',
    stack: {
      'remove|delete $': TEARS_DOWN,
      'terminate|undeploy': TEARS_DOWN,
      'app|env|svc|sandbox delete|remove': TEARS_DOWN,
    },
    deploy: { '.. deploy|push|publish|update @production': CHANGES_PRODUCTION },
  },
  'ansible-playbook': {
    valued: '-i -e -l -t -u',
    idle: '--check -C --syntax-check --list-hosts --list-tasks --list-tags',
    deploy: { '@production': CHANGES_PRODUCTION },
    safer: { deploy: 'Run it with `--check --diff` first.' },
  },
  'kubectl oc k kubecolor': {
    valued:
      '-n --namespace -s --server --context --kubeconfig --cluster --user -o --output -c --container --grace-period --timeout',
    target: '-f --filename -k --kustomize -l --selector',
    settings: kubeContext,
    pass: [
      '@local',
      'apply view-last-applied',
      'delete pod|pods|po|job|jobs * !--all !-A !--all-namespaces',
      'delete pod/*|pods/*|po/*|job/* $',
    ],
    cloud: {
      'delete namespace|namespaces|ns|project': 'delete the namespace {} with all its workloads and volumes',
      'delete pvc|pv|persistentvolume*': 'delete the volume {} and the data on it',
      delete: 'delete {what it selects} from the cluster',
      drain: 'evict every pod from {the node}',
      'scale --replicas=0': 'stop every pod of {the workload}',
      'replace --force': 'delete and recreate {the resources}',
      'apply --prune': 'delete the resources that the manifests do not list',
    },
    deploy: {
      'apply|replace|patch|set @production': CHANGES_PRODUCTION,
      'rollout restart|undo @production': CHANGES_PRODUCTION,
    },
    safer: { cloud: 'Add `--dry-run=client` to see what it matches.', deploy: 'Run `kubectl diff` first.' },
  },
  'helm helmfile': {
    valued: '-n --namespace --kube-context --kubeconfig -f --values --set -e --environment',
    settings: helmContext,
    pass: ['@local'],
    cloud: { 'uninstall|delete|del|un|destroy': 'remove the release {} and the resources it made' },
    deploy: { 'install|upgrade|rollback|apply|sync @production': CHANGES_PRODUCTION },
    package: { 'push|cm-push': 'publish the chart {}' },
    safer: { cloud: 'Add `--dry-run` to see what would go.' },
  },
  // Argo CD talks to its own server, whatever the current context is.
  argocd: {
    pass: ['context'],
    cloud: { '.. delete': UNINSTALLS },
    deploy: { 'app sync|rollback @production': CHANGES_PRODUCTION },
  },
  'flux istioctl velero skaffold tilt': {
    valued: '-n --namespace',
    settings: kubeContext,
    pass: ['@local'],
    cloud: { '.. delete|uninstall': UNINSTALLS },
  },
  kubeadm: { cloud: { reset: 'take this node out of its cluster and erase its state' } },
  talosctl: { cloud: { reset: 'erase the node' } },
  nomad: { singleDash: true, cloud: { '.. stop|delete|purge': 'stop or delete {what it names} in the cluster' } },
};
