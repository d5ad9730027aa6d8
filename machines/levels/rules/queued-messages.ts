import { quoteValue, ScenarioFailure } from '../failure.ts';
import { splitQueuedMessages } from '../scenario.ts';
import { hasText, type RuleFactory } from './rule.ts';

/** Steering messages and follow-ups reach the model in the turn in which they are due, and stay in the transcript. */
export const createQueuedMessagesRule: RuleFactory = (state) => {
  const createFailure = (text: string) =>
    new ScenarioFailure(state.nextMessage?.via === 'steer' ? 'steeringMissing' : 'followUpMissing', {
      text: quoteValue(text),
    });
  return {
    verifyTranscript({ messages }) {
      const { scenario, turnIndex, nextMessage } = state;
      const laterFollowUps = scenario.turns
        .slice(turnIndex + 1)
        .flatMap(({ followUp }) => splitQueuedMessages(followUp));
      if (laterFollowUps.some((text) => hasText(messages, text))) throw new ScenarioFailure('followUpEarly');
      const lostText = state.deliveredTexts.find((text) => !hasText(messages, text));
      if (lostText !== undefined)
        throw new ScenarioFailure('userMessageLost', { text: quoteValue(lostText) });
      if (nextMessage?.via === 'prompt') return;
      const missingText = splitQueuedMessages(nextMessage?.text).find(
        (text) => !hasText(messages, text, 'user'),
      );
      if (missingText !== undefined) throw createFailure(missingText);
    },
    verifyEnding() {
      if (state.hasAnswered && state.nextMessage) throw createFailure(state.nextMessage.text);
      return false;
    },
  };
};
