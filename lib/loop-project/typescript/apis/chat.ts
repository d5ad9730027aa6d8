import OpenAI from 'openai';
import type { Settings } from '../settings.ts';
import { createToolCall, METADATA_OPTIONS, type Api, type Reply } from './api.ts';
import { ReasoningStore } from './reasoning.ts';

/** llama.cpp streams reasoning in `reasoning_content`, and Ollama in `reasoning`. */
const REASONING_FIELDS = ['reasoning_content', 'reasoning'] as const;
type ReasoningFields = Partial<Record<(typeof REASONING_FIELDS)[number], string>>;

async function assembleReply(
  stream: AsyncIterable<OpenAI.ChatCompletionChunk>,
  onText: (text: string) => void,
) {
  const reply: Omit<Reply, 'finishReason'> = { text: '', thinking: '', toolCalls: [] };
  const reasoning: ReasoningFields = {};
  let finishReason: Reply['finishReason'] | undefined;
  for await (const { choices, usage } of stream) {
    if (usage) {
      const cacheRead = usage.prompt_tokens_details?.cached_tokens ?? 0;
      reply.usage = {
        input: usage.prompt_tokens - cacheRead,
        output: usage.completion_tokens,
        cacheRead,
        cacheWrite: 0,
      };
    }
    finishReason = choices[0]?.finish_reason ?? finishReason;
    const delta: OpenAI.ChatCompletionChunk.Choice.Delta & ReasoningFields = choices[0]?.delta ?? {};
    onText(delta.content || delta.refusal || '');
    reply.text += delta.content ?? '';
    if (delta.refusal) reply.refusal = (reply.refusal ?? '') + delta.refusal;
    for (const field of REASONING_FIELDS)
      if (delta[field]) reasoning[field] = (reasoning[field] ?? '') + delta[field];
    // Fragments of several tool calls can interleave, and only the first fragment of each has an id.
    for (const fragment of delta.tool_calls ?? []) {
      const toolCall = (reply.toolCalls[fragment.index] ??= createToolCall('', '', ''));
      toolCall.id ||= fragment.id ?? '';
      toolCall.function.name ||= fragment.function?.name ?? '';
      toolCall.function.arguments += fragment.function?.arguments ?? '';
    }
  }
  const thinking = Object.values(reasoning)[0] ?? '';
  return {
    reply: finishReason && { ...reply, toolCalls: reply.toolCalls.filter(Boolean), thinking, finishReason },
    reasoning,
  };
}

/** Chat Completions, which most local servers implement. */
export function createChatApi({ apiKey = 'none', baseUrl, maxOutputTokens, temperature }: Settings): Api {
  const sdk = new OpenAI({ apiKey, baseURL: baseUrl, maxRetries: 0 });
  // The items of a message are sets of its fields.
  const store = new ReasoningStore<object>((fields) => REASONING_FIELDS.some((field) => field in fields));
  return {
    sdk,
    connect: async () => void (await sdk.models.list(METADATA_OPTIONS)),
    async streamReply(request, onText, signal) {
      const restoreFields = store.createConverter(() => []);
      const messages = request.messages.map((message) =>
        message.role === 'assistant' ? Object.assign({}, ...restoreFields(message), message) : message,
      );
      // Ollama ignores max_completion_tokens, and OpenAI's reasoning models reject max_tokens.
      const limit = { [baseUrl ? 'max_tokens' : 'max_completion_tokens']: maxOutputTokens };
      const stream = await sdk.chat.completions.create(
        {
          ...limit,
          temperature,
          ...request,
          messages,
          stream: true,
          stream_options: { include_usage: true },
        },
        { signal },
      );
      const { reply, reasoning } = await assembleReply(stream, onText);
      if (reply) store.saveItems(reply, [reasoning, { role: 'assistant' }]);
      return reply;
    },
  };
}
