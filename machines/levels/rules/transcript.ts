import { quoteValue, ScenarioFailure } from '../failure.ts';
import { hasText, type RuleFactory } from './rule.ts';

export const createToolSchemasRule: RuleFactory = () => ({
  verifyTranscript({ tools }) {
    if (tools.length === 0) throw new ScenarioFailure('noTools');
  },
});

/** Each request has the first prompt and the current one. With a context window, a summary may quote them. */
export const createPromptRule: RuleFactory = (state) => ({
  verifyTranscript({ messages }) {
    const role = state.scenario.contextWindow === undefined ? 'user' : undefined;
    const prompt = [state.scenario.prompt, state.prompt].find((text) => !hasText(messages, text, role));
    if (prompt === undefined) return;
    const key =
      !role && state.turnIndex > 0 && messages[0]?.role === 'system' ? 'onlySystemMessage' : 'noPrompt';
    throw new ScenarioFailure(key, { prompt: quoteValue(prompt) });
  },
});

/** A loop may rewrite the system message, but once it has sent one, it may not omit it. */
export const createSystemMessageRule: RuleFactory = () => {
  let wasSent = false;
  return {
    verifyTranscript({ messages }) {
      const isSent = messages.some(({ role }) => role === 'system');
      if (wasSent && !isSent) throw new ScenarioFailure('systemMessageLost');
      wasSent = isSent;
    },
  };
};

/** Without a context window, each result that the loop has sent stays in the transcript. */
export const createHistoryRule: RuleFactory = (state) => {
  if (state.scenario.contextWindow !== undefined) return {};
  const sentIds = new Set<string>();
  return {
    verifyTranscript({ messages }) {
      const ids = new Set(messages.flatMap((message) => (message.role === 'tool' ? [message.callId] : [])));
      const id = [...sentIds].find((sentId) => !ids.has(sentId));
      if (id) throw new ScenarioFailure('historyLost', { id });
      for (const { apiId } of state.batch.calls) if (ids.has(apiId)) sentIds.add(apiId);
    },
  };
};
