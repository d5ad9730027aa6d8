import { countTokens, joinTextAndCalls } from '../trace/token-counter.ts';
import type { ProviderMessage, ProviderRequest, ProviderTool } from './types.ts';

/** Equals the simulation's estimate for the same message, plus its thinking. Images are not counted. */
export function countMessageTokens(message: ProviderMessage): number {
  if (message.role !== 'assistant') return countTokens(message.text);
  return (
    countTokens(joinTextAndCalls(message.text, message.calls)) + countTokens(message.thinking?.text ?? '')
  );
}

export const countToolTokens = (tools: ProviderTool[]) =>
  tools.length > 0 ? countTokens(JSON.stringify(tools)) : 0;

export const countRequestTokens = ({ messages, tools }: Pick<ProviderRequest, 'messages' | 'tools'>) =>
  messages.reduce((sum, message) => sum + countMessageTokens(message), countToolTokens(tools));
