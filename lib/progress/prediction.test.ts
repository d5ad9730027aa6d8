import { expect, test } from 'vitest';
import { mergeRecord } from './merge.ts';
import { isValidRecord } from './records.ts';

const KEY = 'prediction:lesson/turns';
const createRecord = (savedAt, value) => ({ format: 2, savedAt, value });
const FIRST_ANSWER = createRecord(5, { given: '3', givenAt: 1 });

test.each([
  ['a later answer', createRecord(3, { given: '4', givenAt: 2, isRevealed: true })],
  ['a skip', createRecord(9, { isRevealed: true })],
])('merging with %s keeps the first answer and reveals the result', (_name, other) => {
  const expected = { given: '3', givenAt: 1, isRevealed: true };
  expect(mergeRecord(KEY, FIRST_ANSWER, other).value).toEqual(expected);
  expect(mergeRecord(KEY, other, FIRST_ANSWER).value).toEqual(expected);
});

test('a prediction is valid only if given is a string', () => {
  expect(isValidRecord(KEY, FIRST_ANSWER)).toBe(true);
  expect(isValidRecord(KEY, createRecord(1, { given: {} }))).toBe(false);
});
