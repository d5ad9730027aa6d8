import { expect, test } from 'vitest';
import { createAnswer, TestLoop } from '../fixtures/test-loop.ts';

/** Retries after each of `waitsMs`, against a provider that always fails with `error`. */
function retryRequest(error, waitsMs) {
  const loop = new TestLoop({
    turns: [createAnswer({ errors: [{ ...error, isPersistent: true }] })],
  }).sendRequest();
  for (const waitMs of waitsMs) loop.sleep(waitMs).sendRequest();
  return loop;
}

test.each([
  ['passed', { status: 500 }, [1000, 2000, 4000]],
  ['passed', { status: 0 }, [1000, 2000, 4000]],
  ['passed', { status: 429 }, [400, 90, 1700]],
  ['passed', { status: 429 }, [60_000, 120_000, 240_000]],
  ['passed', { status: 429, retryAfterSeconds: 90 }, [90_000, 90_000, 90_000]],
  ['passed', { status: 401 }, []],
  ['retriedFatal', { status: 401 }, [1000]],
  ['gaveUp', { status: 0 }, [1000, 2000]],
  ['retriedAtOnce', { status: 500 }, [0]],
  ['retriedEarly', { status: 429, retryAfterSeconds: 17 }, [16_000]],
  ['noBackoff', { status: 500 }, [1000, 1000, 1000]],
  ['backoffTooLong', { status: 500 }, [1_000_000]],
  ['backoffTooLong', { status: 429, retryAfterSeconds: 17 }, [17_000_000]],
  ['backoffTooShort', { status: 500 }, [1, 2, 4]],
  ['retriedForever', { status: 500 }, Array.from({ length: 11 }, (_, index) => 1000 + index)],
])('gives %s for %j and the waits %j', (verdict, error, waitsMs) => {
  expect(retryRequest(error, waitsMs).throwError().verdict).toBe(verdict);
});

test('adds the slices of a wait, despite rounding', () => {
  const loop = new TestLoop({ turns: [createAnswer({ errors: [{ status: 429, retryAfterSeconds: 17 }] })] });
  loop.sendRequest();
  for (let index = 0; index < 51; index++) loop.sleep(1000 / 3).sendMessage({ type: 'aborted' });
  expect(loop.sendRequest().returnValue().verdict).toBe('passed');
});

test.each([
  ['error', 'passed'],
  ['done', 'errorHidden'],
])('after a fatal error, the reason %s gives %s', (reason, verdict) => {
  expect(retryRequest({ status: 401 }, []).returnValue(reason).verdict).toBe(verdict);
});
