import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createExportText, openStore } from './fixtures/store.ts';
import { getCodeKey, saveLevelCode, savePassedCode } from './level-code.ts';
import { exportProgress, importProgress } from './transfer.ts';
import { listVersions, restoreVersion } from './versions.ts';

const SEEDED = { seed: 7, numRuns: 300 };
const NO_CHANGES = { added: 0, replaced: 0, versions: 0, unreadable: 0, unsaved: 0 };

const createRecord = (savedAt, value) => ({ format: 2, savedAt, value });
const createTurn = (path) => ({ ms: 1, calls: path ? [{ tool: 'read', ms: 1, args: { path } }] : [] });
/** An empty path is a closing answer. */
const createAttempt = (paths, hasPassed?) => ({ turns: paths.map(createTurn), hasPassed });

const readRecords = (store) => JSON.parse(exportProgress(store, 'c')).records;
const importRecords = (store, records) =>
  importProgress(store, 'c', createExportText(records, { version: 2 }));
const listValues = (store, key) =>
  [store.get(key), ...listVersions(key, store.get(key))].map(({ value }) => value);
const restoreFirstVersion = (store, key) => restoreVersion(store, key, listVersions(key, store.get(key))[0]);

async function importAll(...recordSets) {
  const store = openStore();
  for (const records of recordSets) await importRecords(store, records);
  return store;
}

