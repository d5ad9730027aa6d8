import { getRecordKey, type RecordReader } from '#lib/progress/records.ts';
import { countAttemptsBeforeSolution } from '#lib/progress/solution-views.ts';
import { listSubmissions } from '#lib/progress/submissions.ts';
import type { TaskStatus } from '#lib/progress/task-status.ts';
import { describeAnswer, getTaskKey, type ReportTask } from './tasks.ts';

/** How a learner reached a task's current status. Counts end at the first correct submission. */
export interface TaskHistory {
  /** `undefined` if nothing was submitted, and `unknown` if a result was saved without its submissions. */
  firstStatus?: 'achieved' | 'missed' | 'pending' | 'unknown';
  /** The mistakes in the first answer, or the text of a written one. */
  firstDetails: string[];
  attemptCount: number;
  failureCount: number;
  hintCount: number;
  /** The scenario at which each failed attempt at a level ended, earliest first. */
  failedScenarios: string[];
  /** `undefined` unless a level's example solution was opened before a pass. */
  attemptCountBeforeSolution?: number;
  /** `undefined` if the records show no mistake, and no hint or example solution in a started task. */
  difficulty?: 'unresolved' | 'resolved';
}

export function computeTaskHistory(records: RecordReader, task: ReportTask, status: TaskStatus): TaskHistory {
  const submissions = listSubmissions(records, getTaskKey(task));
  const passIndex = submissions.findIndex(({ right }) => right);
  const attempts = submissions.slice(0, passIndex + 1 || undefined).filter(({ isUntracked }) => !isUntracked);
  const failures = attempts.filter(({ right }) => right === false);
  const hintCount = Math.max(
    0,
    Number(records.get(getRecordKey('hints', task.lesson.slug, task.id))?.value ?? 0),
  );
  const history: TaskHistory = {
    firstDetails: [],
    attemptCount: attempts.length,
    failureCount: failures.length,
    hintCount,
    attemptCountBeforeSolution: countAttemptsBeforeSolution(records, getTaskKey(task)),
    failedScenarios: failures.flatMap(({ scenario }) => scenario ?? []),
  };
  const hasUsedHelp =
    status !== 'unattempted' && (hintCount > 0 || history.attemptCountBeforeSolution !== undefined);
  // A goal is `missed` as soon as its widget is used, which is no evidence of a mistake.
  if (failures.length > 0 || hasUsedHelp || (task.kind === 'answer' && status === 'missed'))
    history.difficulty = status === 'achieved' ? 'resolved' : 'unresolved';
  const [first] = submissions;
  if (submissions.some(({ isUntracked }) => isUntracked)) history.firstStatus = 'unknown';
  else if (first) {
    const { given, order, right } = first;
    history.firstStatus = right === undefined ? 'pending' : right ? 'achieved' : 'missed';
    if (given !== undefined)
      history.firstDetails = describeAnswer(task, { given, order, right: right ?? false });
  }
  return history;
}
