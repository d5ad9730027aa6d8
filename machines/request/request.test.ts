import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createAnswer,
  createBashCall,
  createPlayback,
  createReadCall,
  createRun,
  createTurn,
  runArbitrary,
} from '../playback/fixtures/runs.ts';
import { Playback } from '../playback/playback.ts';
import { WIRE_FORMATS } from '../provider/formats.ts';
import { ScriptedProvider } from '../provider/scripted-provider.ts';
import { questionAnsweringAgent } from '../simulation/question-answering-agent.ts';
import { Trace } from '../trace/trace.ts';
import { buildConversation, getCallIds } from './conversation.ts';
import { formatJsonLines } from './json-lines.ts';
import { getModelCallStatus, listRequestTurns } from './model-calls.ts';
import { buildPreamble } from './preamble.ts';
import { serializeModelResponse, serializeRequestMessage } from './serialization.ts';

const { messages: anthropicFormat, chatCompletions: openAiFormat } = WIRE_FORMATS;
const getConversation = (trace, index) =>
  buildConversation(trace, trace.turns[index], trace.turns[index - 1]);
const convertConversation = (format, trace, index) =>
  getConversation(trace, index).flatMap((message) => serializeRequestMessage(format, message));
const batchRun = createRun([
  createTurn(createReadCall('a'), createBashCall('false', 'no', 1)),
  createAnswer(),
]);

const createPromptEvent = (text, images) => ({
  type: 'user_message',
  message: { id: 1, text, via: 'prompt', images },
});
const createTurnEvents = (turn, overrides = {}) => {
  const response = { text: `Response ${turn}`, calls: [], stopReason: 'stop', ...overrides };
  return [
    { type: 'turn_start', turn },
    { type: 'assistant_start', turn, pendingResponse: response },
    { type: 'assistant_end', turn, response },
  ];
};
function createTrace(...events) {
  const trace = new Trace();
  for (const event of events.flat()) trace.appendEvent(event);
  return trace;
}

test('Anthropic receives the results of a batch in one user message, with is_error on a failure', () => {
  expect(convertConversation(anthropicFormat, createPlayback(batchRun).trace, 1).slice(2)).toEqual([
    {
      role: 'user',
      content: [
        { type: 'tool_result', tool_use_id: 'toolu_1_1', content: 'one\n' },
        {
          type: 'tool_result',
          tool_use_id: 'toolu_1_2',
          is_error: true,
          content: expect.stringContaining('code 1'),
        },
      ],
    },
  ]);
});

test('OpenAI receives arguments as a string and one tool message for each result', () => {
  const [, assistant, ...results] = convertConversation(openAiFormat, createPlayback(batchRun).trace, 1);
  expect(assistant.tool_calls[0].function).toEqual({ name: 'read', arguments: '{"path":"a"}' });
  expect(results.map((result) => result.tool_call_id)).toEqual(['call_1_1', 'call_1_2']);
});

test.each([
  ['toolUse', [{ id: '1.1', tool: 'read', args: {} }], 'tool_use', 'tool_calls'],
  ['stop', [], 'end_turn', 'stop'],
  ['length', [], 'max_tokens', 'length'],
])('the stop reason %s has the name of each API', (stopReason, calls, anthropicName, openAiName) => {
  const response = { text: 'Text', calls, stopReason };
  expect(serializeModelResponse(anthropicFormat, response).stop_reason).toBe(anthropicName);
  expect(serializeModelResponse(openAiFormat, response).choices[0].finish_reason).toBe(openAiName);
});

