import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countTokens, serializeMessage } from '../trace/token-counter.ts';
import { WIRE_FORMATS } from './formats.ts';
import { ScriptedProvider } from './scripted-provider.ts';
import { signThinking } from './thinking.ts';
import { countMessageTokens } from './tokens.ts';

const { chatCompletions, responses, messages: anthropic } = WIRE_FORMATS;
const PROMPT = { role: 'user', text: 'Go.' };
const LONG_PROMPT = { role: 'user', text: 'x'.repeat(8000) };
const TOOLS = [{ name: 'read', parameters: { type: 'object' } }];
const READ = { tool: 'read', args: { path: 'a-long-file-name' } };
const BATCH_TURN = { thinking: 'Hmm.', calls: [READ, READ] };

const createProvider = (turn = BATCH_TURN, options = {}) =>
  new ScriptedProvider({ turns: [], repeat: [turn] }, options);
const createCalls = (ids, json = '{}') => ({
  role: 'assistant',
  text: '',
  calls: ids.map((id) => ({ id, name: 'read', arguments: json })),
});
const createResult = (callId) => ({ role: 'tool', callId, text: 'ok' });
function createRequest(format, messages, overrides = {}) {
  const { fields } = format.serializePreamble({ model: 'model', tools: TOOLS });
  return {
    path: format.path,
    body: { ...fields, [format.messagesKey]: format.serializeMessages(messages), ...overrides },
  };
}
const getErrorKey = (request, provider = createProvider()) => provider.parseRequest(request).error?.key;
const sendRequest = (provider, request) => provider.sendNextTurn(provider.parseRequest(request)).response;

