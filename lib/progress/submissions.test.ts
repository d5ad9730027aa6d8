import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createBrowser, createExportText, openStore } from './fixtures/store.ts';
import { isValidRecord } from './records.ts';
import { listSubmissions, saveSubmission } from './submissions.ts';
import { exportProgress, importProgress } from './transfer.ts';

const KEY = 'answer:one/colour';
const VERSION_1_EXPORT = createExportText({ [KEY]: { v: 1, at: 1, value: { given: [0], right: true } } });

function checkAnswer(store, choiceIndex) {
  const answer = { given: [choiceIndex], right: choiceIndex === 0 };
  saveSubmission(store, KEY, answer);
  store.save(KEY, answer);
}

test('a stale tab appends to the submissions of another tab', () => {
  const browser = createBrowser();
  const [firstTab, secondTab] = [openStore(browser), openStore(browser)];
  checkAnswer(firstTab, 1);
  checkAnswer(secondTab, 0);
  expect(listSubmissions(openStore(browser), KEY)).toMatchObject([
    { given: [1], right: false },
    { right: true },
  ]);
});

test('a written draft is not a submission', () => {
  const store = openStore();
  store.save(KEY, { given: 'Dra', right: false, pending: 'reveal' });
  saveSubmission(store, KEY, { given: 'Draft' });
  expect(listSubmissions(store, KEY)).toEqual([{ at: expect.any(Number), given: 'Draft' }]);
});

test.each([
  ['before', [1], []],
  ['after', [], [1]],
])('an answer checked %s importing an older one does not become the first', async (_order, before, after) => {
  const store = openStore();
  for (const choiceIndex of before) checkAnswer(store, choiceIndex);
  await importProgress(store, 'c', VERSION_1_EXPORT);
  for (const choiceIndex of after) checkAnswer(store, choiceIndex);
  await importProgress(store, 'c', VERSION_1_EXPORT);
  expect(listSubmissions(store, KEY)).toMatchObject([{ isUntracked: true }, { right: false }]);
});

test('importing submissions over an older answer keeps it as untracked', async () => {
  const [store, otherStore] = [openStore(), openStore()];
  await importProgress(store, 'c', VERSION_1_EXPORT);
  checkAnswer(otherStore, 0);
  await importProgress(store, 'c', exportProgress(otherStore, 'c'));
  expect(listSubmissions(store, KEY)).toMatchObject([{ isUntracked: true }, { right: true }]);
});

test('repeated imports in both directions keep each submission once', async () => {
  const arbitraryActions = fc.array(fc.tuple(fc.nat(1), fc.constantFrom('check', 'import')));
  const property = fc.asyncProperty(arbitraryActions, async (actions) => {
    const stores = [openStore(), openStore()];
    const importOther = (index) => importProgress(stores[index], 'c', exportProgress(stores[1 - index], 'c'));
    // Each store checks a different choice, because a test can check twice within one millisecond.
    for (const [index, action] of actions)
      if (action === 'check') checkAnswer(stores[index], index);
      else await importOther(index);
    for (const index of [0, 1]) await importOther(index);
    expect(await importOther(0)).toMatchObject({ added: 0, replaced: 0 });
    expect(listSubmissions(stores[0], KEY)).toEqual(listSubmissions(stores[1], KEY));
    expect(listSubmissions(stores[0], KEY)).toHaveLength(
      actions.filter(([, action]) => action === 'check').length,
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 100 });
});

test.each([
  [{ at: 1, right: false, given: [1] }, true],
  [{ at: '1' }, false],
  [{ at: 1, given: null }, false],
  [{ at: 1, scenario: {} }, false],
])('the validity of the submission %j is %s', (submission, expected) => {
  expect(isValidRecord(`submissions:${KEY}`, { format: 2, savedAt: 1, value: [submission] })).toBe(expected);
});
