import Anthropic from '@anthropic-ai/sdk';
import type { Settings } from '../settings.ts';
import { createMessagesRequest } from '../thinking.ts';
import {
  createToolCall,
  METADATA_OPTIONS,
  normalizeTools,
  parseArguments,
  pickFields,
  type Api,
  type Reply,
} from './api.ts';
import { ReasoningStore } from './reasoning.ts';

type Block = Anthropic.ContentBlockParam;

const FINISH_REASONS: Record<string, Reply['finishReason']> = {
  tool_use: 'tool_calls',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'content_filter',
};
const TOOL_CHOICES = { auto: { type: 'auto' }, none: { type: 'none' }, required: { type: 'any' } } as const;
const DEFAULT_MAX_TOKENS = 16_384;

/** The SDK's own accumulator completes truncated JSON, which would hide invalid arguments from the loop. */
async function assembleReply(
  stream: AsyncIterable<Anthropic.RawMessageStreamEvent>,
  onText: (text: string) => void,
) {
  const parts: { block: Anthropic.ContentBlock; json: string }[] = [];
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  let stopReason: string | null = null;
  for await (const event of stream) {
    if (event.type === 'content_block_start') parts[event.index] = { block: event.content_block, json: '' };
    else if (event.type === 'content_block_delta') {
      const [{ delta }, part] = [event, parts[event.index]!];
      if (delta.type === 'input_json_delta') part.json += delta.partial_json;
      else if (delta.type === 'text_delta' && part.block.type === 'text') {
        part.block.text += delta.text;
        onText(delta.text);
      } else if (delta.type === 'thinking_delta' && part.block.type === 'thinking')
        part.block.thinking += delta.thinking;
      else if (delta.type === 'signature_delta' && part.block.type === 'thinking')
        part.block.signature = delta.signature;
    } else if (event.type === 'message_start' || event.type === 'message_delta') {
      const counts = event.type === 'message_start' ? event.message.usage : event.usage;
      usage.input = counts.input_tokens ?? usage.input;
      usage.output = counts.output_tokens;
      usage.cacheRead = counts.cache_read_input_tokens ?? usage.cacheRead;
      usage.cacheWrite = counts.cache_creation_input_tokens ?? usage.cacheWrite;
      if (event.type === 'message_delta') stopReason = event.delta.stop_reason;
    }
  }
  if (!stopReason) return undefined;
  const reply: Reply = {
    text: '',
    thinking: '',
    toolCalls: [],
    finishReason: FINISH_REASONS[stopReason] ?? 'stop',
    usage,
  };
  const blocks: Block[] = [];
  for (const { block, json } of parts.filter(Boolean)) {
    if (block.type === 'text') reply.text += block.text;
    else if (block.type === 'thinking') reply.thinking += block.thinking;
    else if (block.type === 'tool_use') {
      reply.toolCalls.push(createToolCall(block.id, block.name, json || '{}'));
      block.input = parseArguments(json);
    }
    if (block.type !== 'text' || block.text.trim()) blocks.push(block as Block);
  }
  return { reply, blocks };
}

/** Anthropic's Messages API. */
export function createMessagesApi({ apiKey = 'none', baseUrl, model, maxOutputTokens }: Settings): Api {
  const sdk = new Anthropic({ apiKey, baseURL: baseUrl, maxRetries: 0 });
  const store = new ReasoningStore<Block>(({ type }) => type === 'thinking' || type === 'redacted_thinking');
  let modelInfo: Partial<Anthropic.ModelInfo> = {};
  return {
    sdk,
    async connect() {
      modelInfo = await sdk.models.retrieve(model, {}, METADATA_OPTIONS);
      return modelInfo.max_input_tokens ?? undefined;
    },
    async streamReply(request, onText, signal) {
      const { tool_choice: toolChoice } = request;
      const body = createMessagesRequest(store.attachOutput(request.messages), normalizeTools(request));
      const defaultMaxTokens =
        maxOutputTokens ?? Math.min(modelInfo.max_tokens ?? Infinity, DEFAULT_MAX_TOKENS);
      // The API rejects thinking together with a forced tool call.
      const canThink = modelInfo.capabilities?.thinking.types.adaptive.supported && toolChoice !== 'required';
      const stream = await sdk.messages.create(
        {
          ...pickFields<Anthropic.MessageCreateParams>(body, [
            'system',
            'messages',
            'tools',
            'cache_control',
          ]),
          model: request.model,
          tool_choice: typeof toolChoice === 'string' ? TOOL_CHOICES[toolChoice] : undefined,
          max_tokens: request.max_completion_tokens ?? request.max_tokens ?? defaultMaxTokens,
          thinking: canThink ? { type: 'adaptive' } : undefined,
          stream: true,
        },
        { signal },
      );
      const assembled = await assembleReply(stream, onText);
      if (assembled) store.saveItems(assembled.reply, assembled.blocks);
      return assembled?.reply;
    },
  };
}
