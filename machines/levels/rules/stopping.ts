import { ScenarioFailure } from '../failure.ts';
import { verifyReturnValue, type RuleFactory } from './rule.ts';

/** Only a provider's error may propagate from the loop. */
export const createExceptionRule: RuleFactory = () => ({
  verifyEnding({ ending }) {
    if ('value' in ending || ending.isProviderError) return false;
    const { error, line = 0 } = ending;
    throw new ScenarioFailure(line ? 'exceptionAtLine' : 'exception', { error, line });
  },
});

/** A refusal, or a cut-off answer whose continuation the script has, is not `done`. Any other reason is accepted. */
export const createIncompleteAnswerRule: RuleFactory = (state) => ({
  verifyEnding(outcome) {
    const { lastTurn, nextTurn, nextMessage, hasAnswered } = state;
    const isCutOff = lastTurn?.isCutOff && nextTurn && !nextMessage;
    if (!hasAnswered || !(isCutOff || lastTurn?.isRefusal)) return false;
    if (outcome.reason === 'done') throw new ScenarioFailure(isCutOff ? 'cutOffHidden' : 'refusalHidden');
    return isCutOff ? verifyReturnValue(state, outcome, outcome.reason) : true;
  },
});

/** The loop returns the first response without a tool call, unless a user message is queued. */
export const createClosingAnswerRule: RuleFactory = (state) => {
  const isRunOver = () => !state.nextTurn || (state.nextMessage?.via === 'prompt' && state.responseCount > 0);
  return {
    verifyRequest() {
      if (isRunOver()) throw new ScenarioFailure('requestAfterEnd');
    },
    verifyEnding(outcome) {
      if (state.responseCount === 0) throw new ScenarioFailure('noRequest');
      return state.hasAnswered && isRunOver() && verifyReturnValue(state, outcome, 'done');
    },
  };
};

export const createStepLimitRule: RuleFactory = (state) => {
  const { maxTurns } = state.scenario;
  return {
    verifyRequest() {
      if (state.responseCount >= maxTurns)
        throw new ScenarioFailure('stepLimitExceeded', { limit: maxTurns });
    },
    verifyEnding: (outcome) =>
      state.responseCount >= maxTurns && verifyReturnValue(state, outcome, 'step_limit'),
  };
};

/** The loop may stop from the second of the repeated turns on, and must stop by `repeatLimit`. */
export const createRepeatRule: RuleFactory = (state) => {
  const { repeatLimit, turns, maxTurns } = state.scenario;
  if (repeatLimit === undefined) return {};
  return {
    verifyRequest() {
      if (state.responseCount >= repeatLimit)
        throw new ScenarioFailure('repeatUnchecked', { limit: repeatLimit });
    },
    verifyEnding: (outcome) =>
      state.turnIndex > turns.length + 1 &&
      state.responseCount < maxTurns &&
      verifyReturnValue(state, outcome, 'repeat'),
  };
};
