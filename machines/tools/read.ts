import { splitLines } from '../types/file-map.ts';
import { createErrorResult, type Tool } from '../types/tool.ts';
import { normalizePath, parseNumber, resolvePath } from './arguments.ts';
import { DIRECTORY_ERROR, getErrorCode, NOT_DIRECTORY_ERROR } from './file-lookup.ts';
import { applyOutputLimit, countBytes, formatSize, MAX_BYTES } from './output-limit.ts';

/** Matches the notice that `read` appends when it returns only part of a file. */
export const READ_TRUNCATION_NOTICE = /\n\n\[[^\n]*Use offset=\d+ to continue\.\]$/;

/** Returns the result text for `lines` from `startIndex` up to `endIndex`, with a notice if more follow. */
function formatLines(path: string, lines: string[], startIndex: number, endIndex: number): string {
  const requestedLines = lines.slice(startIndex, endIndex);
  const text = requestedLines.join('\n');
  const limit = applyOutputLimit(text, splitLines(text));
  const formatNotice = (extent: string, lineCount: number) =>
    `\n\n[${extent}. Use offset=${lineCount + 1} to continue.]`;
  if (!limit)
    return (
      text +
      (endIndex < lines.length ? formatNotice(`${lines.length - endIndex} more lines in file`, endIndex) : '')
    );
  if (limit.lineCount === 0)
    return `[Line ${startIndex + 1} is ${formatSize(countBytes(requestedLines[0] ?? ''))}, exceeds 50.0KB limit. Use bash: sed -n '${startIndex + 1}p' ${path} | head -c ${MAX_BYTES}]`;
  const lastLineNumber = startIndex + limit.lineCount;
  return (
    requestedLines.slice(0, limit.lineCount).join('\n') +
    formatNotice(
      `Showing lines ${startIndex + 1}-${lastLineNumber} of ${lines.length}${limit.suffix}`,
      lastLineNumber,
    )
  );
}

export const readTool: Tool = {
  category: 'read',
  parameters: { path: 'string', 'offset?': 'number', 'limit?': 'number' },
  execute(args, fileMap) {
    const path = `${args.path}`;
    const content = fileMap.get(normalizePath(path));
    const errorCode = getErrorCode(path, fileMap);
    if (errorCode === 'EISDIR') return createErrorResult(`${DIRECTORY_ERROR}read`);
    if (content === undefined)
      return createErrorResult(
        `${errorCode === 'ENOENT' ? 'ENOENT: no such file or directory, ' : NOT_DIRECTORY_ERROR}access '${resolvePath(path)}'`,
      );
    const lines = content.split('\n');
    const startIndex = Math.max(0, (parseNumber(args.offset) ?? 1) - 1);
    if (startIndex >= lines.length)
      return createErrorResult(
        `Offset ${startIndex + 1} is beyond end of file (${lines.length} lines total)`,
      );
    const endIndex = startIndex + (parseNumber(args.limit) ?? Infinity);
    return { text: formatLines(path, lines, startIndex, endIndex), isError: false };
  },
};
