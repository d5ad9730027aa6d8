import { expect, test } from 'vitest';
import { describeStop } from './labels.ts';

const getKey = (key) => key;

test.each([
  ['logEnd', 'atLoggedEnd'],
  ['steps', 'stoppedBy'],
])('describeStop describes %s with the string %s', (stoppedBy, expectedKey) => {
  expect(describeStop(stoppedBy, getKey)).toBe(expectedKey);
});
