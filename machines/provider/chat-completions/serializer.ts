import type OpenAI from 'openai';
import type { ImageContent } from '../../types/events.ts';
import type { AssistantMessage, Completion, ProviderMessage, Serializer } from '../types.ts';

export const FINISH_REASONS = {
  stop: 'stop',
  toolUse: 'tool_calls',
  length: 'length',
  refusal: 'stop',
} as const;

function createAssistantMessage({ text, calls }: Pick<AssistantMessage, 'text' | 'calls'>) {
  const toolCalls = calls.map(({ id, ...call }): OpenAI.ChatCompletionMessageFunctionToolCall => ({
    id,
    type: 'function',
    function: call,
  }));
  return {
    role: 'assistant' as const,
    content: text || (calls.length > 0 ? null : ''),
    ...(calls.length > 0 && { tool_calls: toolCalls }),
  };
}

function createUserMessage(text: string, images: ImageContent[] = []): OpenAI.ChatCompletionUserMessageParam {
  if (images.length === 0) return { role: 'user', content: text };
  const imageParts = images.map(({ mimeType, data }): OpenAI.ChatCompletionContentPartImage => ({
    type: 'image_url',
    image_url: { url: `data:${mimeType};base64,${data}` },
  }));
  return { role: 'user', content: text ? [{ type: 'text', text }, ...imageParts] : imageParts };
}

/** A `tool` message has no error flag and cannot contain images, so a user message after the results carries them. */
function serializeMessages(messages: ProviderMessage[]) {
  const resultImages: ImageContent[] = [];
  return messages.flatMap((message, index): OpenAI.ChatCompletionMessageParam[] => {
    if (message.role === 'system') return [{ role: 'system', content: message.text }];
    if (message.role === 'user') return [createUserMessage(message.text, message.images)];
    if (message.role === 'assistant') return [createAssistantMessage(message)];
    resultImages.push(...(message.images ?? []));
    const result = { role: 'tool' as const, tool_call_id: message.callId, content: message.text };
    if (messages[index + 1]?.role === 'tool' || resultImages.length === 0) return [result];
    return [result, createUserMessage('', resultImages.splice(0))];
  });
}

type Choice = Pick<OpenAI.ChatCompletion.Choice, 'finish_reason' | 'message'>;

function serializeCompletion(completion: Completion): { choices: Choice[] } {
  const refusalFields =
    completion.stopReason === 'refusal' ? { content: null, refusal: completion.text } : { refusal: null };
  const message = { ...createAssistantMessage(completion), ...refusalFields };
  return { choices: [{ finish_reason: FINISH_REASONS[completion.stopReason], message }] };
}

export const chatCompletionsSerializer = {
  path: '/v1/chat/completions',
  callIdPrefix: 'call_',
  messagesKey: 'messages',
  serializePreamble: ({ model, systemPrompt, tools }) => ({
    fields: {
      model,
      tools: tools.length > 0 ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
    },
    items: systemPrompt ? serializeMessages([{ role: 'system', text: systemPrompt }]) : [],
  }),
  serializeMessages,
  serializeCompletion,
} satisfies Serializer;
