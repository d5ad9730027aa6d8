import type { Course } from '#compiler/course/load-course.ts';
import { WIDGETS } from '#compiler/widgets/registry.ts';
import type { TaskDetails } from '#compiler/widgets/task-details.ts';
import type { LocaleConfig } from '#lib/i18n/translator.ts';
import { getRecordKey, type Answer } from '#lib/progress/records.ts';
import type { LessonLink, LessonPage, ProgressTask } from '#lib/site-data.ts';
import type { WidgetName } from '#lib/widget-data.ts';

export type ReportTask = ProgressTask & TaskDetails & { lesson: LessonLink };

const MAX_ANSWER_LENGTH = 2000;
const CHANGED_QUESTION = '(An answer to an earlier version of this question)';

/** Finds the widget that `task` belongs to among `widgets`, and returns its definition's description. */
function describeTask(task: ProgressTask, widgets: LessonPage['widgets'], locale: LocaleConfig): TaskDetails {
  function describeWith<Name extends WidgetName>(name: Name) {
    const data = widgets[name]?.[task.anchor];
    return data && WIDGETS[name].describeTask?.(data, task, locale);
  }
  const details = (Object.keys(widgets) as WidgetName[]).map(describeWith).find(Boolean);
  return details ?? { category: task.kind === 'goal' ? 'goal' : 'question' };
}

/** Lists the published lessons and their tasks, in course order. */
export function listCourseTasks({ outline, pages, siteMetadata }: Course) {
  const widgetsBySlug = new Map(pages.map(({ slug, widgets }) => [slug, widgets]));
  const lessons = outline.modules.flatMap((module) => module.lessons);
  const tasks = lessons.flatMap((lesson) =>
    lesson.tasks.map((task): ReportTask => ({
      ...task,
      lesson,
      ...describeTask(task, widgetsBySlug.get(lesson.slug) ?? {}, siteMetadata.locale),
    })),
  );
  return { lessons, tasks };
}

export const getTaskKey = ({ kind, lesson, id }: ReportTask) => getRecordKey(kind, lesson.slug, id);

/** Returns the mistakes in an incorrect answer, or the text of a written one. */
export function describeAnswer(task: ReportTask, answer: Answer): string[] {
  if (task.category === 'written') {
    const text = typeof answer.given === 'string' ? answer.given.trim() : '';
    return text ? [text.length > MAX_ANSWER_LENGTH ? `${text.slice(0, MAX_ANSWER_LENGTH)}…` : text] : [];
  }
  if (answer.right) return [];
  // An answer that is stored as incorrect has no mistake only if its question has been edited since.
  const mistakes = task.listMistakes?.(answer) ?? [];
  return mistakes.length > 0 ? [...new Set(mistakes)] : [CHANGED_QUESTION];
}
