import { getToolCategory } from '#machines/tools/registry.ts';
import { countTokens, isSent, serializeMessage } from '#machines/trace/token-counter.ts';
import type { Message, Trace } from '#machines/trace/trace.ts';

const INPUT_SOURCES = [
  'systemPrompt',
  'readResults',
  'shellResults',
  'otherResults',
  'modelMessages',
  'userMessages',
  'otherContext',
  'compactions',
  'subagents',
  'unexplained',
] as const;
export type InputSource = (typeof INPUT_SOURCES)[number];

/** Text that is in the requests of the turns from `startIndex` up to, but not including, `endIndex`. */
interface ContextItem {
  source: InputSource;
  /** `undefined` for a compaction's summary. */
  message?: Message;
  estimatedTokens: number;
  startIndex: number;
  endIndex: number;
}

interface AttributedMessage {
  message: Message;
  /** The turn that produced the message, or for a user message the turn that received it. */
  turn: number;
  /** The number of model calls with recorded usage whose context held the message. */
  requestCount: number;
  inputTokens: number;
}

export interface TokenAttribution {
  /** The values add up to the recorded total. */
  tokensBySource: Record<InputSource, number>;
  /** The estimated size of what the first request held besides the log's messages. */
  systemPromptTokens: number;
  /** In descending order of `inputTokens`. */
  messages: AttributedMessage[];
}

function getMessageSource(message: Message): InputSource {
  if (message.role === 'user') return 'userMessages';
  if (message.role === 'assistant') return 'modelMessages';
  if (message.role === 'custom') return 'otherContext';
  const category = getToolCategory(message.call);
  return category === 'read' ? 'readResults' : category === 'shell' ? 'shellResults' : 'otherResults';
}

/** Assumes that a message stays in the context until a compaction or a context edit removes it. */
function listContextItems({ messages, turns, contextEdits }: Trace): ContextItem[] {
  const editedAt = new Map(
    contextEdits.toReversed().map((edit) => [edit.messageIndex, edit.sinceMessageCount]),
  );
  const items: ContextItem[] = [];
  let [startIndex, compactedIndex] = [0, 0];
  messages.forEach((message, index) => {
    while ((turns[startIndex]?.messageCount ?? Infinity) <= index) startIndex++;
    while (compactedIndex < turns.length && (turns[compactedIndex]?.compaction?.firstKeptIndex ?? 0) <= index)
      compactedIndex++;
    const editMessageCount = editedAt.get(index);
    let endIndex = editMessageCount === undefined ? compactedIndex : startIndex;
    while (endIndex < compactedIndex && (turns[endIndex]?.messageCount ?? 0) < (editMessageCount ?? 0))
      endIndex++;
    if (!isSent(message) || endIndex <= startIndex) return;
    const estimatedTokens = countTokens(serializeMessage(message));
    items.push({ source: getMessageSource(message), message, estimatedTokens, startIndex, endIndex });
  });
  turns.forEach(({ compaction }, index) => {
    if (!compaction) return;
    const estimatedTokens = countTokens(compaction.summary);
    items.push({ source: 'otherContext', estimatedTokens, startIndex: index, endIndex: index + 1 });
  });
  return items;
}

/** Returns `sums`, where `sums[n]` is the sum of the first `n` values. */
export function computePrefixSums(values: number[]): number[] {
  const sums = [0];
  values.forEach((value, index) => sums.push((sums[index] ?? 0) + value));
  return sums;
}

const sumRange = (prefixSums: number[], { startIndex, endIndex }: ContextItem) =>
  (prefixSums[endIndex] ?? 0) - (prefixSums[startIndex] ?? 0);

/**
 * Divides `totalInputTokens` among the contents of the requests, by their estimated sizes. Where the estimates for a
 * request exceed its recorded input, they are scaled down to it. If `isHistoryMissing`, the system prompt cannot be told from
 * the earlier messages, so both are unexplained.
 */
export function attributeInputTokens(
  trace: Trace,
  totalInputTokens: number,
  tokensOutsideTurns: Record<'compactions' | 'subagents', number>,
  isHistoryMissing: boolean,
): TokenAttribution {
  const items = listContextItems(trace);
  const recordedTokens = trace.turns.map(({ response }) => response?.usage?.inputTokens ?? 0);
  const sizeChanges = [0, ...trace.turns.map(() => 0)];
  for (const { estimatedTokens, startIndex, endIndex } of items) {
    sizeChanges[startIndex] = (sizeChanges[startIndex] ?? 0) + estimatedTokens;
    sizeChanges[endIndex] = (sizeChanges[endIndex] ?? 0) - estimatedTokens;
  }
  const estimatedSizes = computePrefixSums(sizeChanges).slice(1);
  const firstIndex = recordedTokens.findIndex((tokens) => tokens > 0);
  const systemPromptTokens = Math.max(
    0,
    (recordedTokens[firstIndex] ?? 0) - (estimatedSizes[firstIndex] ?? 0),
  );
  const scaleSums = computePrefixSums(
    recordedTokens.map((tokens, index) =>
      Math.min(1, Math.max(0, tokens - systemPromptTokens) / (estimatedSizes[index] || 1)),
    ),
  );
  const requestCounts = computePrefixSums(recordedTokens.map(Math.sign));

  const tokensBySource = Object.fromEntries(INPUT_SOURCES.map((source) => [source, 0])) as Record<
    InputSource,
    number
  >;
  const messages: AttributedMessage[] = [];
  Object.assign(tokensBySource, tokensOutsideTurns);
  if (!isHistoryMissing)
    for (const tokens of recordedTokens) tokensBySource.systemPrompt += Math.min(tokens, systemPromptTokens);
  for (const item of items) {
    const { source, message, startIndex } = item;
    const inputTokens = item.estimatedTokens * sumRange(scaleSums, item);
    tokensBySource[source] += inputTokens;
    const turn = source === 'userMessages' || source === 'otherContext' ? startIndex + 1 : startIndex;
    if (message) messages.push({ message, turn, requestCount: sumRange(requestCounts, item), inputTokens });
  }
  for (const source of INPUT_SOURCES) tokensBySource[source] = Math.floor(tokensBySource[source]);
  tokensBySource.unexplained = Object.values(tokensBySource).reduce(
    (rest, tokens) => rest - tokens,
    totalInputTokens,
  );
  return {
    tokensBySource,
    systemPromptTokens,
    messages: messages.sort((a, b) => b.inputTokens - a.inputTokens),
  };
}

/** Lists the sources that have tokens, largest first, and then the unexplained remainder. */
export function listInputShares(tokensBySource: Record<InputSource, number>) {
  const totalTokens = Object.values(tokensBySource).reduce((sum, tokens) => sum + tokens, 0);
  const sources = INPUT_SOURCES.filter(
    (source) => source !== 'unexplained' && tokensBySource[source] > 0,
  ).sort((a, b) => tokensBySource[b] - tokensBySource[a]);
  const shares = [...sources, 'unexplained' as const].map((source) => ({
    source,
    tokens: tokensBySource[source],
    percent: (100 * tokensBySource[source]) / totalTokens,
  }));
  return { totalTokens, shares };
}
