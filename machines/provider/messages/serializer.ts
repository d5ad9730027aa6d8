import type Anthropic from '@anthropic-ai/sdk';
import type { ImageContent } from '../../types/events.ts';
import { parseArguments } from '../json.ts';
import type { AssistantMessage, Completion, ProviderMessage, Serializer } from '../types.ts';

const STOP_REASONS = {
  stop: 'end_turn',
  toolUse: 'tool_use',
  length: 'max_tokens',
  refusal: 'refusal',
} as const;
const MEDIA_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp'] as const;
const MAX_TOKENS = 8192;

/** The API rejects a blank text block. */
const createTextBlocks = (text: string) => (text.trim() ? [{ type: 'text' as const, text }] : []);

/** `input` is always an object, so malformed arguments become an empty one. */
const createAssistantBlocks = ({ thinking, text, calls }: Omit<AssistantMessage, 'role'>) => [
  ...(thinking
    ? [{ type: 'thinking' as const, thinking: thinking.text, signature: thinking.signature }]
    : []),
  ...createTextBlocks(text),
  ...calls.map(({ id, name, arguments: json }) => ({
    type: 'tool_use' as const,
    id,
    name,
    input: parseArguments(json) ?? {},
  })),
];

function createContent(text: string, images: ImageContent[] = []) {
  const imageBlocks = images.flatMap(({ mimeType, data }): Anthropic.ImageBlockParam[] => {
    const mediaType = MEDIA_TYPES.find((type) => type === mimeType);
    return mediaType ? [{ type: 'image', source: { type: 'base64', media_type: mediaType, data } }] : [];
  });
  return imageBlocks.length > 0 ? [...createTextBlocks(text), ...imageBlocks] : text;
}

/** Consecutive results form one user message. System messages are omitted, because `system` is a request field. */
function serializeMessages(messages: ProviderMessage[]) {
  const resultBlocks: Anthropic.ToolResultBlockParam[] = [];
  return messages.flatMap((message, index): Anthropic.MessageParam[] => {
    if (message.role === 'system') return [];
    if (message.role === 'assistant') return [{ role: 'assistant', content: createAssistantBlocks(message) }];
    const content = createContent(message.text, message.images);
    if (message.role === 'user') return [{ role: 'user', content }];
    resultBlocks.push({
      type: 'tool_result',
      tool_use_id: message.callId,
      is_error: message.isError || undefined,
      content,
    });
    return messages[index + 1]?.role === 'tool' ? [] : [{ role: 'user', content: resultBlocks.splice(0) }];
  });
}

const serializeCompletion = (
  completion: Completion,
): Pick<Anthropic.Message, 'stop_reason' | 'role' | 'content'> => ({
  stop_reason: STOP_REASONS[completion.stopReason],
  role: 'assistant',
  content: createAssistantBlocks(completion).map((block) => {
    if (block.type === 'thinking') return block;
    return block.type === 'text' ? { ...block, citations: null } : { ...block, caller: { type: 'direct' } };
  }),
});

export const messagesSerializer = {
  path: '/v1/messages',
  callIdPrefix: 'toolu_',
  messagesKey: 'messages',
  serializePreamble: ({ model, systemPrompt, tools }) => ({
    fields: {
      model,
      max_tokens: MAX_TOKENS,
      system: systemPrompt,
      tools:
        tools.length > 0
          ? tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }))
          : undefined,
    },
    items: [],
  }),
  serializeMessages,
  serializeCompletion,
} satisfies Serializer;
