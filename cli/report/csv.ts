import { stringify } from 'csv-stringify/sync';
import type { TaskCategory } from '#compiler/widgets/task-details.ts';
import type { TaskStatus } from '#lib/progress/task-status.ts';
import { stripControlCharacters } from '../output.ts';
import { listHistoryColumns } from './history-columns.ts';
import { countAchieved, countStatus, listTotals, type ClassResults, type TaskResult } from './results.ts';

const NAME_HEADING = 'Name (results are self-reported)';

/** How every generated CSV file starts. A spreadsheet that saves the file again removes the quotes. */
export const CSV_PREFIX = `\uFEFF"${NAME_HEADING}",`;

export const STATUS_LABELS: Record<TaskCategory, Partial<Record<TaskStatus, string>>> = {
  question: { achieved: 'correct', missed: 'incorrect' },
  written: { achieved: 'self-marked correct', missed: 'self-marked incorrect', pending: 'not marked' },
  goal: { achieved: 'met', missed: 'started' },
  exercise: { achieved: 'solved', missed: 'started' },
  level: { achieved: 'passed', missed: 'started' },
};

/** Covers what `escape_formulas` does not, since that option examines only the first character of a field. */
function escapeText(text: string): string {
  const line = stripControlCharacters(text.replace(/\s+/g, ' ')).trim();
  // A spreadsheet would convert a name such as 007, 1/2 or 1E5 to a number or a date.
  if (/^\d[\d .,:/%e+-]*$/i.test(line)) return `'${line}`;
  // In a locale whose list separator is ";", Excel starts a new cell after one, even between these quotes.
  return line.replace(/;(?=[ "]*[=+@＝＋＠－-])/g, ";'");
}

function formatTaskResult({ task, status, details }: TaskResult): string | undefined {
  const label = STATUS_LABELS[task.category][status];
  return details.length > 0 ? `${label}: ${details.join(' | ')}` : label;
}

/** Formats one row for each learner. The byte order mark makes Excel read the file as UTF-8. */
export function formatCsv(results: ClassResults): string {
  const { lessons, tasks, learners } = results;
  const historyColumns = listHistoryColumns(results);
  const totals = listTotals(tasks);
  const headings = [
    NAME_HEADING,
    'File',
    'Last activity (UTC)',
    `Lessons done (of ${lessons.length})`,
    ...totals.map(({ heading, taskCount }) => `${heading} (of ${taskCount})`),
    ...lessons.map(({ title }) => `Lesson: ${title}`),
    ...tasks.map(({ lesson, category, label }) => `${lesson.title} / ${category}: ${label}`),
    ...historyColumns.map(({ heading }) => heading),
  ];
  const rows = learners.map((learner) => [
    escapeText(learner.name ?? ''),
    escapeText(learner.file),
    learner.lastActivityDate,
    countStatus(learner.lessonStatuses, 'done'),
    ...totals.map(({ category }) => countAchieved(learner, category)),
    ...learner.lessonStatuses.map((status) => (status === 'unopened' ? undefined : status)),
    ...learner.taskResults.map(formatTaskResult).map((text) => text && escapeText(text)),
    ...historyColumns
      .map(({ getValue }) => getValue(learner))
      .map((value) => (typeof value === 'string' ? escapeText(value) : value)),
  ]);
  return stringify([headings.map(escapeText), ...rows], {
    bom: true,
    escape_formulas: true,
    quoted_string: true,
    record_delimiter: 'windows',
  });
}
