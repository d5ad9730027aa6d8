import { splitLines } from '#machines/types/file-map.ts';
import type { FileChange } from '#machines/types/events.ts';
import { computeDiff } from '#machines/trace/file-snapshots.ts';

/** A CSS class letter and a length for each token of a line, such as `k3_1f5`. `_` is plain text. */
export type TokenSpans = string;

/** Token spans by file path and line text, for every version of each file in a run. */
export type HighlightIndex = Record<string, Record<string, TokenSpans>>;

export interface CodeLine {
  text: string;
  spans?: TokenSpans;
  /** `*` marks a highlighted line, and `…` omitted lines. */
  sign?: '+' | '-' | ' ' | '*' | '…';
}

export function splitIntoTokens({ text, spans = '' }: CodeLine): { text: string; kind?: string }[] {
  let start = 0;
  const tokens = [...spans.matchAll(/(\D)(\d+)/g)].map(([, kind, length]) => ({
    text: text.slice(start, (start += Number(length))),
    kind: kind === '_' ? undefined : kind,
  }));
  return [...tokens, { text: text.slice(start) }];
}

function findLineSpans(highlightIndex: HighlightIndex, path: string, line: string): TokenSpans | undefined {
  // The line may be an inherited property name, such as "constructor".
  const spans: unknown = highlightIndex[path]?.[line];
  return typeof spans === 'string' ? spans : undefined;
}

export const createFileLines = (path: string, content: string, highlightIndex: HighlightIndex): CodeLine[] =>
  splitLines(content).map((text) => ({ text, spans: findLineSpans(highlightIndex, path, text) }));

export const createDiffLines = (change: FileChange, highlightIndex: HighlightIndex): CodeLine[] =>
  computeDiff(change).lines.map((line) => ({
    ...line,
    spans: findLineSpans(highlightIndex, change.path, line.text),
  }));
