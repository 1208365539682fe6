import { readFileSync } from 'node:fs';
import type { SampleProject } from '../test/support/project.ts';

export interface FetchedText {
  readonly text: string;
  readonly label: string;
  readonly style: string;
}

interface RecordedCommand {
  readonly command: string;
  readonly cwd?: string;
  readonly source: string;
}

export function corpusRows<Row = RecordedCommand>(name: string): Row[] {
  return readFileSync(new URL(`../../shared/corpora/${name}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** The recorded commands, moved into the sample project: each author's project and home become its own. */
export function corpusCommands(
  { home, project }: Pick<SampleProject, 'home' | 'project'>,
  name = 'bash-commands.jsonl',
): string[] {
  return corpusRows(name).map(({ command, cwd, source }) => {
    const folder: string = (cwd ?? '\0').replaceAll('\\', '/').replace(/^[A-Z]:/, '');
    const end = folder.toLowerCase().indexOf(source.slice(source.indexOf('/')).toLowerCase());
    const top = end < 0 ? folder : folder.slice(0, end) + /^\/[^/]*/.exec(folder.slice(end))?.[0];
    return command
      .replace(/(?:\/c|C:)(?=\/Users\/dev\b)/g, '')
      .replaceAll(top, '\0')
      .replace(/\/(?:home|Users)\/dev\b/g, home)
      .replaceAll('\0', project);
  });
}
