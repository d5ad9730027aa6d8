import type { Course } from '#compiler/course/load-course.ts';
import type { TaskCategory } from '#compiler/widgets/task-details.ts';
import { getRecordKey, type Answer } from '#lib/progress/records.ts';
import { getTaskStatus, type TaskStatus } from '#lib/progress/task-status.ts';
import type { LessonLink, SiteMetadata } from '#lib/site-data.ts';
import { pluralize } from '../output.ts';
import { getLastActivityMs, type Learner } from './learners.ts';
import type { FileNotice } from './read-exports.ts';
import { describeMistakes, listCourseTasks, type ReportTask } from './tasks.ts';

export type LessonStatus = 'done' | 'opened' | 'unopened';

export interface TaskResult {
  task: ReportTask;
  learnerLabel: string;
  status: TaskStatus;
  /** The mistakes in an incorrect answer, or the text of a written one. */
  details: string[];
}

/** `lessonStatuses` and `taskResults` are parallel to the `lessons` and `tasks` of `ClassResults`. */
export interface LearnerResult extends Omit<Learner, 'records'> {
  /** The UTC date of the latest record, or '' if there is none. */
  lastActivityDate: string;
  lessonStatuses: LessonStatus[];
  taskResults: TaskResult[];
}

export interface ClassResults {
  course: SiteMetadata;
  lessons: LessonLink[];
  tasks: ReportTask[];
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

const MAX_ANSWER_LENGTH = 2000;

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

const getTaskKey = ({ kind, lesson, id }: ReportTask) => getRecordKey(kind, lesson.slug, id);

function getLessonStatus({ records }: Learner, { slug }: LessonLink): LessonStatus {
  if (records.get(getRecordKey('done', slug))?.value === true) return 'done';
  return records.has(getRecordKey('visit', slug)) ? 'opened' : 'unopened';
}

function computeTaskResult({ records, label }: Learner, task: ReportTask): TaskResult {
  const status = getTaskStatus(records, task.lesson.slug, task);
  const result: TaskResult = { task, learnerLabel: label, status, details: [] };
  const answer = task.kind === 'answer' && (records.get(getTaskKey(task))?.value as Answer | undefined);
  if (!answer) return result;
  if (task.category !== 'written')
    return status === 'missed' ? { ...result, details: describeMistakes(task, answer) } : result;
  const text = typeof answer.given === 'string' ? answer.given.trim() : '';
  const excerpt = text.length > MAX_ANSWER_LENGTH ? `${text.slice(0, MAX_ANSWER_LENGTH)}…` : text;
  return { ...result, details: excerpt ? [excerpt] : [] };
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
  return {
    course: course.siteMetadata,
    lessons,
    tasks,
    learners: learners.map((learner) => ({
      file: learner.file,
      name: learner.name,
      label: learner.label,
      lastActivityDate: formatLastActivity(learner),
      lessonStatuses: lessons.map((lesson) => getLessonStatus(learner, lesson)),
      taskResults: tasks.map((task) => computeTaskResult(learner, task)),
    })),
    notices: [...notices, ...reportUnmatchedRecords(learners, tasks)],
  };
}
