import type { Call, Programs } from '../../model/site.ts';
import { unknown, type Value } from '../../model/value.ts';
import { isSecretSetting, SHOWS_SETTINGS, showsSettings } from '../../scan/secret-settings.ts';

/** Secrets among settings are masked by their names. A query for one of them prints it with no name to go by. */

const SETTINGS = unknown([], 'a setting that another program shows');

/** The end of `.auth.password`, of `.db_password.value`, or of `select(.name == "DB_PASSWORD") | .value`. */
const PICKED = /[."'`]([\w-]+)(?:["'`)\]| ]*\.[vV]alue)?[} ]*$/;

/** The secret that a query takes out of settings, if it does. */
export function pickedSetting({ label }: Value, query: Value): Value | undefined {
  if (label !== SETTINGS.label) return undefined;
  const name = PICKED.exec(query.text.slice(-200))?.[1] ?? '';
  return isSecretSetting(name) ? unknown([{ kind: 'credential', source: `the setting ${name}` }]) : undefined;
}

function viewer({ name, args }: Call): Value | undefined {
  if (!showsSettings(name, args)) return undefined;
  const query = args.find(
    ({ text }, at) => /^(?:-o=?)?jsonpath=|^--query=/.test(text) || args[at - 1]?.text === '--query',
  );
  return (query && pickedSetting(SETTINGS, query)) ?? SETTINGS;
}

export const settingsViewers: Programs = { [Object.keys(SHOWS_SETTINGS).join(' ')]: viewer };
