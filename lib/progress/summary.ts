/** The counts that both `/progress/` and the class report show. */

import type { LessonEntry, ProgressTask, Route } from '../site-data.ts';
import { getRecordKey, type RecordReader } from './records.ts';
import { filterRouteTasks, isLessonDone } from './route.ts';
import { getTaskStatus } from './task-status.ts';

export type CountedLesson = Pick<LessonEntry, 'slug' | 'title' | 'tasks'>;
export type LessonStatus = 'done' | 'opened' | 'unopened';

export interface Score {
  achievedCount: number;
  totalCount: number;
}

/** Returns the lessons and tasks that count on `route`, or in the whole course if it is `undefined`. */
export function selectRouteLessons(lessons: CountedLesson[], route?: Pick<Route, 'id' | 'lessons'>) {
  const lessonsBySlug = new Map(lessons.map((lesson) => [lesson.slug, lesson]));
  return (route?.lessons ?? lessons)
    .flatMap(({ slug }) => lessonsBySlug.get(slug) ?? [])
    .map(({ slug, title, tasks }) => ({ slug, title, tasks: filterRouteTasks(tasks, route?.id) }));
}

export function getLessonStatus(records: RecordReader, slug: string): LessonStatus {
  if (isLessonDone(records, slug)) return 'done';
  return records.get(getRecordKey('visit', slug)) ? 'opened' : 'unopened';
}

const computeScore = (items: { status: string }[], achievedStatus: string): Score => ({
  achievedCount: items.filter(({ status }) => status === achievedStatus).length,
  totalCount: items.length,
});

function scoreTasks(results: { task: ProgressTask; status: string }[]) {
  const { answer = [], goal = [] } = Object.groupBy(results, ({ task }) => task.kind);
  return { questions: computeScore(answer, 'achieved'), goals: computeScore(goal, 'achieved') };
}

export function summarizeProgress(records: RecordReader, lessons: CountedLesson[]) {
  const rows = lessons.map(({ slug, title, tasks }) => {
    const results = tasks.map((task) => ({ task, status: getTaskStatus(records, slug, task) }));
    return { slug, title, status: getLessonStatus(records, slug), results, ...scoreTasks(results) };
  });
  const scores = {
    lessons: computeScore(rows, 'done'),
    ...scoreTasks(rows.flatMap(({ results }) => results)),
  };
  return { rows, scores };
}
