import { serializeMessage } from '#machines/trace/token-counter.ts';
import type { Message, Trace, TurnRecord } from '#machines/trace/trace.ts';
import type { Coverage } from './coverage.ts';
import {
  createSentence,
  describeCall,
  MAX_EVIDENCE_COUNT,
  toPercent,
  type LogFinding,
  type Sentence,
} from './finding.ts';
import type { TokenAttribution } from './token-attribution.ts';
import { CACHE_READ_PRICE } from './token-cost.ts';

const MIN_MESSAGE_FRACTION = 0.01;
const MIN_MESSAGE_BYTES = 2000;
/** A miss loses at least this many of the reusable tokens, and this fraction of them. */
const MIN_MISSED_TOKENS = 2000;
const MIN_MISSED_FRACTION = 0.25;
/** The shortest cache lifetime of the major providers. */
const MIN_IDLE_MINUTES = 5;

function describeMessage(message: Message, kilobytes: number): Sentence {
  if (message.role === 'toolResult')
    return createSentence('resultSize', { kilobytes, call: describeCall(message.call) });
  if (message.role === 'custom') return createSentence('customSize', { kilobytes, label: message.label });
  return createSentence(message.role === 'user' ? 'promptSize' : 'responseSize', { kilobytes });
}

export function findLargeMessages(
  { messages }: TokenAttribution,
  totalTokens: number,
  { mayHideCompaction }: Coverage,
): LogFinding | undefined {
  const largest = messages
    .values()
    .filter(
      ({ inputTokens, requestCount }) =>
        requestCount > 1 && inputTokens >= MIN_MESSAGE_FRACTION * totalTokens,
    )
    .filter(({ turn, requestCount }) => !mayHideCompaction(turn, turn + requestCount - 1))
    .map((item) => ({ ...item, byteCount: new TextEncoder().encode(serializeMessage(item.message)).length }))
    .filter(({ byteCount }) => byteCount >= MIN_MESSAGE_BYTES)
    .take(MAX_EVIDENCE_COUNT)
    .toArray();
  if (largest.length === 0) return undefined;
  const tokens = largest.reduce((sum, { inputTokens }) => sum + inputTokens, 0);
  return {
    kind: 'largeMessages',
    weight: tokens / totalTokens,
    isEstimate: true,
    summary: createSentence('largeMessages', { n: largest.length, percent: toPercent(tokens, totalTokens) }),
    evidence: largest.map(({ message, turn, requestCount, inputTokens, byteCount }) => ({
      turn,
      eventIndex: message.eventIndex,
      sentences: [
        describeMessage(message, Math.round(byteCount / 1000)),
        createSentence('sentCount', { n: requestCount, percent: toPercent(inputTokens, totalTokens) }),
      ],
    })),
  };
}

function describePrecedingEvents(
  { messages }: Trace,
  previous: TurnRecord,
  turn: TurnRecord,
  { hasUnrecognizedRecord }: Coverage,
): Sentence[] {
  const minutes = Math.floor(((turn.requested?.timeMs ?? 0) - (previous.responded?.timeMs ?? 0)) / 60_000);
  const [from, to] = [previous.response?.model, turn.response?.model];
  const [fromEffort, toEffort] = [previous.response?.effort, turn.response?.effort];
  const sentences = [
    minutes >= MIN_IDLE_MINUTES && createSentence('afterIdle', { minutes }),
    from && to && from !== to && createSentence('afterModelChange', { from, to }),
    fromEffort &&
      toEffort &&
      fromEffort !== toEffort &&
      createSentence('afterEffortChange', { from: fromEffort, to: toEffort }),
    turn.compaction !== previous.compaction && createSentence('afterCompaction'),
  ].flatMap((sentence) => sentence || []);
  if (sentences.length > 0 || hasUnrecognizedRecord(previous.number, turn.number - 1)) return sentences;
  const hasUserMessage = messages
    .slice(previous.messageCount, turn.messageCount)
    .some(({ role }) => role === 'user');
  return [
    hasUserMessage
      ? createSentence('afterPrompt')
      : createSentence('afterNothing', { minutes: MIN_IDLE_MINUTES }),
  ];
}

export function findCacheMisses(
  trace: Trace,
  totalTokens: number,
  coverage: Coverage,
): LogFinding | undefined {
  const requests = trace.turns.flatMap((turn) =>
    turn.response?.usage?.inputTokens ? { turn, ...turn.response.usage } : [],
  );
  // Without any cache read, the provider may have no cache, or may not report it.
  if (!requests.some(({ cacheReadTokens }) => cacheReadTokens)) return undefined;
  const misses = requests.flatMap(({ turn, inputTokens, cacheReadTokens }, index) => {
    const previous = requests[index - 1];
    if (!previous || cacheReadTokens === undefined) return [];
    const reusableTokens = Math.min(previous.inputTokens, inputTokens);
    const missedTokens = reusableTokens - cacheReadTokens;
    if (missedTokens < Math.max(MIN_MISSED_TOKENS, MIN_MISSED_FRACTION * reusableTokens)) return [];
    return { turn, previous, inputTokens, cacheReadTokens, missedTokens };
  });
  if (misses.length === 0) return undefined;
  const missedTokens = misses.reduce((sum, miss) => sum + miss.missedTokens, 0);
  return {
    kind: 'cacheMisses',
    weight: missedTokens / CACHE_READ_PRICE / totalTokens,
    isEstimate: false,
    summary: createSentence('cacheMisses', { n: misses.length }),
    evidence: misses
      .sort((a, b) => b.missedTokens - a.missedTokens)
      .map(({ turn, previous, inputTokens, cacheReadTokens }) => ({
        turn: turn.number,
        eventIndex: turn.responded?.index ?? 0,
        sentences: [
          createSentence('cacheRead', {
            read: cacheReadTokens,
            tokens: inputTokens,
            previous: previous.inputTokens,
          }),
          ...describePrecedingEvents(trace, previous.turn, turn, coverage),
        ],
      })),
  };
}
