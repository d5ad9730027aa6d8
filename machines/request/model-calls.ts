import type { Playback } from '../playback/playback.ts';
import { occurredBefore, type TurnRecord } from '../trace/trace.ts';

/** `upcoming`: the prompt's request is next. `pending`: the request is sent, and its response has not ended. */
export type ModelCallStatus = 'upcoming' | 'pending' | 'responded';

/** Returns the turns up to number `turn` that send a request. A turn that starts after an abort sends none. */
export function listRequestTurns(playback: Playback, turn: number): TurnRecord[] {
  return playback.trace.turns.slice(0, turn).filter(({ pendingResponse }) => pendingResponse);
}

export function getModelCallStatus(turn: TurnRecord, eventCount: number): ModelCallStatus {
  if (occurredBefore(turn.responded, eventCount)) return 'responded';
  return occurredBefore(turn.requested, eventCount) ? 'pending' : 'upcoming';
}
