import type { Course } from '#compiler/course/load-course.ts';
import { labStrings } from '#lib/i18n/labs.ts';
import { questionStrings } from '#lib/i18n/questions.ts';
import { createTranslator, type LocaleConfig } from '#lib/i18n/translator.ts';
import type { Answer } from '#lib/progress/records.ts';
import type { LessonLink, LessonPage, ProgressTask } from '#lib/site-data.ts';
import type { WidgetData } from '#lib/widget-data.ts';
import { getDiagnosisId, STUCK_KINDS } from '#machines/trace/stuck.ts';

/** `written` is a question that the learner marks. */
export type TaskCategory = 'question' | 'written' | 'goal' | 'exercise' | 'level';

export interface ReportTask extends ProgressTask {
  lesson: LessonLink;
  category: TaskCategory;
  /** The text of each correct choice or placement of a question. */
  correctChoices?: string[];
  /** Describes each mistake in an incorrect answer to a question. */
  listMistakes?: (answer: Answer) => string[];
}

type TaskDetails = Omit<ReportTask, keyof ProgressTask | 'lesson'> & { label?: string };

const CHANGED_QUESTION = '(An answer to an earlier version of this question)';

function describeChoiceQuestion(choices: string[], correctIndexes: number[]): TaskDetails {
  function listMistakes({ given }: Answer): string[] {
    if (typeof given === 'string' || given.some((index) => choices[index] === undefined)) return [];
    return choices.flatMap((choice, index) => {
      if (!correctIndexes.includes(index)) return given.includes(index) ? choice : [];
      return correctIndexes.length > 1 && !given.includes(index) ? `Omitted: ${choice}` : [];
    });
  }
  const correctChoices = choices.filter((_, index) => correctIndexes.includes(index));
  return { category: 'question', correctChoices, listMistakes };
}

function describeSort({ labels, groups, correctGroups, order }: WidgetData['Sort']): TaskDetails {
  const formatPlacement = (caseIndex: number, groupIndex: number) =>
    `${labels[caseIndex]} → ${groups[groupIndex]}`;
  function listMistakes({ given, order: storedOrder = order }: Answer): string[] {
    if (typeof given === 'string') return [];
    return order.flatMap((sourceIndex, caseIndex) => {
      const groupIndex = given[storedOrder.indexOf(sourceIndex)] ?? -1;
      const isMistake = groups[groupIndex] !== undefined && groupIndex !== correctGroups[caseIndex];
      return isMistake ? formatPlacement(caseIndex, groupIndex) : [];
    });
  }
  const correctChoices = correctGroups.map((groupIndex, caseIndex) => formatPlacement(caseIndex, groupIndex));
  return { category: 'question', correctChoices, listMistakes };
}

/** Finds the widget that `task` belongs to among `widgets`, and reads its choices. */
function describeTask(task: ProgressTask, widgets: LessonPage['widgets'], locale: LocaleConfig): TaskDetails {
  const { anchor, id, kind, label } = task;
  const question = widgets.Question?.[anchor];
  if (question) return describeChoiceQuestion(question.choiceLabels, question.correctIndexes);
  const sort = widgets.Sort?.[anchor];
  if (sort) return describeSort(sort);
  const whatNext = widgets.WhatNext?.[anchor];
  if (whatNext) {
    const t = createTranslator(questionStrings, locale);
    const choices = whatNext.choices.map((calls) => calls.join(' + ') || t('closing'));
    return {
      ...describeChoiceQuestion(choices, [whatNext.correctIndex]),
      label: `${t('whatNext')} (${label}, step ${whatNext.step})`,
    };
  }
  const stuckCase = widgets.StuckLab?.[anchor]?.cases.find(
    (candidate) => getDiagnosisId(anchor, candidate.run.name, candidate.kind) === id,
  );
  if (stuckCase) {
    const t = createTranslator(labStrings, locale);
    const choices = STUCK_KINDS.map((stuckKind) => t(stuckKind));
    return {
      ...describeChoiceQuestion(choices, [STUCK_KINDS.indexOf(stuckCase.kind)]),
      label: `${t('whichKind')} (${label})`,
    };
  }
  if (widgets.Level?.[anchor]) return { category: 'level' };
  if (widgets.Exercise?.[anchor]) return { category: 'exercise' };
  if (widgets.Reveal?.[anchor]) return { category: 'written' };
  return { category: kind === 'goal' ? 'goal' : 'question' };
}

/** Lists the published lessons and their tasks, in course order. */
export function listCourseTasks({ outline, pages, shell }: Course) {
  const widgetsBySlug = new Map(pages.map(({ slug, widgets }) => [slug, widgets]));
  const lessons = outline.modules.flatMap((module) => module.lessons);
  const tasks = lessons.flatMap((lesson) =>
    lesson.tasks.map((task): ReportTask => ({
      ...task,
      lesson,
      ...describeTask(task, widgetsBySlug.get(lesson.slug) ?? {}, shell.locale),
    })),
  );
  return { lessons, tasks };
}

/** An answer that is stored as incorrect has no mistake only if its question has been edited since. */
export function describeMistakes(task: ReportTask, answer: Answer): string[] {
  const mistakes = task.listMistakes?.(answer) ?? [];
  return mistakes.length > 0 ? [...new Set(mistakes)] : [CHANGED_QUESTION];
}
