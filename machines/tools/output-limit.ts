const MAX_LINES = 2000;
export const MAX_BYTES = 50 * 1024;

export const countBytes = (text: string) => new TextEncoder().encode(text).length;

/** Formats a `byteCount` of at least 1,024 as Pi's notices do. */
export const formatSize = (byteCount: number) =>
  byteCount < 1024 ** 2 ? `${(byteCount / 1024).toFixed(1)}KB` : `${(byteCount / 1024 ** 2).toFixed(1)}MB`;

/**
 * Returns `undefined` if `text` is within Pi's limits for tool output. Otherwise returns how many of its `lines`, in the
 * order given, fit, and the notice's `suffix`, which is empty unless the byte limit excluded a line.
 */
export function applyOutputLimit(text: string, lines: readonly string[]) {
  if (lines.length <= MAX_LINES && countBytes(text) <= MAX_BYTES) return undefined;
  const leadingLines = lines.slice(0, MAX_LINES);
  let byteCount = -1;
  const excessIndex = leadingLines.findIndex((line) => (byteCount += countBytes(line) + 1) > MAX_BYTES);
  return excessIndex < 0
    ? { lineCount: leadingLines.length, suffix: '' }
    : { lineCount: excessIndex, suffix: ' (50.0KB limit)' };
}