test('the messages that are not new equal the previous request', async () => {
  const property = fc.property(runArbitrary, (run) => {
    const { trace } = createPlayback(run);
    for (let index = 1; index < trace.turns.length; index++) {
      const oldMessages = getConversation(trace, index).filter(({ isNew }) => !isNew);
      expect(oldMessages.flatMap((message) => serializeRequestMessage(openAiFormat, message))).toEqual(
        convertConversation(openAiFormat, trace, index - 1),
      );
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each(Object.values(WIRE_FORMATS))(
  'the provider accepts every displayed request to $path',
  async (format) => {
    const property = fc.property(runArbitrary, (run) => {
      const playback = createPlayback(run);
      const { fields, items } = format.serializePreamble({ ...buildPreamble(playback), model: 'model' });
      for (const index of playback.trace.turns.keys()) {
        const body = {
          ...fields,
          [format.messagesKey]: [...items, ...convertConversation(format, playback.trace, index)],
        };
        expect(
          new ScriptedProvider({ turns: [{ text: 'Done.', calls: [] }] }).handleRequest({
            path: format.path,
            body,
          }),
        ).toMatchObject({ status: 200 });
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  },
);

test('a steering message follows the results as a user message', () => {
  const run = createRun([createTurn(createReadCall('a')), { ...createAnswer(), steer: 'Stop.' }]);
  expect(getConversation(createPlayback(run).trace, 1).slice(2)).toMatchObject([
    { role: 'toolResults' },
    { role: 'user', text: 'Stop.', origin: 'steer', isNew: true },
  ]);
});

test('a blocked call has an error result', () => {
  const run = createRun([createTurn(createBashCall('rm a')), createAnswer()]);
  const { trace } = createPlayback(run, { gate: 'rule', gatePattern: 'rm' });
  expect(trace.calls[0].result.cause).toBe('blocked');
  expect(getConversation(trace, 1)[2].results).toMatchObject([
    { isError: true, text: trace.calls[0].result.text },
  ]);
});

test.each(['error', 'aborted'])('a response that stopped with %s is not sent again', (stopReason) => {
  const trace = createTrace(
    createPromptEvent('Go.'),
    createTurnEvents(1, { stopReason }),
    createTurnEvents(2),
  );
  expect(getConversation(trace, 1)).toMatchObject([{ text: 'Go.', isNew: false }]);
});

test('a call without a result gets an error result', () => {
  const calls = [{ id: '1.1', tool: 'read', args: {} }];
  const trace = createTrace(createTurnEvents(1, { calls }), createPromptEvent('Again.'), createTurnEvents(2));
  expect(getConversation(trace, 1).map(getCallIds)).toEqual([['1.1'], ['1.1'], []]);
  expect(getConversation(trace, 1)[1].results[0].isError).toBe(true);
});

test('a summary replaces the compacted messages, and is new only once', () => {
  const compaction = { type: 'compaction', summary: 'Summary', firstKeptIndex: 1 };
  const trace = createTrace(
    createPromptEvent('Go.'),
    createTurnEvents(1),
    compaction,
    createTurnEvents(2),
    createTurnEvents(3),
  );
  expect(getConversation(trace, 1)).toMatchObject([
    { role: 'user', text: 'Summary', isNew: true },
    { text: 'Response 1' },
  ]);
  expect(getConversation(trace, 2)[0].isNew).toBe(false);
});

test('an edited message is new only in the first request after the edit', () => {
  const edit = { type: 'custom_entry', isSent: false, edit: { messageIndex: 0, text: 'Edited' } };
  const trace = createTrace(
    createPromptEvent('Go.'),
    createTurnEvents(1),
    edit,
    createTurnEvents(2),
    createTurnEvents(3),
  );
  expect([1, 2].map((index) => getConversation(trace, index)[0])).toMatchObject([
    { text: 'Edited', isNew: true },
    { text: 'Edited', isNew: false },
  ]);
});

test('an image has the encoding of each API', () => {
  const trace = createTrace(
    createPromptEvent('Look.', [{ mimeType: 'image/png', data: 'AA==' }]),
    createTurnEvents(1),
  );
  expect(convertConversation(anthropicFormat, trace, 0)[0].content[1].source).toEqual({
    type: 'base64',
    media_type: 'image/png',
    data: 'AA==',
  });
  expect(convertConversation(openAiFormat, trace, 0)[0].content[1].image_url.url).toBe(
    'data:image/png;base64,AA==',
  );
});

test('the turn after an abort sends no request', () => {
  const playback = createPlayback(batchRun, {}, true, [
    { triggerEvent: 'tool_run:1.1', delayMs: 1, action: 'escape' },
  ]);
  expect(playback.trace.turns).toHaveLength(2);
  expect(listRequestTurns(playback, playback.trace.turns.length)).toHaveLength(1);
});

test('a model call is upcoming, then pending, then responded', () => {
  const playback = createPlayback(batchRun, {}, true);
  expect(
    [0, 1, 2].map((stepIndex) =>
      getModelCallStatus(playback.trace.turns[0], playback.getStep(stepIndex).eventCount),
    ),
  ).toEqual(['upcoming', 'pending', 'responded']);
});

test("a tool's JSON Schema requires only its required parameters", () => {
  const [read] = buildPreamble(createPlayback(batchRun)).tools;
  expect(read.parameters).toEqual({
    type: 'object',
    properties: { path: { type: 'string' }, offset: { type: 'number' }, limit: { type: 'number' } },
    required: ['path'],
  });
});

test('a captured run has no system prompt or tool schemas', () => {
  expect(buildPreamble(createPlayback({ ...batchRun, origin: 'captured' }))).toEqual({
    source: 'unknown',
    tools: [],
  });
});

test('the text protocol has no tools, structured calls or tool stop reason', () => {
  const turns = [
    createTurn({ tool: 'calculator', args: { expression: '1+1' }, durationMs: 1 }),
    createAnswer(),
  ];
  const run = createRun(turns, { agent: { systemPrompt: 'Be brief.', facts: [] } });
  const playback = new Playback(
    { run, agent: questionAnsweringAgent },
    { mode: 'parallel', usesTextProtocol: true },
  );
  expect(buildPreamble(playback)).toEqual({
    source: 'agent',
    systemPrompt: expect.stringMatching(/^Be brief\.\nReply/),
    tools: [],
  });
  expect(getConversation(playback.trace, 1).slice(1)).toMatchObject([
    { calls: [] },
    { role: 'user', text: 'Observation: 2' },
  ]);
  expect(serializeModelResponse(anthropicFormat, playback.trace.turns[0].response).stop_reason).toBe(
    'end_turn',
  );
});

test('formatted lines parse to the original value', async () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    const json = formatJsonLines(value)
      .map(({ text }) => text)
      .join('\n');
    expect(JSON.stringify(JSON.parse(json))).toBe(JSON.stringify(value));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
