// @ts-nocheck: this runs in QuickJS, where `./core/error.mjs` is the real SDK's file.
// The part of the `openai` package that a loop uses.
import * as errors from './core/error.mjs';

export * from './core/error.mjs';

export class OpenAI {
  #sendRequest;
  chat = { completions: { create: (body, options) => this.#createCompletion(body, options) } };

  constructor({ sendRequest } = {}) {
    this.#sendRequest = sendRequest;
  }

  async #createCompletion(request, { signal } = {}) {
    if (!this.#sendRequest)
      throw new Error('This client cannot send requests. Use the client that runAgent receives.');
    if (signal?.aborted) throw new errors.APIUserAbortError();
    const { status, headers, body } = this.#sendRequest(request);
    if (status === 200) return body;
    if (status === 0) throw new errors.APIConnectionError({ cause: new TypeError('fetch failed') });
    const responseHeaders = {
      get: (name) => headers[name.toLowerCase()] ?? null,
      has: (name) => name.toLowerCase() in headers,
    };
    throw errors.APIError.generate(status, body, undefined, responseHeaders);
  }
}

export default Object.assign(OpenAI, errors);