describe.each(Object.values(WIRE_FORMATS))('$path', (format) => {
  test('parses what it serializes', () => {
    const images = [{ mimeType: 'image/png', data: 'AA==' }];
    const messages = [
      { ...PROMPT, images },
      { ...createCalls(['a', 'b']), text: 'Text' },
      createResult('a'),
      createResult('b'),
      PROMPT,
    ];
    expect(createProvider().parseRequest(createRequest(format, messages)).request).toMatchObject({
      messages,
      tools: TOOLS,
    });
  });

  test.each([
    ['missingResult', [createCalls(['a', 'b']), createResult('a')]],
    ['missingResult', [createCalls(['a']), PROMPT, createResult('a')]],
    ['orphanResult', [createResult('a')]],
    ['orphanResult', [createCalls(['a']), createResult('a'), createResult('a')]],
  ])('rejects a %s', (key, messages) =>
    expect(getErrorKey(createRequest(format, [PROMPT, ...messages]))).toBe(key),
  );

  test('rejects an overflow without advancing the script', () => {
    const provider = createProvider(BATCH_TURN, { contextWindowTokens: 100 });
    expect(provider.handleRequest(createRequest(format, [LONG_PROMPT])).body.error.message).toMatch(
      /\d+ tokens > 100 maximum/,
    );
    expect(provider.responseCount).toBe(0);
  });

  test('answers any JSON in any field with 200 or 400', async () => {
    const { body } = createRequest(format, [PROMPT, createCalls(['a']), createResult('a')]);
    const property = fc.property(fc.nat(45), fc.jsonValue({ maxDepth: 2 }), (targetIndex, replacement) => {
      let index = 0;
      const json = JSON.stringify(body, (_, value) => (index++ === targetIndex ? replacement : value));
      expect([200, 400]).toContain(
        createProvider().handleRequest({ path: format.path, body: JSON.parse(json) }).status,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('a dropped stream ends inside the arguments of a call', () => {
    const provider = createProvider({ calls: [READ], errors: [{ status: 0, dropsStream: true }] });
    const { status, events } = provider.handleRequest(createRequest(format, [PROMPT], { stream: true }));
    expect(status).toBe(0);
    expect(JSON.stringify(events.at(-1))).toContain('file-nam');
  });
});

describe.each([responses, anthropic])('thinking through $path', (format) => {
  function resendThinking(thinking, laterMessages = []) {
    const provider = createProvider();
    const { calls } = sendRequest(provider, createRequest(format, [PROMPT]));
    const messages = [
      PROMPT,
      { role: 'assistant', text: '', thinking, calls },
      ...calls.map(({ id }) => createResult(id)),
    ];
    return getErrorKey(createRequest(format, [...messages, ...laterMessages]), provider);
  }
  test('is accepted unchanged', () => expect(resendThinking(signThinking('Hmm.'))).toBeUndefined());
  test('is required', () => expect(resendThinking(undefined)).toBe('missingThinking'));
  test('must not change', () =>
    expect(resendThinking({ ...signThinking('Hmm.'), text: 'Edited' })).toBe('modifiedThinking'));
  test('is optional before the last user message', () =>
    expect(
      resendThinking(undefined, [{ role: 'assistant', text: 'Done.', calls: [] }, PROMPT]),
    ).toBeUndefined());
  test('is required before a steering message', () =>
    expect(resendThinking(undefined, [PROMPT])).toBe('missingThinking'));
});

test.each([chatCompletions, responses])('$path rejects malformed arguments', (format) =>
  expect(
    getErrorKey(createRequest(format, [PROMPT, createCalls(['a'], '{"path":'), createResult('a')])),
  ).toBe('malformedArguments'),
);

test.each([
  ['gpt-5.6', undefined, 'invalidRequest'],
  ['gpt-6-mini', 'low', 'invalidRequest'],
  ['gpt-5.6', 'none', undefined],
  ['gpt-4.1', undefined, undefined],
])('Chat Completions with tools, %s and the reasoning effort %s gives the error %s', (model, effort, key) =>
  expect(getErrorKey(createRequest(chatCompletions, [PROMPT], { model, reasoning_effort: effort }))).toBe(
    key,
  ),
);

const createResultBlock = (id) => ({ type: 'tool_result', tool_use_id: id });
test.each([
  [
    'before any other block',
    [[{ type: 'text', text: 'Text' }, createResultBlock('a'), createResultBlock('b')]],
  ],
  ['in the one user message', [[createResultBlock('a')], [createResultBlock('b')]]],
])('Messages requires results %s', (reason, contents) => {
  const request = createRequest(anthropic, [PROMPT, createCalls(['a', 'b'])]);
  request.body.messages.push(...contents.map((content) => ({ role: 'user', content })));
  expect(createProvider().parseRequest(request).error.message).toContain(reason);
});

test.each([
  [chatCompletions, (data) => data.choices[0].delta.tool_calls[0].index, [0, 1, 0, 1]],
  [responses, (data) => data.output_index, [0, 1, 0, 1]],
  [anthropic, (data) => data.index, [0, 0, 0, 0]],
])('fragments interleave only where the API allows: %#', (format, getIndex, expectedIndexes) => {
  const { events } = createProvider({ calls: [READ, READ], interleavesCalls: true }).handleRequest(
    createRequest(format, [PROMPT], { stream: true }),
  );
  expect(
    events
      .filter(({ isFragment }) => isFragment)
      .slice(0, 4)
      .map(({ data }) => getIndex(data)),
  ).toEqual(expectedIndexes);
});

const CACHE_CONTROL = { cache_control: { type: 'ephemeral' } };
test.each([
  ['an OpenAI prefix', true, chatCompletions, LONG_PROMPT, LONG_PROMPT, {}],
  ['a short prefix', false, chatCompletions, PROMPT, PROMPT, {}],
  [
    'a changed prefix',
    false,
    chatCompletions,
    LONG_PROMPT,
    { role: 'user', text: `y${LONG_PROMPT.text}` },
    {},
  ],
  ['an Anthropic prefix with cache_control', true, anthropic, LONG_PROMPT, LONG_PROMPT, CACHE_CONTROL],
  ['an Anthropic prefix without it', false, anthropic, LONG_PROMPT, LONG_PROMPT, {}],
])('%s is read from the cache: %s', (_, isCached, format, firstPrompt, secondPrompt, overrides) => {
  const provider = createProvider();
  const { usage } = sendRequest(provider, createRequest(format, [firstPrompt], overrides));
  const secondResponse = sendRequest(provider, createRequest(format, [secondPrompt, PROMPT], overrides));
  expect(secondResponse.usage.cacheReadTokens).toBe(isCached ? usage.inputTokens : 0);
});

test("a message's token count equals the simulation's", () =>
  expect(countMessageTokens({ ...createCalls(['a'], JSON.stringify(READ.args)), text: 'Reading.' })).toBe(
    countTokens(serializeMessage({ role: 'assistant', text: 'Reading.', response: { calls: [READ] } })),
  ));

test('a repeated turn has its iteration number', () => {
  const provider = createProvider({ text: 'Pass {n}', calls: [] });
  expect([1, 2].map(() => sendRequest(provider, createRequest(responses, [PROMPT])).text)).toEqual([
    'Pass 1',
    'Pass 2',
  ]);
});

test('a finished script restarts only for a new conversation', () => {
  const provider = new ScriptedProvider(
    { turns: [{ text: 'Done.', calls: [] }] },
    { restartsOnNewConversation: true },
  );
  const conversations = [
    [PROMPT],
    [PROMPT, { role: 'assistant', text: 'Done.', calls: [] }, PROMPT],
    [PROMPT],
  ];
  expect(
    conversations.map((messages) => provider.handleRequest(createRequest(responses, messages)).status),
  ).toEqual([200, 400, 200]);
});
