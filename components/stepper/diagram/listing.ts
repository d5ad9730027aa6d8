import type { ListingLine } from '#machines/playback/diagram-scene.ts';

/** The optional parts of the loop that a run has. */
export interface LoopFeatures {
  hasQueues: boolean;
  hasGate: boolean;
  hasCompaction: boolean;
}

/** Returns the loop as pseudocode, in order, with only the lines that `features` need. */
export function createListing({ hasQueues, hasGate, hasCompaction }: LoopFeatures) {
  const lines: [ListingLine | 'while', string | false][] = [
    ['prompt', 'messages = [prompt]'],
    ['while', 'while True:'],
    ['dequeue', hasQueues && '  messages += dequeue()'],
    ['model', '  reply = model(messages)'],
    ['appendReply', '  messages += [reply]'],
    ['gate', hasGate && '  gate(reply.calls)'],
    ['run', '  results = run(reply.calls)'],
    ['appendResults', '  messages += results'],
    ['check', hasQueues ? '  if not reply.calls + queue:' : '  if not reply.calls:'],
    ['break', '    break'],
    ['compact', hasCompaction && '  compact_if_full(messages)'],
  ];
  return lines.flatMap(([line, code]) => (code ? { line, code } : []));
}
