import { describeCall, type Batch } from '../batch.ts';
import { ScenarioFailure } from '../failure.ts';
import { verifyReturnValue, type RuleFactory } from './rule.ts';

/**
 * After an abort the loop starts nothing, and returns `aborted`. A call of a concurrent batch may have started before the
 * abort and reach the grader after it: either the driver says so, or the loop had checked for an abort once per call.
 */
export const createAbortRule: RuleFactory = (state) => {
  const earlyCheckCounts = new Map<Batch, number>();
  const getEarlyCheckCount = () => earlyCheckCounts.get(state.batch) ?? 0;
  return {
    observeAbortCheck() {
      if (!state.isAborted) earlyCheckCounts.set(state.batch, getEarlyCheckCount() + 1);
    },
    verifyRequest() {
      if (state.isAborted)
        throw new ScenarioFailure(state.errors.length > 0 ? 'retriedAfterAbort' : 'requestAfterAbort');
    },
    verifyExecution(call, isConcurrent) {
      if (state.isAborted && !isConcurrent && getEarlyCheckCount() < state.batch.executedCount)
        throw new ScenarioFailure('executedAfterAbort', describeCall(call));
    },
    verifyEnding: (outcome) => state.isAborted && verifyReturnValue(state, outcome, 'aborted'),
  };
};
