import type OpenAI from 'openai';
import type { ImageContent } from '../../types/events.ts';
import { parseArguments } from '../json.ts';
import type { Completion, ProviderCall, ProviderMessage, Serializer, Thinking } from '../types.ts';

export const REASONING_ID_PREFIX = 'rs_';

const createReasoningItems = (thinking?: Thinking) =>
  thinking
    ? [
        {
          type: 'reasoning' as const,
          id: REASONING_ID_PREFIX + thinking.signature,
          summary: [{ type: 'summary_text' as const, text: thinking.text }],
          encrypted_content: thinking.signature,
        },
      ]
    : [];

/** A function's name cannot contain a dot, so the name `a.b` is the function `b` in the namespace `a`. */
const splitName = (name: string) => /^(?<namespace>\w+)\.(?<name>\w+)$/.exec(name)?.groups;

function createCallItem({ id, isCustom, ...call }: ProviderCall) {
  if (!isCustom) return { type: 'function_call' as const, call_id: id, ...call, ...splitName(call.name) };
  const input = parseArguments(call.arguments)?.input;
  return {
    type: 'custom_tool_call' as const,
    call_id: id,
    name: call.name,
    input: typeof input === 'string' ? input : call.arguments,
  };
}

function createContent(text: string, images: ImageContent[] = []) {
  if (images.length === 0) return text;
  const imageParts = images.map(({ mimeType, data }) => ({
    type: 'input_image' as const,
    image_url: `data:${mimeType};base64,${data}`,
    detail: 'auto' as const,
  }));
  return text ? [{ type: 'input_text' as const, text }, ...imageParts] : imageParts;
}

function serializeMessage(message: ProviderMessage): OpenAI.Responses.ResponseInputItem[] {
  const { role, text } = message;
  if (role === 'system') return [{ role, content: text }];
  if (role === 'user') return [{ role, content: createContent(text, message.images) }];
  if (role === 'tool')
    return [
      { type: 'function_call_output', call_id: message.callId, output: createContent(text, message.images) },
    ];
  return [
    ...createReasoningItems(message.thinking),
    ...(text ? [{ role, content: text }] : []),
    ...message.calls.map(createCallItem),
  ];
}

function serializeCompletion({ text, thinking, calls, stopReason }: Completion) {
  const part =
    stopReason === 'refusal'
      ? { type: 'refusal' as const, refusal: text }
      : { type: 'output_text' as const, text, annotations: [] };
  const messageItems = text
    ? [{ type: 'message' as const, role: 'assistant' as const, content: [part] }]
    : [];
  return {
    status: stopReason === 'length' ? 'incomplete' : 'completed',
    ...(stopReason === 'length' && { incomplete_details: { reason: 'max_output_tokens' } }),
    output: [...createReasoningItems(thinking), ...messageItems, ...calls.map(createCallItem)],
  };
}

export const responsesSerializer = {
  path: '/v1/responses',
  callIdPrefix: 'call_',
  messagesKey: 'input',
  serializePreamble: ({ model, systemPrompt, tools }) => ({
    fields: {
      model,
      instructions: systemPrompt,
      tools:
        tools.length > 0 ? tools.map((tool) => ({ type: 'function', ...tool, strict: false })) : undefined,
    },
    items: [],
  }),
  serializeMessages: (messages) => messages.flatMap(serializeMessage),
  serializeCompletion,
} satisfies Serializer;
