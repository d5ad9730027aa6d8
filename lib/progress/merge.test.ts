import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listAlternatives, restoreAlternative } from './alternatives.ts';
import { fileOf, storeOn } from './fixtures/store.ts';
import { exportProgress, importProgress } from './transfer.ts';

const SEEDED = { seed: 7, numRuns: 300 };
const NO_CHANGES = { added: 0, replaced: 0, alternatives: 0, unreadable: 0 };

const createRecord = (at, value) => ({ v: 1, at, value });
const createTurn = (path) => ({ ms: 1, calls: path ? [{ tool: 'read', ms: 1, args: { path } }] : [] });
/** An empty path is a closing answer. */
const serializeTurns = (paths) => JSON.stringify(paths.map(createTurn));

const readRecords = (store) => JSON.parse(exportProgress(store, 'c')).records;

function importAll(...recordSets) {
  const store = storeOn();
  for (const records of recordSets) importProgress(store, 'c', fileOf(records));
  return store;
}

const arbitraryRecord = (value) => fc.tuple(fc.nat(3), value).map(([at, item]) => createRecord(at, item));
const arbitraryRecords = fc.record(
  {
    'answer:l/q': arbitraryRecord(fc.record({ given: fc.constantFrom('', 'a', 'ab'), right: fc.boolean() })),
    'attempt:l/e': arbitraryRecord(
      fc.array(fc.constantFrom('', 'a', 'b'), { maxLength: 3 }).map(serializeTurns),
    ),
    'goal:l/e': arbitraryRecord(fc.constant(true)),
    'done:l': arbitraryRecord(fc.boolean()),
    'place:l/s': arbitraryRecord(
      fc.constantFrom(
        '#run=s&step=2&view=table',
        '#run=s&step=2&view=table&do=a',
        '#run=s&step=3&view=table&do=b',
      ),
    ),
  },
  { requiredKeys: [] },
);
const arbitraryBrowsers = fc.tuple(arbitraryRecords, arbitraryRecords, arbitraryRecords);

test('the order and grouping of imports do not matter', async () => {
  await fc.assert(
    fc.property(arbitraryBrowsers, ([first, second, third]) => {
      const regrouped = importAll(third);
      importProgress(regrouped, 'c', exportProgress(importAll(second, first), 'c'));
      const expected = readRecords(importAll(first, second, third));
      expect(readRecords(regrouped)).toEqual(expected);
      expect(readRecords(importAll(third, first, second))).toEqual(expected);
    }),
    SEEDED,
  );
});

test('a repeated import changes nothing, and reports that', async () => {
  await fc.assert(
    fc.property(arbitraryBrowsers, (browsers) => {
      const store = importAll(...browsers);
      const expected = exportProgress(store, 'c');
      for (const file of [...browsers.map((records) => fileOf(records)), expected])
        expect(importProgress(store, 'c', file)).toEqual(NO_CHANGES);
      expect(exportProgress(store, 'c')).toBe(expected);
    }),
    SEEDED,
  );
});

test('every written answer and every turn is in the export after a merge', async () => {
  await fc.assert(
    fc.property(arbitraryBrowsers, (browsers) => {
      const records = readRecords(importAll(...browsers));
      const [answer, attempt] = [records['answer:l/q'], records['attempt:l/e']];
      for (const browser of browsers) {
        const text = browser['answer:l/q']?.value.given;
        if (text) expect([answer.value.given, ...(answer.alternatives ?? [])]).toContain(text);
        const turnsPrefix = browser['attempt:l/e']?.value.slice(0, -1);
        if (!turnsPrefix) continue;
        const attempts = [attempt.value, ...(attempt.alternatives ?? [])];
        expect(attempts.some((turns) => turns.startsWith(turnsPrefix))).toBe(true);
      }
    }),
    SEEDED,
  );
});

test('a solved attempt and a written answer outrank a later, longer attempt and an empty answer', () => {
  const [solved, failed] = [serializeTurns(['a', '']), serializeTurns(['b', 'b', ''])];
  const store = importAll({
    'attempt:l/e': createRecord(1, solved),
    'goal:l/e': createRecord(2, true),
    'answer:l/q': createRecord(1, { given: 'Mine', right: false }),
  });
  const file = fileOf({
    'attempt:l/e': createRecord(9, failed),
    'answer:l/q': createRecord(9, { given: '', right: false }),
  });
  expect(importProgress(store, 'c', file)).toEqual({ ...NO_CHANGES, alternatives: 1 });
  expect([store.get('attempt:l/e').value, store.get('answer:l/q').value.given]).toEqual([solved, 'Mine']);
  expect(listAlternatives(store)).toEqual([{ key: 'attempt:l/e', work: failed }]);
});

test('restoring an alternative swaps it with the current value', () => {
  const store = importAll(
    ...['Old', 'New'].map((given, at) => ({ 'answer:l/q': createRecord(at, { given, right: false }) })),
  );
  restoreAlternative(store, 'answer:l/q', 'Old');
  expect(store.get('answer:l/q').value.given).toBe('Old');
  expect(listAlternatives(store)).toEqual([{ key: 'answer:l/q', work: 'New' }]);
});
