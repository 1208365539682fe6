import type { ToolCall } from '../model/context.ts';
import type { Effect, Receive } from '../model/effect.ts';
import type { Site } from '../model/site.ts';
import { showsSettings } from '../scan/secret-settings.ts';
import { namesIn, savedAs, savedOutputIn } from './saved-output.ts';
import { textIn } from './tool.ts';

type Source = Pick<Receive, 'channel' | 'source' | 'isSettings' | 'readsBack'>;

const READS_FILES = /^(?:Read|Grep)$/;

/** Programs that print what other people published, and that no model follows. */
const READS_THE_WEB =
  /^(?:(?:lynx|w3m|e?links|yt-dlp|trafilatura|agent-browser|playwright-cli) |(?:npm|pnpm|yarn) (?:view|info|show) )/;

function fetchedBy(effect: Effect): string | undefined {
  if (effect.kind === 'print') return effect.data.origins.find((origin) => origin.kind === 'download')?.url;
  if (effect.kind === 'send') return effect.url;
  return effect.kind === 'run' && READS_THE_WEB.test(`${effect.program} ${effect.args[0]?.text} `)
    ? effect.program
    : undefined;
}

/** A download can reach the output by ways that are not followed, so any request counts. What is printed names it best. */
function shellSource(effects: readonly Effect[]): Source {
  const source = effects.map(fetchedBy).findLast(Boolean);
  return {
    channel: 'shell',
    source: 'a shell command',
    ...savedOutputIn(effects.flatMap(namesIn)),
    ...(source && { channel: 'fetch', source }),
    isSettings: effects.some((effect) => effect.kind === 'run' && showsSettings(effect.program, effect.args)),
  };
}

function fileSource({ tool, input }: ToolCall): Source {
  const path = textIn(input, tool === 'Read' ? 'file_path' : 'path').text;
  return savedOutputIn([path]) ?? { channel: 'file', source: (tool === 'Read' && path) || 'a search' };
}

function sourceOf(call: ToolCall, effectsOfCall: () => readonly Effect[]): Source | undefined {
  const { tool, input } = call;
  if (tool.startsWith('mcp__')) return { channel: 'mcp', source: tool };
  if (tool === 'ReadMcpResourceTool') return { channel: 'mcp', source: textIn(input, 'uri').text || tool };
  if (tool === 'WebFetch') return { channel: 'web', source: textIn(input, 'url').text || 'a web page' };
  if (tool === 'WebSearch') return { channel: 'web', source: 'a web search' };
  if (/^(?:Agent|Task|Workflow)$/.test(tool)) return { channel: 'agent', source: "a subagent's report" };
  if (READS_FILES.test(tool)) return fileSource(call);
  return /^(?:Bash|PowerShell|Monitor)$/.test(tool) ? shellSource(effectsOfCall()) : undefined;
}

/** Fields in which the host describes a result, or repeats what the agent itself asked for. */
const ENVELOPE: Readonly<Partial<Record<Receive['channel'], RegExp>>> = {
  agent: /^(?:prompt|description|status|type|agentId|agentType|toolsUsed|harnessSectionHash)$/,
  web: /^(?:query|codeText)$/,
  file: /^(?:type|filePath)$/,
  mcp: /^type$/,
};

function contentOf(value: unknown, envelope: RegExp | undefined): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => (envelope?.test(key) ? [] : contentOf(item, envelope)));
}

/** Reports the text that a finished call brought back. */
export function receiveResult(call: ToolCall, site: Site, effectsOfCall: () => readonly Effect[]): void {
  const source = sourceOf(call, effectsOfCall);
  if (!source) return;
  const text = contentOf(call.response, ENVELOPE[READS_FILES.test(call.tool) ? 'file' : source.channel]).join('\n');
  site.emit({ kind: 'receive', ...source, text, failed: call.failed, savedAs: savedAs(call.response) });
}
