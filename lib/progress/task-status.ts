import type { ProgressTask } from '../site-data.ts';
import { getRecordKey, isAchieved, type ProgressRecord } from './records.ts';

/** `pending` is a written answer that the learner has not marked. */
export type TaskStatus = 'achieved' | 'missed' | 'pending' | 'unattempted';

export function getTaskStatus(
  records: { get(key: string): ProgressRecord | undefined },
  slug: string,
  task: ProgressTask,
): TaskStatus {
  const record = records.get(getRecordKey(task.kind, slug, task.id));
  if (record && isAchieved(record)) return 'achieved';
  if (record) return typeof record.value === 'object' && record.value.pending ? 'pending' : 'missed';
  // A goal leaves no record until it is met, so it counts as missed once its stepper or exercise has been used.
  const wasUsed =
    task.kind === 'goal' &&
    (['place', 'attempt'] as const).some((kind) => records.get(getRecordKey(kind, slug, task.anchor)));
  return wasUsed ? 'missed' : 'unattempted';
}
