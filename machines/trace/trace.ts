import type {
  ToolCall,
  Compaction,
  ContextEdit,
  LoopStateName,
  ModelResponse,
  ToolResult,
  TraceEvent,
  UserMessage,
} from '../types/events.ts';

/** An event's index in the trace and its virtual time. */
export interface EventRef {
  index: number;
  timeMs: number;
}

export interface CallRecord {
  /** The 1-based position among all calls of the trace. */
  number: number;
  turn: number;
  call: ToolCall;
  started?: EventRef;
  gateAsked?: EventRef;
  executed?: EventRef;
  ended?: EventRef;
  appended?: EventRef;
  result?: ToolResult;
}

export interface TurnRecord {
  number: number;
  requested?: EventRef;
  responded?: EventRef;
  pendingResponse?: ModelResponse;
  response?: ModelResponse;
  calls: CallRecord[];
  /** The length of the transcript at this turn's model call. `compaction` is the one then in effect. */
  messageCount: number;
  compaction?: Compaction;
}

/** The events at which a user message was sent, and then delivered or taken back. */
export interface MessageDelivery {
  message: UserMessage;
  sent?: EventRef & { turn: number; state: LoopStateName };
  delivered?: EventRef & { turn: number };
  dequeued?: EventRef;
}

/** `eventIndex` is the index of the event that appended the message. */
export type Message = { text: string; eventIndex: number } & (
  | { role: 'user'; message: UserMessage }
  | { role: 'custom'; label: string }
  | { role: 'assistant'; response: ModelResponse }
  | { role: 'toolResult'; call: ToolCall; result: ToolResult }
);

/** An append-only list of events, with incrementally maintained indexes by turn, call and message. */
export class Trace {
  readonly events: TraceEvent[] = [];
  readonly turns: TurnRecord[] = [];
  readonly calls: CallRecord[] = [];
  /** The transcript. */
  readonly messages: Message[] = [];
  readonly deliveries = new Map<number, MessageDelivery>();
  /** `sinceMessageCount` is the length of the transcript when the edit was made. */
  readonly contextEdits: (ContextEdit & { sinceMessageCount: number })[] = [];
  readonly compactions: (Compaction & { eventIndex: number })[] = [];
  /** Whether any response has recorded usage. */
  hasUsage = false;
  #callsById = new Map<string, CallRecord>();

  /** The latest compaction. */
  get compaction(): Compaction | undefined {
    return this.compactions.at(-1);
  }

  getCall(id: string): CallRecord {
    const record = this.#callsById.get(id);
    if (!record) throw new Error(`The trace has no tool call with id "${id}".`);
    return record;
  }

  appendEvent(event: TraceEvent) {
    const eventRef: EventRef = { index: this.events.length, timeMs: event.timeMs };
    const turn = this.turns.at(-1);
    this.events.push(event);
    switch (event.type) {
      case 'turn_start':
        this.turns.push({ number: event.turn, calls: [], messageCount: 0 });
        break;
      case 'user_message':
        this.#getDelivery(event.message).delivered = { ...eventRef, turn: this.turns.length };
        this.messages.push({
          eventIndex: eventRef.index,
          role: 'user',
          text: event.message.text,
          message: event.message,
        });
        break;
      case 'assistant_start':
        if (!turn) break;
        turn.requested = eventRef;
        turn.pendingResponse = event.pendingResponse;
        if (event.pendingResponse?.usage) this.hasUsage = true;
        turn.messageCount = this.messages.length;
        turn.compaction = this.compaction;
        break;
      case 'assistant_end':
        if (turn) this.#recordResponse(turn, event.response, eventRef);
        break;
      case 'tool_start':
        this.getCall(event.id).started = eventRef;
        break;
      case 'gate_ask':
        this.getCall(event.id).gateAsked = eventRef;
        break;
      case 'tool_run':
        this.getCall(event.id).executed = eventRef;
        break;
      case 'tool_end':
        this.getCall(event.id).ended = eventRef;
        this.getCall(event.id).result = event.result;
        break;
      case 'tool_result': {
        const record = this.getCall(event.id);
        record.appended = eventRef;
        const { call, result } = record;
        if (result)
          this.messages.push({
            eventIndex: eventRef.index,
            role: 'toolResult',
            text: result.text,
            call,
            result,
          });
        break;
      }
      case 'custom_entry':
        if (event.edit) this.contextEdits.push({ ...event.edit, sinceMessageCount: this.messages.length });
        if (event.isSent)
          this.messages.push({
            eventIndex: eventRef.index,
            role: 'custom',
            label: event.label,
            text: event.text,
          });
        break;
      case 'compaction':
        this.compactions.push({ ...event, eventIndex: eventRef.index });
        break;
      case 'user_action':
        if (event.message)
          this.#getDelivery(event.message).sent = {
            ...eventRef,
            turn: this.turns.length,
            state: event.state,
          };
        for (const message of event.dequeuedMessages ?? []) this.#getDelivery(message).dequeued = eventRef;
        break;
    }
  }

  #recordResponse(turn: TurnRecord, response: ModelResponse, eventRef: EventRef) {
    turn.response = response;
    turn.responded = eventRef;
    this.messages.push({ eventIndex: eventRef.index, role: 'assistant', text: response.text, response });
    for (const call of response.calls) {
      const record = { number: this.calls.length + 1, turn: turn.number, call };
      this.calls.push(record);
      turn.calls.push(record);
      this.#callsById.set(call.id, record);
    }
  }

  #getDelivery(message: UserMessage): MessageDelivery {
    const delivery = this.deliveries.get(message.id) ?? { message };
    this.deliveries.set(message.id, delivery);
    return delivery;
  }
}

/** Returns whether `eventRef` is among the first `eventCount` events. */
export const occurredBefore = (eventRef: EventRef | undefined, eventCount: number): eventRef is EventRef =>
  eventRef !== undefined && eventRef.index < eventCount;

/** Returns the messages in both queues after the first `eventCount` events, oldest first. */
export const getQueuedMessages = (trace: Trace, eventCount: number): MessageDelivery[] =>
  [...trace.deliveries.values()].filter(
    ({ message, sent, delivered, dequeued }) =>
      message.via !== 'prompt' &&
      occurredBefore(sent, eventCount) &&
      !occurredBefore(delivered ?? dequeued, eventCount),
  );
