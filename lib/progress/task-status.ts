import type { ProgressTask } from '../site-data.ts';
import { getRecordKey, isAchieved, isPending, type RecordReader } from './records.ts';

/** `pending` is a written answer that the learner has not marked. */
export type TaskStatus = 'achieved' | 'missed' | 'pending' | 'unattempted';

export function getTaskStatus(records: RecordReader, slug: string, task: ProgressTask): TaskStatus {
  const record = records.get(getRecordKey(task.kind, slug, task.id));
  if (record && isAchieved(record)) return 'achieved';
  if (record) return isPending(record) ? 'pending' : 'missed';
  // A goal leaves no record until it is met, so it counts as missed once its widget has been used.
  const inputKeys = [
    ...(['position', 'exercise'] as const).map((kind) => getRecordKey(kind, slug, task.anchor)),
    ...(task.inputKeys ?? []),
  ];
  return task.kind === 'goal' && inputKeys.some((key) => records.get(key)) ? 'missed' : 'unattempted';
}
