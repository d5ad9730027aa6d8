import { addCommandBeat } from '#machines/command-analysis/command-classification.ts';
import { STATE_BY_EVENT } from '#machines/trace/event-states.ts';
import type {
  ToolCall,
  LoopStateName,
  LoopEvent,
  ModelResponse,
  TraceEvent,
  UserMessage,
  HostEvent,
} from '#machines/types/events.ts';
import type { LogEntry } from './entry.ts';
import { classifyUserMessages } from './messages.ts';
import { summarizeTests } from '#machines/command-analysis/test-report.ts';

type ResultEntry = Extract<LogEntry, { kind: 'result' }>;
/** An event, with its timestamp if the log has one. */
type TimedEvent = [event: LoopEvent | HostEvent, time?: number];

/** Results whose timestamps are closer than this were written together, at the end of a parallel batch. */
const PARALLEL_WRITE_WINDOW_MS = 50;

/** A call's start is known only from its duration. A call without one has no `tool_run` event. */
function* generateBatchEvents(results: Map<ToolCall, ResultEntry>): Generator<TimedEvent> {
  const resultEntries = [...results.values()];
  const lastWrittenAtMs = resultEntries.at(-1)?.writtenAtMs ?? 0;
  const isParallel = resultEntries.every(
    ({ writtenAtMs = 0 }) => lastWrittenAtMs - writtenAtMs < PARALLEL_WRITE_WINDOW_MS,
  );
  const maxDurationMs = resultEntries.reduce((max, { durationMs = 0 }) => Math.max(max, durationMs), 0);
  const executionEvents = [...results].flatMap(
    ([{ id, tool, beat }, { text, isError, images, durationMs, writtenAtMs }]): TimedEvent[] => {
      const end: TimedEvent[0] = {
        type: 'tool_end',
        id,
        result: {
          text,
          isError,
          images,
          tests: beat === 'gather' ? undefined : summarizeTests({ tool }, text),
        },
      };
      if (durationMs === undefined || writtenAtMs === undefined) return [[end, writtenAtMs]];
      const start = isParallel ? lastWrittenAtMs - maxDurationMs : writtenAtMs - durationMs;
      return [
        [{ type: 'tool_run', id }, start],
        [end, start + durationMs],
      ];
    },
  );
  for (const { id } of results.keys()) yield [{ type: 'tool_start', id }];
  yield* executionEvents.sort(([, a = 0], [, b = 0]) => a - b);
  for (const [{ id }, { writtenAtMs }] of results) yield [{ type: 'tool_result', id }, writtenAtMs];
}

/** A response that ends before the provider reports its usage is logged with zeros, which are not a measurement. */
const getRecordedUsage = ({ usage }: ModelResponse) =>
  usage?.inputTokens || usage?.outputTokens ? usage : undefined;

