import { occurredBefore, type CallRecord, type TurnRecord } from '../trace/trace.ts';
import type { TraceEvent } from '../types/events.ts';
import type { Playback } from './playback.ts';

export type ListingLine =
  | 'prompt'
  | 'dequeue'
  | 'model'
  | 'appendReply'
  | 'gate'
  | 'run'
  | 'appendResults'
  | 'check'
  | 'break'
  | 'compact';
export type WireName = 'request' | 'response' | 'call' | 'result';

/** What the loop diagram shows at one playhead, except the message list. */
export interface DiagramScene {
  line?: ListingLine;
  /** The latest turn whose model call has started. */
  requestTurn?: TurnRecord;
  /** The latest batch. It stays until the next response replaces it. */
  batch: CallRecord[];
}

const LINE_BY_EVENT: Partial<Record<TraceEvent['type'], ListingLine>> = {
  assistant_start: 'model',
  assistant_end: 'appendReply',
  gate_ask: 'gate',
  tool_run: 'run',
  tool_result: 'appendResults',
  turn_end: 'check',
  compaction: 'compact',
  agent_end: 'break',
};

function getListingLine(event: TraceEvent | undefined, hasGate: boolean): ListingLine | undefined {
  if (event?.type === 'user_message') return event.message.via === 'prompt' ? 'prompt' : 'dequeue';
  if (event?.type === 'tool_start') return hasGate ? 'gate' : 'run';
  return event && LINE_BY_EVENT[event.type];
}

/** Derives the diagram's content after the first `eventCount` events, which reach into turn `turnNumber`. */
export function createDiagramScene(
  { trace, options }: Playback,
  eventCount: number,
  turnNumber: number,
): DiagramScene {
  let line: ListingLine | undefined;
  for (let index = eventCount - 1; index >= 0 && !line; index--)
    line = getListingLine(trace.events[index], options.gate !== undefined);
  const turns = trace.turns.slice(Math.max(0, turnNumber - 2), turnNumber);
  return {
    line,
    requestTurn: turns.findLast(({ requested }) => occurredBefore(requested, eventCount)),
    batch: turns.findLast(({ responded }) => occurredBefore(responded, eventCount))?.calls ?? [],
  };
}

function getWire(event: TraceEvent): WireName | undefined {
  // After an abort the loop starts a model call, but sends no request.
  if (event.type === 'assistant_start') return event.pendingResponse && 'request';
  if (event.type === 'assistant_end') return event.response.stopReason === 'aborted' ? undefined : 'response';
  return event.type === 'tool_run' ? 'call' : event.type === 'tool_result' ? 'result' : undefined;
}

/** Returns the wires that carried something between two event counts, in the order of their first use. */
export const listUsedWires = ({ trace }: Playback, fromCount: number, toCount: number) => [
  ...new Set(trace.events.slice(fromCount, toCount).flatMap((event) => getWire(event) ?? [])),
];

/** Returns the part of the batch's duration for which `record` has run by `timeMs`, as fractions of that duration. */
export function getLaneBar({ executed, ended }: CallRecord, batch: CallRecord[], timeMs: number) {
  if (!executed) return undefined;
  const timesMs = batch.flatMap((call) => [call.executed?.timeMs ?? [], call.ended?.timeMs ?? []].flat());
  const startMs = Math.min(...timesMs);
  const durationMs = Math.max(...timesMs) - startMs || 1;
  return {
    offset: (executed.timeMs - startMs) / durationMs,
    length: Math.max(0, Math.min(timeMs, ended?.timeMs ?? executed.timeMs) - executed.timeMs) / durationMs,
  };
}
