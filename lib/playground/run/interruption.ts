import { ABORTED_RESULT } from '#machines/loop/batch.ts';
import type { Trace } from '#machines/trace/trace.ts';
import type { LoopEvent, ModelResponse } from '#machines/types/events.ts';
import type { Draft } from './types.ts';

export const createAbortedResponse = (draft?: Draft): ModelResponse => ({
  text: draft?.text ?? '',
  thinking: draft?.thinking || undefined,
  calls: [],
  stopReason: 'aborted',
});

/** Returns the events with which an abort would end the unfinished run of `trace`. */
export function listClosingEvents({ events, turns }: Trace, draft?: Draft): LoopEvent[] {
  const run = events.findLast((event) => event.type === 'agent_start')?.run ?? 1;
  const { number = 0, responded, calls = [] } = turns.at(-1) ?? {};
  const closeTurn = (turn: number): LoopEvent[] => [
    { type: 'assistant_end', turn, response: createAbortedResponse(draft) },
    { type: 'turn_end', turn },
    { type: 'agent_end', run },
  ];
  if (!responded) return closeTurn(number);
  const callEvents = calls.flatMap(({ call: { id }, started, ended, appended }): (LoopEvent | false)[] => [
    !started && { type: 'tool_start', id },
    !ended && { type: 'tool_end', id, result: ABORTED_RESULT },
    !appended && { type: 'tool_result', id },
  ]);
  return [
    ...callEvents.filter((event) => event !== false),
    { type: 'turn_end', turn: number },
    { type: 'turn_start', turn: number + 1 },
    { type: 'assistant_start', turn: number + 1 },
    ...closeTurn(number + 1),
  ];
}
