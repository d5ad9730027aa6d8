import type { ProviderCall, ProviderMessage, Serializer } from '../provider/types.ts';
import type { ModelResponse, ToolCall } from '../types/events.ts';
import { getStructuredCalls, type RequestMessage } from './conversation.ts';

export const PLACEHOLDER_MODEL = 'example-model';

export const formatCallId = ({ callIdPrefix }: Serializer, callId: string) =>
  callIdPrefix + callId.replace('.', '_');

const convertCalls = (serializer: Serializer, calls: ToolCall[]): ProviderCall[] =>
  calls.map(({ id, tool, args }) => ({
    id: formatCallId(serializer, id),
    name: tool,
    arguments: JSON.stringify(args),
  }));

/** One message can become several items, because the APIs group calls and results differently. */
export function serializeRequestMessage(serializer: Serializer, message: RequestMessage): object[] {
  const messages: ProviderMessage[] =
    message.role === 'toolResults'
      ? message.results.map((result) => ({
          ...result,
          role: 'tool',
          callId: formatCallId(serializer, result.callId),
        }))
      : [message.role === 'user' ? message : { ...message, calls: convertCalls(serializer, message.calls) }];
  return serializer.serializeMessages(messages);
}

/**
 * `response` must not be aborted or an error, because neither has a complete body. To the provider, a response in the
 * text protocol is ordinary text, whatever the harness parses from it.
 */
export function serializeModelResponse(serializer: Serializer, response: ModelResponse): object {
  const calls = convertCalls(serializer, getStructuredCalls(response));
  const stopReason = response.stopReason === 'length' ? 'length' : calls.length > 0 ? 'toolUse' : 'stop';
  return serializer.serializeCompletion({ text: response.text, calls, stopReason });
}
