import type { RecordKey, RecordReader, Submission } from './records.ts';
import type { ProgressStore } from './store.ts';
import { getSubmissionsKey, listSubmissions } from './submissions.ts';

/** The record has the kind `submissions`, so a merge keeps the entry of each browser, earliest first. */
const getViewsKey = (goalKey: string) => getSubmissionsKey(`solution:${goalKey}`);

/** Records the first opening of a level's example solution, unless `goalKey` is already met. */
export function saveSolutionView(store: ProgressStore, goalKey: RecordKey<'goal'>) {
  const key = getViewsKey(goalKey);
  if (!store.getLatest(goalKey) && !store.getLatest(key)) store.save(key, [{ at: Date.now() }]);
}

/** Counts the attempts before the solution was first opened. Returns `undefined` if it was not opened before a pass. */
export function countAttemptsBeforeSolution(records: RecordReader, goalKey: string): number | undefined {
  const [view] = (records.get(getViewsKey(goalKey))?.value ?? []) as Submission[];
  if (!view) return undefined;
  const earlierAttempts = listSubmissions(records, goalKey).filter(({ at }) => at < view.at);
  // A merge can add an earlier pass from another browser.
  return earlierAttempts.some(({ right }) => right) ? undefined : earlierAttempts.length;
}