/** Reconstructs the turn and run boundaries, which a log does not record. */
function* generateTimedEvents(
  entries: LogEntry[],
  messages: Map<LogEntry, UserMessage>,
): Generator<TimedEvent> {
  let [run, turn, isRunning] = [0, 0, false];
  let openTurn: { calls: Map<string, ToolCall[]>; results: Map<ToolCall, ResultEntry> } | undefined;
  /** The events since the last response. They belong to the next turn, if there is one. */
  let bufferedEvents: TimedEvent[] = [];
  /** For each entry id, the number of messages before it. */
  const messageIndexById = new Map<string | undefined, number>();
  let messageCount = 0;

  function* closeTurn(): Generator<TimedEvent> {
    if (openTurn) yield* generateBatchEvents(openTurn.results);
    if (openTurn) yield [{ type: 'turn_end', turn }];
    openTurn = undefined;
  }

  function* flushBufferedEvents(): Generator<TimedEvent> {
    yield* bufferedEvents;
    bufferedEvents = [];
  }

  function* closeRun(): Generator<TimedEvent> {
    yield* closeTurn();
    if (bufferedEvents.some(([{ type }]) => type === 'user_message')) yield* flushBufferedEvents();
    if (isRunning) yield [{ type: 'agent_end', run }];
    isRunning = false;
  }

  function* openRun(timestampMs?: number): Generator<TimedEvent> {
    if (!isRunning) yield [{ type: 'agent_start', run: ++run }, timestampMs];
    isRunning = true;
  }

  for (const entry of entries) {
    const { writtenAtMs } = entry;
    messageIndexById.set(entry.id, messageCount);
    if (['user', 'assistant', 'result'].includes(entry.kind) || (entry.kind === 'aside' && entry.isSent))
      messageCount++;
    const message = messages.get(entry);
    if (message) {
      if (message.via === 'prompt') yield* closeRun();
      yield* openRun(writtenAtMs);
      bufferedEvents.push([{ type: 'user_message', message }, writtenAtMs]);
    } else if (entry.kind === 'assistant') {
      yield* closeTurn();
      yield* openRun(entry.createdAtMs);
      yield [{ type: 'turn_start', turn: ++turn }];
      yield* flushBufferedEvents();
      // A provider may reuse an id in several turns, so each call gets a unique one.
      const calls = entry.response.calls.map((call, index) =>
        addCommandBeat({ ...call, id: `${turn}.${index + 1}` }),
      );
      const response = { ...entry.response, calls, usage: getRecordedUsage(entry.response) };
      openTurn = { calls: new Map(), results: new Map() };
      for (const [index, { id }] of entry.response.calls.entries())
        openTurn.calls.set(id, (openTurn.calls.get(id) ?? []).concat(calls[index] ?? []));
      yield [{ type: 'assistant_start', turn, pendingResponse: response }, entry.createdAtMs];
      yield [{ type: 'assistant_end', turn, response }, writtenAtMs];
    } else if (entry.kind === 'result') {
      const call = openTurn?.calls.get(entry.callId)?.shift();
      if (call) openTurn?.results.set(call, entry);
      else
        bufferedEvents.push([
          { type: 'custom_entry', label: `toolResult: ${entry.callId}`, text: entry.text, isSent: true },
          writtenAtMs,
        ]);
    } else if (entry.kind === 'compaction') {
      bufferedEvents.push([
        {
          type: 'compaction',
          summary: entry.summary,
          firstKeptIndex: messageIndexById.get(entry.firstKeptId) ?? messageCount,
        },
        writtenAtMs,
      ]);
    } else if (entry.kind === 'aside') {
      const { label, text, isSent } = entry;
      const messageIndex = messageIndexById.get(entry.edit?.targetId ?? '');
      bufferedEvents.push([
        {
          type: 'custom_entry',
          label,
          text,
          isSent,
          edit:
            entry.edit && messageIndex !== undefined ? { messageIndex, text: entry.edit.text } : undefined,
        },
        writtenAtMs,
      ]);
    }
  }
  if (run === 0) yield* openRun();
  yield* closeTurn();
  yield* flushBufferedEvents();
  yield* closeRun();
}

/**
 * Converts a branch to trace events, timed from its first message. A queued message also gets an event at the time that
 * it was typed.
 */
export function* generateTraceEvents(entries: LogEntry[]): Generator<TraceEvent> {
  const messages = classifyUserMessages(entries);
  const startTimeMs = entries.find(({ kind }) => kind === 'user' || kind === 'assistant')?.writtenAtMs ?? 0;
  const queuedMessages = [...messages]
    .filter(([{ createdAtMs }, { via }]) => via !== 'prompt' && createdAtMs !== undefined)
    .sort(([a], [b]) => (b.createdAtMs ?? 0) - (a.createdAtMs ?? 0));
  let timeMs = 0;
  let state: LoopStateName = 'idle';
  for (const [event, timestampMs] of generateTimedEvents(entries, messages)) {
    for (
      let next = queuedMessages.at(-1);
      next && (next[0].createdAtMs ?? 0) <= (timestampMs ?? -Infinity);
      next = queuedMessages.at(-1)
    ) {
      const [{ createdAtMs = 0 }, message] = next;
      queuedMessages.pop();
      timeMs = Math.max(timeMs, createdAtMs - startTimeMs);
      yield {
        type: 'user_action',
        action: message.via === 'followUp' ? 'followUp' : 'steer',
        message,
        timeMs,
        state,
      };
    }
    timeMs = Math.max(timeMs, (timestampMs ?? 0) - startTimeMs);
    state = STATE_BY_EVENT[event.type] ?? state;
    yield Object.assign(event, { timeMs, state });
  }
}
