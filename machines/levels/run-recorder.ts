import { findWireFormat } from '../provider/formats.ts';
import type { HttpRequest, HttpResponse, ProviderMessage, ProviderResponse } from '../provider/types.ts';
import type { ToolCall } from '../types/events.ts';
import type { Exchange } from '../types/run-script.ts';
import type { Batch } from './batch.ts';
import { findResult } from './rules/rule.ts';
import { TraceRecorder } from './trace-recorder.ts';

/** `line` is the line of the learner's file that sent the request. */
export type LoopRequest = HttpRequest & { line?: number };

/** Records requests, responses and batches for the replay. */
export class RunRecorder extends TraceRecorder {
  readonly exchanges: Exchange[] = [];
  returnedJson?: string;
  reportRows?: string[][];
  #recordedBatch?: Batch;

  /** Adds `batch` to the trace, once, with each result as `messages` has it. */
  recordBatch(batch: Batch, messages: ProviderMessage[] = []) {
    if (batch === this.#recordedBatch) return;
    this.#recordedBatch = batch;
    for (const { apiId, call, result, line } of batch.calls) {
      const message = findResult(messages, apiId);
      const text = message?.text ?? result?.text;
      if (text === undefined) continue;
      this.recordCall(
        call.id,
        { isError: true, ...result, text },
        { wasExecuted: result !== undefined, isSent: message !== undefined, line },
      );
    }
  }

  recordCompletion(
    request: LoopRequest,
    { response, httpResponse }: { response: ProviderResponse; httpResponse: HttpResponse },
    calls: ToolCall[] = [],
  ): HttpResponse {
    const { text, usage } = response;
    const stopReason = response.stopReason === 'refusal' ? 'stop' : response.stopReason;
    const { inputTokens, outputTokens } = usage;
    this.recordResponse(
      { text, calls, stopReason, usage: { inputTokens, outputTokens, cost: 0 } },
      request.line,
    );
    return this.#recordExchange(request, httpResponse);
  }

  recordError(request: LoopRequest, httpResponse: HttpResponse): HttpResponse {
    const { status, body } = httpResponse;
    const error = status === 0 ? 'Connection error.' : `${status} ${Object(body).error.message}`;
    this.recordResponse({ text: '', calls: [], stopReason: 'error', error }, request.line);
    return this.#recordExchange(request, httpResponse);
  }

  /** Records a request at which grading stopped. */
  recordUnansweredRequest(request: LoopRequest) {
    this.recordRequest(request.line);
    this.#recordExchange(request, { status: 0, headers: {}, body: {} });
  }

  #recordExchange({ path, body }: LoopRequest, httpResponse: HttpResponse): HttpResponse {
    const messages: unknown = Object(body)[findWireFormat(path)?.messagesKey ?? 'messages'];
    this.exchanges.push({
      turn: this.trace.turns.length,
      request: body,
      messageCount: Array.isArray(messages) ? messages.length : 0,
      status: httpResponse.status,
      response: httpResponse.body,
    });
    return httpResponse;
  }
}
