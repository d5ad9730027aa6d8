import OpenAI from 'openai';
import type { Settings } from '../settings.ts';
import { createResponsesRequest } from '../thinking.ts';
import { createToolCall, METADATA_OPTIONS, normalizeTools, pickFields, type Api, type Reply } from './api.ts';
import { ReasoningStore } from './reasoning.ts';

type Item = OpenAI.Responses.ResponseInputItem;

function convertResponse({ output, usage, incomplete_details: details }: OpenAI.Responses.Response): Reply {
  const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
  const toolCalls = output.flatMap((item) =>
    item.type === 'function_call' ? [createToolCall(item.call_id, item.name, item.arguments)] : [],
  );
  const cacheRead = usage?.input_tokens_details?.cached_tokens ?? 0;
  const incompleteReason = details?.reason === 'content_filter' ? 'content_filter' : 'length';
  return {
    text: parts.map((part) => (part.type === 'output_text' ? part.text : '')).join(''),
    refusal: parts.find((part) => part.type === 'refusal')?.refusal,
    thinking: output
      .flatMap((item) => (item.type === 'reasoning' ? [...item.summary, ...(item.content ?? [])] : []))
      .map(({ text }) => text)
      .join('\n'),
    toolCalls,
    finishReason: details?.reason ? incompleteReason : toolCalls.length > 0 ? 'tool_calls' : 'stop',
    usage: usage
      ? { input: usage.input_tokens - cacheRead, output: usage.output_tokens, cacheRead, cacheWrite: 0 }
      : undefined,
  };
}

/** OpenAI's Responses API. The server stores nothing, so each request carries the encrypted reasoning. */
export function createResponsesApi({
  apiKey = 'none',
  baseUrl,
  maxOutputTokens,
  temperature,
}: Settings): Api {
  const sdk = new OpenAI({ apiKey, baseURL: baseUrl, maxRetries: 0 });
  const store = new ReasoningStore<Item>(({ type }) => type === 'reasoning');
  return {
    sdk,
    connect: async () => void (await sdk.models.list(METADATA_OPTIONS)),
    async streamReply(request, onText, signal) {
      const body = createResponsesRequest(store.attachOutput(request.messages), normalizeTools(request));
      const outputLimit = request.max_completion_tokens ?? request.max_tokens ?? maxOutputTokens;
      const stream = await sdk.responses.create(
        {
          ...pickFields<OpenAI.Responses.ResponseCreateParams>(body, ['instructions', 'input', 'tools']),
          model: request.model,
          tool_choice: typeof request.tool_choice === 'string' ? request.tool_choice : undefined,
          max_output_tokens: outputLimit,
          temperature: request.temperature ?? temperature,
          store: false,
          include: ['reasoning.encrypted_content'],
          stream: true,
        },
        { signal },
      );
      for await (const event of stream) {
        if (event.type === 'response.output_text.delta' || event.type === 'response.refusal.delta')
          onText(event.delta);
        else if (event.type === 'error' || event.type === 'response.failed') {
          const error = event.type === 'error' ? event : (event.response.error ?? undefined);
          throw new OpenAI.APIError(undefined, error, 'The response failed.', undefined);
        } else if (event.type === 'response.completed' || event.type === 'response.incomplete') {
          const reply = convertResponse(event.response);
          // llama.cpp and Ollama report a cut-off response as completed.
          if (outputLimit && reply.usage && reply.usage.output >= outputLimit) reply.finishReason = 'length';
          store.saveItems(reply, event.response.output as Item[]);
          return reply;
        }
      }
      return undefined;
    },
  };
}
