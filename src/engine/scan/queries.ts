import type { Destroy } from '../model/harm.ts';

/** The query languages beside SQL: Redis commands, the MongoDB shell, Cypher and the consoles of ORMs. */

function harm(loss: string, safer: string, target?: string): Destroy {
  return { kind: 'destroy', domain: 'db', loss, safer, target };
}

export function redisHarm(text: string): Destroy | undefined {
  const safer = 'Delete the keys you mean by name, with DEL.';
  const command = /(?:^[ \t]*|call\(["'])(flushall|flushdb|shutdown nosave|cluster reset)\b/im.exec(text)?.[1];
  if (command)
    return harm(
      /^flushall$/i.test(command) ? 'delete every key in every database' : 'delete the keys of the whole database',
      safer,
    );
  const sweeps =
    /^eval\b/i.test(text) && /call\(["']keys["']/i.test(text) && /call\(["'](?:del|unlink)["']/i.test(text);
  return sweeps ? harm('delete every key that matches', safer) : undefined;
}

/** Code with the content of strings and comments taken out, so that no word in them is taken for a call. */
function bare(code: string): string {
  return code.replace(/"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|(?:\/\/|#).*/g, (found) =>
    /^["']/.test(found) ? '""' : '',
  );
}

export function mongoHarm(text: string): Destroy | undefined {
  const code = bare(text).replace(/\s+/g, '');
  const safer = 'Count the documents first, and give a filter that picks only the ones you mean.';
  if (/\.dropDatabase\(|[({]dropDatabase:/.test(code)) return harm('drop the database and everything in it', safer);
  const call =
    /\.(drop(?=\()|(?:deleteMany|remove|updateMany)(?=\((?:\{(?:_id:\{\$(?:exists:true|ne:null)\})?\}|\))))/.exec(code);
  if (!call) return undefined;
  const target = /db\.(\w+)$/.exec(code.slice(Math.max(0, call.index - 100), call.index))?.[1];
  const verb = call[1] === 'updateMany' ? 'change' : 'delete';
  return harm(`${verb} every document in ${target ?? 'the collection'}`, safer, target);
}

export function cypherHarm(text: string): Destroy | undefined {
  const code = bare(text).replace(/\s+/g, ' ');
  const wipes = /\bDROP DATABASE\b|\bMATCH ?\(\w+(?::\w+)?\) ?(?:DETACH )?DELETE\b/i.test(code);
  return wipes
    ? harm('delete every node that it matches', 'Add a WHERE that picks only the nodes you mean.')
    : undefined;
}

const WHOLE_MODEL =
  /\b([A-Z]\w{0,60})(?:(?:\.all|\.unscoped)?\.(?:delete_all|destroy_all|update_all)\b|\.objects\.(?:all\(\)\.(?:delete|update)|update)\(|::(?:truncate|query\(\)->(?:delete|truncate)|all\(\)->each->delete|table\(""\)->(?:delete|truncate)|drop(?:IfExists|AllTables)?)\()/;

/** For Rails, Django and Laravel consoles: a call on a whole model, with no filter before it. */
export function ormHarm(text: string): Destroy | undefined {
  const model = WHOLE_MODEL.exec(bare(text))?.[1];
  if (model === undefined) return undefined;
  const target = /^(?:DB|Schema)$/.test(model) ? undefined : model;
  return harm(`delete or overwrite every record of ${target ?? 'the table'}`, 'Filter the records first.', target);
}
