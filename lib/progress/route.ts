import type { LessonLink } from '../site-data.ts';
import { getKind, getRecordKey, isAchieved, isPending, type RecordReader } from './records.ts';

export const isLessonDone = (records: RecordReader | undefined, slug: string) =>
  records?.get(getRecordKey('done', slug))?.value === true;

/**
 * Returns the last opened of `lessons` or, if it is complete, the next incomplete one. Returns `undefined` if none of them
 * has been opened.
 */
export function findResumeLesson(records: RecordReader | undefined, lessons: LessonLink[]) {
  const visitTimes = lessons.map(({ slug }) => records?.get(getRecordKey('visit', slug))?.savedAt ?? 0);
  const lastIndex = visitTimes.indexOf(Math.max(1, ...visitTimes));
  if (lastIndex === -1) return undefined;
  return (
    [...lessons.slice(lastIndex), ...lessons].find(({ slug }) => !isLessonDone(records, slug)) ??
    lessons[lastIndex]
  );
}

/** Returns the first incomplete lesson of a route or, if all are complete, the last opened one. */
export const findRouteResumeLesson = (records: RecordReader | undefined, lessons: LessonLink[]) =>
  lessons.find(({ slug }) => !isLessonDone(records, slug)) ?? findResumeLesson(records, lessons);

/** Returns whether `taskKeys` is not empty, each of its questions is answered, and each of its goals is met. */
export const areTasksComplete = (records: RecordReader, taskKeys: string[]) =>
  taskKeys.length > 0 &&
  taskKeys.every((key) => {
    const record = records.get(key);
    return record && (getKind(key) === 'answer' ? !isPending(record) : isAchieved(record));
  });

/** Returns those of `tasks` that count on the route `routeId`, or all of them if it is empty. */
export const filterRouteTasks = <Task extends { routeIds?: string[] }>(tasks: Task[], routeId = '') =>
  tasks.filter(({ routeIds }) => !routeId || !routeIds || routeIds.includes(routeId));
