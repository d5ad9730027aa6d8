import type { UserMessage } from '#machines/types/events.ts';
import type { LogEntry } from './entry.ts';

type Delivery = Pick<UserMessage, 'via' | 'inferred'>;

const PROMPT: Delivery = { via: 'prompt' };
const STEERING: Delivery = { via: 'steer', inferred: 'timing' };
const FOLLOW_UP: Delivery = { via: 'followUp', inferred: 'timing' };
const UNKNOWN_QUEUE: Delivery = { via: 'steer', inferred: 'unknown' };

/** Pi writes a message that it does not queue within this time. */
const MAX_WRITE_DELAY_MS = 100;

/** The previous message of a branch, and what was recorded after it. */
interface Predecessor {
  entry: LogEntry;
  delivery?: Delivery;
  compactedAtMs?: number;
  /** A context edit removed `entry`, as Pi does before a retry. */
  isRemoved?: boolean;
}

/** Infers how a message was sent by comparing its timestamps with those of its predecessor. */
function inferDelivery(
  { createdAtMs: typedAtMs = Infinity, writtenAtMs: deliveredAtMs = -Infinity }: LogEntry,
  { entry, delivery = PROMPT, compactedAtMs = -Infinity, isRemoved }: Predecessor,
): Delivery {
  const { writtenAtMs = -Infinity, createdAtMs = -Infinity } = entry;
  if (entry.kind === 'user') {
    if (typedAtMs >= writtenAtMs) return PROMPT;
    return delivery === PROMPT ? STEERING : delivery;
  }
  // A message that the interface holds during a compaction is timestamped when the compaction ends.
  const isTypedInCompaction = typedAtMs <= compactedAtMs + MAX_WRITE_DELAY_MS;
  if (entry.kind !== 'assistant') return typedAtMs <= writtenAtMs || isTypedInCompaction ? STEERING : PROMPT;
  const { stopReason } = entry.response;
  // After an aborted response, the queues are not read.
  if (stopReason === 'aborted') return PROMPT;
  if (isRemoved || stopReason === 'error') {
    const isTypedInRetryDelay = typedAtMs >= writtenAtMs && deliveredAtMs - typedAtMs > MAX_WRITE_DELAY_MS;
    if (isTypedInRetryDelay || isTypedInCompaction || (isRemoved && typedAtMs < writtenAtMs)) return STEERING;
  }
  if (typedAtMs < createdAtMs) return FOLLOW_UP;
  return typedAtMs < Math.max(writtenAtMs, compactedAtMs) ? UNKNOWN_QUEUE : PROMPT;
}

/** Early versions of Pi write a message when it is typed, before the response of the request that is in progress. */
const isTypedDuringRequest = ({ createdAtMs = -Infinity }: LogEntry, nextResponse?: LogEntry) =>
  (nextResponse?.createdAtMs ?? Infinity) < createdAtMs;

/** Returns the user messages of a branch, each with its recorded or inferred delivery. */
export function classifyUserMessages(entries: LogEntry[]): Map<LogEntry, UserMessage> {
  const messages = new Map<LogEntry, UserMessage>();
  let predecessor: Predecessor | undefined;
  const nextResponses = new Map<LogEntry, LogEntry | undefined>();
  let nextResponse: LogEntry | undefined;
  for (const entry of entries.toReversed()) {
    if (entry.kind === 'assistant') nextResponse = entry;
    else if (entry.kind === 'user') nextResponses.set(entry, nextResponse);
  }
  for (const entry of entries) {
    if (entry.kind === 'user') {
      let inferredDelivery = predecessor ? inferDelivery(entry, predecessor) : PROMPT;
      const mayBeRunning = predecessor && predecessor.entry.kind !== 'assistant';
      if (
        mayBeRunning &&
        inferredDelivery === PROMPT &&
        isTypedDuringRequest(entry, nextResponses.get(entry))
      )
        inferredDelivery = UNKNOWN_QUEUE;
      const delivery = entry.queue ? { via: entry.queue } : inferredDelivery;
      messages.set(entry, { id: messages.size + 1, text: entry.text, images: entry.images, ...delivery });
      predecessor = { entry, delivery };
    } else if (entry.kind === 'assistant' || entry.kind === 'result') predecessor = { entry };
    else if (predecessor && entry.kind === 'compaction') predecessor.compactedAtMs = entry.writtenAtMs;
    else if (predecessor && entry.kind === 'aside' && entry.edit?.text === null)
      predecessor.isRemoved ||= entry.edit.targetId === predecessor.entry.id;
  }
  return messages;
}
