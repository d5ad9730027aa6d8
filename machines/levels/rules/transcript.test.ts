import { describe, expect, test } from 'vitest';
import { createAnswer, createCall, TestLoop } from '../fixtures/test-loop.ts';

const turns = [{ calls: [createCall('ls')] }, { calls: [createCall('pwd')] }, createAnswer()];
/** Leaves the system message, the prompt and two turns of two messages each. */
const runTurns = (scenario) =>
  new TestLoop({ turns, ...scenario }).sendRequest().runCall().sendRequest().runCall();

describe.each([
  [undefined, ['noPrompt', 'historyLost']],
  [1000, ['onlySystemMessage', 'passed']],
])('with the context window %s', (contextWindow, [promptVerdict, turnVerdict]) => {
  test.each([
    ['the system message', 'systemMessageLost', 0, 1],
    ['the prompt', promptVerdict, 1, 1],
    ['the first turn', turnVerdict, 2, 2],
    ['an assistant message', 'orphanResult', 2, 1],
  ])('removing %s gives %s', (_description, verdict, startIndex, count) => {
    const loop = runTurns({ contextWindow }).removeMessages(startIndex, count);
    expect(loop.sendRequest().returnValue().verdict).toBe(verdict);
  });
});

test('accepts a rewritten system message', () => {
  const loop = runTurns();
  loop.messages[0].text = 'Other instructions.';
  expect(loop.sendRequest().returnValue().verdict).toBe('passed');
});

test('requires the tool schemas', () => {
  expect(new TestLoop({ turns }).sendRequest({ tools: [] }).verdict).toBe('noTools');
});
