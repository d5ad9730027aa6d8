import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '../../cli/servers/provider-server.ts';

const CLI_PATH = join(import.meta.dirname, '../../cli/bin.mjs');
const RUN_FILE = 'title: Greeting\nprompt: Hello.\nturns:\n  - thinking: A greeting.\n    say: Hi.\n';

let child, origin;
beforeAll(async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'course-'));
  mkdirSync(join(directory.path, 'runs'));
  writeFileSync(join(directory.path, 'runs/greeting.yaml'), RUN_FILE);
  writeFileSync(join(directory.path, 'course.yaml'), 'title: Course\n');
  child = spawn(process.execPath, [
    CLI_PATH,
    'provider',
    'greeting',
    directory.path,
    '--port',
    '0',
    '--context-window',
    '5000',
  ]);
  [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(await once(child.stdout, 'data')));
}, 60_000);
afterAll(() => child.kill());

const createAnthropicClient = () => new Anthropic({ baseURL: origin, apiKey: 'unused' });

test("serves a run file's thinking and text", async () => {
  const { content } = await createAnthropicClient().messages.create({
    model: 'scripted',
    max_tokens: 10,
    messages: [{ role: 'user', content: 'Hello.' }],
  });
  expect(content).toMatchObject([{ thinking: 'A greeting.' }, { text: 'Hi.' }]);
});

test('both SDKs list the model', async () => {
  for (const client of [createAnthropicClient(), new OpenAI({ baseURL: `${origin}/v1`, apiKey: 'unused' })])
    expect(await Array.fromAsync(client.models.list())).toMatchObject([
      { id: 'scripted', max_input_tokens: 5000 },
    ]);
});

test.each([
  ['http://localhost:5173', 200, 'http://localhost:5173'],
  ['https://localhost.example', 403, null],
])('a preflight from %s has the status %i', async (pageOrigin, status, allowedOrigin) => {
  const response = await fetch(`${origin}/v1/messages`, {
    method: 'OPTIONS',
    headers: { origin: pageOrigin },
  });
  expect([response.status, response.headers.get('access-control-allow-origin')]).toEqual([
    status,
    allowedOrigin,
  ]);
});

test.each([
  ['localhost:1', 200],
  ['course.example', 403],
])('the Host header %s gives the status %i', async (host, status) => {
  const [response] = await once(get(`${origin}/v1/models`, { headers: { host } }), 'response');
  expect(response.resume().statusCode).toBe(status);
});

test.each([
  ['malformed JSON', 400, () => '{'],
  ['an oversized body', 413, () => ' '.repeat(MAX_BODY_BYTES + 1)],
  ['an oversized chunked body', 413, () => new Blob([' '.repeat(MAX_BODY_BYTES + 1)]).stream()],
])("%s gives the status %i, with the API's error body", async (_, status, createBody) => {
  const response = await fetch(`${origin}/v1/messages`, {
    method: 'POST',
    body: createBody(),
    duplex: 'half',
  });
  expect([response.status, (await response.json()).type]).toEqual([status, 'error']);
});

test('an unknown run is named in the error', () => {
  const { status, stderr } = spawnSync(process.execPath, [CLI_PATH, 'provider', 'missing'], {
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('There is no run "missing"')]);
});
