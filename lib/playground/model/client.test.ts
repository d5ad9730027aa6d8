import { once } from 'node:events';
import { createServer } from 'node:http';
import { assert, nat, property } from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ScriptedProvider } from '#machines/provider/scripted-provider.ts';
import { createProviderServer } from '../../../cli/servers/provider-server.ts';
import { createModelClient } from './client.ts';
import { API_NAMES, createConnection, updateConnection } from './connection.ts';
import { validateConnection } from './errors.ts';
import { createStreamRedactor, redactKey } from './redaction.ts';

const KEY = 'sk-test-0123456789abcdef';
const TOOLS = [{ name: 'read', parameters: { type: 'object' } }];
const PROMPT = { role: 'user', text: 'Read a.txt.' };

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/v1`;
}

function serveTurns(...turns) {
  const provider = new ScriptedProvider({ turns: turns.map((turn) => ({ calls: [], ...turn })) });
  return createProviderServer((request) => provider.handleRequest(request));
}

const serveStatus = (status, body, headers = {}) =>
  createServer((_, response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body)),
  );

describe.each(API_NAMES)('%s', (api) => {
  async function connect(server, apiKey = KEY) {
    const baseUrl = await listen(server);
    const client = createModelClient({ preset: 'compatible', api, baseUrl, model: 'scripted', apiKey });
    return (messages = [PROMPT], options = {}) =>
      client.streamResponse({ messages, tools: TOOLS }, { signal: new AbortController().signal, ...options });
  }

  test('a tool call is answered in a request that repeats its thinking', async () => {
    const send = await connect(
      serveTurns(
        { thinking: 'Read it.', calls: [{ tool: 'read', args: { path: 'a.txt' } }] },
        { text: 'Done.' },
      ),
    );

    const { calls, thinking, stopReason, usage } = await send();
    const result = { role: 'tool', callId: calls[0].id, text: 'A' };
    const answer = await send([PROMPT, { role: 'assistant', text: '', calls }, result]);

    expect([stopReason, calls[0].arguments]).toEqual(['toolUse', '{"path":"a.txt"}']);
    expect(thinking).toBe(api === 'chatCompletions' ? '' : 'Read it.');
    expect(usage.inputTokens).toBeGreaterThan(0);
    expect(answer).toMatchObject({ text: 'Done.', stopReason: 'stop' });
  });

  test('an echoed key is redacted from the fragments, the text and the arguments', async () => {
    const send = await connect(
      serveTurns({ text: `Yours is ${KEY}, s`, calls: [{ tool: 'read', args: { path: KEY } }] }),
    );
    let streamedText = '';

    const response = await send(undefined, { onText: (fragment) => (streamedText += fragment) });

    expect([streamedText, response.text]).toEqual(['Yours is [redacted], s', 'Yours is [redacted], s']);
    expect(response.calls[0].arguments).toBe('{"path":"[redacted]"}');
  });

  test.each([
    ['rejectedKey', 401, { error: { message: `Incorrect key: ${KEY}` } }],
    ['rateLimit', 429, { error: { message: 'Slow down.' } }],
    ['quota', 429, { error: { code: 'insufficient_quota' } }],
    ['noToolSupport', 400, { error: { message: 'gemma:2b does not support tools' } }],
    ['noToolSupport', 404, { error: { message: 'No endpoints found that support tool use.' } }],
    ['overflow', 400, { error: { type: 'exceed_context_size_error' } }],
    ['notFound', 404, { error: 'model not found' }],
    ['server', 503, {}],
    ['rejectedRequest', 422, {}],
  ])('%s is reported for status %i, without the key', async (kind, status, body) => {
    const error = await (await connect(serveStatus(status, body)))().catch((reason) => reason);

    expect(error.kind).toBe(kind);
    expect(JSON.stringify([error, error.message, error.stack, error.cause])).not.toContain(KEY);
  });

  test.each([
    [
      'droppedStream',
      () => serveTurns({ text: 'One two three four.', errors: [{ status: 0, dropsStream: true }] }),
    ],
    ['droppedStream', () => createServer((_, response) => response.end())],
    ['unreachable', () => createServer((_, response) => response.destroy())],
  ])('a connection that closes early is %s', async (kind, createTestServer) =>
    expect((await connect(createTestServer()))()).rejects.toMatchObject({ kind }),
  );

  test('a redirect is not followed', async () => {
    const paths = [];
    const location = await listen(serveTurns().on('request', ({ url }) => paths.push(url)));

    await expect((await connect(serveStatus(307, {}, { location })))()).rejects.toMatchObject({
      kind: 'redirect',
    });
    await fetch(location);

    expect(paths).toEqual(['/v1']);
  });

  test.each([
    [KEY, true],
    ['', false],
  ])('with the key "%s", sending a key header is %s', async (apiKey, expected) => {
    let headers;
    const server = serveTurns({ text: 'Hi.' }).on('request', (request) => ({ headers } = request));

    await (
      await connect(server, apiKey)
    )();

    expect('authorization' in headers || 'x-api-key' in headers).toBe(expected);
  });

  test('an abort in mid-stream rejects with its reason', async () => {
    const controller = new AbortController();
    const send = await connect(serveTurns({ text: 'One two three four.' }));

    const response = send(undefined, { signal: controller.signal, onText: () => controller.abort('reason') });

    await expect(response).rejects.toBe('reason');
  });
});

test('a key is redacted wherever a stream splits it', () =>
  assert(
    property(nat(40), nat(40), (first, second) => {
      const [text, fragments] = [`sk-${KEY} is it`, []];
      const redactor = createStreamRedactor(KEY, (fragment) => fragments.push(fragment));
      for (const part of [
        text.slice(0, first),
        text.slice(first, first + second),
        text.slice(first + second),
      ])
        redactor.write(part);
      redactor.flush();
      expect(fragments.join('')).toBe('sk-[redacted] is it');
    }),
    { seed: 1 },
  ));

test.each([
  [{ model: 'other' }, KEY],
  [{ baseUrl: 'http://127.0.0.1:11434/api/v1' }, KEY],
  [{ baseUrl: 'http://127.0.0.1:1143/v1' }, ''],
  [{ preset: 'openAi' }, ''],
])('after the change %o, the key is "%s"', (change, expected) =>
  expect(updateConnection({ ...createConnection('compatible'), apiKey: KEY }, change).apiKey).toBe(expected),
);

test.each([
  [{}, undefined],
  [{ apiKey: ` ${KEY}\n` }, undefined],
  [{ baseUrl: 'localhost:11434' }, 'invalidAddress'],
  [{ baseUrl: 'http://example.test/v1' }, 'insecureAddress'],
  [{ model: ' ' }, 'missingModel'],
  [{ preset: 'openAi' }, 'missingKey'],
  [{ apiKey: 'sk-…' }, 'invalidKey'],
])('the connection %o has the error %s', (fields, expected) =>
  expect(validateConnection({ ...createConnection('compatible'), model: 'm', ...fields })?.kind).toBe(
    expected,
  ),
);

test('a Chat Completions stream without a role or an id gives its text and usage', async () => {
  const chunks = [
    { choices: [{ index: 0, delta: { content: 'Hi' }, finish_reason: 'stop' }] },
    { choices: [], usage: { prompt_tokens: 1000, completion_tokens: 50 } },
  ];
  const body = `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`;
  const baseUrl = await listen(
    createServer((_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(body)),
  );
  const client = createModelClient({
    preset: 'compatible',
    api: 'chatCompletions',
    baseUrl,
    model: 'm',
    apiKey: '',
  });

  const completion = await client.streamResponse(
    { messages: [PROMPT], tools: [] },
    { signal: new AbortController().signal },
  );

  expect(completion).toMatchObject({ text: 'Hi', usage: { inputTokens: 1000, outputTokens: 50 } });
});

test.each([
  ['sk-1234', '[redacted] ollama'],
  ['ollama', 'sk-1234 ollama'],
])('redactKey with the key %s gives "%s"', (apiKey, expected) => {
  expect(redactKey('sk-1234 ollama', apiKey)).toBe(expected);
});
