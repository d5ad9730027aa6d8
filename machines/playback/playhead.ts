import type { TraceEvent } from '../types/events.ts';
import type { Playback } from './playback.ts';

/** Play rests for this long after each of these events, so that it can be seen. The virtual clock gives them no time. */
const DWELL_MS: Partial<Record<TraceEvent['type'], number>> = {
  user_message: 450,
  assistant_end: 600,
  tool_result: 300,
  turn_end: 250,
  compaction: 700,
};

/** Longer waits are shortened to this, because a log can be idle for hours. */
const MAX_WAIT_MS = 5000;

/** A moment of a run. Everything that a stepper shows is a function of it. */
export interface Playhead {
  /** The number of the trace's events that have occurred. */
  eventCount: number;
  timeMs: number;
}

/**
 * Returns the playhead after playing for `elapsedMs` from the step at `stepIndex`, or `undefined` once it has reached the
 * next step.
 */
export function computePlayhead(
  playback: Playback,
  stepIndex: number,
  elapsedMs: number,
): Playhead | undefined {
  const { events } = playback.trace;
  const endCount = playback.getStep(stepIndex + 1).eventCount;
  let remainingMs = elapsedMs;
  for (let eventCount = playback.getStep(stepIndex).eventCount; eventCount < endCount; eventCount++) {
    const [previous, event] = [events[eventCount - 1], events[eventCount]];
    if (!previous || !event) break;
    const gapMs = Math.max(0, event.timeMs - previous.timeMs);
    const isUserDelay = event.type === 'user_action' || event.type === 'agent_start';
    const waitMs = isUserDelay ? 0 : Math.min(gapMs, MAX_WAIT_MS);
    if (remainingMs < 0) return { eventCount, timeMs: previous.timeMs };
    if (remainingMs < waitMs) return { eventCount, timeMs: previous.timeMs + (gapMs * remainingMs) / waitMs };
    remainingMs -= waitMs + (DWELL_MS[event.type] ?? 0);
  }
}
