import type { Playback } from '../playback/playback.ts';
import { countTokens, listSentMessages, serializeMessage } from '../trace/token-counter.ts';
import type { Trace, TurnRecord } from '../trace/trace.ts';

/** Pi truncates each tool result to this length in a summarization request. */
const MAX_SUMMARIZED_RESULT_LENGTH = 2000;

/** The token counts of one turn's model call. */
export interface ModelRequest {
  timeMs: number;
  inputTokens: number;
  /** The size of the longest prefix of whole messages, including the system prompt, that the previous request had too. */
  sharedPrefixTokens: number;
  outputTokens: number;
  /** The additional model call that wrote a compaction summary directly before this request. */
  summarization?: { inputTokens: number; outputTokens: number };
}

export const sumBy = <Item>(items: readonly Item[], getValue: (item: Item) => number) =>
  items.reduce((sum, item) => sum + getValue(item), 0);

/** Counts the previous summary and the messages that the compaction before `turn` replaces. */
function measureSummarization(trace: Trace, previousTurn: TurnRecord, { compaction }: TurnRecord) {
  if (!compaction) return undefined;
  const replacedMessages = listSentMessages(trace, {
    messageCount: compaction.firstKeptIndex,
    compaction: previousTurn.compaction,
  });
  const messageTokens = sumBy(replacedMessages, ({ message }) =>
    countTokens(
      message.role === 'toolResult'
        ? message.text.slice(0, MAX_SUMMARIZED_RESULT_LENGTH)
        : serializeMessage(message),
    ),
  );
  return {
    inputTokens: countTokens(previousTurn.compaction?.summary ?? '') + messageTokens,
    outputTokens: countTokens(compaction.summary),
  };
}

/** Measures the model call of each turn of a simulated run. */
export function listModelRequests({
  trace,
  tokenCounter,
}: Pick<Playback, 'trace' | 'tokenCounter'>): ModelRequest[] {
  return trace.turns.map((turn, turnIndex) => {
    const previousTurn = trace.turns[turnIndex - 1];
    const responseMessage = trace.messages[turn.messageCount];
    const request = {
      timeMs: turn.requested?.timeMs ?? 0,
      inputTokens: tokenCounter.getInputTokens(turn),
      outputTokens: responseMessage ? countTokens(serializeMessage(responseMessage)) : 0,
    };
    if (!previousTurn) return { ...request, sharedPrefixTokens: 0 };
    // The transcript is append-only, so only a compaction changes what an earlier request contained.
    if (turn.compaction === previousTurn.compaction)
      return { ...request, sharedPrefixTokens: tokenCounter.getInputTokens(previousTurn) };
    return {
      ...request,
      sharedPrefixTokens: tokenCounter.systemPromptTokens,
      summarization: measureSummarization(trace, previousTurn, turn),
    };
  });
}
