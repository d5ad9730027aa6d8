import { interpolateIteration } from '../simulation/scripted-model.ts';
import { PROVIDER_ERRORS, type ProviderErrorName } from '../simulation/session/provider-errors.ts';
import { countTokens } from '../trace/token-counter.ts';
import type { ScriptedCall, ScriptedError, ScriptedTurn } from '../types/run-script.ts';
import { serializeOpenAiError } from './errors.ts';
import { findWireFormat } from './formats.ts';
import { truncateStream } from './fragments.ts';
import { PrefixCache } from './prefix-cache.ts';
import { RequestError } from './request-error.ts';
import { signThinking } from './thinking.ts';
import { countMessageTokens, countRequestTokens } from './tokens.ts';
import type {
  HttpRequest,
  HttpResponse,
  ProviderRequest,
  ProviderResponse,
  ServerFormat,
  FormatResolver,
} from './types.ts';
import { validateArguments, validateResults, validateThinking } from './validation.ts';

/** A `ScriptedTurn` without the simulation's durations. */
export interface ProviderTurn extends Omit<ScriptedTurn, 'durationMs' | 'calls'> {
  calls: Omit<ScriptedCall, 'durationMs'>[];
}

export interface ProviderScript<Turn extends ProviderTurn = ProviderTurn> {
  turns: Turn[];
  /** Played after `turns`, indefinitely. */
  repeat?: Turn[];
}

export interface ProviderOptions {
  /** A request with more tokens is rejected as an overflow. */
  contextWindowTokens?: number;
  /** The length of the shortest prefix that is cached. */
  minCachedTokens?: number;
  /** The number in the id of the first call. */
  firstCallNumber?: number;
  /** Accepts malformed `arguments` in the transcript, which local servers reject. */
  acceptsMalformedArguments?: boolean;
  /** After the script's last turn, `handleRequest` restarts it for a request that has no assistant message. */
  restartsOnNewConversation?: boolean;
  /** The default is `findWireFormat`. */
  findFormat?: FormatResolver;
}

export interface AcceptedRequest {
  format: ServerFormat;
  request: ProviderRequest;
  error?: undefined;
}

export interface RejectedRequest {
  error: RequestError;
  httpResponse: HttpResponse;
}

/**
 * Plays a script through any of the APIs. `handleRequest` does every step, and a caller that inspects requests calls
 * `parseRequest`, `takeError`, `sendError` and `sendNextTurn` itself.
 */
export class ScriptedProvider<Turn extends ProviderTurn = ProviderTurn> {
  /** The number of the script's turns that have been played. */
  responseCount = 0;
  readonly #script: ProviderScript<Turn>;
  readonly #options: ProviderOptions;
  readonly #cache: PrefixCache;
  readonly #signaturesByCallId = new Map<string, string>();
  #sentErrorCount = 0;
  #serialNumber = 0;
  #nextCallNumber: number;

  constructor(script: ProviderScript<Turn>, options: ProviderOptions = {}) {
    this.#script = script;
    this.#options = options;
    this.#cache = new PrefixCache(options.minCachedTokens);
    this.#nextCallNumber = options.firstCallNumber ?? 1;
  }

  /** `undefined` once the script has ended. */
  get nextTurn(): Turn | undefined {
    const { turns, repeat = [] } = this.#script;
    const repeatIndex = this.responseCount - turns.length;
    if (repeatIndex < 0) return turns[this.responseCount];
    const turn = repeat[repeatIndex % repeat.length];
    return turn && interpolateIteration(turn, Math.floor(repeatIndex / repeat.length) + 1);
  }

