import type { LoopStateName, TraceEvent } from '../types/events.ts';

/** The loop machine's state when it emits each event, for traces that the machine did not produce. */
export const STATE_BY_EVENT: Partial<Record<TraceEvent['type'], LoopStateName>> = {
  agent_start: 'starting',
  turn_start: 'openingTurn',
  user_message: 'delivering',
  assistant_start: 'drafting',
  assistant_end: 'responded',
  tool_start: 'batch.announcing',
  tool_run: 'batch.running',
  tool_end: 'batch.callEnded',
  tool_result: 'batch.reporting',
  turn_end: 'betweenTurns',
  compaction: 'compacting',
  agent_end: 'ending',
};
