import type { Programs } from '../../model/site.ts';
import { builders } from '../unpacked.ts';
import { composers } from './compose.ts';
import { credentialSources } from './credentials.ts';
import { curlPrograms } from './curl.ts';
import { comparers } from './diff.ts';
import { encoders } from './encoders.ts';
import { fieldFilters } from './fields.ts';
import { forges } from './forge.ts';
import { searchers } from './grep.ts';
import { httpClients } from './http.ts';
import { lineFilters } from './lines.ts';
import { networkPrograms } from './network.ts';
import { streamEditors } from './sed.ts';
import { settingsViewers } from './settings.ts';

/** Programs that carry data from files and variables to the screen or the network. */
export const dataFlow: readonly Programs[] = [
  lineFilters,
  searchers,
  streamEditors,
  fieldFilters,
  encoders,
  comparers,
  credentialSources,
  composers,
  curlPrograms,
  httpClients,
  networkPrograms,
  forges,
  settingsViewers,
  builders,
];
