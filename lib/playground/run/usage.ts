import { countTokens, serializeMessage, type TokenCounter } from '#machines/trace/token-counter.ts';
import type { TurnRecord } from '#machines/trace/trace.ts';

export interface UsageTotal {
  modelCallCount: number;
  inputTokens: number;
  outputTokens: number;
  /** The provider reported no usage for some model call, so that call is counted at four characters per token. */
  isEstimate: boolean;
}

/** Sums the finished model calls of `turns`. A request that failed before any output counts no tokens. */
export function sumTurnUsage(turns: TurnRecord[], tokenCounter: TokenCounter): UsageTotal {
  const total = { modelCallCount: 0, inputTokens: 0, outputTokens: 0, isEstimate: false };
  for (const turn of turns) {
    const { pendingResponse, response } = turn;
    if (!pendingResponse || !response) continue;
    total.modelCallCount++;
    const { usage, text, thinking = '', stopReason } = response;
    if (stopReason === 'error' && !text && !thinking) continue;
    const output = thinking + serializeMessage({ role: 'assistant', text, response, eventIndex: 0 });
    total.inputTokens += usage?.inputTokens ?? tokenCounter.getContextTokens(turn);
    total.outputTokens += usage?.outputTokens ?? countTokens(output);
    total.isEstimate ||= !usage;
  }
  return total;
}
