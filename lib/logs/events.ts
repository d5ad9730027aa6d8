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
type AssistantEntry = Extract<LogEntry, { kind: 'assistant' }>;
type UntimedEvent = LoopEvent | HostEvent;
/** An event, with its timestamp if the log has one. */
type TimedEvent = { event: UntimedEvent; timestampMs?: number };
type EventListener = (event: UntimedEvent, timestampMs?: number) => void;
type CompletedCall = { call: ToolCall; result: ResultEntry };

/** Results whose timestamps are closer than this were written together, at the end of a parallel batch. */
const PARALLEL_WRITE_WINDOW_MS = 50;
/** Events are created in groups of this size, so that the consumer can yield to the event loop between them. */
const EVENT_BUFFER_SIZE = 100;

/** A call's start is known only from its duration. A call without one has no `tool_run` event. */
function emitBatchEvents(batch: CompletedCall[], emitEvent: EventListener) {
  const lastWrittenAtMs = batch.at(-1)?.result.writtenAtMs ?? 0;
  const isParallel = batch.every(
    ({ result }) => lastWrittenAtMs - (result.writtenAtMs ?? 0) < PARALLEL_WRITE_WINDOW_MS,
  );
  const maxDurationMs = batch.reduce((max, { result }) => Math.max(max, result.durationMs ?? 0), 0);
  const executionEvents: TimedEvent[] = [];
  for (const { call, result } of batch) {
    const { id } = call;
    const { text, isError, images, durationMs, writtenAtMs } = result;
    emitEvent({ type: 'tool_start', id });
    let endMs = writtenAtMs;
    if (durationMs !== undefined && writtenAtMs !== undefined) {
      const startMs = isParallel ? lastWrittenAtMs - maxDurationMs : writtenAtMs - durationMs;
      executionEvents.push({ event: { type: 'tool_run', id }, timestampMs: startMs });
      endMs = startMs + durationMs;
    }
    const tests = call.beat === 'gather' ? undefined : summarizeTests(call, text);
    executionEvents.push({
      event: { type: 'tool_end', id, result: { text, isError, images, tests } },
      timestampMs: endMs,
    });
  }
  if (batch.length > 1) executionEvents.sort((a, b) => (a.timestampMs ?? 0) - (b.timestampMs ?? 0));
  for (const { event, timestampMs } of executionEvents) emitEvent(event, timestampMs);
  for (const { call, result } of batch) emitEvent({ type: 'tool_result', id: call.id }, result.writtenAtMs);
}

/** A response that ends before the provider reports its usage is logged with zeros, which are not a measurement. */
const getRecordedUsage = ({ usage }: ModelResponse) =>
  usage?.inputTokens || usage?.outputTokens ? usage : undefined;

