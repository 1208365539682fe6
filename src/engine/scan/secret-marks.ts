import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { Secret } from './secret-tokens.ts';

/** Values that a document itself marks as secret, whatever their names. */

/** A shorter text is too likely to stand elsewhere for another reason. */
const SHORTEST_MARKED = 4;

/** Terraform's fields that mirror another, with `true` wherever that one is sensitive. */
const MIRRORS = [
  ['sensitive', 'value'],
  ['sensitive_values', 'values'],
  ['before_sensitive', 'before'],
  ['after_sensitive', 'after'],
] as const;

function field(node: Node | undefined, key: string | number): Node | undefined {
  return node && findNodeAtLocation(node, [key]);
}

/** The items of a list or the values of an object, each with its key. */
function entriesOf(node: Node | undefined): [string | number, Node | undefined][] {
  return (node?.children ?? []).map((child, index) =>
    child.type === 'property' ? [child.children?.[0]?.value, child.children?.[1]] : [index, child],
  );
}

function textsIn(node: Node | undefined): string[] {
  return node?.type === 'string' ? [node.value] : entriesOf(node).flatMap(([, held]) => textsIn(held));
}

function mirrored(marks: Node | undefined, values: Node | undefined): string[] {
  if (marks?.value === true) return textsIn(values);
  return entriesOf(marks).flatMap(([key, mark]) => mirrored(mark, field(values, key)));
}

/** One step of a path in `sensitive_attributes`. A value of no fixed type is wrapped, as `{ value, type }`. */
function stepInto(at: Node | undefined, step: Node): Node | undefined {
  const given = field(step, 'value');
  const key = (field(given, 'value') ?? given)?.value ?? '';
  return field(at, key) ?? field(field(at, 'value'), key);
}

function markedIn(node: Node | undefined): string[] {
  if (!node?.children) return [];
  const paths = field(node, 'sensitive_attributes')?.children ?? [];
  return [
    ...MIRRORS.flatMap(([marks, values]) => mirrored(field(node, marks), field(node, values))),
    ...paths.flatMap(({ children = [] }) => textsIn(children.reduce(stepInto, field(node, 'attributes')))),
    ...entriesOf(node).flatMap(([, held]) => markedIn(held)),
  ];
}

/** What a Terraform state, plan or list of outputs calls sensitive, wherever it stands. The JSON may be cut short. */
export function findSensitiveValues(text: string): Secret[] {
  if (!/sensitive\w{0,11}":/.test(text)) return [];
  const from = Math.max(0, text.indexOf('{'));
  const tree = parseTree(text.slice(from));
  const marked = new Set(markedIn(tree).filter(({ length }) => length >= SHORTEST_MARKED));
  const places = (node: Node | undefined): Secret[] => {
    if (!node || !marked.has(node.value)) return entriesOf(node).flatMap(([, held]) => places(held));
    return [{ kind: 'sensitive value', start: from + node.offset + 1, end: from + node.offset + node.length - 1 }];
  };
  return places(tree);
}

/** The data of each Secret among Kubernetes manifests. */
export function findManifestSecrets(text: string): Secret[] {
  const found: Secret[] = [];
  let offset = 0;
  for (const manifest of text.split(/^(?=---)/m)) {
    const blocks = /^kind: "?Secret\b/m.test(manifest)
      ? manifest.matchAll(/^(?:data|stringData):.*(?:\r?\n .*)+/gm)
      : [];
    for (const { 0: block, index } of blocks) {
      for (const entry of block.matchAll(/^( +)[\w.-]+: +(\S.*(?:\r?\n\1 .*)*)/gm)) {
        const end = offset + index + entry.index + entry[0].length;
        found.push({ kind: 'sensitive value', start: end - (entry[2]?.length ?? 0), end });
      }
    }
    offset += manifest.length;
  }
  return found;
}
