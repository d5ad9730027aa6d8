/** The line that replaces `lineCount` lines in a captured run. `kind` describes the lines of a diff. */
export const formatOmission = (lineCount: number, kind?: 'added' | 'removed' | 'unchanged') =>
  `[… ${lineCount} ${kind ? `${kind} ` : ''}lines omitted …]`;

/** Counts `lines` as they were before trimming. */
export const countOriginalLines = (lines: string[]) =>
  lines.reduce((sum, line) => sum + Number(/^\[… (\d+) lines omitted …\]$/.exec(line)?.[1] ?? 1), 0);
