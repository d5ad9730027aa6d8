import { findResult, hasText } from '#machines/levels/rules/rule.ts';
import type { ProviderMessage } from '#machines/provider/types.ts';
import { stringifyArgument } from '#machines/tools/arguments.ts';
import type { HostStopReason, ToolResult, UserMessage } from '#machines/types/events.ts';
import type { SessionLog } from '../run/session-log.ts';

/** Derives the loop events of one run from what a learner's loop asks of its host. */
export class TurnRecorder {
  readonly #log: SessionLog;
  readonly #run: number;
  readonly #unansweredText: string;
  readonly #takenMessages = new Set<UserMessage>();

  /** `unansweredText` is the result of a call that the loop neither ran nor answered. */
  constructor(log: SessionLog, prompt: UserMessage, unansweredText: string) {
    this.#log = log;
    this.#unansweredText = unansweredText;
    this.#run = (log.trace.events.findLast((event) => event.type === 'agent_start')?.run ?? 0) + 1;
    log.appendEvent({ type: 'agent_start', run: this.#run });
    log.appendEvent({ type: 'turn_start', turn: log.trace.turns.length + 1 });
    log.appendEvent({ type: 'user_message', message: prompt });
  }

  get #turn() {
    return this.#log.trace.turns.at(-1);
  }

  takeMessages(via: UserMessage['via']): string[] {
    const messages = this.#log
      .listQueuedMessages()
      .filter((message) => message.via === via && !this.#takenMessages.has(message));
    for (const message of messages) this.#takenMessages.add(message);
    return messages.map(({ text }) => text);
  }

  /** Starts and returns the unfinished call of the latest response that has `name` and `args`. */
  startCall(name: string, args: unknown) {
    const record = this.#turn?.calls.find(
      ({ call, ended }) =>
        !ended && call.tool === name && JSON.stringify(call.args) === stringifyArgument(args),
    );
    if (record && !record.started) this.#log.appendEvent({ type: 'tool_start', id: record.call.id });
    return record?.call;
  }

  endCall = (id: string, result: ToolResult) => this.#log.appendEvent({ type: 'tool_end', id, result });

  /** Opens the turn of a request with `messages`, and delivers each taken message that they contain. */
  openTurn(messages: ProviderMessage[]) {
    if (this.#turn?.responded) {
      this.#closeTurn(messages);
      this.#log.appendEvent({ type: 'turn_start', turn: this.#log.trace.turns.length + 1 });
    }
    for (const message of this.#log.listQueuedMessages())
      if (this.#takenMessages.has(message) && hasText(messages, message.text))
        this.#log.appendEvent({ type: 'user_message', message });
  }

  /** `messages` are those of a request that was not sent. `failure` is shown, and never sent to the model. */
  endRun({ stoppedBy, messages, failure }: RunEnding) {
    this.#closeTurn(messages);
    if (failure) this.#log.appendEvent({ type: 'custom_entry', ...failure, isSent: false });
    this.#log.appendEvent({ type: 'agent_end', run: this.#run, stoppedBy });
  }

  /** A call that the loop did not run gets the result that `messages` has for it. */
  #closeTurn(messages: ProviderMessage[] = []) {
    const calls = this.#turn?.calls ?? [];
    for (const { call, started, ended } of calls) {
      const text =
        findResult(messages, this.#log.record.wireIds[call.id] ?? '')?.text ?? this.#unansweredText;
      if (!started) this.#log.appendEvent({ type: 'tool_start', id: call.id });
      if (!ended) this.endCall(call.id, { text, isError: true });
    }
    for (const { call } of calls) this.#log.appendEvent({ type: 'tool_result', id: call.id });
    this.#log.appendEvent({ type: 'turn_end', turn: this.#log.trace.turns.length });
  }
}

export interface RunEnding {
  stoppedBy?: HostStopReason;
  messages?: ProviderMessage[];
  failure?: { label: string; text: string };
}