/** Reconstructs the turn and run boundaries, which a log does not record. */
function createEntryConverter(
  entries: LogEntry[],
  messages: Map<LogEntry, UserMessage>,
  emitEvent: EventListener,
) {
  let [run, turn, isRunning] = [0, 0, false];
  /** `pendingCalls` has the calls without a result, by their id in the log. */
  let openTurn: { pendingCalls: Map<string, ToolCall[]>; batch: CompletedCall[] } | undefined;
  /** The events since the last response. They belong to the next turn, if there is one. */
  let bufferedEvents: TimedEvent[] = [];
  const referencedIds = new Set<string | undefined>();
  for (const entry of entries)
    if (entry.kind === 'compaction') referencedIds.add(entry.firstKeptId);
    else if (entry.kind === 'aside' && entry.edit) referencedIds.add(entry.edit.targetId);
  /** For each of `referencedIds`, the number of messages before its entry. */
  const messageIndexById = new Map<string | undefined, number>();
  let messageCount = 0;

  function closeTurn() {
    if (!openTurn) return;
    emitBatchEvents(openTurn.batch, emitEvent);
    emitEvent({ type: 'turn_end', turn });
    openTurn = undefined;
  }

  function flushBufferedEvents() {
    for (const { event, timestampMs } of bufferedEvents) emitEvent(event, timestampMs);
    bufferedEvents = [];
  }

  function closeRun() {
    closeTurn();
    if (bufferedEvents.some(({ event }) => event.type === 'user_message')) flushBufferedEvents();
    if (isRunning) emitEvent({ type: 'agent_end', run });
    isRunning = false;
  }

  function openRun(timestampMs?: number) {
    if (!isRunning) emitEvent({ type: 'agent_start', run: ++run }, timestampMs);
    isRunning = true;
  }

  function startTurn({ response: loggedResponse, createdAtMs, writtenAtMs }: AssistantEntry) {
    closeTurn();
    openRun(createdAtMs);
    emitEvent({ type: 'turn_start', turn: ++turn });
    flushBufferedEvents();
    const pendingCalls = new Map<string, ToolCall[]>();
    const calls = loggedResponse.calls.map((loggedCall, index) => {
      // A provider may reuse an id in several turns, so each call gets a unique one.
      const call = addCommandBeat({ ...loggedCall, id: `${turn}.${index + 1}` });
      if (!pendingCalls.get(loggedCall.id)?.push(call)) pendingCalls.set(loggedCall.id, [call]);
      return call;
    });
    const response = { ...loggedResponse, calls, usage: getRecordedUsage(loggedResponse) };
    openTurn = { pendingCalls, batch: [] };
    emitEvent({ type: 'assistant_start', turn, pendingResponse: response }, createdAtMs);
    emitEvent({ type: 'assistant_end', turn, response }, writtenAtMs);
  }

  const bufferEvent = (event: UntimedEvent, { writtenAtMs }: LogEntry) =>
    bufferedEvents.push({ event, timestampMs: writtenAtMs });

  function convertEntry(entry: LogEntry) {
    const { kind } = entry;
    if (referencedIds.size > 0 && referencedIds.has(entry.id)) messageIndexById.set(entry.id, messageCount);
    if (kind === 'user' || kind === 'assistant' || kind === 'result' || (kind === 'aside' && entry.isSent))
      messageCount++;
    const message = kind === 'user' && messages.get(entry);
    if (message) {
      if (message.via === 'prompt') closeRun();
      openRun(entry.writtenAtMs);
      bufferEvent({ type: 'user_message', message }, entry);
    } else if (kind === 'assistant') startTurn(entry);
    else if (kind === 'result') {
      const call = openTurn?.pendingCalls.get(entry.callId)?.shift();
      if (call) openTurn?.batch.push({ call, result: entry });
      else
        bufferEvent(
          { type: 'custom_entry', label: `toolResult: ${entry.callId}`, text: entry.text, isSent: true },
          entry,
        );
    } else if (kind === 'compaction') {
      const firstKeptIndex = messageIndexById.get(entry.firstKeptId) ?? messageCount;
      bufferEvent({ type: 'compaction', summary: entry.summary, firstKeptIndex }, entry);
    } else if (kind === 'aside') {
      const { label, text, isSent } = entry;
      const messageIndex = messageIndexById.get(entry.edit?.targetId ?? '');
      const edit =
        entry.edit && messageIndex !== undefined ? { messageIndex, text: entry.edit.text } : undefined;
      bufferEvent({ type: 'custom_entry', label, text, isSent, edit }, entry);
    }
  }

  function closeBranch() {
    if (run === 0) openRun();
    closeTurn();
    flushBufferedEvents();
    closeRun();
  }

  return { convertEntry, closeBranch };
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
  const events: TraceEvent[] = [];
  const { convertEntry, closeBranch } = createEntryConverter(entries, messages, (event, timestampMs) => {
    for (
      let next = queuedMessages.at(-1);
      next && (next[0].createdAtMs ?? 0) <= (timestampMs ?? -Infinity);
      next = queuedMessages.at(-1)
    ) {
      const [{ createdAtMs = 0 }, message] = next;
      queuedMessages.pop();
      timeMs = Math.max(timeMs, createdAtMs - startTimeMs);
      const action = message.via === 'followUp' ? 'followUp' : 'steer';
      events.push({ type: 'user_action', action, message, timeMs, state });
    }
    const traceEvent = event as TraceEvent;
    // `Object.assign` is several times slower.
    traceEvent.timeMs = timeMs = Math.max(timeMs, (timestampMs ?? 0) - startTimeMs);
    traceEvent.state = state = STATE_BY_EVENT[event.type] ?? state;
    events.push(traceEvent);
  });
  for (const entry of entries) {
    convertEntry(entry);
    if (events.length >= EVENT_BUFFER_SIZE) yield* events.splice(0);
  }
  closeBranch();
  yield* events;
}
