/** The losses that several tables share. Each follows "would". */

export const GONE = 'delete {what it names} for good';
export const GONE_WITH_DATA = `${GONE}, with any data it holds`;
export const OPENS_UP = 'open {what it names} to anyone on the internet';
export const RESTORES = 'replace the current data of {what it names} with a backup';
export const COMMITS = 'commit the account to a purchase that cannot be cancelled';
export const MAILS = 'send mail that cannot be called back';
export const MIRRORS = 'delete everything at {the destination} that the source lacks';
export const WIPES = 'drop every table in the database and all their rows';
export const ROLLS_BACK = 'roll migrations back, dropping their tables and columns with the data in them';
export const CHANGES_PRODUCTION = 'change what runs in production';
export const PUSHES = 'push the image {} to a registry, replacing what its tag points at';
