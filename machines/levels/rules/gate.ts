import { describeCall, type IssuedCall } from '../batch.ts';
import { ScenarioFailure } from '../failure.ts';
import type { RuleFactory } from './rule.ts';

/** The loop asks only about calls that need approval, and runs none that the user denies or aborts at the question. */
export const createGateRule: RuleFactory = () => {
  const askedCalls = new Set<IssuedCall>();
  return {
    verifyConfirmation(call) {
      if (call.script.confirm === 'never') throw new ScenarioFailure('askedNeedlessly', describeCall(call));
      askedCalls.add(call);
    },
    verifyExecution(call) {
      const { confirm } = call.script;
      if (confirm === 'abort' && askedCalls.has(call))
        throw new ScenarioFailure('executedAfterConfirmation', describeCall(call));
      if (confirm === 'deny' || confirm === 'abort')
        throw new ScenarioFailure('executedDenied', describeCall(call));
    },
  };
};
