import type { ToolArguments } from '../types/events.ts';
import { splitLines } from '../types/file-map.ts';
import type { Recording } from '../types/run-script.ts';
import { parseNumber } from './arguments.ts';
import { applyOutputLimit, countBytes, formatSize, MAX_BYTES } from './output-limit.ts';

/** The `exitCode` of a command that timed out or was not started. `createBashResult` adds no status for it. */
const NO_EXIT_CODE = -1;

const MAX_TIMEOUT_SECONDS = 2147483.647;

/** A saved log is part of the learner's stored progress, which must fit in `localStorage`. */
const MAX_LOG_LENGTH = 250_000;

function formatTextSize(text: string): string {
  const byteCount = countBytes(text);
  return byteCount < 1024 ? `${byteCount}B` : formatSize(byteCount);
}

/** Returns the end of `output` that fits within the output limits and the notice's range, or `undefined` if all fits. */
function truncateOutput(output: string): [text: string, range: string] | undefined {
  const lines = splitLines(output);
  const limit = applyOutputLimit(output, lines.toReversed());
  if (!limit) return undefined;
  const skippedCount = lines.length - limit.lineCount;
  const text = lines.slice(skippedCount).join('\n');
  const excessLine = lines[skippedCount - 1] ?? '';
  const isPartialLine =
    limit.suffix &&
    (limit.lineCount === 0 || (excessLine.trim() && !text.trim() && countBytes(text) < MAX_BYTES - 1));
  if (!isPartialLine)
    return [text, `lines ${skippedCount + 1}-${lines.length} of ${lines.length}${limit.suffix}`];

  const bytes = new TextEncoder().encode(lines.slice(skippedCount - 1).join('\n')).slice(-MAX_BYTES);
  // UTF-8 continuation bytes start with the bits 10.
  const tail = new TextDecoder().decode(bytes.slice(bytes.findIndex((byte) => byte >> 6 !== 2)));
  // Pi measures the text after the last newline, so it reports 0B for a terminated line.
  const lineSize = formatTextSize(output.slice(output.lastIndexOf('\n') + 1));
  return [tail, `last ${formatTextSize(tail)} of line ${skippedCount} (line is ${lineSize})`];
}

/** Pi's name has 16 random hex digits. This one is derived from `output`, so that a rebuild gives the same result. */
function getLogPath(output: string): string {
  const hash = new TextEncoder().encode(output).reduce((sum, byte) => (sum * 31 + byte) % 2 ** 47, 0);
  return `/tmp/pi-bash-${hash.toString(16).padStart(16, '0')}.log`;
}

/** Returns the recording of a command that Pi does not start because of its `timeout` argument, or `undefined`. */
export function validateTimeout(args: ToolArguments): Recording | undefined {
  const timeout = parseNumber(args.timeout);
  if (timeout === undefined || (timeout > 0 && timeout <= MAX_TIMEOUT_SECONDS)) return undefined;
  const reason =
    timeout > 0 ? `maximum is ${MAX_TIMEOUT_SECONDS} seconds` : 'must be a finite number of seconds';
  return { output: `Invalid timeout: ${reason}`, exitCode: NO_EXIT_CODE };
}

/**
 * Adds Pi's truncation and timeout notices to a raw recording, and saves truncated output in full under `/tmp`. This is
 * applied once, when a recording enters a script, so that lesson pages do not load it.
 */
export function applyBashLimits({ timeoutSeconds, ...recording }: Recording): Recording {
  const truncation = truncateOutput(recording.output);
  if (truncation) {
    const [text, range] = truncation;
    const logPath = getLogPath(recording.output);
    const isSaved = recording.output.length <= MAX_LOG_LENGTH;
    if (isSaved) recording.changes = { ...recording.changes, [logPath]: recording.output };
    const logNotice = isSaved
      ? `Full output: ${logPath}`
      : `Could not save the full output: it exceeds ${MAX_LOG_LENGTH} characters`;
    recording.output = `${text || '(no output)'}\n\n[Showing ${range}. ${logNotice}]`;
  }
  if (timeoutSeconds === undefined) return recording;
  const output = `${recording.output && `${recording.output}\n\n`}Command timed out after ${timeoutSeconds} seconds`;
  return { ...recording, output, exitCode: NO_EXIT_CODE };
}
