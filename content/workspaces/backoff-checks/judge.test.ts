import assert from 'node:assert/strict';
import test from 'node:test';
import { getDelayMs } from './backoff.ts';

/** Returns each attempt from `first` to `last`, then 50 seeded random ones, since call order must not matter. */
function generateAttempts(first: number, last: number): number[] {
  const attemptCount = last - first + 1;
  let state = 1;
  const generateOffset = () => (state = (state * 48271) % 2147483647) % attemptCount;
  return [...Array(attemptCount).keys(), ...Array.from({ length: 50 }, generateOffset)].map(
    (offset) => first + offset,
  );
}

function checkDelay(attempt: number, expectedMs: number) {
  let actualMs: unknown;
  try {
    actualMs = getDelayMs(attempt);
  } catch (error) {
    assert.fail(`getDelayMs(${attempt}) threw ${String(error)}`);
  }
  const actual = typeof actualMs === 'number' ? actualMs : `the ${typeof actualMs} ${String(actualMs)}`;
  assert.ok(actualMs === expectedMs, `getDelayMs(${attempt}) returned ${actual}. Expected ${expectedMs}.`);
}

test('the delay starts at 500 ms and doubles', () => {
  for (const attempt of generateAttempts(1, 5)) checkDelay(attempt, 500 * 2 ** (attempt - 1));
});

test('the visible test passes', () => {
  const delaysMs = [1, 2, 3].map(getDelayMs);
  const message = `[1, 2, 3].map(getDelayMs) returned ${delaysMs.join(', ')}. Expected 500, 1000, 2000.`;
  assert.deepEqual(delaysMs, [500, 1000, 2000], message);
});

// Attempt 100 overflows a 32-bit shift, and is within the recursion depth of every browser.
test('the delay stays at 8 seconds', () => {
  for (const attempt of generateAttempts(6, 100)) checkDelay(attempt, 8000);
});
