import type { StreamEvent } from './types.ts';

/** Splits `text` into the fragments of a stream, between code points. */
export const splitText = (text: string): string[] => text.match(/.{1,8}/gsu) ?? [];

/** Concatenates `sequences`, or takes one event from each in turn if `isInterleaved`. */
export function mergeSequences(sequences: StreamEvent[][], isInterleaved = false): StreamEvent[] {
  if (!isInterleaved) return sequences.flat();
  return sequences
    .flatMap((sequence) => sequence.map((event, index) => ({ event, index })))
    .sort((left, right) => left.index - right.index)
    .map(({ event }) => event);
}

/** Creates an event whose name is also the `type` of its data. */
export const createTypedEvent = (type: string, fields: object = {}, isFragment = false): StreamEvent => ({
  name: type,
  data: { type, ...fields },
  isFragment,
});

/** Returns the events before the last fragment, or only the first event if there is no fragment. */
export const truncateStream = (events: StreamEvent[]) =>
  events.slice(
    0,
    Math.max(
      1,
      events.findLastIndex(({ isFragment }) => isFragment),
    ),
  );
