import OpenAI from 'openai';
import type { Settings } from '../settings.ts';
import { assembleReply } from '../streaming.ts';
import { METADATA_OPTIONS, type Api, type Reply } from './api.ts';
import { ReasoningStore } from './reasoning.ts';

/** llama.cpp streams reasoning in `reasoning_content`, and Ollama in `reasoning`. */
const REASONING_FIELDS = ['reasoning_content', 'reasoning'] as const;
type ReasoningFields = Partial<Record<(typeof REASONING_FIELDS)[number], string>>;

/** Runs assembleReply, and collects the refusal and the reasoning from the chunks that it reads. */
async function readReply(
  stream: AsyncIterable<OpenAI.ChatCompletionChunk> & { controller: AbortController },
  onText: (text: string) => void,
  signal: AbortSignal,
) {
  const reasoning: ReasoningFields = {};
  let refusal: string | undefined;
  async function* readChunks() {
    for await (const chunk of stream) {
      for (const choice of chunk.choices) {
        const delta: typeof choice.delta & ReasoningFields = (choice.delta ??= {});
        if (delta.refusal) {
          refusal = (refusal ?? '') + delta.refusal;
          onText(delta.refusal);
        }
        for (const field of REASONING_FIELDS)
          if (delta[field]) reasoning[field] = (reasoning[field] ?? '') + delta[field];
      }
      yield chunk;
    }
  }
  const chunks = Object.assign(readChunks(), { controller: stream.controller });
  const assembled = await assembleReply(chunks, onText, () => signal.aborted);
  if (!assembled) return { reasoning };
  const { usage } = assembled;
  const cacheRead = usage?.prompt_tokens_details?.cached_tokens ?? 0;
  const reply: Reply = {
    text: assembled.content ?? '',
    thinking: Object.values(reasoning)[0] ?? '',
    refusal,
    toolCalls: assembled.tool_calls ?? [],
    finishReason: assembled.finish_reason,
    usage: usage
      ? { input: usage.prompt_tokens - cacheRead, output: usage.completion_tokens, cacheRead, cacheWrite: 0 }
      : undefined,
  };
  return { reply, reasoning };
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
      const restoreFields = store.createFinder();
      const messages = request.messages.map((message) =>
        Object.assign({}, ...restoreFields(message), message),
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
      const { reply, reasoning } = await readReply(stream, onText, signal);
      if (reply) store.saveItems(reply, [reasoning, { role: 'assistant' }]);
      return reply;
    },
  };
}
