import { isFailedCheck } from '../trace/checks.ts';
import type { CallRecord } from '../trace/trace.ts';
import type { ModelResponse, TraceEvent } from '../types/events.ts';
import type { Playback } from './playback.ts';

export interface TraceFilter {
  tool: string;
  failuresOnly: boolean;
  text: string;
}

export type TraceMatch = { stepIndex: number } & ({ record: CallRecord } | { event: TraceEvent });

/** The text that the transcript shows for a response with each `stopReason`. */
export type StopRemarks = Partial<Record<ModelResponse['stopReason'], string>>;

/** Returns a pattern that matches `text` literally. */
export const createSearchPattern = (text: string, flags = 'i') =>
  new RegExp(text.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), flags);

const containsMatch = (value: unknown, pattern: RegExp): boolean =>
  typeof value === 'string'
    ? pattern.test(value)
    : typeof value === 'object' &&
      value !== null &&
      Object.values(value).some((item) => containsMatch(item, pattern));

/** Returns `text` with and without the delimiters of inline code and emphasis, which are not displayed. */
const getTextVariants = (text = '') => [text, text.replace(/[`*]/g, '')];

function getSearchableText(event: TraceEvent, stopRemarks: StopRemarks) {
  if (event.type === 'user_message') return getTextVariants(event.message.text);
  if (event.type === 'custom_entry') return [event.label, event.text];
  if (event.type === 'compaction') return event.summary;
  if (event.type !== 'assistant_end') return undefined;
  const { text, thinking, stopReason, error = '' } = event.response;
  const remark = (stopRemarks[stopReason] ?? '') + (stopReason === 'error' ? error : '');
  return [getTextVariants(text), getTextVariants(thinking), remark];
}

const isFailedResponse = (event: TraceEvent) =>
  event.type === 'assistant_end' && event.response.stopReason === 'error';

/** Returns the calls that match a filter and, unless it names a `tool`, the messages. All are in step order. */
export function filterTrace(
  playback: Playback,
  { tool, failuresOnly, text }: TraceFilter,
  stopRemarks: StopRemarks = {},
): { calls: CallRecord[]; matches: TraceMatch[]; stepIndexes: number[] } {
  const pattern = createSearchPattern(text);
  const calls = playback.trace.calls.filter(
    (record) =>
      (!tool || record.call.tool === tool) &&
      (!failuresOnly || record.result?.isError || isFailedCheck(record)) &&
      containsMatch([record.call.tool, record.call.args, record.result?.text], pattern),
  );
  const matches: TraceMatch[] = [];
  playback.trace.events.forEach((event, index) => {
    if (tool || (failuresOnly && !isFailedResponse(event))) return;
    if (containsMatch(getSearchableText(event, stopRemarks), pattern))
      matches.push({ event, stepIndex: playback.getEventStepIndex(index) });
  });
  for (const record of calls) matches.push({ record, stepIndex: playback.getCallStepIndex(record) });
  matches.sort((a, b) => a.stepIndex - b.stepIndex);
  return { calls, matches, stepIndexes: [...new Set(matches.map(({ stepIndex }) => stepIndex))] };
}