  handleRequest(httpRequest: HttpRequest): HttpResponse {
    const parsed = this.parseRequest(httpRequest);
    if (parsed.error) return parsed.httpResponse;
    const isNewConversation = !parsed.request.messages.some(({ role }) => role === 'assistant');
    if (!this.nextTurn && isNewConversation && this.#options.restartsOnNewConversation)
      this.responseCount = 0;
    const turn = this.nextTurn;
    if (!turn) return parsed.format.serializeError({ status: 400, message: 'The script has no more turns.' });
    const error = this.takeError();
    if (error) return this.sendError(parsed, error);
    if (!turn.stopReason) return this.sendNextTurn(parsed).httpResponse;
    // In a run, a failed or aborted model call is a turn of its own.
    const name = (Object.keys(PROVIDER_ERRORS) as ProviderErrorName[]).find(
      (key) => PROVIDER_ERRORS[key].message === turn.error,
    );
    const httpResponse = name
      ? parsed.format.serializeError({ name })
      : this.sendError(parsed, { status: 0, dropsStream: true });
    this.#advanceScript();
    return httpResponse;
  }

  /** Validates a request. It does not advance the script. */
  parseRequest({ path, body }: HttpRequest): AcceptedRequest | RejectedRequest {
    const format = (this.#options.findFormat ?? findWireFormat)(path);
    if (!format) {
      const reason = `${path} is not an endpoint`;
      const error = new RequestError('invalidRequest', { reason }, `${reason}.`);
      return { error, httpResponse: serializeOpenAiError({ status: 404, message: error.message }) };
    }
    try {
      const request = format.parseRequest(body);
      this.#validateRequest(request);
      return { format, request };
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      const { key, message } = error;
      return {
        error,
        httpResponse: format.serializeError(
          key === 'overflow' ? { name: key, detail: message } : { status: 400, message },
        ),
      };
    }
  }

  /** Returns the next of `nextTurn.errors`, if there is one, and consumes it. */
  takeError(): ScriptedError | undefined {
    const error = this.nextTurn?.errors?.[this.#sentErrorCount];
    if (error && !error.isPersistent) this.#sentErrorCount++;
    return error;
  }

  sendError(accepted: AcceptedRequest, error: ScriptedError): HttpResponse {
    if (error.status > 0) return accepted.format.serializeError(error);
    const startsStream = error.dropsStream && accepted.request.isStreamed;
    const events =
      startsStream && this.sendTurn(accepted, this.nextTurn ?? { calls: [] }).httpResponse.events;
    return { status: 0, headers: {}, body: {}, ...(events && { events: truncateStream(events) }) };
  }

  /** Sends `nextTurn`, or an empty response once the script has ended. */
  sendNextTurn(accepted: AcceptedRequest) {
    const result = this.sendTurn(accepted, this.nextTurn ?? { calls: [] });
    this.#advanceScript();
    return result;
  }

  /** Sends `turn` without advancing the script, as for a summary. `response.calls` has the order of `turn.calls`. */
  sendTurn({ format, request }: AcceptedRequest, turn: ProviderTurn) {
    const text = turn.text ?? '';
    const thinking = turn.thinking && request.returnsThinking ? signThinking(turn.thinking) : undefined;
    const calls = turn.calls.map(({ tool, args, rawArguments }) => ({
      id: `${format.callIdPrefix}${this.#nextCallNumber++}`,
      name: tool,
      arguments: rawArguments ?? JSON.stringify(args),
      ...(request.tools.some(({ name, isCustom }) => isCustom && name === tool) && { isCustom: true }),
    }));
    if (thinking) for (const { id } of calls) this.#signaturesByCallId.set(id, thinking.signature);
    const normalStopReason = calls.length > 0 ? 'toolUse' : 'stop';
    const response: ProviderResponse = {
      serialNumber: ++this.#serialNumber,
      model: request.model,
      text,
      thinking,
      calls,
      stopReason: turn.isRefusal ? 'refusal' : turn.isCutOff ? 'length' : normalStopReason,
      interleavesCalls: turn.interleavesCalls,
      usage: {
        inputTokens: countRequestTokens(request),
        ...this.#cache.processRequest(request),
        outputTokens: countMessageTokens({ role: 'assistant', text, thinking, calls }),
        thinkingTokens: countTokens(thinking?.text ?? ''),
      },
    };
    const httpResponse: HttpResponse = { status: 200, headers: {}, body: format.serializeResponse(response) };
    if (request.isStreamed) httpResponse.events = format.serializeStream(response, request);
    return { response, httpResponse };
  }

  #advanceScript() {
    this.responseCount++;
    this.#sentErrorCount = 0;
  }

  #validateRequest(request: ProviderRequest) {
    const { contextWindowTokens = Infinity, acceptsMalformedArguments } = this.#options;
    validateResults(request.messages);
    if (!acceptsMalformedArguments) validateArguments(request.messages);
    if (request.returnsThinking) validateThinking(request.messages, this.#signaturesByCallId);
    const tokenCount = countRequestTokens(request);
    if (tokenCount > contextWindowTokens)
      throw new RequestError(
        'overflow',
        { tokenCount, contextWindowTokens },
        `${tokenCount} tokens > ${contextWindowTokens} maximum`,
      );
  }
}
