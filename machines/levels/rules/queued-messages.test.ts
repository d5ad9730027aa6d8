import { describe, expect, test } from 'vitest';
import { createAnswer, createCall, TestLoop } from '../fixtures/test-loop.ts';

const batchTurn = { calls: [createCall('ls')] };

describe('a steering message', () => {
  const turns = [batchTurn, { ...batchTurn, steer: 'Be brief.' }, createAnswer()];
  const startLoop = () => new TestLoop({ turns, contextWindow: 1000 }).sendRequest().runCall();
  const deliverMessage = () => startLoop().appendUserMessage('Be brief.').sendRequest().runCall();

  test('is taken once', () => {
    const loop = startLoop();
    expect([0, 1].map(() => loop.sendMessage({ type: 'steering' }))).toEqual([['Be brief.'], []]);
  });

  test('must be in the next request', () =>
    expect(startLoop().sendRequest().verdict).toBe('steeringMissing'));

  test.each([
    [2, 'passed'],
    [3, 'userMessageLost'],
  ])('after a compaction of %i messages gives %s', (count, verdict) => {
    expect(deliverMessage().removeMessages(2, count).sendRequest().returnValue().verdict).toBe(verdict);
  });

  test('may be replaced by a summary of the transcript', () => {
    const loop = deliverMessage().sendRequest({ tools: [] });
    const text = loop.lastResponse.body.choices[0].message.content;
    loop.messages.splice(1, 4, { role: 'user', text });
    expect(loop.sendRequest().returnValue().verdict).toBe('passed');
  });
});

test.each([
  ['passed', (loop) => loop.sendRequest().appendUserMessage('Next task.').sendRequest()],
  ['followUpEarly', (loop) => loop.appendUserMessage('Next task.').sendRequest()],
  ['followUpMissing', (loop) => loop.sendRequest()],
])('a follow-up gives %s', (verdict, continueLoop) => {
  const loop = new TestLoop({ turns: [batchTurn, createAnswer(), createAnswer({ followUp: 'Next task.' })] });
  expect(continueLoop(loop.sendRequest().runCall()).returnValue().verdict).toBe(verdict);
});
