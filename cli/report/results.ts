import type { Course } from '#compiler/course/load-course.ts';
import type { TaskCategory } from '#compiler/widgets/task-details.ts';
import { ROUTE_KEY, type Answer, type RecordValues } from '#lib/progress/records.ts';
import {
  getLessonStatus,
  selectRouteLessons,
  summarizeProgress,
  type LessonStatus,
} from '#lib/progress/summary.ts';
import { getTaskStatus, type TaskStatus } from '#lib/progress/task-status.ts';
import type { LessonLink, SiteMetadata } from '#lib/site-data.ts';
import { pluralize } from '../output.ts';
import { computeTaskHistory, type TaskHistory } from './history.ts';
import {
  computePredictionResult,
  listPredictions,
  type PredictionResult,
  type ReportPrediction,
} from './predictions.ts';
import { getLastActivityMs, type Learner } from './learners.ts';
import type { FileNotice } from './read-exports.ts';
import { describeAnswer, getTaskKey, listCourseTasks, type ReportTask } from './tasks.ts';

export interface TaskResult extends TaskHistory {
  task: ReportTask;
  learnerLabel: string;
  status: TaskStatus;
  /** The mistakes in an incorrect answer, or the text of a written one. */
  details: string[];
}

/** The arrays are parallel to the `lessons`, `tasks` and `predictions` of `ClassResults`. */
export interface LearnerResult extends Omit<Learner, 'records'> {
  /** The UTC date of the latest record, or '' if there is none. */
  lastActivityDate: string;
  lessonStatuses: LessonStatus[];
  taskResults: TaskResult[];
  predictionResults: (PredictionResult | undefined)[];
  /** `undefined` for the whole course. */
  routeTitle?: string;
  /** The totals on the learner's progress page. */
  scores: ReturnType<typeof summarizeProgress>['scores'];
}

export interface ClassResults {
  course: SiteMetadata;
  lessons: LessonLink[];
  tasks: ReportTask[];
  predictions: ReportPrediction[];
  learners: LearnerResult[];
  notices: FileNotice[];
}

/** The heading of each category's total, in column order. */
const TOTAL_HEADINGS: Record<TaskCategory, string> = {
  question: 'Questions correct',
  written: 'Self-marked correct',
  goal: 'Goals met',
  exercise: 'Exercises solved',
  level: 'Levels passed',
};

/** The headings of `LearnerResult.scores`, in column order. */
export const SCORE_HEADINGS = [
  ['lessons', 'Lessons done'],
  ['questions', 'Questions right'],
  ['goals', 'Goals met'],
] as const;

/** Groups a learner's tasks by difficulty, with the most failed attempts and hints first. */
export function listDifficulties({ taskResults }: LearnerResult) {
  const results = taskResults
    .filter(({ difficulty }) => difficulty)
    .sort((first, second) => second.failureCount + second.hintCount - first.failureCount - first.hintCount);
  const { unresolved = [], resolved = [] } = Object.groupBy(
    results,
    ({ difficulty }) => difficulty ?? 'resolved',
  );
  return { unresolved, resolved };
}

export const countStatus = <Status>(statuses: Status[], expected: Status) =>
  statuses.filter((status) => status === expected).length;

export const countResults = (results: TaskResult[], expected: TaskStatus) =>
  results.filter(({ status }) => status === expected).length;

export const countAchieved = ({ taskResults }: LearnerResult, category: TaskCategory) =>
  taskResults.filter(({ task, status }) => task.category === category && status === 'achieved').length;

/** Lists the categories that the course has tasks in. */
export const listTotals = (tasks: ReportTask[]) =>
  (Object.keys(TOTAL_HEADINGS) as TaskCategory[])
    .map((category) => ({
      category,
      heading: TOTAL_HEADINGS[category],
      taskCount: tasks.filter((task) => task.category === category).length,
    }))
    .filter(({ taskCount }) => taskCount > 0);

function computeTaskResult({ records, label }: Learner, task: ReportTask): TaskResult {
  const status = getTaskStatus(records, task.lesson.slug, task);
  const answer = task.kind === 'answer' && (records.get(getTaskKey(task))?.value as Answer | undefined);
  const details = answer ? describeAnswer(task, answer) : [];
  return { task, learnerLabel: label, status, details, ...computeTaskHistory(records, task, status) };
}

function formatLastActivity({ records }: Learner): string {
  const date = new Date(getLastActivityMs(records));
  return date.getTime() > 0 ? date.toISOString().replace(/T.*/, '') : '';
}

/** Warns about each learner who has answers or goals that match none of `tasks`. */
function reportUnmatchedRecords(learners: Learner[], tasks: ReportTask[]): FileNotice[] {
  const knownKeys = new Set<string>(tasks.flatMap((task) => [getTaskKey(task), ...(task.inputKeys ?? [])]));
  return learners.flatMap(({ file, records }): FileNotice[] => {
    const unmatchedKeys = [...records.keys()].filter(
      (key) => /^(answer|goal|code):/.test(key) && !knownKeys.has(key),
    );
    const message = `Not counted: ${pluralize(unmatchedKeys.length, 'record')} of questions or goals that are not in the course now, in its default language.`;
    return unmatchedKeys.length > 0 ? [{ file, kind: 'warning', message }] : [];
  });
}

export function computeClassResults(
  course: Course,
  learners: Learner[],
  notices: FileNotice[],
): ClassResults {
  const { lessons, tasks } = listCourseTasks(course);
  const predictions = listPredictions(course, lessons);
  function summarizeRoute({ records }: Learner) {
    const choice = records.get(ROUTE_KEY)?.value as RecordValues['route'] | undefined;
    const route = course.outline.routes.find(({ id }) => id === choice?.id);
    return {
      routeTitle: route?.title,
      scores: summarizeProgress(records, selectRouteLessons(lessons, route)).scores,
    };
  }
  return {
    predictions,
    course: course.siteMetadata,
    lessons,
    tasks,
    learners: learners.map((learner) => ({
      file: learner.file,
      name: learner.name,
      label: learner.label,
      lastActivityDate: formatLastActivity(learner),
      lessonStatuses: lessons.map((lesson) => getLessonStatus(learner.records, lesson.slug)),
      predictionResults: predictions.map((prediction) =>
        computePredictionResult(learner.records, prediction),
      ),
      ...summarizeRoute(learner),
      taskResults: tasks.map((task) => computeTaskResult(learner, task)),
    })),
    notices: [...notices, ...reportUnmatchedRecords(learners, tasks)],
  };
}
