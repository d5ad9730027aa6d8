import type { Compaction } from '../types/events.ts';
import type { Message, Trace, TurnRecord } from './trace.ts';

/** Determines the content of a past or upcoming request. */
export type ModelCall = Pick<TurnRecord, 'messageCount' | 'compaction'>;

/** Pi's estimate for text that the provider has not counted. */
export const estimateTokens = (characterCount: number) => Math.ceil(characterCount / 4);
export const countTokens = (text: string) => estimateTokens(text.length);

export const isSent = (message: Message) =>
  message.role !== 'assistant' || !['error', 'aborted'].includes(message.response.stopReason);

export const joinTextAndCalls = (text: string, calls: { name: string; arguments: string }[]) =>
  calls.reduce((joined, call) => `${joined}${joined && '\n'}${call.name} ${call.arguments}`, text);

/** Returns the text that a request contains for `message`, including an assistant message's tool calls. */
export function serializeMessage(message: Message): string {
  if (message.role !== 'assistant') return message.text;
  const calls = message.response.calls.filter((call) => !call.isParsedFromText);
  return joinTextAndCalls(
    message.text,
    calls.map(({ tool, args }) => ({ name: tool, arguments: JSON.stringify(args) })),
  );
}

/** Returns a request's messages with their transcript indexes. Compacted messages and failed responses are excluded. */
export function listSentMessages(trace: Trace, { messageCount, compaction }: ModelCall) {
  const firstKeptIndex = compaction?.firstKeptIndex ?? 0;
  const messages: (Message | undefined)[] = trace.messages.slice(firstKeptIndex, messageCount);
  for (const { messageIndex, text, sinceMessageCount } of trace.contextEdits) {
    const original = trace.messages[messageIndex];
    if (original && sinceMessageCount <= messageCount && messageIndex >= firstKeptIndex)
      messages[messageIndex - firstKeptIndex] = text === null ? undefined : { ...original, text };
  }
  return messages.flatMap((message, offset) =>
    message && isSent(message) ? [{ message, index: firstKeptIndex + offset }] : [],
  );
}

export const buildModelContext = (trace: Trace, modelCall: ModelCall) => ({
  summary: modelCall.compaction?.summary,
  messages: listSentMessages(trace, modelCall).map(({ message }) => message),
});

/** Measures requests. It caches prefix sums, so measuring every request of a run takes linear time. */
export class TokenCounter {
  #messageTokenSums = [0];
  #inputTokenSums = [0];
  readonly #trace: Trace;
  readonly systemPromptTokens: number;

  constructor(trace: Trace, systemPromptTokens: number) {
    this.#trace = trace;
    this.systemPromptTokens = systemPromptTokens;
  }

  getContextTokens({ messageCount, compaction }: ModelCall): number {
    const summary = compaction ? countTokens(compaction.summary) : 0;
    return (
      this.systemPromptTokens +
      summary +
      this.#sumMessageTokens(messageCount) -
      this.#sumMessageTokens(compaction?.firstKeptIndex ?? 0)
    );
  }

  /** Returns the provider's count if there is one, 0 if the request was never sent, and otherwise an estimate. */
  getInputTokens(turn: TurnRecord): number {
    return (
      turn.pendingResponse?.usage?.inputTokens ?? (turn.pendingResponse ? this.getContextTokens(turn) : 0)
    );
  }

  /** Returns the sum of the input tokens of the first `count` turns. Estimates are not added to recorded counts. */
  getTotalInputTokens(count: number): number {
    for (const turn of this.#trace.turns.slice(this.#inputTokenSums.length - 1, count)) {
      const isUnrecorded = this.#trace.hasUsage && !turn.pendingResponse?.usage;
      this.#inputTokenSums.push(
        (this.#inputTokenSums.at(-1) ?? 0) + (isUnrecorded ? 0 : this.getInputTokens(turn)),
      );
    }
    return this.#inputTokenSums[count] ?? 0;
  }

  /** The request that would be made now. */
  get nextModelCall(): ModelCall {
    return { messageCount: this.#trace.messages.length, compaction: this.#trace.compaction };
  }

  /**
   * Returns the index of the first message to keep so that about `keepRecentTokens` remain. As in Pi, a tool result is
   * never separated from its call.
   */
  findCompactionBoundary(keepRecentTokens: number): Compaction['firstKeptIndex'] | undefined {
    const { messages, compaction } = this.#trace;
    const startIndex = compaction?.firstKeptIndex ?? 0;
    let boundaryIndex = messages.length;
    while (
      boundaryIndex > startIndex &&
      this.#sumMessageTokens(messages.length) - this.#sumMessageTokens(boundaryIndex) < keepRecentTokens
    )
      boundaryIndex--;
    const isBoundary = (message: Message) => message.role !== 'toolResult' && isSent(message);
    const boundaryOffset = messages.slice(boundaryIndex).findIndex(isBoundary);
    const firstKeptIndex =
      boundaryOffset === -1 ? messages.findLastIndex(isBoundary) : boundaryIndex + boundaryOffset;
    return firstKeptIndex > startIndex ? firstKeptIndex : undefined;
  }

  #sumMessageTokens(count: number): number {
    for (const message of this.#trace.messages.slice(this.#messageTokenSums.length - 1, count)) {
      this.#messageTokenSums.push(
        (this.#messageTokenSums.at(-1) ?? 0) + (isSent(message) ? countTokens(serializeMessage(message)) : 0),
      );
    }
    return this.#messageTokenSums[count] ?? 0;
  }
}
