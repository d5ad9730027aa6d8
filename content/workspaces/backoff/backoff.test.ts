import assert from 'node:assert/strict';
import test from 'node:test';
import { getDelayMs } from './backoff.ts';

test('the delay starts at 500 ms and doubles', () => {
  assert.deepEqual([1, 2, 3].map(getDelayMs), [500, 1000, 2000]);
});
