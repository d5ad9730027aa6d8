import { ScenarioFailure } from '../failure.ts';
import { MAX_RETRY_COUNT } from './retry.ts';
import type { RuleFactory } from './rule.ts';

/** A loop may learn of an overflow from the provider, but must then send a request that fits. */
export const createContextWindowRule: RuleFactory = (state) => {
  function verifyOverflowCount(maxCount: number) {
    const tokens = state.overflowTokenCounts.at(-1) ?? 0;
    if (state.overflowTokenCounts.length > maxCount)
      throw new ScenarioFailure('contextOverflow', { tokens, window: state.scenario.contextWindow ?? 0 });
    return false;
  }
  return {
    verifyRequest: () => void verifyOverflowCount(MAX_RETRY_COUNT),
    verifyEnding: () => verifyOverflowCount(0),
  };
};
