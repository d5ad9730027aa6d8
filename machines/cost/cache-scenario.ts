import type { AgentDefinition } from '../simulation/environment.ts';
import type { RunScript } from '../types/run-script.ts';
import { applyPrefixCache, type CachedRequest } from './prefix-cache.ts';
import { listModelRequests } from './requests.ts';
import { simulateVariant, type CompactionSizes } from './run-variant.ts';

/** `timestamp` changes the system prompt before every model call from `turnNumber` on. */
export const CACHE_EVENTS = ['none', 'idle', 'switchModel', 'editPrompt', 'timestamp', 'compact'] as const;
export type CacheEvent = (typeof CACHE_EVENTS)[number];

export interface CacheScenario extends CompactionSizes {
  event: CacheEvent;
  /** The event happens before the model call of this 1-based turn. */
  turnNumber: number;
  idleMinutes: number;
}

/** Simulates `run` with one event. A different model has the same prices, and an edited prompt has the same size. */
export function simulateCacheScenario(
  run: RunScript,
  agent: AgentDefinition,
  scenario: CacheScenario,
): CachedRequest[] {
  const { event, turnNumber, idleMinutes } = scenario;
  const eventIndex = turnNumber - 1;
  const idleMs = event === 'idle' ? idleMinutes * 60_000 : 0;
  const simulation = simulateVariant(run, agent, { compaction: event === 'compact' ? scenario : undefined });
  const requests = listModelRequests(simulation).map((request, requestIndex) =>
    requestIndex < eventIndex ? request : { ...request, timeMs: request.timeMs + idleMs },
  );
  return applyPrefixCache(requests, (requestIndex) =>
    event === 'timestamp'
      ? requestIndex >= eventIndex
      : requestIndex === eventIndex && (event === 'switchModel' || event === 'editPrompt'),
  );
}
