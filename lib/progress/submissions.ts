import { isAchieved, type Answer, type RecordKey, type RecordReader, type Submission } from './records.ts';
import type { ProgressStore } from './store.ts';

/** `taskKey` is the key of an `answer` or a `goal` record. */
export const getSubmissionsKey = (taskKey: string): RecordKey<'submissions'> => `submissions:${taskKey}`;

/** Lists a task's submissions, earliest first. A result that was saved without any yields one `isUntracked` entry. */
export function listSubmissions(records: RecordReader, taskKey: string): Submission[] {
  const submissions = records.get(getSubmissionsKey(taskKey))?.value as Submission[] | undefined;
  const record = records.get(taskKey);
  if (submissions || !record) return submissions ?? [];
  const right = isAchieved(record);
  const isDraft = (record.value as Answer).pending === 'reveal' && !right;
  return isDraft ? [] : [{ at: record.savedAt, right, isUntracked: true }];
}

/** Appends `submission`. Call it before saving the result at `taskKey`, which would otherwise count as untracked. */
export function saveSubmission(store: ProgressStore, taskKey: RecordKey, submission: Omit<Submission, 'at'>) {
  const key = getSubmissionsKey(taskKey);
  store.getLatest(key);
  const submissions = listSubmissions(store, taskKey);
  const previous = submissions.at(-1);
  // `at` increases even if the system clock is set back.
  const at = Math.max(Date.now(), (previous?.at ?? 0) + 1);
  const omittedFields = previous && { given: undefined, order: undefined };
  store.save(key, [...submissions, { at, ...submission, ...omittedFields }]);
}
