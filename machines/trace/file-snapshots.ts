import { diffLines } from 'diff';
import { applyChanges, createFileMap, isWorkspaceFile, splitLines } from '../types/file-map.ts';
import type { FileChange, Files } from '../types/events.ts';
import type { Trace } from './trace.ts';

/** Returns the workspace after the first `eventCount` events, and its changes from `initialFiles`. */
export function getFileSnapshot(
  initialFiles: Files | undefined,
  trace: Trace,
  eventCount = trace.events.length,
) {
  const original = createFileMap(initialFiles);
  const fileMap = new Map(original);
  for (const event of trace.events.slice(0, eventCount)) {
    if (event.type === 'tool_end') applyChanges(fileMap, event.result.changes);
  }
  const paths = [...new Set([...original.keys(), ...fileMap.keys()])].filter(isWorkspaceFile).sort();
  const files: FileChange[] = paths.map((path) => ({
    path,
    before: original.get(path) ?? null,
    after: fileMap.get(path) ?? null,
  }));
  return { fileMap, files, changes: files.filter(({ before, after }) => before !== after) };
}

export interface DiffLine {
  /** `…` marks omitted unchanged lines. */
  sign: '+' | '-' | ' ' | '…';
  text: string;
}

const CONTEXT_LINE_COUNT = 2;

export function computeDiff({ before, after }: FileChange) {
  const allLines = diffLines(before ?? '', after ?? '').flatMap(({ added, removed, value }) =>
    splitLines(value).map((text): DiffLine => ({ sign: added ? '+' : removed ? '-' : ' ', text })),
  );
  const isShown = allLines.map((_, index) =>
    allLines
      .slice(Math.max(0, index - CONTEXT_LINE_COUNT), index + CONTEXT_LINE_COUNT + 1)
      .some(({ sign }) => sign !== ' '),
  );
  const firstShownIndex = isShown.indexOf(true);
  const lines = allLines.flatMap((line, index): DiffLine[] => {
    if (!isShown[index]) return [];
    return index > firstShownIndex && !isShown[index - 1] ? [{ sign: '…', text: '' }, line] : [line];
  });
  const countLines = (sign: string) => lines.filter((line) => line.sign === sign).length;
  return { lines, addedLineCount: countLines('+'), removedLineCount: countLines('-') };
}
