import type { Programs } from '../../model/site.ts';
import { caches } from './caches.ts';
import { containerPrograms } from './containers.ts';
import { downloads } from './downloads.ts';
import { outputs } from './outputs.ts';
import { permissions } from './permissions.ts';
import { processes } from './processes.ts';
import { remotes } from './remotes.ts';
import { sqlClients } from './sql.ts';
import { stores } from './stores.ts';
import { fromTable } from './table.ts';
import { clouds } from './tables/clouds.ts';
import { containers } from './tables/containers.ts';
import { databases } from './tables/databases.ts';
import { disks } from './tables/disks.ts';
import { forges } from './tables/forges.ts';
import { frameworks } from './tables/frameworks.ts';
import { hosting } from './tables/hosting.ts';
import { machine } from './tables/machine.ts';
import { registries } from './tables/registries.ts';
import { rewriters } from './tables/rewriters.ts';
import { stacks } from './tables/stacks.ts';
import { storage } from './tables/storage.ts';
import type { Vendors } from './vendor.ts';

export const tables: readonly Vendors[] = [
  clouds,
  stacks,
  hosting,
  storage,
  containers,
  forges,
  databases,
  frameworks,
  registries,
  machine,
  disks,
  rewriters,
];

export const vendors: readonly Programs[] = [
  ...tables.map(fromTable),
  sqlClients,
  stores,
  containerPrograms,
  remotes,
  processes,
  permissions,
  downloads,
  outputs,
  caches,
];
