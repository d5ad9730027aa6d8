import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { findWireFormat, WIRE_FORMATS } from '#machines/provider/formats.ts';
import type { FormatResolver, HttpRequest, HttpResponse, StreamEvent } from '#machines/provider/types.ts';

export const MAX_BODY_BYTES = 32 * 1024 * 1024;
export const SCRIPTED_MODEL_ID = 'scripted';

const LOCAL_HOST_PATTERN = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const isLocalOrigin = (origin: string) => LOCAL_HOST_PATTERN.test(origin.replace(/^https?:\/\//, ''));

type RequestHandler = (request: HttpRequest) => HttpResponse | Promise<HttpResponse>;

interface ServerOptions {
  /** Reported by `/v1/models` as `max_input_tokens`. */
  contextWindowTokens?: number;
  /** The default is `findWireFormat`. */
  findFormat?: FormatResolver;
}

const formatEvent = ({ name, data }: StreamEvent) =>
  `${name ? `event: ${name}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;

function writeResponse(response: ServerResponse, { status, headers, body, events }: HttpResponse) {
  if (!events) {
    if (status === 0) response.destroy();
    else
      response
        .writeHead(status, { ...headers, 'content-type': 'application/json' })
        .end(JSON.stringify(body));
    return;
  }
  response.writeHead(200, { ...headers, 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  const text = events.map(formatEvent).join('');
  // The socket ends after the events are flushed and without the final chunk, which is a connection error to a client.
  if (status === 0) response.write(text, () => response.socket?.end());
  else response.end(text);
}

/** The entry has the fields of both vendors' model objects. */
const createModelEntry = (id: string, { contextWindowTokens }: ServerOptions) => ({
  id,
  object: 'model',
  created: 0,
  owned_by: 'turn-by-turn',
  type: 'model',
  display_name: id,
  created_at: new Date(0).toISOString(),
  max_input_tokens: contextWindowTokens ?? null,
});

/** Serves the three APIs through `handleRequest`, for clients and pages on this machine only. */
export function createProviderServer(handleRequest: RequestHandler, options: ServerOptions = {}): Server {
  async function routeRequest(request: IncomingMessage, response: ServerResponse): Promise<HttpResponse> {
    const { method, headers } = request;
    const [path = ''] = (request.url ?? '').split('?');
    const format = (options.findFormat ?? findWireFormat)(path);
    const createError = (status: number, message: string) =>
      (format ?? WIRE_FORMATS.chatCompletions).serializeError({ status, message });
    const createSuccess = (body: object, extraHeaders = {}) => ({ status: 200, headers: extraHeaders, body });

    if (!LOCAL_HOST_PATTERN.test(headers.host ?? ''))
      return createError(403, 'The Host header must be 127.0.0.1 or localhost.');
    if (headers.origin !== undefined) {
      if (!isLocalOrigin(headers.origin))
        return createError(403, 'The Origin header must be on 127.0.0.1 or localhost.');
      response.setHeader('access-control-allow-origin', headers.origin);
      response.setHeader('access-control-expose-headers', 'retry-after');
    }
    response.setHeader('vary', 'origin');
    if (method === 'OPTIONS')
      return createSuccess(
        {},
        {
          'access-control-allow-methods': 'GET, POST',
          'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
        },
      );
    if (method === 'GET' && path === '/v1/models')
      return createSuccess({
        object: 'list',
        data: [createModelEntry(SCRIPTED_MODEL_ID, options)],
        has_more: false,
      });
    const modelId = /^\/v1\/models\/(.+)/.exec(path)?.[1];
    if (method === 'GET' && modelId) return createSuccess(createModelEntry(modelId, options));
    if (method !== 'POST' || !format) {
      const paths = Object.values(WIRE_FORMATS).map((wireFormat) => wireFormat.path);
      return createError(404, `${method} ${path} is not an endpoint. POST to one of ${paths.join(', ')}.`);
    }

    const sizeError = createError(413, `The request body exceeds ${MAX_BODY_BYTES} bytes.`);
    if (Number(headers['content-length']) > MAX_BODY_BYTES) return sizeError;
    let byteCount = 0;
    // Chunks past the limit are discarded, because destroying the request would lose the response.
    const body = await json(
      request.filter((chunk: Buffer) => (byteCount += chunk.length) <= MAX_BODY_BYTES),
    ).catch(() => undefined);
    if (byteCount > MAX_BODY_BYTES) return sizeError;
    if (body === undefined) return createError(400, 'The request body is not valid JSON.');
    try {
      return await handleRequest({ path, body });
    } catch (error) {
      return createError(500, `The request handler failed: ${String(error)}`);
    }
  }
  return createServer(async (request, response) =>
    writeResponse(response, await routeRequest(request, response)),
  );
}
