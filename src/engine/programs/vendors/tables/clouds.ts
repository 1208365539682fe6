import type { Vendors } from '../vendor.ts';
import { CHANGES_PRODUCTION, COMMITS, GONE_WITH_DATA, MAILS, MIRRORS, OPENS_UP, RESTORES } from './losses.ts';

const DOWN = 'take {what it names} offline for whoever uses it';
const COSTLY = 'start machines that can cost hundreds of dollars a day';
const REBUILDS = 'erase the disk of {the server}';
const OBJECTS = 'delete {the objects}, for good unless the bucket keeps versions';
const NEW_KEY = 'cancel the key that the clients of {what it names} log in with';
const OPENS_PORTS = 'let anyone on the internet connect to those ports';
const WEB_PORTS = 'tcp:80|tcp:443|tcp:80,tcp:443|tcp:443,tcp:80|icmp';
const MANY = '[1-9][0-9]*';

export const clouds: Vendors = {
  aws: {
    valued: '--profile --region --endpoint-url --output --query --exclude --include',
    target: '--instance-type --table-name --db-instance-identifier --stack-name --bucket --name',
    idle: '--generate-cli-skeleton',
    env: 'AWS_PROFILE AWS_ENDPOINT_URL',
    pass: [
      '@local',
      '* * help',
      's3 sync @download',
      '* delete-tags|delete-*-tagging|delete-message|delete-message-batch|delete-change-set|delete-query-definition',
    ],
    cloud: {
      's3 rm': OBJECTS,
      's3 rb': 'delete the bucket {} and any objects in it',
      's3 sync --delete': MIRRORS,
      's3 mv s3://* --recursive': 'remove every object from the source',
      's3 cp|sync --acl=public-read-write': 'let anyone on the internet change these objects',
      's3api put-bucket-acl --acl=public-*': 'open the bucket {} to anyone on the internet',
      's3api put-bucket-lifecycle*': 'replace the expiry rules of {the bucket}, which can delete its objects',
      'ec2 modify-snapshot-attribute|modify-image-attribute --group-names|--user-groups=all --operation-type=add':
        OPENS_UP,
      'ec2 authorize-security-group-ingress --cidr=0.0.0.0/0 !--port=80|443 !--protocol=icmp': OPENS_PORTS,
      'rds modify-db-*snapshot-attribute --values-to-add=all': OPENS_UP,
      'ec2 create-replace-root-volume-task --delete-replaced-root-volume': REBUILDS,
      'elasticbeanstalk rebuild-environment': 'delete and recreate every resource of {the environment}',
      'lambda put-function-concurrency --reserved-concurrent-executions=0': DOWN,
      'ec2 terminate-instances': 'terminate {the instances} and delete their root volumes',
      'ec2 release-address': 'give up the address {} for good',
      'sqs purge-queue': 'delete every message in {the queue}',
      'kms schedule-key-deletion|disable-key': 'make all data encrypted with {the key} unreadable',
      'organizations close-account|leave-organization|remove-account*': 'close or detach the account {}',
      'route53 change-resource-record-sets --change-batch=*DELETE*': 'delete DNS records',
      'ecs update-service --desired-count=0': DOWN,
      'autoscaling set-desired-capacity|update-auto-scaling-group --desired-capacity=0': DOWN,
      'rds modify-db-instance --backup-retention-period=0': 'delete the automated backups of {the database}',
      'rds backtrack-db-cluster': 'put the database back to an earlier state',
      'route53domains transfer-domain-to-another-aws-account': 'hand the domain to another account',
      '* stop-instance|stop-instances|stop-db-*|stop-relational-database|reboot-*|failover-*': DOWN,
      '* delete|delete-*|batch-delete-*|admin-delete-*|force-delete-*|terminate-*|deregister-*|purge-*': GONE_WITH_DATA,
    },
    cost: {
      'ec2 run-instances --instance-type=p[2-9]*|trn*|dl[12]*|u-*|u7*|x[12]*|mac*|*.metal*|*.[1-9][0-9]xlarge': COSTLY,
      [`ec2 run-instances --count=${MANY}`]: COSTLY,
      '* purchase-*|create-savings-plan|register-domain|transfer-domain': COMMITS,
    },
    deploy: {
      'cloudformation deploy|update-stack|execute-change-set @production !--no-execute-changeset': CHANGES_PRODUCTION,
      '* update-function-code|update-service|create-deployment|update-environment @production': CHANGES_PRODUCTION,
    },
    message: {
      'ses|sesv2 send-*': MAILS,
      'sns publish --phone-number=*': 'send a text message that cannot be called back',
    },
  },
  gcloud: {
    valued: '--project --zone --region --account --configuration --format --filter',
    env: 'CLOUDSDK_CORE_PROJECT',
    idle: '--validate-only',
    pass: [
      'config|components|topic|auth',
      '.. config delete',
      '.. deploy .. list|describe|export|get-*',
      '.. storage rsync @download',
    ],
    cloud: {
      'projects delete': 'shut down the project {} and everything in it',
      '.. storage rm': OBJECTS,
      '.. storage rsync --delete-unmatched-destination-objects': MIRRORS,
      '.. sql backups restore': "replace the instance's data with the backup {}",
      '.. instances restore-backup|restore': RESTORES,
      '.. volumes|autonomous-databases restore': RESTORES,
      '.. storage .. add-iam-policy-binding --member=allUsers|allAuthenticatedUsers': OPENS_UP,
      [`compute firewall-rules create --source-ranges=0.0.0.0/0 !--action=deny !--allow|--rules=${WEB_PORTS}`]:
        OPENS_PORTS,
      '.. projects|organizations|folders set-iam-policy': 'replace every grant of access to {the project}',
      '.. record-sets import --delete-all-existing': 'delete the DNS records of the zone',
      '.. subscriptions seek': 'skip or repeat the messages of {the subscription}',
      '.. delete|destroy|purge|bulk-delete|batch-delete|delete-instances|delete-version|delete-now': GONE_WITH_DATA,
      '.. logging logs delete': GONE_WITH_DATA,
      '.. compute instances stop|reset|suspend': DOWN,
      '.. clusters|managed resize --num-nodes|--size=0': DOWN,
      '.. managed stop-instances': DOWN,
      '.. app versions stop': DOWN,
      '.. sql instances failover': DOWN,
      '.. sql instances patch --activation-policy=never': DOWN,
      '.. kms keys versions disable': 'make all data encrypted with {the key} unreadable',
      '.. services disable': DOWN,
      '.. projects unlink': 'stop every paid service in {the project}',
    },
    cost: {
      '.. create --machine-type=a[2-4]*|m[1-4]-*|x4-*|*-metal|*-96|*-[1-9][0-9][0-9]': COSTLY,
      '.. create --accelerator=*[ahb][12]00*': COSTLY,
      '.. tpu-vm create': COSTLY,
      '.. compute commitments create': COMMITS,
      '.. domains registrations register': COMMITS,
    },
    deploy: {
      '.. app deploy !--no-promote !@trial': 'send all live traffic to a new version',
      '.. deploy @production !--no-traffic': CHANGES_PRODUCTION,
      '.. run services update|update-traffic|replace @production !--no-traffic': CHANGES_PRODUCTION,
    },
  },
  gsutil: {
    valued: '-o -h -u -x',
    pass: ['rsync @download'],
    cloud: {
      rm: OBJECTS,
      rb: 'delete the bucket {}',
      'rsync -d !-n': MIRRORS,
      'iam ch allUsers:*|allAuthenticatedUsers:* !-d': OPENS_UP,
    },
  },
  az: {
    valued: '--subscription -o --output --query',
    target: '-n --name --ids -g --resource-group',
    idle: '--what-if',
    pass: ['config|extension|cache|bicep|alias', '.. sync --delete-destination=false', 'cdn|afd endpoint purge'],
    cloud: {
      'group delete': 'delete the resource group {} and everything in it',
      'deployment .. create --mode=complete': 'delete every resource that the template does not list',
      '.. delete|delete-batch|purge|destroy': GONE_WITH_DATA,
      'stack * create --action-on-unmanage=delete*': 'delete every resource that the template does not list',
      'vm|vmss reimage': REBUILDS,
      'redis flush': 'delete every key in {the cache}',
      'webapp config backup|snapshot restore': RESTORES,
      '.. keys|credential renew|regenerate': NEW_KEY,
      '.. regenerate-key|regenerate-keys': NEW_KEY,
      'acr run|task --cmd=*purge* !--cmd=*--dry-run*': 'delete images from {the registry} for good',
      'storage container set-permission --public-access=blob|container': OPENS_UP,
      'vm open-port !--port=80|443|80,443': OPENS_PORTS,
      '.. firewall-rule create|update --start-ip-address=0.0.0.0 --end-ip-address=255.255.255.255': OPENS_UP,
      'ad sp|app credential reset !--append': 'cancel every password and certificate that the application logs in with',
      'search .. delete': GONE_WITH_DATA,
      'storage remove': GONE_WITH_DATA,
      'storage .. blob sync': MIRRORS,
      'vm|vmss|aks|webapp|functionapp stop|deallocate': DOWN,
      'postgres|mysql * stop': DOWN,
    },
    cost: { '.. create|add --size|--vm-size|--node-vm-size=Standard_N[CD]*|Standard_[HM]*': COSTLY },
    deploy: {
      '.. deploy|up|swap|config-zip @production': CHANGES_PRODUCTION,
      // With no target, a slot is swapped with production.
      '.. slot swap !--target-slot=* !--action=preview|reset': CHANGES_PRODUCTION,
    },
  },
  func: { deploy: { 'azure functionapp publish @production': CHANGES_PRODUCTION } },
  azd: {
    stack: { down: 'delete every Azure resource of this app' },
    deploy: { 'up|deploy @production': CHANGES_PRODUCTION },
  },
  azcopy: {
    cloud: {
      'remove|rm': GONE_WITH_DATA,
      'sync --delete-destination': MIRRORS,
    },
  },
  'doctl hcloud linode-cli linode vultr-cli scw civo exo oci ibmcloud openstack aliyun yc upctl databricks confluent': {
    pass: ['config|context|auth|plugin'],
    cloud: {
      '.. delete|del|rm|destroy|terminate|bulk-delete|delete-*|*-delete': GONE_WITH_DATA,
      '.. rebuild': REBUILDS,
      '.. droplet-action|da restore': RESTORES,
      '.. droplet-action|da|server power-off|poweroff|shutdown': DOWN,
    },
  },
  eksctl: { target: '-n --name --cluster', cloud: { delete: GONE_WITH_DATA } },
  kops: { cloud: { 'delete --yes|-y': GONE_WITH_DATA } },
  'cloud-nuke': { cloud: { 'aws|gcp': 'delete every resource in the account' } },
  'aws-nuke': { cloud: { '--no-dry-run': 'delete every resource in the account' } },
};
