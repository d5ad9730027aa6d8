import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createBrowser, openStore } from './fixtures/store.ts';
import { mergeIntoStore } from './merge.ts';
import { countAttemptsBeforeSolution, saveSolutionView } from './solution-views.ts';
import { saveSubmission } from './submissions.ts';
import { exportProgress, parseExport } from './transfer.ts';

const GOAL_KEY = 'goal:one/level';
const ACTIONS = {
  open: (store) => saveSolutionView(store, GOAL_KEY),
  fail: (store) => saveSubmission(store, GOAL_KEY, { right: false }),
  pass(store) {
    saveSubmission(store, GOAL_KEY, { right: true });
    store.save(GOAL_KEY, true);
  },
};

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Runs the space-separated `actionNames` in a new browser, and returns its store after a reload. */
function runActions(actionNames) {
  const browser = createBrowser();
  for (const name of actionNames.split(' ')) {
    vi.advanceTimersByTime(1000);
    ACTIONS[name](openStore(browser));
  }
  return openStore(browser);
}

const importStore = (target, source) =>
  mergeIntoStore(target, parseExport('c', exportProgress(source, 'c')).records);

test.each([
  ['open pass', 0],
  ['fail fail open fail open', 2],
  ['fail pass', undefined],
  ['pass open', undefined],
])('after "%s", the attempt count before the solution is %s', (actionNames, expectedCount) => {
  expect(countAttemptsBeforeSolution(runActions(actionNames), GOAL_KEY)).toBe(expectedCount);
});

test('opening the solution after a pass saves no record', () => {
  expect(runActions('pass open').listKeys()).toEqual(runActions('pass').listKeys());
});

test.each([
  ['open', 'fail open pass', 0],
  ['pass', 'open', undefined],
])(
  'a merge of "%s" and a later "%s" has the count %s, and is idempotent',
  (earlier, later, expectedCount) => {
    const [source, target] = [runActions(earlier), runActions(later)];
    importStore(target, source);
    expect(countAttemptsBeforeSolution(target, GOAL_KEY)).toBe(expectedCount);
    expect(importStore(target, source)).toEqual({ added: 0, replaced: 0, versions: 0 });
  },
);
