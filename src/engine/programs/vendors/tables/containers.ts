import type { Vendor, Vendors } from '../vendor.ts';
import { PUSHES } from './losses.ts';

const VOLUMES = "delete the project's volumes and the data in them, databases included";
const PUSHES_BUILD = 'push the image to a registry, replacing what its tag points at';
const MACHINE = 'delete the virtual machine {} and everything on its disk';

export const ENGINE_OPTIONS = '-H --host --context --config -l --log-level --tlscacert --tlscert --tlskey';
export const COMPOSE_OPTIONS =
  '--file -p --project-name --env-file --profile --project-directory --progress --ansi --parallel';

const COMPOSE: Vendor = {
  valued: `${COMPOSE_OPTIONS} -t`,
  container: { 'down|rm -v|--volumes': VOLUMES },
  package: { 'push|publish': PUSHES, 'build --push': PUSHES_BUILD },
};

export const containers: Vendors = {
  'docker podman nerdctl finch': {
    valued: `${ENGINE_OPTIONS} ${COMPOSE_OPTIONS} --filter -t --tag`,
    env: 'DOCKER_HOST DOCKER_CONTEXT',
    pass: ['.. push @local', '.. build @local', 'container prune --filter=label=*'],
    container: {
      'compose down|rm -v|--volumes': VOLUMES,
      'volume rm|remove': 'delete the volume {} and the data in it',
      'volume prune': 'delete the unused volumes of every project, and the data in them',
      'system prune --volumes': 'delete the stopped containers and unused volumes of every project, with their data',
      'system|container prune': 'delete the stopped containers of every project, with the files in them',
      'image prune -a|--all': 'delete the unused images of every project, even those that exist only here',
      'system reset': 'delete every container, image and volume',
      'rm -a|--all': 'delete every container, with the files in them',
      'machine rm|reset': MACHINE,
    },
    cloud: {
      'stack|service|secret|config rm|remove|down': 'remove {what it names} from the swarm',
      'service scale .. *=0': 'stop every task of the service',
      'stack deploy --prune': 'remove the services that the file does not list',
      'swarm leave -f|--force': 'take this node out of the swarm, which can break it',
    },
    package: {
      push: PUSHES,
      'image|manifest|compose push|publish': PUSHES,
      'build|buildx|builder|image|compose --push': PUSHES_BUILD,
      'build|buildx|builder|image -o|--output=type=registry*|*push=true*': PUSHES_BUILD,
    },
  },
  'docker-compose podman-compose sail': COMPOSE,
  'vagrant lando': { container: { destroy: MACHINE } },
  'colima limactl multipass orb orbctl lxc incus tart ddev': { container: { 'delete|purge|factory-reset': MACHINE } },
  virsh: { container: { 'undefine|vol-delete|vol-wipe|pool-delete': MACHINE } },
  vboxmanage: { container: { 'unregistervm --delete|--delete-all': MACHINE } },
  'qm pct': { container: { destroy: MACHINE } },
};
