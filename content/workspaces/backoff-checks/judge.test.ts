import assert from 'node:assert/strict';
import test from 'node:test';
import { getDelayMs } from './backoff.ts';

test('the delay starts at 500 ms and doubles', () => {
  assert.deepEqual([1, 2, 3, 4, 5].map(getDelayMs), [500, 1000, 2000, 4000, 8000]);
});

test('the delay never exceeds 8 seconds', () => {
  assert.deepEqual([6, 20, 33, 2000].map(getDelayMs), [8000, 8000, 8000, 8000]);
});
