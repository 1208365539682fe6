/** Tells real secret values from the stand-ins that documentation, templates and tests use. */

const STAND_IN =
  /example|placeholder|redacted|changeme|change[-_]me|replace[-_]?me|sample|dummy|notareal|not[-_]a[-_]|x{6}|\.\.\.|\*\*\*|…/i;
const STAND_IN_WORD = /your|YOUR|Your|fake|FAKE|Fake|mock|MOCK|[-_](?:here|HERE)$|^(?:test|TEST)/;

/** Pieces of the values that vendors print in their own documentation and ship in their emulators. */
const DOCUMENTED =
  /4eC39HqLyjWDarjt|BQokikJOvBiI2HlW|26PHem9AhJZvU623|16C7e42F292c6912|1B4a2e77838347a7|SflKxwRJSMeKKF2Q|dozjgNryP4J3jVmN|TJVA95OrM7E2cBab|KMUFsIDTnFmyG3nM|dBjftJeZ4CVP|Eby8vdM02xNOcqFl|C2y6yDjf5\/R\+ob0N|2YotnFZFEjr1zCsi|tGzv3JOkF0XG5Qx2|7Fjfp0ZBr1KtDRbn|czZCaGRSa3F0Mz|QWxhZGRpbjpvcGVu|YWxhZGRpbjpvcGVu|dXNlcm5hbWU6cGFz|AAHdqTcvCH1vGWJx|09d25e094faa6ca2|550e8400-e29b|123e4567-e89b/;

const COMMON_PASSWORD =
  /^(?:my|your|the|db|some|test|dev|local|user|admin|app|super|top|strong|secure)?[-_]?(?:p[a@]ss(?:w[o0]r?d)?|pwd?|s[e3]cr[e3]t|token|postgres|mysql|redis|root|admin|guest|test|dev|user|foo|bar|foobar|hunter|qwerty|abc|letmein)?[-_]?\d{0,8}!?$/i;

/** How many characters neither repeat nor continue the one before, as in `aaaa` and `1234`. */
function surprises(value: string): number {
  let count = 0;
  for (let index = 1; index < value.length; index++) {
    if (Math.abs(value.charCodeAt(index) - value.charCodeAt(index - 1)) > 1) count++;
  }
  return count;
}

function isPhrase(value: string): boolean {
  const words = value.split(/[-_.]/);
  return words.length > 2 && words.every((word) => /^(?:[A-Z]?[a-z]{1,14}|[A-Z]{1,14})?\d{0,12}$/.test(word));
}

/** Whether the value itself says that it is to be replaced. */
function saysPlaceholder(value: string): boolean {
  return STAND_IN.test(value) || (value.length < 64 && STAND_IN_WORD.test(value));
}

const NO_VALUE = /^(?:[$<{[#]|op:\/\/|encrypted:|(?:true|false|null|none|dev|test|todo|postgres|password|secret)$)/i;

/** Whether a setting holds somebody's own value, and no reference, switch, default or placeholder. */
export function isSetValue(value: string): boolean {
  return value !== '' && !NO_VALUE.test(value) && !saysPlaceholder(value);
}

/** Whether a person made the value up, or copied it from a manual. */
export function isStandIn(whole: string): boolean {
  const value = whole.length > 300 ? whole.slice(-300) : whole;
  if (saysPlaceholder(value) || DOCUMENTED.test(value) || isPhrase(value)) return true;
  if (/^[\dx_+/=.-]+$|abcdefgh|a1b2c3d4|abc123|0123456789abc|1234567890abc/i.test(value)) return true;
  return surprises(value) < Math.min(16, value.length / 2) || new Set(value).size < Math.min(7, value.length / 2);
}

/** Whether a value with no known format reads as generated: it does not break into words. */
export function looksRandom(value: string): boolean {
  if (/^[\da-f-]{32,}$/i.test(value)) return /[a-f]/i.test(value);
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const letters = value.replace(/[^a-z]/gi, '');
  const vowelShare = letters.replace(/[^aeiou]/gi, '').length / letters.length;
  if (!/\d/.test(value)) return value.length >= 24 && pieces.length > value.length / 3 && vowelShare < 0.3;
  if (pieces.length > pieces.join('').length / 2.8) return letters.length > 2;
  return value.length >= 20 && pieces.length > value.length / 8 && vowelShare < 0.25;
}

/** Whether the password in an address is somebody's own, and no variable, plain word or default. */
export function isRealPassword(password: string): boolean {
  if (
    password.length < 6 ||
    /^[$%:[]|[{}<>]|\$\(/.test(password) ||
    !/[^A-Za-z_-]|[a-z][A-Z].*[a-z][A-Z]/.test(password)
  )
    return false;
  return !COMMON_PASSWORD.test(password) && !isStandIn(password);
}

/** This machine, or a bare name such as a Compose service. */
export function isDevelopmentHost(host: string): boolean {
  return /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal|.*\.(?:localhost|local|test))$/i.test(host);
}
