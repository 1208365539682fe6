import { transform } from 'esbuild';
import jsTokens from 'js-tokens';

/** One top-level statement of a bundle. In its code, `name$use` is a use of a top-level name. */
export interface Piece {
  /** The function or constant that it declares. A statement without one has to run when the bundle starts. */
  readonly name?: string;
  /** The constant's value, or else the whole statement. */
  readonly code: string;
  /** The source file that it comes from. */
  readonly file: string;
}

export interface Pieces {
  readonly all: readonly Piece[];
  /** The names that are assigned to later. */
  readonly variables: readonly string[];
}

const COMMENTS = /^(?:\s*\/\/.*\n)*\s*/;
const DECLARATION = /^var ([\w$]+)(?: = ([\s\S]+))?;$/;
const FUNCTION = /^((?:async )?function\*? )([\w$]+)([\s\S]+)$/;
const BLOCK = /^(?:async )?function\b|^for /;
const ENUM = /^\s*\(function\((\w+)\) \{([\s\S]*)\}\)\((\w+) \|\| \(\3 = \{\}\)\);$/;
const ASSIGNMENT = /([\w$]+)\$use(?: (?:[-+*/%|&^]|\?\?|\|\||&&)?= |\+\+|--)|(?:\+\+|--)([\w$]+)\$use\b(?![.[])/g;
const BREAK = '$break();';

/** Cuts esbuild's output after each top-level semicolon and function body. */
function statements(code: string): string[] {
  const found = [''];
  let depth = 0;
  for (const { type, value } of jsTokens(code)) {
    const current = `${found.pop()}${value}`;
    found.push(current);
    if (type !== 'Punctuator') continue;
    if ('([{'.includes(value)) depth++;
    if (')]}'.includes(value)) depth--;
    if (depth === 0 && (value === ';' || (value === '}' && BLOCK.test(current.replace(COMMENTS, ''))))) found.push('');
  }
  return found;
}

/** Turns the function call that TypeScript makes of an enum into an assignment. */
function withEnumAssigned(statement: string): string {
  return statement.replace(ENUM, '\n$3 = (function($1) {$2return $1;})({});');
}

/** Turns `var a;` and a later top-level `a = 1;`, as some libraries write constants, into `var a = 1;`. */
function withValuesDeclared(parts: readonly string[]): string[] {
  const assigned = parts.map((part) => /^\s*([\w$]+) = /.exec(part)?.[1]);
  const once = new Set(assigned.filter((name) => name && assigned.indexOf(name) === assigned.lastIndexOf(name)));
  return parts.map((part, index) => {
    if (once.has(assigned[index])) return `\nvar ${part.trimStart()}`;
    return part.replace(/^var ([\w$]+);$/m, (declaration, name) => (once.has(name) ? '' : declaration));
  });
}

/** Each statement's expression, and the name that it declares, if any. */
function declarationsIn(code: string): { name?: string; value?: string; file: string }[] {
  let file = '';
  return withValuesDeclared(statements(code).map(withEnumAssigned)).map((part) => {
    const comments = COMMENTS.exec(part)?.[0] ?? '';
    file = comments.match(/(?<=^\/\/ )\S+\.\w+$/gm)?.at(-1) ?? file;
    const statement = part.slice(comments.length);
    const [, keyword, named, rest] = FUNCTION.exec(statement) ?? [];
    if (named) return { name: named, value: `${keyword}${rest}`, file };
    const [, name, value] = DECLARATION.exec(statement) ?? [undefined, undefined, statement];
    return { name, value, file };
  });
}

/** Takes an unminified CommonJS bundle from esbuild apart. */
export async function piecesOf(code: string): Promise<Pieces> {
  const declarations = declarationsIn(code);
  // With its declaration gone a name is free, so esbuild can mark exactly its uses.
  const define = Object.fromEntries(declarations.flatMap(({ name }) => (name ? [[name, `${name}$use`]] : [])));
  const bare = declarations.map(({ name, value }) => (name && value ? `$value = ${value};` : (value ?? '')));
  const marked = (await transform(bare.join(`\n${BREAK}`), { define })).code;
  const changing = new Set(Array.from(marked.matchAll(ASSIGNMENT), ([, before, after]) => before ?? after));
  const pieces = marked.split(BREAK).map((text, index): Piece => {
    const { name, file = '' } = declarations[index] ?? {};
    const value = /^\s*\$value = ([\s\S]+);\s*$/.exec(text)?.[1];
    if (name && value && !changing.has(name)) return { name, code: value, file };
    if (/^(?:var|function|class)\b/m.test(text)) throw new Error(`A declaration in ${file} was not recognised.`);
    return { code: text.replace('$value', () => `${name}$use`), file };
  });
  const variables = declarations.flatMap(({ name }, index) => (name && !pieces[index]?.name ? name : []));
  return { all: pieces, variables };
}
