import { expect, test } from 'vitest';
import { openStore } from './fixtures/store.ts';
import { getExportFileName, normalizeLearnerName } from './learner-name.ts';
import { exportProgress, NAME_KEY } from './transfer.ts';

test('a name adds one field to an export, and a blank name adds none', () => {
  const store = openStore();
  store.save('done:one', true);
  store.save(NAME_KEY, ' ');
  const unnamedExport = JSON.parse(exportProgress(store, 'c'));
  expect(Object.keys(unnamedExport)).toEqual(['format', 'version', 'course', 'records', 'kept']);
  store.save(NAME_KEY, 'Ana');
  expect(JSON.parse(exportProgress(store, 'c'))).toEqual({ ...unnamedExport, version: 2, name: 'Ana' });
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
