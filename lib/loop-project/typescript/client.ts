import OpenAI from 'openai';
import type { Api, ChatRequest, Reply } from './apis/api.ts';
import { parseProviderError, type ProviderError } from './errors.ts';
import type { SessionLog } from './session-log.ts';
import type { Terminal } from './terminal.ts';

/** A 4xx status other than 429, so that a loop does not retry it. */
const ABORTED_STATUS = 499;

function createCompletion(model: string, { text, refusal, toolCalls, finishReason, usage }: Reply) {
  const message = {
    role: 'assistant',
    content: text || (toolCalls.length > 0 ? null : ''),
    refusal: refusal ?? null,
    tool_calls: toolCalls.length > 0 ? toolCalls : undefined,
  };
  const promptTokens = usage ? usage.input + usage.cacheRead + usage.cacheWrite : 0;
  return {
    id: `chatcmpl-${crypto.randomUUID()}`,
    object: 'chat.completion',
    created: Math.floor(Date.now() / 1000),
    model,
    choices: [{ index: 0, message, finish_reason: finishReason, logprobs: null }],
    usage: usage && {
      prompt_tokens: promptTokens,
      completion_tokens: usage.output,
      total_tokens: promptTokens + usage.output,
      prompt_tokens_details: { cached_tokens: usage.cacheRead },
    },
  };
}

function createErrorResponse({ status, headers, body }: ProviderError) {
  if (!status) throw new Error(body.message);
  const retryHeaders = [...(headers ?? [])].filter(([name]) => name.startsWith('retry-after'));
  return Response.json({ error: body }, { status, headers: retryHeaders });
}

/**
 * Returns the loop's client: the openai SDK with a `fetch` that forwards each request to `api`.
 * The loop therefore gets the same types and exception classes from every API.
 */
export function createClient(api: Api, terminal: Terminal, log: SessionLog) {
  async function forwardRequest(url: unknown, init?: RequestInit) {
    const request =
      String(url).endsWith('/chat/completions') && (JSON.parse(init!.body as string) as ChatRequest);
    if (!request || request.stream)
      return createErrorResponse({
        status: 400,
        body: { message: 'This client supports only chat.completions.create, without stream.' },
      });
    // A request without tools, such as one for a summary, is not a turn of the conversation.
    const isTurn = Boolean(request.tools);
    if (isTurn) log.recordTranscript(request.messages);
    const signal = AbortSignal.any([terminal.signal, ...(init?.signal ? [init.signal] : [])]);
    let streamedText = '';
    function handleText(text: string) {
      streamedText += text;
      if (isTurn) terminal.writeText(text);
    }
    let failure: ProviderError = { body: { message: 'The stream ended before the response was complete.' } };
    try {
      const reply = await api.streamReply(request, handleText, signal);
      if (reply) {
        if (isTurn) log.recordReply(reply);
        else log.recordUsage(reply);
        for (const { function: call } of reply.toolCalls) terminal.printToolCall(call.name, call.arguments);
        if (reply.finishReason === 'length') terminal.printLine('[The response reached the output limit.]');
        return Response.json(createCompletion(request.model, reply));
      }
    } catch (error) {
      // When a stream's socket closes, fetch throws a TypeError that the SDKs do not wrap.
      failure = parseProviderError(error) ?? { body: { message: String(error) } };
    }
    if (signal.aborted) failure = { status: ABORTED_STATUS, body: { message: 'The request was aborted.' } };
    if (isTurn) log.recordFailure(signal.aborted ? 'aborted' : 'error', streamedText, failure.body.message);
    if (!signal.aborted)
      terminal.printLine(`[The model call failed: ${failure.status ?? 'connection error'}]`);
    return createErrorResponse(failure);
  }
  return new OpenAI({ apiKey: 'unused', baseURL: api.sdk.baseURL, maxRetries: 0, fetch: forwardRequest });
}
