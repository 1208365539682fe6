function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [i, char] of [...a].entries()) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + (char === b[j] ? 0 : 1), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

function cost(word: string, name: string): number {
  const typed = word.slice(0, 80).toLowerCase();
  return Math.min(distance(typed, name.toLowerCase()), distance(typed, name.slice(name.indexOf('/') + 1)) + 1);
}

/** The name that a misspelt word most likely stands for. */
export function nearest(word: string, names: readonly string[]): string | undefined {
  return names.map((name) => [cost(word, name), name] as const).sort(([a], [b]) => a - b)[0]?.[1];
}

/** Nothing, unless a name is close to the word or holds it. */
export function didYouMean(word: string, names: readonly string[]): string {
  const isClose = (each: string): boolean => cost(word, each) <= Math.max(2, word.length / 3) || each.includes(word);
  const name = nearest(word, names.filter(isClose));
  return name === undefined ? '' : ` Did you mean "${name}"?`;
}
