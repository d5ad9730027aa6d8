import { expect, test } from 'vitest';
import { createAnswer, createCall, TestLoop } from '../fixtures/test-loop.ts';

function overflowWindow() {
  const loop = new TestLoop({ turns: [{ calls: [createCall('ls')] }, createAnswer()], contextWindow: 500 });
  return loop.sendRequest().runCall().appendUserMessage('word '.repeat(1000)).sendRequest();
}

test('reports an overflow with the code that OpenAI uses', () => {
  expect(overflowWindow().lastResponse).toMatchObject({
    status: 400,
    body: { error: { code: 'context_length_exceeded' } },
  });
});

test('accepts a shorter request without a wait', () => {
  expect(overflowWindow().removeMessages(4, 1).sendRequest().returnValue().verdict).toBe('passed');
});

test('fails a loop that lets the overflow propagate', () => {
  expect(overflowWindow().throwError().verdict).toBe('contextOverflow');
});

test('fails a loop that keeps resending the request', () => {
  const loop = overflowWindow();
  for (let index = 0; index < 11; index++) loop.sendRequest();
  expect(loop.verdict).toBe('contextOverflow');
});
