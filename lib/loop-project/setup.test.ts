import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../conformance/real-model/project.ts';
import { startAgent, startServer } from './fixtures/agent.ts';
import { readSettings } from './typescript/settings.ts';

/** Answers a path in `bodies` with its JSON, and any other path with `status`. */
const startJsonServer = (bodies, status = 404) =>
  startServer(
    createServer(({ url }, response) =>
      response
        .writeHead(bodies[url] ? 200 : status, { 'content-type': 'application/json' })
        .end(JSON.stringify(bodies[url] ?? { error: { message: 'Rejected.' } })),
    ),
  );

describe.each(LANGUAGES)('%s', (language) => {
  const runAgent = (origin, settings) => startAgent({ language, origin, settings, input: '' }).result;

  test('a missing key gives one sentence', async () => {
    const origin = await startJsonServer({}, 401);
    expect(await runAgent(origin, { OPENAI_API_KEY: undefined })).toMatchObject({
      stderr: `The server at ${origin} requires a key, so set OPENAI_API_KEY.\n`,
      exitCode: 1,
    });
  });

  test('a wrong model gives one sentence', async () => {
    const origin = await startJsonServer({});
    expect(await runAgent(origin)).toMatchObject({
      stderr: `The server at ${origin} answered 404 for the model "scripted", so check OPENAI_MODEL and OPENAI_BASE_URL.\n`,
      exitCode: 1,
    });
  });

  test('an unreachable server gives one sentence', async () => {
    const origin = await startServer(createServer().on('connection', (socket) => socket.resetAndDestroy()));
    expect(await runAgent(origin)).toMatchObject({
      stderr: `The connection to the server at ${origin} failed, so check that it is running and that OPENAI_BASE_URL is right.\n`,
      exitCode: 1,
    });
  });

  test('an unknown context window is not guessed', async () => {
    const { stderr } = await runAgent(await startJsonServer({}), { CONTEXT_WINDOW: undefined });
    expect(stderr).toMatch(/^The server does not report .* set CONTEXT_WINDOW to its size in tokens\.\n$/);
  });

  test.each([
    ['llama.cpp', { '/props': { default_generation_settings: { n_ctx: 4096 } } }],
    [
      'Ollama',
      { '/api/generate': {}, '/api/ps': { models: [{ name: 'scripted:latest', context_length: 4096 }] } },
    ],
  ])('the context window of %s overrides a larger setting', async (_name, bodies) => {
    expect((await runAgent(await startJsonServer(bodies))).stdout).toContain('context window of 4096 tokens');
  });
});

test.each([
  [{ OPENAI_MODEL: 'a', OPENAI_API_KEY: 'key' }, 'responses'],
  [{ OPENAI_MODEL: 'a', OPENAI_BASE_URL: 'http://127.0.0.1:8080/v1' }, 'chat'],
  [{ ANTHROPIC_MODEL: 'a', ANTHROPIC_API_KEY: 'key' }, 'messages'],
])('readSettings(%j) selects the %s API', (environment, api) => {
  expect(readSettings({ ...environment }).api).toBe(api);
});

test('readSettings requires a key for a hosted service', () => {
  expect(() => readSettings({ ANTHROPIC_MODEL: 'a' })).toThrow('Set ANTHROPIC_API_KEY to your key');
});
