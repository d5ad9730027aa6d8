import Anthropic from '@anthropic-ai/sdk';
import { parseArguments } from '#machines/provider/json.ts';
import { messagesSerializer as serializer } from '#machines/provider/messages/serializer.ts';
import type { Completion } from '#machines/provider/types.ts';
import type { CreateApi } from './api.ts';

const STOP_REASONS: Record<string, Completion['stopReason']> = {
  tool_use: 'toolUse',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'refusal',
};
const METADATA_TIMEOUT_MS = 15_000;

export const createApi: CreateApi = ({ model, sdkOptions }, findNativeItems) => {
  // The SDK adds the version to each path.
  const baseURL = sdkOptions.baseURL.replace(/\/v1$/, '');
  const sdk = new Anthropic({ ...sdkOptions, baseURL, authToken: null });
  let modelInfo: Partial<Anthropic.ModelInfo> | undefined;
  return async ({ messages, tools }, { signal, onText, onThinking }) => {
    // A local server may lack this endpoint. The next request reports any other failure.
    modelInfo ??= await sdk.models.retrieve(model, {}, { signal, timeout: METADATA_TIMEOUT_MS }).then(
      (info) => info,
      (error: { status?: number }) => (error.status === 404 ? {} : undefined),
    );
    const systemPrompt = messages.flatMap(({ role, text }) => (role === 'system' ? text : [])).join('\n\n');
    const { fields } = serializer.serializePreamble({
      model,
      tools,
      systemPrompt: systemPrompt || undefined,
    });
    const nativeBlocks = messages.filter(({ role }) => role === 'assistant').map(findNativeItems);
    const stream = sdk.messages.stream(
      {
        ...fields,
        messages: serializer.serializeMessages(messages).map((item) => {
          const content = item.role === 'assistant' && nativeBlocks.shift();
          return content ? { ...item, content } : item;
        }),
        max_tokens: Math.min(fields.max_tokens, modelInfo?.max_tokens ?? Infinity),
        thinking: modelInfo?.capabilities?.thinking.types.adaptive.supported
          ? { type: 'adaptive' }
          : undefined,
        cache_control: { type: 'ephemeral' },
      } as Anthropic.MessageStreamParams,
      { signal },
    );
    // The SDK completes truncated JSON, which would hide invalid arguments from the loop.
    const rawArguments: string[] = [];
    stream.on('streamEvent', (event) => {
      if (event.type === 'content_block_delta' && event.delta.type === 'input_json_delta')
        rawArguments[event.index] = (rawArguments[event.index] ?? '') + event.delta.partial_json;
    });
    stream.on('text', (fragment) => onText(fragment)).on('thinking', (fragment) => onThinking(fragment));
    const { content, usage, stop_reason: stopReason } = await stream.finalMessage();
    const cacheReadTokens = usage.cache_read_input_tokens ?? 0;
    const cacheWriteTokens = usage.cache_creation_input_tokens ?? 0;
    const hasThinking = content.some(({ type }) => type === 'thinking' || type === 'redacted_thinking');
    const blocks = content.flatMap((block, index): object[] => {
      if (block.type === 'text') return block.text.trim() ? [{ type: 'text', text: block.text }] : [];
      if (block.type !== 'tool_use') return [block];
      const input = parseArguments(rawArguments[index] ?? '') ?? {};
      return [{ type: 'tool_use', id: block.id, name: block.name, input }];
    });
    return {
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      thinking: content.map((block) => (block.type === 'thinking' ? block.thinking : '')).join(''),
      calls: content.flatMap((block, index) =>
        block.type === 'tool_use'
          ? { id: block.id, name: block.name, arguments: rawArguments[index] || '{}' }
          : [],
      ),
      stopReason: STOP_REASONS[stopReason ?? ''] ?? 'stop',
      usage: {
        inputTokens: usage.input_tokens + cacheReadTokens + cacheWriteTokens,
        cacheReadTokens,
        cacheWriteTokens,
        outputTokens: usage.output_tokens,
        thinkingTokens: 0,
      },
      nativeItems: hasThinking ? blocks : undefined,
    };
  };
};
