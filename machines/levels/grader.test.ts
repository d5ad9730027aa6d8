import { expect, test } from 'vitest';
import { WIRE_FORMATS } from '../provider/formats.ts';
import { createAnswer, createCall, TestLoop } from './fixtures/test-loop.ts';
import { SYSTEM_PROMPT } from './scenario.ts';

const turns = [{ calls: [createCall('ls')] }, createAnswer()];

test.each(Object.entries(WIRE_FORMATS))('passes a correct loop that uses %s', (_name, format) => {
  const loop = new TestLoop({ turns }, format);
  expect(loop.sendRequest().runCall().sendRequest().returnValue().verdict).toBe('passed');
});

test.each(Object.entries(WIRE_FORMATS))('fails a missing result in %s', (_name, format) => {
  const loop = new TestLoop({ turns }, format);
  expect(loop.sendRequest().appendUserMessage('Continue.').sendRequest().verdict).toBe('missingResult');
});

test('starts a session with the system prompt and the stated window', () => {
  const loop = new TestLoop({ turns, contextWindow: 1000, statedWindow: 4000 });
  expect(loop.sendMessage({ type: 'start' })).toMatchObject({
    systemPrompt: SYSTEM_PROMPT,
    contextWindow: 4000,
  });
});

test('keeps the line of each request and execution for the replay', () => {
  const loop = new TestLoop({ turns }).sendRequest({ line: 7 }).runCall(0, { line: 12 });
  const [{ events, eventLines }] = loop.sendRequest({ line: 8 }).returnValue().grader.results;
  const getLines = (type) =>
    events.flatMap((event, index) => (event.type === type ? [eventLines[index]] : []));
  expect([getLines('assistant_end'), getLines('tool_run')]).toEqual([[7, 8], [12]]);
});

test.each([null, 'text', { model: 'scripted', messages: [null] }])('fails the request body %j', (body) => {
  const loop = new TestLoop({ turns });
  loop.sendMessage({ type: 'request', body });
  expect(loop.verdict).toBe('invalidRequest');
});
