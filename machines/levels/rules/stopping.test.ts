import { describe, expect, test } from 'vitest';
import { createAnswer, createCall, TestLoop } from '../fixtures/test-loop.ts';

const startLoop = (scenario) => new TestLoop(scenario).sendRequest();

describe('a closing answer', () => {
  test.each([
    ['passed', (loop) => loop.returnValue()],
    ['requestAfterEnd', (loop) => loop.sendRequest()],
    ['wrongText', (loop) => loop.returnValue('done', 'Other text.')],
    ['wrongReason', (loop) => loop.returnValue('repeat')],
    ['exception', (loop) => loop.throwError(false)],
  ])('gives %s', (verdict, continueLoop) => {
    expect(continueLoop(startLoop({ turns: [createAnswer()] })).verdict).toBe(verdict);
  });

  test('is required before the loop returns', () => {
    const turns = [{ calls: [createCall('ls')] }, createAnswer()];
    expect(new TestLoop({ turns }).returnValue().verdict).toBe('noRequest');
    expect(startLoop({ turns }).returnValue().verdict).toBe('returnedEarly');
  });
});

describe('an incomplete answer', () => {
  const cutOffTurns = [createAnswer({ isCutOff: true }), createAnswer()];
  const refusalTurns = [createAnswer({ isRefusal: true })];

  test.each([
    ['cutOffHidden', 'done', cutOffTurns],
    ['passed', 'cut_off', cutOffTurns],
    ['passed', 'length', cutOffTurns],
    ['refusalHidden', 'done', refusalTurns],
    ['passed', 'refused', refusalTurns],
  ])('gives %s for the reason %s', (verdict, reason, turns) => {
    expect(startLoop({ turns }).returnValue(reason).verdict).toBe(verdict);
  });

  test('may be continued if it was cut off', () => {
    const loop = startLoop({ turns: cutOffTurns }).appendUserMessage('Continue.');
    expect(loop.sendRequest().returnValue().verdict).toBe('passed');
  });
});

describe.each([
  [{ maxTurns: 3 }, 'step_limit', 'stepLimitExceeded', 'stoppedEarly'],
  [{ repeatLimit: 3 }, 'repeat', 'repeatUnchecked', 'falseRepeat'],
])('the limit %j', (limit, reason, failureKey, earlyStopKey) => {
  function runTurns(turnCount) {
    const loop = new TestLoop({ ...limit, repeat: [{ calls: [createCall('ls')] }] });
    for (let index = 0; index < turnCount; index++) loop.sendRequest().runCall();
    return loop;
  }

  test('accepts a stop at the limit', () => expect(runTurns(3).returnValue(reason).verdict).toBe('passed'));
  test('rejects another request', () => expect(runTurns(3).sendRequest().verdict).toBe(failureKey));
  test('rejects an early stop', () => expect(runTurns(1).returnValue(reason).verdict).toBe(earlyStopKey));
});
