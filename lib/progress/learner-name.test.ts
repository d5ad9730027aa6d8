import { expect, test } from 'vitest';
import { storeOn } from './fixtures/store.ts';
import { getExportFileName, normalizeLearnerName } from './learner-name.ts';
import { exportProgress } from './transfer.ts';

test('a name adds one field to a version 1 export, and a blank name adds none', () => {
  const store = storeOn();
  store.save('done:one', true);
  const unnamedExport = JSON.parse(exportProgress(store, 'c', ' '));
  expect(Object.keys(unnamedExport)).toEqual(['format', 'version', 'course', 'records', 'kept']);
  expect(JSON.parse(exportProgress(store, 'c', 'Ana'))).toEqual({
    ...unnamedExport,
    version: 1,
    name: 'Ana',
  });
});

test.each([
  [' Ana\n\u202EMaría\0 ', 'Ana María'],
  ['a'.repeat(500), 'a'.repeat(100)],
  [{ toString: 1 }, undefined],
])('normalizeLearnerName converts %j', (value, expectedName) => {
  expect(normalizeLearnerName(value)).toBe(expectedName);
});

test('a file name has only the letters and digits of the name', () => {
  expect(getExportFileName('c', '../Zoë O’Neil')).toBe('c-progress-Zoë-O-Neil.json');
});