const arbitraryRecord = (value) => fc.tuple(fc.nat(3), value).map(([time, item]) => createRecord(time, item));
const arbitraryText = fc.constantFrom('', 'a', 'ab');
const arbitraryPass = fc.constantFrom(true, undefined);
const arbitraryRecords = fc.record(
  {
    'answer:l/q': arbitraryRecord(fc.record({ given: arbitraryText, right: fc.boolean() })),
    'code:one/python': arbitraryRecord(
      fc.record({ text: fc.constantFrom('a', 'ab'), hasPassed: arbitraryPass }),
    ),
    'message:l/s': arbitraryRecord(arbitraryText),
    'exercise:l/e': arbitraryRecord(
      fc
        .tuple(fc.array(fc.constantFrom('', 'a', 'b'), { maxLength: 3 }), arbitraryPass)
        .map(([paths, hasPassed]) => createAttempt(paths, paths.at(-1) === '' ? hasPassed : undefined)),
    ),
    'goal:l/e': arbitraryRecord(fc.constant(true)),
    'done:l': arbitraryRecord(fc.boolean()),
    'position:l/s': arbitraryRecord(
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
const assertForAllBrowsers = (predicate) => fc.assert(fc.asyncProperty(arbitraryBrowsers, predicate), SEEDED);

test('the order and grouping of imports do not matter', () =>
  assertForAllBrowsers(async ([first, second, third]) => {
    const regrouped = await importAll(third, readRecords(await importAll(second, first)));
    const expected = readRecords(await importAll(first, second, third));
    expect(readRecords(regrouped)).toEqual(expected);
    expect(readRecords(await importAll(third, first, second))).toEqual(expected);
  }));

test('a repeated import changes nothing, and reports that', () =>
  assertForAllBrowsers(async (browsers) => {
    const store = await importAll(...browsers);
    const expected = readRecords(store);
    for (const records of [...browsers, expected])
      expect(await importRecords(store, records)).toEqual(NO_CHANGES);
    expect(readRecords(store)).toEqual(expected);
  }));

test('a repeated import does not undo a restore', () =>
  assertForAllBrowsers(async (browsers) => {
    const store = await importAll(...browsers);
    const keys = store.listKeys().filter((key) => listVersions(key, store.get(key)).length > 0);
    for (const key of keys) restoreFirstVersion(store, key);
    const expected = keys.map((key) => store.get(key).value);
    for (const records of browsers) await importRecords(store, records);
    expect(keys.map((key) => store.get(key).value)).toEqual(expected);
  }));

test('every text and every turn is kept by a merge', () =>
  assertForAllBrowsers(async (browsers) => {
    const store = await importAll(...browsers);
    const getText = (value) => value?.given ?? value?.text ?? value;
    for (const browser of browsers) {
      for (const key of ['answer:l/q', 'code:one/python', 'message:l/s']) {
        const text = getText(browser[key]?.value);
        if (text) expect(listValues(store, key).map(getText)).toContain(text);
      }
      const turns = browser['exercise:l/e']?.value.turns;
      if (turns)
        expect(
          listValues(store, 'exercise:l/e').map((value) => value.turns.slice(0, turns.length)),
        ).toContainEqual(turns);
    }
  }));

test('a merge keeps what was achieved, and otherwise what is later', async () => {
  const store = openStore();
  store.save('answer:l/q', { given: [0], right: false });
  store.save('position:l/s', 'mine');
  store.save('done:l', true);
  const records = {
    'answer:l/q': createRecord(1, { given: [1], right: true }),
    'position:l/s': createRecord(1, 'theirs'),
    'done:l': createRecord(9e15, false),
  };
  await importRecords(store, records);
  expect(Object.keys(records).map((key) => store.get(key).value)).toEqual([
    { given: [1], right: true },
    'mine',
    true,
  ]);
});

test('a merge keeps the finished attempts of both sides', async () => {
  const store = await importAll(
    ...[
      ['a', 'b'],
      ['b', 'c'],
    ].map((links) => ({ 'attempts:l/s': createRecord(1, links) })),
  );
  expect(store.get('attempts:l/s').value).toEqual(['a', 'b', 'c']);
});

test('a solved attempt and a written answer outrank a later, longer attempt and an empty answer', async () => {
  const [solved, failed] = [createAttempt(['a', ''], true), createAttempt(['b', 'b', ''])];
  const store = await importAll({
    'exercise:l/e': createRecord(1, solved),
    'answer:l/q': createRecord(1, { given: 'Mine', right: false }),
  });
  const counts = await importRecords(store, {
    'exercise:l/e': createRecord(9, failed),
    'answer:l/q': createRecord(9, { given: '', right: false }),
  });
  expect(counts).toEqual({ ...NO_CHANGES, versions: 1 });
  expect([listValues(store, 'exercise:l/e'), store.get('answer:l/q').value.given]).toEqual([
    [solved, failed],
    'Mine',
  ]);
});

test('a restored answer keeps its judgement', async () => {
  const answers = [
    { given: 'Judged', right: true },
    { given: 'Draft', right: false, pending: 'reveal' },
  ];
  const store = await importAll(
    ...answers.map((answer, time) => ({ 'answer:l/q': createRecord(time, answer) })),
  );
  restoreFirstVersion(store, 'answer:l/q');
  expect(listValues(store, 'answer:l/q')).toEqual(answers.toReversed());
  restoreFirstVersion(store, 'answer:l/q');
  expect(listValues(store, 'answer:l/q')).toEqual(answers);
});

describe('code that passed', () => {
  const level = {
    name: 'one',
    previousNames: [],
    languages: ['python', 'javascript'],
    starter: { python: 'starter' },
  };
  const key = getCodeKey('one', 'python');
  const passed = { text: 'working', hasPassed: true };

  function passLevel() {
    const store = openStore();
    saveLevelCode(store, level, 'python', 'working');
    savePassedCode(store, key, 'working');
    return store;
  }

  test.each([
    ['broken', [passed, { text: 'broken' }]],
    ['starter', [passed]],
  ])('stays current when a later "%s" is imported', async (text, expected) => {
    const store = passLevel();
    const otherStore = await importAll(readRecords(store));
    saveLevelCode(otherStore, level, 'python', text);
    await importRecords(store, readRecords(otherStore));
    expect(listValues(store, key)).toEqual(expected);
  });

  test('becomes one version when it is edited, and counts as passed again after an undo', () => {
    const store = passLevel();
    for (const text of ['working1', 'working12']) saveLevelCode(store, level, 'python', text);
    expect(listValues(store, key)).toEqual([{ text: 'working12' }, passed]);
    saveLevelCode(store, level, 'python', 'working');
    expect(listValues(store, key)).toEqual([passed]);
  });

  test('is kept if it was edited while it was being graded', () => {
    const store = openStore();
    saveLevelCode(store, level, 'python', 'edited');
    savePassedCode(store, key, 'working');
    expect(listValues(store, key)).toEqual([{ text: 'edited' }, passed]);
  });
});
