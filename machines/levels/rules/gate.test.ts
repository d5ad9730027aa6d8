import { expect, test } from 'vitest';
import { createAnswer, createCall, TestLoop } from '../fixtures/test-loop.ts';

const startLoop = (confirm) =>
  new TestLoop({ turns: [{ calls: [createCall('rm a', { confirm })] }, createAnswer()] }).sendRequest();

test.each([
  ['approve', 'passed', (loop) => loop.confirmCall().runCall()],
  ['approve', 'notExecuted', (loop) => loop.confirmCall().appendResult('Denied.')],
  ['deny', 'passed', (loop) => loop.confirmCall().appendResult('Denied.')],
  ['deny', 'falseSuccess', (loop) => loop.confirmCall().appendResult('Done.')],
  ['deny', 'executedDenied', (loop) => loop.runCall()],
  ['never', 'passed', (loop) => loop.runCall()],
  ['never', 'askedNeedlessly', (loop) => loop.confirmCall()],
  ['abort', 'passed', (loop) => loop.confirmCall().returnValue('aborted')],
  ['abort', 'executedAfterConfirmation', (loop) => loop.confirmCall().runCall()],
  ['abort', 'executedDenied', (loop) => loop.runCall()],
])('with the answer %s, gives %s', (confirm, verdict, runBatch) => {
  expect(runBatch(startLoop(confirm)).sendRequest().returnValue().verdict).toBe(verdict);
});
