import type { Programs } from '../../model/site.ts';
import { environments } from './environments.ts';
import { just } from './just.ts';
import { make } from './make.ts';
import { nodePackages } from './node.ts';
import { tasks } from './tasks.ts';

/** Programs that run a project's scripts, or a command in a project's environment. */
export const runners: readonly Programs[] = [nodePackages, environments, make, just, tasks];
