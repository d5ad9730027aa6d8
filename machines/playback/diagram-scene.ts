import { getCompletionRank } from '../trace/calls.ts';
import type { CallRecord, TurnRecord } from '../trace/trace.ts';
import type { TraceEvent, UserMessage } from '../types/events.ts';
import type { Playback } from './playback.ts';
import { StepTimeline, type Interval } from './step-timeline.ts';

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
export type LaneStatus = 'waiting' | 'gated' | 'running' | 'finished';

export interface ToolLane {
  record: CallRecord;
  interval: Interval;
  statuses: (Interval & { status: LaneStatus })[];
  /** The call's position in the order in which its batch finished, from 1. */
  completionRank: number;
  /** The execution as fractions of the batch's duration. It grows from `initialProgress` to `finalProgress`. */
  bar?: Interval & { offset: number; length: number; initialProgress: number; finalProgress: number };
}

/** Everything that the loop diagram shows during one step, except the message list. */
export interface DiagramScene {
  lines: (Interval & { line: ListingLine })[];
  modelCalls: { turn: TurnRecord; request?: Interval; generation?: Interval; response?: Interval }[];
  packets: { wire: WireName; startMs: number }[];
  lanes: ToolLane[];
  queuedMessages: (Interval & { message: UserMessage })[];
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

const WIRE_BY_EVENT: Partial<Record<TraceEvent['type'], WireName>> = {
  assistant_end: 'response',
  tool_run: 'call',
  tool_result: 'result',
};

function getListingLine(event: TraceEvent, hasGate: boolean): ListingLine | undefined {
  if (event.type === 'user_message') return event.message.via === 'prompt' ? 'prompt' : 'dequeue';
  if (event.type === 'tool_start') return hasGate ? 'gate' : 'run';
  return LINE_BY_EVENT[event.type];
}

function getActiveLines(timeline: StepTimeline, hasGate: boolean): DiagramScene['lines'] {
  const changes = timeline.events
    .flatMap((event, index) => {
      const line = getListingLine(event, hasGate);
      return line ? { line, eventIndex: timeline.startIndex + index } : [];
    })
    .filter(({ line }, index, all) => line !== all[index - 1]?.line);
  return changes.flatMap(({ line, eventIndex }, index) => {
    const interval = timeline.getInterval(index === 0 ? -1 : eventIndex, changes[index + 1]?.eventIndex);
    return interval ? { line, ...interval } : [];
  });
}

function getPackets(timeline: StepTimeline): DiagramScene['packets'] {
  return timeline.events.flatMap((event, index) => {
    // After an abort the loop starts a model call, but sends no request.
    const wire =
      event.type === 'assistant_start' && event.pendingResponse ? 'request' : WIRE_BY_EVENT[event.type];
    if (!wire || (event.type === 'assistant_end' && event.response.stopReason === 'aborted')) return [];
    return { wire, startMs: timeline.getOffsetMs(timeline.startIndex + index) };
  });
}

function getLaneBar(
  { executed, ended }: CallRecord,
  batch: CallRecord[],
  timeline: StepTimeline,
): ToolLane['bar'] {
  if (!executed || executed.index >= timeline.endIndex) return undefined;
  const timesMs = batch.flatMap((call) => [call.executed?.timeMs ?? [], call.ended?.timeMs ?? []].flat());
  const batchStartMs = Math.min(...timesMs);
  const batchDurationMs = Math.max(...timesMs) - batchStartMs || 1;
  const durationMs = (ended?.timeMs ?? executed.timeMs) - executed.timeMs;
  const hasEndedBy = (eventIndex: number) => ended !== undefined && ended.index < eventIndex;
  return {
    startMs: timeline.getOffsetMs(executed.index),
    endMs: ended && timeline.includesEvent(ended.index) ? timeline.getOffsetMs(ended.index) : undefined,
    offset: (executed.timeMs - batchStartMs) / batchDurationMs,
    length: durationMs / batchDurationMs,
    initialProgress: hasEndedBy(timeline.startIndex) ? 1 : 0,
    finalProgress: hasEndedBy(timeline.endIndex) ? 1 : 0,
  };
}

function getLanes(
  { calls, responded }: TurnRecord,
  timeline: StepTimeline,
  nextBatchIndex?: number,
): ToolLane[] {
  const interval = timeline.getInterval(responded?.index, nextBatchIndex);
  if (!interval) return [];
  return calls.map((record) => {
    const { gateAsked, executed, ended } = record;
    const boundaries = [
      { status: 'waiting', event: responded },
      { status: 'gated', event: gateAsked },
      { status: 'running', event: executed },
      { status: 'finished', event: ended },
    ] as const;
    const statuses = boundaries
      .filter(({ event }) => event)
      .flatMap(({ status, event }, index, all) => {
        const statusInterval = timeline.getInterval(event?.index, all[index + 1]?.event?.index);
        return statusInterval ? { status, ...statusInterval } : [];
      });
    const bar = getLaneBar(record, calls, timeline);
    return { record, interval, statuses, completionRank: getCompletionRank(record, calls), bar };
  });
}

/** Derives the diagram's content for the step at `stepIndex` from the trace. */
export function createDiagramScene(
  playback: Playback,
  stepIndex: number,
  timeline: StepTimeline,
): DiagramScene {
  const { turns, deliveries } = playback.trace;
  const firstTurnNumber = stepIndex === 0 ? 1 : playback.getStep(stepIndex - 1).turn;
  const stepTurns = turns.slice(Math.max(0, firstTurnNumber - 1), playback.getStep(stepIndex).turn);

  const modelCalls = stepTurns.map((turn) => {
    const nextRequestIndex = turns[turn.number]?.requested?.index;
    return {
      turn,
      request: timeline.getInterval(turn.requested?.index, nextRequestIndex),
      generation: timeline.getInterval(turn.requested?.index, turn.responded?.index),
      response: timeline.getInterval(turn.responded?.index, nextRequestIndex),
    };
  });
  const queuedMessages = [...deliveries.values()].flatMap(({ message, sent, delivered, dequeued }) => {
    const interval =
      message.via !== 'prompt' && timeline.getInterval(sent?.index, (delivered ?? dequeued)?.index);
    return interval ? { message, ...interval } : [];
  });
  return {
    lines: getActiveLines(timeline, playback.options.gate !== undefined),
    modelCalls,
    packets: getPackets(timeline),
    // A batch stays until the next response replaces it.
    lanes: stepTurns.flatMap((turn) => getLanes(turn, timeline, turns[turn.number]?.responded?.index)),
    queuedMessages,
  };
}
