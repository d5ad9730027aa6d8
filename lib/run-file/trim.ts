import { diffArrays } from 'diff';
import { addCommandBeat } from '#machines/command-analysis/command-classification.ts';
import { summarizeTests } from '#machines/command-analysis/test-report.ts';
import { isCompletedCheck, isFailedCheck } from '#machines/trace/checks.ts';
import { formatOmission } from '#machines/trace/omission.ts';
import type { ToolCall } from '#machines/types/events.ts';
import { isObject } from '../json.ts';
import type { CallEntry } from './convert-trace.ts';

/** A line of over twice `KEPT_LINE_LENGTH` characters keeps that many, half from each end. */
const KEPT_LINE_LENGTH = 400;
/** Limits that keep the time linear. Text that is undecided at either limit is kept. */
const [MAX_ATTEMPT_COUNT, MAX_DIFF_EDIT_LENGTH] = [200, 2000];
/** Without its header, a hunk of a patch would appear to belong to the previous file. */
const FILE_HEADER_PATTERN = /^(?:diff --git |\*\*\* \w+ File: ).*/gm;

/** Computes what is derived from a text, and must be the same after trimming. */
type GetInvariant = (text: string) => unknown;

function getCheckOutcome(command: unknown, text: string, isError: boolean) {
  const call = { id: '', tool: 'bash', args: { command }, beat: 'verify' as const };
  const record = { number: 1, turn: 1, call, result: { text, isError } };
  return [summarizeTests(call, text), isCompletedCheck(record), isFailedCheck(record)];
}

const getCommandBeat = (command: string) =>
  addCommandBeat<ToolCall>({ id: '', tool: 'bash', args: { command } }).beat;

function trimLine(line: string) {
  if (line.length <= 2 * KEPT_LINE_LENGTH) return line;
  const characters = [...line];
  const omittedCount = characters.length - KEPT_LINE_LENGTH;
  if (omittedCount <= KEPT_LINE_LENGTH) return line;
  return characters
    .toSpliced(KEPT_LINE_LENGTH / 2, omittedCount, `[… ${omittedCount} characters omitted …]`)
    .join('');
}

/** Replaces the middle of a call's long texts with markers, and counts what it removes. Mask secrets first. */
export class CallTrimmer {
  readonly counts = { texts: 0, lines: 0, longLines: 0 };
  readonly #maxLines: number;

  constructor(maxLines: number) {
    this.#maxLines = maxLines;
  }

  trimCall(entry: CallEntry): CallEntry {
    const isShell = 'bash' in entry || entry.tool === 'bash';
    const command = 'bash' in entry ? entry.bash : entry.args.command;
    const output = this.#trimText(
      entry.output,
      (text) => isShell && getCheckOutcome(command, text, entry.exit !== undefined),
    );
    const trimCommand = (text: string) => this.#trimText(text, getCommandBeat);
    if ('bash' in entry) return { ...entry, bash: trimCommand(entry.bash), output };
    const trimValue = (value: unknown, key?: string): unknown => {
      if (Array.isArray(value)) return value.map((item) => trimValue(item));
      if (isObject(value))
        return typeof value.oldText === 'string' && typeof value.newText === 'string'
          ? { ...value, ...this.#trimEdit(value.oldText, value.newText) }
          : Object.fromEntries(Object.entries(value).map(([name, item]) => [name, trimValue(item, name)]));
      if (typeof value !== 'string' || key === 'path' || entry.tool === 'edit') return value;
      return isShell ? trimCommand(value) : this.#trimText(value);
    };
    return { ...entry, args: trimValue(entry.args) as typeof entry.args, output };
  }

  /** Returns the start and end indexes of the lines to omit. A marker never replaces a single line. */
  #getMiddleRange(lineCount: number): [number, number] | undefined {
    if (lineCount <= this.#maxLines + 1) return undefined;
    return [Math.ceil(this.#maxLines / 2), lineCount - Math.floor(this.#maxLines / 2)];
  }

  #trimText(text: string, getInvariant?: GetInvariant): string {
    const suffix = text.endsWith('\n') ? '\n' : '';
    const lines = text.slice(0, text.length - suffix.length).split('\n');
    const [middleRange, shortLines] = [this.#getMiddleRange(lines.length), lines.map(trimLine)];
    const hasLongLines = shortLines.some((line, index) => line !== lines[index]);
    if (!middleRange && !hasLongLines) return text;

    const serializeInvariant = (value: string) =>
      JSON.stringify([getInvariant?.(value), value.match(FILE_HEADER_PATTERN)]);
    const expected = serializeInvariant(text);
    const sourceLines =
      hasLongLines && serializeInvariant(shortLines.join('\n') + suffix) === expected ? shortLines : lines;
    let [ranges, attemptCount] = [[] as [number, number][], 0];
    const applyRanges = (omitted: typeof ranges) =>
      [
        ...omitted.flatMap(([start, end], index) => [
          ...sourceLines.slice(omitted[index - 1]?.[1] ?? 0, start),
          formatOmission(end - start),
        ]),
        ...sourceLines.slice(omitted.at(-1)?.[1] ?? 0),
      ].join('\n') + suffix;
    // Bisection finds the lines on which the invariant depends, such as a test summary in the middle.
    function omitRange(start: number, end: number) {
      const last = ranges.at(-1);
      const isAdjacent = last?.[1] === start;
      if (end - start < (isAdjacent ? 1 : 2) || attemptCount++ >= MAX_ATTEMPT_COUNT) return;
      const candidate: typeof ranges = isAdjacent
        ? ranges.with(-1, [last[0], end])
        : [...ranges, [start, end]];
      if (serializeInvariant(applyRanges(candidate)) === expected) ranges = candidate;
      else if (end - start > 1) {
        omitRange(start, (start + end) >> 1);
        omitRange((start + end) >> 1, end);
      }
    }
    if (middleRange) omitRange(...middleRange);

    const trimmed = applyRanges(ranges);
    if (trimmed !== text) this.counts.texts++;
    for (const [start, end] of ranges) this.counts.lines += end - start;
    this.counts.longLines += sourceLines.filter(
      (line, index) => line !== lines[index] && !ranges.some(([start, end]) => index >= start && index < end),
    ).length;
    return trimmed;
  }

  /** Trims each added, removed or unchanged block separately, because trimming the two texts would invent changes. */
  #trimEdit(oldText: string, newText: string) {
    const blocks = diffArrays(oldText.split('\n'), newText.split('\n'), {
      maxEditLength: MAX_DIFF_EDIT_LENGTH,
    });
    if (!blocks?.some(({ value }) => this.#getMiddleRange(value.length))) return { oldText, newText };
    this.counts.texts++;
    for (const { value: lines, added, removed } of blocks) {
      const [start, end] = this.#getMiddleRange(lines.length) ?? [0, 0];
      const kind = added ? 'added' : removed ? 'removed' : 'unchanged';
      if (end > start) lines.splice(start, end - start, formatOmission(end - start, kind));
      this.counts.lines += end - start;
    }
    const joinBlocks = (excludedKind: 'added' | 'removed') =>
      blocks.flatMap((block) => (block[excludedKind] ? [] : block.value)).join('\n');
    return { oldText: joinBlocks('added'), newText: joinBlocks('removed') };
  }
}
