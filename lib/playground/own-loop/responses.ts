import { chatCompletionsFormat as format } from '#machines/provider/chat-completions/format.ts';
import type { HttpResponse, Usage } from '#machines/provider/types.ts';
import { ModelError, type ModelResponse } from '../model/types.ts';

const EMPTY_USAGE: Usage = {
  inputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  outputTokens: 0,
  thinkingTokens: 0,
};

/** The loop gets a Chat Completions response, whichever API the model uses. */
export function createCompletionResponse(
  { text, calls, stopReason, usage = EMPTY_USAGE }: ModelResponse,
  model: string,
  serialNumber: number,
): HttpResponse {
  const response = { text, calls, stopReason, model, serialNumber, usage };
  return { status: 200, headers: {}, body: format.serializeResponse(response) };
}

/** Gives the loop the status that its retry logic would get from a Chat Completions server. */
export function createErrorResponse(error: unknown, message?: string): HttpResponse {
  const { kind, values, retryAfterSeconds }: Partial<ModelError> = error instanceof ModelError ? error : {};
  if (kind === 'overflow') return format.serializeError({ name: 'overflow', message });
  // An error event in a stream has the status 200.
  const statusByKind = { unreachable: 0, droppedStream: 0, rateLimit: 429, server: 500 };
  const status = values && values.status >= 400 ? values.status : (Object(statusByKind)[kind ?? ''] ?? 400);
  return format.serializeError({ status, message, retryAfterSeconds });
}
