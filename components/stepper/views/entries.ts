import type { Playback } from '#machines/playback/playback.ts';
import type { TraceEvent } from '#machines/types/events.ts';
import type { CallRecord, EventRef } from '#machines/trace/trace.ts';

/** A transcript entry. It is visible from step `from` until step `to`, and from the event at `fromEvent` until `toEvent`. */
export type TranscriptEntry = {
  key: string;
  from: number;
  to?: number;
  fromEvent: number;
  toEvent?: number;
} & (
  { kind: 'event'; event: TraceEvent } | { kind: 'pending' | 'call'; record: CallRecord } | { kind: 'note' }
);

/** Whether `entry` begins and ends within one step, so that only Play shows it. */
export const isTransient = ({ from, to }: TranscriptEntry) => from === to;

function isTranscriptEvent(event: TraceEvent): boolean {
  if (event.type === 'user_action') return !['prompt', 'approve', 'deny'].includes(event.action);
  if (event.type === 'agent_end') return Boolean(event.stoppedBy ?? event.decision);
  return ['user_message', 'assistant_end', 'compaction', 'custom_entry'].includes(event.type);
}

/** Returns the entries for a range of steps, extended back to the start of a turn. */
export function createTranscriptEntries(
  playback: Playback,
  firstStepIndex: number,
  lastStepIndex: number,
): TranscriptEntry[] {
  const { events, turns } = playback.trace;
  const getStepIndex = (eventRef?: EventRef) =>
    eventRef ? playback.getEventStepIndex(eventRef.index) : Infinity;
  let startIndex = firstStepIndex === 0 ? 0 : playback.getStep(firstStepIndex - 1).eventCount;
  while (startIndex > 0 && events[startIndex]?.type !== 'turn_start') startIndex--;

  const entries: TranscriptEntry[] = [];
  for (let index = startIndex; index < playback.getStep(lastStepIndex).eventCount; index++) {
    const event = events[index];
    if (!event) break;
    const from = playback.getEventStepIndex(index);
    const turn = 'turn' in event ? turns[event.turn - 1] : undefined;
    const key = turn ? `${event.type}${turn.number}` : `${index}`;
    const start = { from, fromEvent: index };
    const getEnd = (eventRef?: EventRef) => ({
      to: getStepIndex(eventRef),
      toEvent: eventRef?.index ?? Infinity,
    });
    if (event.type === 'assistant_start' && event.pendingResponse)
      entries.push({ kind: 'event', event, key, ...start, ...getEnd(turn?.responded) });
    if (isTranscriptEvent(event)) entries.push({ kind: 'event', event, key, ...start });
    for (const record of event.type === 'assistant_end' ? (turn?.calls ?? []) : []) {
      // A log may contain a call without a result.
      const isPending = record.appended || playback.source.run.origin !== 'captured';
      const { to, toEvent } = isPending ? getEnd(record.appended) : { to: from, toEvent: index };
      entries.push({ kind: 'pending', record, key: `pending${record.number}`, ...start, to, toEvent });
      if (to <= lastStepIndex)
        entries.push({ kind: 'call', record, key: `call${record.number}`, from: to, fromEvent: toEvent });
    }
    if (index === playback.getStep(from).eventCount - 1 && playback.getStepNote(from))
      entries.push({ kind: 'note', key: `note${from}`, ...start });
  }
  return entries;
}
