import type { ProviderMessage } from '#machines/provider/types.ts';
import { getResponseKey, type StreamFunction } from './apis/api.ts';
import type { Connection } from './connection.ts';
import { convertError, validateConnection } from './errors.ts';
import { createStreamRedactor, redactKey } from './redaction.ts';
import type { ModelClient, ModelRequest, ModelResponse, StreamOptions } from './types.ts';

const API_LOADERS = {
  chatCompletions: () => import('./apis/chat-completions.ts'),
  responses: () => import('./apis/responses.ts'),
  messages: () => import('./apis/messages.ts'),
};
/** The SDKs' other headers are telemetry, which a local server's CORS rules may refuse. */
const SENT_HEADER = /^(accept|content-type|anthropic-.*)$/;
const KEY_HEADER = /^(authorization|x-api-key)$/;

/** An aborted response can be empty, and Messages rejects an empty message. */
const hasContent = (message: ProviderMessage) =>
  message.role !== 'assistant' || message.text.trim() !== '' || message.calls.length > 0;

class SdkClient implements ModelClient {
  readonly #connection: Connection;
  /** By `getResponseKey`, in order, because two responses can have the same text. */
  readonly #nativeItems = new Map<string, (object[] | undefined)[]>();
  readonly #itemsByMessage = new WeakMap<ProviderMessage, object[] | undefined>();
  #stream?: StreamFunction;
  #lastResponse?: Response;

  constructor({ baseUrl, model, apiKey, ...connection }: Connection) {
    this.#connection = {
      ...connection,
      baseUrl: baseUrl.trim().replace(/\/+$/, ''),
      model: model.trim(),
      apiKey: apiKey.trim(),
    };
  }

  async streamResponse(request: ModelRequest, { signal, onText, onThinking }: StreamOptions) {
    const connectionError = validateConnection(this.#connection);
    if (connectionError) throw connectionError;
    const stream = (this.#stream ??= await this.#loadApi());
    const text = createStreamRedactor(this.#connection.apiKey, onText);
    const thinking = createStreamRedactor(this.#connection.apiKey, onThinking);
    const messages = request.messages.filter(hasContent);
    this.#matchNativeItems(messages);
    let cause: unknown;
    const result = await stream(
      { ...request, messages },
      { signal, onText: text.write, onThinking: thinking.write },
    ).catch((error: unknown) => void (cause = error));
    signal.throwIfAborted();
    if (!result) throw convertError(cause, this.#lastResponse, this.#connection);
    thinking.flush();
    text.flush();
    const { nativeItems, ...rawResponse } = result;
    const response = this.#redactResponse(rawResponse);
    const key = getResponseKey(response);
    this.#nativeItems.set(key, [...(this.#nativeItems.get(key) ?? []), nativeItems]);
    return response;
  }

  #matchNativeItems(messages: ProviderMessage[]) {
    const occurrenceCounts = new Map<string, number>();
    for (const message of messages) {
      if (message.role !== 'assistant') continue;
      const key = getResponseKey(message);
      const index = occurrenceCounts.get(key) ?? 0;
      occurrenceCounts.set(key, index + 1);
      this.#itemsByMessage.set(message, this.#nativeItems.get(key)?.[index]);
    }
  }

  #redactResponse = (response: ModelResponse): ModelResponse =>
    JSON.parse(JSON.stringify(response), (_name, value: unknown) =>
      typeof value === 'string' ? redactKey(value, this.#connection.apiKey) : value,
    );

  async #loadApi() {
    const { api, baseUrl, model, apiKey } = this.#connection;
    const { createApi } = await API_LOADERS[api]();
    return createApi(
      {
        model,
        sdkOptions: {
          // The SDKs require a key. `#sendRequest` removes the placeholder.
          apiKey: apiKey || 'none',
          baseURL: baseUrl,
          fetch: this.#sendRequest,
          maxRetries: 0,
          dangerouslyAllowBrowser: true,
          logLevel: 'off',
        },
      },
      (message) => this.#itemsByMessage.get(message),
    );
  }

  #sendRequest: typeof fetch = async (url, init) => {
    const headers = [...new Headers(init?.headers)].filter(
      ([name]) => SENT_HEADER.test(name) || (KEY_HEADER.test(name) && this.#connection.apiKey),
    );
    this.#lastResponse = undefined;
    // `fetch` would repeat `x-api-key` at the target of a redirect.
    return (this.#lastResponse = await fetch(url, {
      ...init,
      headers,
      redirect: 'manual',
      credentials: 'omit',
      cache: 'no-store',
      referrerPolicy: 'no-referrer',
    }));
  };
}

/** Use one client for a whole run, because it holds the run's thinking. The SDK loads at the first request. */
export const createModelClient = (connection: Connection): ModelClient => new SdkClient(connection);
