import OpenAI from 'openai';
import { responsesSerializer as serializer } from '#machines/provider/responses/serializer.ts';
import type { ModelResponse } from '../types.ts';
import type { CreateApi } from './api.ts';

function convertResponse(response: OpenAI.Responses.Response): ModelResponse {
  const { output, usage } = response;
  const converted: ModelResponse = { text: '', thinking: '', calls: [], stopReason: 'stop' };
  for (const item of output) {
    if (item.type === 'function_call') {
      converted.calls.push({ id: item.call_id, name: item.name, arguments: item.arguments });
      converted.stopReason = 'toolUse';
    } else if (item.type === 'reasoning')
      for (const { text } of [...item.summary, ...(item.content ?? [])]) converted.thinking += text;
    else if (item.type === 'message')
      for (const part of item.content) {
        converted.text += part.type === 'refusal' ? part.refusal : part.text;
        if (part.type === 'refusal') converted.stopReason = 'refusal';
      }
  }
  const incompleteReason = response.incomplete_details?.reason;
  if (incompleteReason === 'content_filter') converted.stopReason = 'refusal';
  else if (incompleteReason) converted.stopReason = 'length';
  if (usage)
    converted.usage = {
      inputTokens: usage.input_tokens,
      cacheReadTokens: usage.input_tokens_details?.cached_tokens ?? 0,
      cacheWriteTokens: 0,
      outputTokens: usage.output_tokens,
      thinkingTokens: usage.output_tokens_details?.reasoning_tokens ?? 0,
    };
  return converted;
}

export const createApi: CreateApi = ({ model, sdkOptions }, findNativeItems) => {
  const sdk = new OpenAI(sdkOptions);
  return async ({ messages, tools }, { signal, onText, onThinking }) => {
    const input = messages.flatMap(
      (message) =>
        findNativeItems(message) ??
        serializer.serializeMessages([message]).map((item): object => ({ type: 'message', ...item })),
    );
    const stream = await sdk.responses.create(
      {
        ...(serializer.serializePreamble({ model, tools }).fields as { model: string }),
        input: input as OpenAI.Responses.ResponseInput,
        // The server stores nothing, so each request carries the encrypted reasoning.
        include: ['reasoning.encrypted_content'],
        store: false,
        stream: true,
      },
      { signal },
    );
    for await (const event of stream) {
      switch (event.type) {
        case 'response.output_text.delta':
        case 'response.refusal.delta':
          onText(event.delta);
          break;
        case 'response.reasoning_summary_text.delta':
        case 'response.reasoning_text.delta':
          onThinking(event.delta);
          break;
        case 'error':
          throw new OpenAI.APIError(undefined, event, undefined, undefined);
        case 'response.failed':
          throw new OpenAI.APIError(undefined, event.response.error ?? {}, undefined, undefined);
        case 'response.completed':
        case 'response.incomplete': {
          const { output } = event.response;
          const nativeItems = output.some(({ type }) => type === 'reasoning') ? output : undefined;
          return { ...convertResponse(event.response), nativeItems };
        }
      }
    }
    return undefined;
  };
};
