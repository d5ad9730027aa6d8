import { createEventPlayback } from '#machines/playback/event-playback.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { STATE_BY_EVENT } from '#machines/trace/event-states.ts';
import { estimateTokens, TokenCounter } from '#machines/trace/token-counter.ts';
import { getQueuedMessages, Trace } from '#machines/trace/trace.ts';
import type {
  HostEvent,
  LoopEvent,
  LoopStateName,
  ModelResponse,
  TraceEvent,
} from '#machines/types/events.ts';
import { createAgent, getSystemPrompt, TOOL_SCHEMAS } from './conversation.ts';
import type { Draft, SessionRecord } from './types.ts';
import { sumTurnUsage } from './usage.ts';

/** The `pendingResponse` of an `assistant_start` whose request is sent. */
export const PENDING_RESPONSE: ModelResponse = { text: '', calls: [], stopReason: 'stop', beat: 'gather' };

/** `draft` is a streamed fragment, and `events` is everything else. */
export type ChangeKind = 'draft' | 'events';

/** The append-only events of a session, which may have several runs, and what is derived from them. */
export class SessionLog {
  readonly record: SessionRecord;
  readonly trace = new Trace();
  /** Applied to every string that is recorded. */
  redactSecrets = (text: string) => text;
  readonly #tokenCounter: TokenCounter;
  readonly #listeners = new Set<(kind: ChangeKind) => void>();
  #playback?: Playback;
  #isNotificationScheduled = false;

  constructor(record: SessionRecord) {
    this.record = { ...record, events: this.trace.events, wireIds: { ...record.wireIds } };
    for (const event of record.events) this.trace.appendEvent(event);
    const preamble = getSystemPrompt(record.workspace) + JSON.stringify(TOOL_SCHEMAS);
    this.#tokenCounter = new TokenCounter(this.trace, estimateTokens(preamble.length));
  }

  /** Events that are appended synchronously cause one notification, in a microtask. */
  subscribe = (listener: (kind: ChangeKind) => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** `state` defaults to the state in which the loop machine emits `event`, or else to that of the previous event. */
  appendEvent(event: LoopEvent | HostEvent, state?: LoopStateName, timeMs?: number) {
    const previous = this.trace.events.at(-1);
    const traceEvent: TraceEvent = {
      ...event,
      timeMs: Math.max(previous?.timeMs ?? 0, timeMs ?? Date.now() - this.record.startedAtMs),
      state: state ?? STATE_BY_EVENT[event.type] ?? previous?.state ?? 'idle',
    };
    this.trace.appendEvent(
      JSON.parse(JSON.stringify(traceEvent), (_, value) =>
        typeof value === 'string' ? this.redactSecrets(value) : value,
      ),
    );
    if (event.type === 'assistant_end') this.record.draft = undefined;
    this.#playback = undefined;
    if (this.#isNotificationScheduled) return;
    this.#isNotificationScheduled = true;
    queueMicrotask(() => {
      this.#isNotificationScheduled = false;
      this.#notifyListeners('events');
    });
  }

  setDraft({ text, thinking }: Draft) {
    this.record.draft = { text: this.redactSecrets(text), thinking: this.redactSecrets(thinking) };
    this.#notifyListeners('draft');
  }

  get isRunning() {
    return this.trace.events.findLast(({ type }) => type.startsWith('agent_'))?.type === 'agent_start';
  }

  listQueuedMessages = () =>
    getQueuedMessages(this.trace, this.trace.events.length).map(({ message }) => message);

  /** Returns the usage of the latest run. */
  getRunUsage() {
    const startIndex = this.trace.events.findLastIndex(({ type }) => type === 'agent_start');
    const turns = this.trace.turns.filter(({ requested }) => requested && requested.index > startIndex);
    return this.getUsage(turns);
  }

  getUsage = (turns = this.trace.turns) => sumTurnUsage(turns, this.#tokenCounter);

  /** Returns the same object until an event is appended. */
  getPlayback = (): Playback => (this.#playback ??= this.#createPlayback());

  #createPlayback() {
    const { workspace } = this.record;
    const events = this.trace.events.map((event) =>
      event.type === 'assistant_start' && event.pendingResponse
        ? { ...event, pendingResponse: this.trace.turns[event.turn - 1]?.response ?? event.pendingResponse }
        : event,
    );
    const hasGate = this.trace.calls.some(
      ({ gateAsked, result }) => gateAsked ?? result?.cause === 'blocked',
    );
    const playback = createEventPlayback({
      title: workspace.title,
      files: workspace.files,
      agent: createAgent(workspace),
      getEvents: () => events,
      isLive: true,
      options: { mode: 'sequential', gate: hasGate ? 'ask' : undefined },
    });
    playback.simulateThrough(Infinity);
    return playback;
  }

  #notifyListeners(kind: ChangeKind) {
    for (const listener of this.#listeners) listener(kind);
  }
}
