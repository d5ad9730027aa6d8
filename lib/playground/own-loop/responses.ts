import { chatCompletionsFormat as format } from '#machines/provider/chat-completions/format.ts';
import type { Completion, HttpResponse, Usage } from '#machines/provider/types.ts';
import { ModelError } from '../model/types.ts';

const EMPTY_USAGE: Usage = {
  inputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  outputTokens: 0,
  thinkingTokens: 0,
};

/** The loop gets a Chat Completions response, whichever API the model uses. */
export function createCompletionResponse(
  { usage, ...completion }: Omit<Completion, 'thinking'> & { usage?: Partial<Usage> },
  model: string,
  serialNumber: number,
): HttpResponse {
  const { text, calls, stopReason } = completion;
  const response = { text, calls, stopReason, model, serialNumber, usage: { ...EMPTY_USAGE, ...usage } };
  return { status: 200, headers: {}, body: format.serializeResponse(response) };
}

/** Gives the loop the status that its retry logic would get from a Chat Completions server. */
export function createErrorResponse(error: unknown, message?: string): HttpResponse {
  const modelError = [error, Object(error).cause].find((cause) => cause instanceof ModelError);
  const { kind, values, retryAfterSeconds } = modelError ?? {};
  if (kind === 'overflow') return format.serializeError({ name: 'overflow', message });
  // An error event in a stream has the status 200.
  const statusByKind = { unreachable: 0, droppedStream: 0, rateLimit: 429, server: 500 };
  const status = values && values.status >= 400 ? values.status : (Object(statusByKind)[kind ?? ''] ?? 400);
  return format.serializeError({ status, message, retryAfterSeconds });
}
