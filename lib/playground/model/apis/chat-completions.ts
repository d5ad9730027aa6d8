import OpenAI from 'openai';
import { chatCompletionsSerializer as serializer } from '#machines/provider/chat-completions/serializer.ts';
import type { Completion } from '#machines/provider/types.ts';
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
    const stream = sdk.chat.completions.stream(
      {
        ...(serializer.serializePreamble({ model, tools }).fields as { model: string }),
        messages: serializer
          .serializeMessages(messages)
          .map((item) => (item.role === 'assistant' ? { ...item, ...reasoningFields.shift()?.[0] } : item)),
        stream_options: { include_usage: true },
      },
      { signal },
    );
    const reasoning: ReasoningFields = {};
    stream.on('chunk', ({ choices }) => {
      const delta: OpenAI.ChatCompletionChunk.Choice.Delta & ReasoningFields = choices[0]?.delta ?? {};
      appendReasoning(reasoning, delta);
      onThinking(delta.reasoning_content || delta.reasoning || '');
      onText(delta.content || delta.refusal || '');
    });
    const { choices, usage } = await stream.finalChatCompletion();
    if (!choices[0]) return undefined;
    const { message, finish_reason: finishReason } = choices[0];
    const calls = (message.tool_calls ?? []).flatMap((call) =>
      call.type === 'function'
        ? { id: call.id, name: call.function.name, arguments: call.function.arguments }
        : [],
    );
    return {
      text: message.content || message.refusal || '',
      thinking: reasoning.reasoning_content ?? reasoning.reasoning ?? '',
      calls,
      stopReason: message.refusal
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
