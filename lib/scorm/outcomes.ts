/** Converts between a learner's records and the outcomes that suspend data has room for. */

import {
  getKind,
  getRecordKey,
  isAchieved,
  isPending,
  ROUTE_KEY,
  type RecordKey,
} from '../progress/records.ts';
import type { ProgressStore } from '../progress/store.ts';
import { selectRouteLessons, summarizeProgress } from '../progress/summary.ts';
import type { TrackedCourse } from './contract.ts';
import { hashKey, type SuspendState } from './suspend-data.ts';

export const listTrackedKeys = ({ lessons }: TrackedCourse): RecordKey[] => [
  ...new Set(
    lessons.flatMap(({ slug, tasks }) => [
      getRecordKey('done', slug),
      ...tasks.map(({ kind, id }) => getRecordKey(kind, slug, id)),
      ...tasks.filter(({ isLevel }) => isLevel).map(({ id }) => getRecordKey('revision', slug, id)),
    ]),
  ),
];

function readOutcome(store: ProgressStore, key: string): number | undefined {
  const record = store.get(key);
  if (!record) return undefined;
  if (getKind(key) === 'revision') return record.value as number;
  return isAchieved(record) ? 1 : isPending(record) ? undefined : 0;
}

function createRecordValue(key: string, outcome: number) {
  if (getKind(key) === 'revision') return outcome;
  if (getKind(key) !== 'answer') return outcome === 1;
  // Neither `given` counts as the learner's input, and a question shows no choice as theirs for `''`.
  return outcome === 1 ? { given: [], right: true } : { given: '', right: false };
}

function writeOutcome(store: ProgressStore, key: RecordKey, outcome: number) {
  // The reason keeps a displaced answer's text as a version. With a `savedAt` of 0, an imported original wins a merge.
  store.save(key, createRecordValue(key, outcome), 'import');
  const record = store.get(key);
  if (record) store.put(key, { ...record, savedAt: 0 });
}

/**
 * Writes each outcome in `state` whose record is absent from `store`. With `overwrite`, it also replaces a different route
 * and a record with a lower outcome, which predate the learner's work on another device.
 */
export function restoreOutcomes(
  store: ProgressStore,
  course: TrackedCourse,
  state: SuspendState,
  overwrite: boolean,
) {
  for (const key of listTrackedKeys(course)) {
    const outcome = state.outcomes.get(hashKey(key));
    if (outcome === undefined) continue;
    if (!store.get(key) || (overwrite && outcome > (readOutcome(store, key) ?? 0)))
      writeOutcome(store, key, outcome);
  }
  const routeId = ['', ...course.routes.map(({ id }) => id)].find((id) => hashKey(id) === state.routeHash);
  const localRouteId = store.get(ROUTE_KEY)?.value.id;
  if (routeId !== undefined && routeId !== localRouteId && (overwrite || localRouteId === undefined))
    store.save(ROUTE_KEY, { id: routeId });
}

export function collectOutcomes(store: ProgressStore, course: TrackedCourse) {
  const outcomes = new Map<string, number>();
  for (const key of listTrackedKeys(course)) {
    const outcome = readOutcome(store, key);
    if (outcome !== undefined) outcomes.set(hashKey(key), outcome);
  }
  const routeId = store.get(ROUTE_KEY)?.value.id;
  return { outcomes, routeHash: routeId === undefined ? '' : hashKey(routeId) };
}

/** Counts the chosen route, as the progress page does. `score` is a percentage, or `undefined` without tasks. */
export function computeResult(store: ProgressStore, { lessons, routes }: TrackedCourse) {
  const route = routes.find(({ id }) => id === store.get(ROUTE_KEY)?.value.id);
  const { scores } = summarizeProgress(store, selectRouteLessons(lessons, route));
  const achievedCount = scores.questions.achievedCount + scores.goals.achievedCount;
  const taskCount = scores.questions.totalCount + scores.goals.totalCount;
  return {
    isComplete: scores.lessons.achievedCount === scores.lessons.totalCount,
    score: taskCount > 0 ? Math.round((10_000 * achievedCount) / taskCount) / 100 : undefined,
  };
}
