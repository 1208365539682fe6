import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

/** How the engine makes a search of a list: `finder` for families of programs, `listeners` for rules. */
const SEARCH = /^var (\w+) = ((?:finder|listeners)\d*)\((\w+)\);$/gm;

/** The names that each kind of search can find in a member of its list. */
function namesOf(maker: string, member: { on?: string[] }): string[] {
  return maker.startsWith('finder') ? Object.keys(member) : (member.on ?? []);
}

/** Expressions for lists that make up a list together. Only a list of plain names can be opened up. */
function stretchesOf(code: string, list: string): string[] {
  const items = new RegExp(`^var ${list} = \\[((?:\\s*(?:\\.\\.\\.)?\\w+(?:\\.map\\(\\w+\\))?,?)+)\\s*\\];$`, 'm');
  const stretches = items
    .exec(code)?.[1]
    ?.split(',')
    .flatMap((item) => {
      const [, inner, convert = ''] = /^\s*\.\.\.(\w+)(\.map\(\w+\))?$/.exec(item) ?? [];
      return inner ? stretchesOf(code, inner).map((stretch) => `${stretch}${convert}`) : `[${item.trim()}]`;
    });
  return stretches ?? [list];
}

/** The names that each stretch holds, with a space on both sides of every name. */
function namesIn(code: string, maker: string, stretches: readonly string[]): string[] {
  const evaluate = compileFunction(`${code}\nreturn [${stretches.join()}];`, ['provide', 'require']);
  const values: object[][] = evaluate(() => {}, createRequire(import.meta.url));
  return values.map((members) => ` ${[...new Set(members.flatMap((member) => namesOf(maker, member)))].join(' ')} `);
}

/**
 * Makes the searches for a program and for an effect's rules, in an unminified CommonJS bundle, touch only the
 * members that answer to the name. With constants made on first use, all others are then never made.
 */
export function withNarrowedSearch(code: string): string {
  if (!code.match(SEARCH)) throw new Error('The bundle has no search to narrow.');
  return code.replace(SEARCH, (_, search: string, maker: string, list: string) => {
    const stretches = stretchesOf(code, list);
    const picks = namesIn(code, maker, stretches).map(
      (names, index) => `if (${JSON.stringify(names)}.includes($key)) $members.push(...${search}$stretch${index});`,
    );
    return `${stretches.map((stretch, index) => `var ${search}$stretch${index} = ${stretch};`).join('\n')}
var ${search}$found = new Map();
function ${search}($name) {
  if (!${search}$found.has($name)) {
    const $key = " " + $name + " ", $members = [];
    ${picks.join('\n')}
    ${search}$found.set($name, ${maker}($members)($name));
  }
  return ${search}$found.get($name);
}`;
  });
}
