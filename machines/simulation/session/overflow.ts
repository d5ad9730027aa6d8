import { countTokens, listSentMessages } from '../../trace/token-counter.ts';
import type { SessionDecision, TraceEvent } from '../../types/events.ts';
import type { RunHistory } from '../environment.ts';

/** Pi hides the failed response when it makes one of these decisions. */
const HIDING_DECISIONS = new Set<SessionDecision['kind'] | undefined>([
  'retry',
  'compaction',
  'nothingToCompact',
]);

const endsWithVisibleResponse = (event: TraceEvent) =>
  event.type === 'agent_end' && !HIDING_DECISIONS.has(event.decision?.kind);

/** Returns the `firstKeptIndex` of the compaction after an overflow, or `undefined` if it would replace no message. */
export function findOverflowBoundary(
  { trace, tokenCounter }: RunHistory,
  keepRecentTokens: number,
): number | undefined {
  const sentMessages = listSentMessages(trace, tokenCounter.nextModelCall);
  const [first, previous, last] = [sentMessages[0], sentMessages.at(-2), sentMessages.at(-1)];
  if (!first || !last) return undefined;
  const boundaryIndex = tokenCounter.findCompactionBoundary(keepRecentTokens);
  // Until the first compaction, the system prompt is a message of Pi's session and counts towards the kept tokens.
  const systemPromptTokens = previous || trace.compaction ? 0 : tokenCounter.systemPromptTokens;
  // A failed response that is not hidden is a valid boundary for Pi, which then keeps it as well as `last`.
  const keepsOnlyLast =
    systemPromptTokens + countTokens(last.message.text) >= keepRecentTokens ||
    (previous &&
      boundaryIndex === last.index &&
      !trace.events
        .slice(previous.message.eventIndex, last.message.eventIndex)
        .some(endsWithVisibleResponse));
  // If Pi would keep only the user message whose request overflowed, it summarises that message too.
  if (last.message.role === 'user' && keepsOnlyLast) return last.index + 1;
  return boundaryIndex !== undefined && boundaryIndex > first.index ? boundaryIndex : undefined;
}
