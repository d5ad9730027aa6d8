import type { Playback } from '#machines/playback/playback.ts';
import type { TraceEvent } from '#machines/types/events.ts';
import type { CallRecord, EventRef } from '#machines/trace/trace.ts';

/** A transcript entry, visible from step `from` until step `to`. */
export type TranscriptEntry = { key: string; from: number; to?: number } & (
  { kind: 'event'; event: TraceEvent } | { kind: 'pending' | 'call'; record: CallRecord } | { kind: 'note' }
);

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
  let start = firstStepIndex === 0 ? 0 : playback.getStep(firstStepIndex - 1).eventCount;
  while (start > 0 && events[start]?.type !== 'turn_start') start--;

  const entries: TranscriptEntry[] = [];
  for (let index = start; index < playback.getStep(lastStepIndex).eventCount; index++) {
    const event = events[index];
    if (!event) break;
    const from = playback.getEventStepIndex(index);
    const turn = 'turn' in event ? turns[event.turn - 1] : undefined;
    const key = turn ? `${event.type}${turn.number}` : `${index}`;
    if (event.type === 'assistant_start' && event.pendingResponse && getStepIndex(turn?.responded) > from) {
      entries.push({ kind: 'event', event, key, from, to: getStepIndex(turn?.responded) });
    }
    if (isTranscriptEvent(event)) entries.push({ kind: 'event', event, key, from });
    for (const record of event.type === 'assistant_end' ? (turn?.calls ?? []) : []) {
      // A log may contain a call without a result.
      const reported =
        record.appended || playback.source.run.origin === 'authored' ? getStepIndex(record.appended) : from;
      if (reported > from)
        entries.push({ kind: 'pending', record, key: `pending${record.number}`, from, to: reported });
      if (reported <= lastStepIndex)
        entries.push({ kind: 'call', record, key: `call${record.number}`, from: reported });
    }
    if (index === playback.getStep(from).eventCount - 1 && playback.getStepNote(from))
      entries.push({ kind: 'note', key: `note${from}`, from });
  }
  return entries;
}
