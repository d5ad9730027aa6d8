import OpenAI from 'openai';
import { chatCompletionsSerializer as serializer } from '#machines/provider/chat-completions/serializer.ts';
import type { Completion } from '#machines/provider/types.ts';
import { assembleReply } from '../../../loop-project/typescript/streaming.ts';
import type { CreateApi } from './api.ts';

/** llama.cpp uses `reasoning_content`, Ollama `reasoning`, and OpenRouter `reasoning` and `reasoning_details`. */
interface ReasoningFields {
  reasoning_content?: string;
  reasoning?: string;
  reasoning_details?: { type: string; index?: number; text?: string; signature?: string }[];
}

const STOP_REASONS: Record<string, Completion['stopReason']> = {
  length: 'length',
  content_filter: 'refusal',
};

function appendReasoning(fields: ReasoningFields, delta: ReasoningFields) {
  for (const name of ['reasoning_content', 'reasoning'] as const)
    if (delta[name]) fields[name] = (fields[name] ?? '') + delta[name];
  for (const detail of delta.reasoning_details ?? []) {
    const details = (fields.reasoning_details ??= []);
    const last = details.at(-1);
    // A signature covers the whole text of a block, which arrives in fragments.
    if (detail.type === 'reasoning.text' && last?.type === detail.type && last.index === detail.index) {
      last.text = (last.text ?? '') + (detail.text ?? '');
      last.signature ||= detail.signature;
    } else details.push({ ...detail });
  }
}

export const createApi: CreateApi = ({ model, sdkOptions }, findNativeItems) => {
  const sdk = new OpenAI(sdkOptions);
  return async ({ messages, tools }, { signal, onText, onThinking }) => {
    const reasoningFields = messages.filter(({ role }) => role === 'assistant').map(findNativeItems);
    const stream = await sdk.chat.completions.create(
      {
        ...(serializer.serializePreamble({ model, tools }).fields as { model: string }),
        messages: serializer
          .serializeMessages(messages)
          .map((item) => (item.role === 'assistant' ? { ...item, ...reasoningFields.shift()?.[0] } : item)),
        stream: true,
        stream_options: { include_usage: true },
      },
      { signal },
    );
    const reasoning: ReasoningFields = {};
    let refusal = '';
    async function* observeChunks() {
      for await (const chunk of stream) {
        const delta: OpenAI.ChatCompletionChunk.Choice.Delta & ReasoningFields =
          chunk.choices[0]?.delta ?? {};
        appendReasoning(reasoning, delta);
        onThinking(delta.reasoning_content || delta.reasoning || '');
        onText(delta.refusal ?? '');
        refusal += delta.refusal ?? '';
        yield chunk;
      }
    }
    // The SDK's own assembly rejects a stream without a role, and drops the usage of chunks without an id.
    const reply = await assembleReply(observeChunks(), onText, () => signal.aborted);
    if (!reply) return undefined;
    const { content, finish_reason: finishReason, usage } = reply;
    const calls = reply.tool_calls.map(({ id, function: call }) => ({ id, ...call }));
    return {
      text: content || refusal,
      thinking: reasoning.reasoning_content ?? reasoning.reasoning ?? '',
      calls,
      stopReason: refusal
        ? 'refusal'
        : (STOP_REASONS[finishReason] ?? (calls.length > 0 ? 'toolUse' : 'stop')),
      usage: usage
        ? {
            inputTokens: usage.prompt_tokens,
            cacheReadTokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
            cacheWriteTokens: 0,
            outputTokens: usage.completion_tokens,
            thinkingTokens: usage.completion_tokens_details?.reasoning_tokens ?? 0,
          }
        : undefined,
      nativeItems: Object.keys(reasoning).length > 0 ? [reasoning] : undefined,
    };
  };
};
