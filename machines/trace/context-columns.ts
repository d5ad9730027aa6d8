import { buildModelContext, countTokens, serializeMessage, type TokenCounter } from './token-counter.ts';
import type { Message, Trace, TurnRecord } from './trace.ts';

/** `unattributed` is the part of a recorded token count that the estimates of the known parts do not cover. */
export const SEGMENT_KINDS = [
  'fixed',
  'unattributed',
  'summary',
  'user',
  'assistant',
  'toolResult',
  'custom',
] as const;
export type SegmentKind = (typeof SEGMENT_KINDS)[number];

interface ContextSegment {
  kind: SegmentKind;
  tokens: number;
}

/** The largest model call among the turns `firstTurn` to `lastTurn`. */
export interface ContextColumn {
  firstTurn: number;
  lastTurn: number;
  tokens: number;
  /** In request order. They sum to `tokens`. */
  segments: ContextSegment[];
  /** The sum of the input tokens through `lastTurn`. */
  totalTokens: number;
  /** The estimated size without the compaction that directly preceded this call, if there was one. */
  uncompactedTokens?: number;
}

export const MAX_COLUMN_COUNT = 48;
/** A column with more segments than this has one for each kind instead of one for each message. */
const MAX_SEGMENT_COUNT = 64;

const tokensByMessage = new WeakMap<Message, number>();

function countMessageTokens(message: Message): number {
  const tokens = tokensByMessage.get(message) ?? countTokens(serializeMessage(message));
  tokensByMessage.set(message, tokens);
  return tokens;
}

const sumTokens = (segments: ContextSegment[]) => segments.reduce((sum, { tokens }) => sum + tokens, 0);

function mergeSegmentsByKind(segments: ContextSegment[]): ContextSegment[] {
  const tokensByKind = new Map<SegmentKind, number>();
  for (const { kind, tokens } of segments) tokensByKind.set(kind, (tokensByKind.get(kind) ?? 0) + tokens);
  return SEGMENT_KINDS.map((kind) => ({ kind, tokens: tokensByKind.get(kind) ?? 0 }));
}

function createSegments(trace: Trace, tokenCounter: TokenCounter, turn: TurnRecord): ContextSegment[] {
  const { summary = '', messages } = buildModelContext(trace, turn);
  const history: ContextSegment[] = [
    { kind: 'summary', tokens: countTokens(summary) },
    ...messages.map((message) => ({ kind: message.role, tokens: countMessageTokens(message) })),
  ];
  const inputTokens = tokenCounter.getInputTokens(turn);
  const estimatedTokens = tokenCounter.systemPromptTokens + sumTokens(history);
  const segments: ContextSegment[] = [
    { kind: 'fixed', tokens: tokenCounter.systemPromptTokens },
    { kind: 'unattributed', tokens: inputTokens - estimatedTokens },
    ...(history.length > MAX_SEGMENT_COUNT ? mergeSegmentsByKind(history) : history),
  ];
  const scale = inputTokens < estimatedTokens ? inputTokens / estimatedTokens : 1;
  return segments
    .map(({ kind, tokens }) => ({ kind, tokens: tokens * scale }))
    .filter(({ tokens }) => tokens > 0);
}

function getUncompactedTokens(trace: Trace, tokenCounter: TokenCounter, turn: TurnRecord) {
  const { compaction } = trace.turns[turn.number - 2] ?? {};
  const isEstimated = turn.pendingResponse && !turn.pendingResponse.usage;
  if (!isEstimated || !turn.compaction || turn.compaction === compaction) return undefined;
  return tokenCounter.getContextTokens({ messageCount: turn.messageCount, compaction });
}

/** Describes the first `turnCount` model calls in at most `MAX_COLUMN_COUNT` columns. */
export function createContextColumns(
  trace: Trace,
  tokenCounter: TokenCounter,
  turnCount: number,
): ContextColumn[] {
  const turnsPerColumn = Math.ceil(turnCount / MAX_COLUMN_COUNT);
  const columns: ContextColumn[] = [];
  for (let startIndex = 0; startIndex < turnCount; startIndex += turnsPerColumn) {
    const lastTurn = Math.min(turnCount, startIndex + turnsPerColumn);
    const largestTurn = trace.turns
      .slice(startIndex, lastTurn)
      .reduce((largest, turn) =>
        tokenCounter.getInputTokens(turn) > tokenCounter.getInputTokens(largest) ? turn : largest,
      );
    columns.push({
      firstTurn: startIndex + 1,
      lastTurn,
      tokens: tokenCounter.getInputTokens(largestTurn),
      segments: createSegments(trace, tokenCounter, largestTurn),
      totalTokens: tokenCounter.getTotalInputTokens(lastTurn),
      uncompactedTokens: getUncompactedTokens(trace, tokenCounter, largestTurn),
    });
  }
  return columns;
}
