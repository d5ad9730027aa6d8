import { describe, expect, test } from 'vitest';
import { createAnswer, createCall, TestLoop } from '../fixtures/test-loop.ts';

describe('an abort during the first call of a batch', () => {
  const calls = [createCall('make', { aborts: true }), createCall('publish')];
  const startLoop = () =>
    new TestLoop({ turns: [{ calls }, createAnswer({ prompt: 'Again.' })] }).sendRequest();
  const finishLoop = (loop) => loop.returnValue('aborted').startRun().sendRequest().returnValue().verdict;

  test.each([
    ['passed', 'skips the second', (loop) => loop.runCall(0).appendResult('Aborted.', 1)],
    ['passed', 'runs the second first', (loop) => loop.runCall(1).runCall(0)],
    ['passed', 'runs both concurrently', (loop) => loop.runCall(0).runCall(1, { isConcurrent: true })],
    ['passed', 'discards the response', (loop) => loop.runCall(0).removeMessages(2, 2)],
    ['executedAfterAbort', 'runs the second', (loop) => loop.runCall(0).runCall(1)],
    ['falseSuccess', 'reports the second as OK', (loop) => loop.runCall(0).appendResult('OK', 1)],
    ['requestAfterAbort', 'continues', (loop) => loop.runCall(0).appendResult('Aborted.', 1).sendRequest()],
  ])('gives %s if the loop %s', (verdict, _description, runBatch) => {
    expect(finishLoop(runBatch(startLoop()))).toBe(verdict);
  });

  test.each([
    [1, 'executedAfterAbort'],
    [2, 'passed'],
  ])('with %i checks before both calls run, gives %s', (checkCount, verdict) => {
    const loop = startLoop();
    for (let index = 0; index < checkCount; index++) loop.sendMessage({ type: 'aborted' });
    expect(finishLoop(loop.runCall(0).runCall(1))).toBe(verdict);
  });
});

describe('an abort during the wait before a retry', () => {
  const errors = [{ status: 429, retryAfterSeconds: 20, aborts: true }];
  const startLoop = () => new TestLoop({ turns: [createAnswer({ errors })] }).sendRequest();

  test('is not visible before the wait', () => {
    const loop = startLoop();
    expect(loop.sendMessage({ type: 'aborted' })).toBe(false);
    expect(loop.sleep(100).sendMessage({ type: 'aborted' })).toBe(true);
  });

  test('may end the wait early', () => {
    expect(startLoop().sleep(100).returnValue('aborted', '').verdict).toBe('passed');
  });

  test('forbids the retry', () => {
    expect(startLoop().sleep(20_000).sendRequest().verdict).toBe('retriedAfterAbort');
  });
});
