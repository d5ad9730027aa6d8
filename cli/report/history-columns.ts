import type { TaskCategory } from '#compiler/widgets/task-details.ts';
import { formatPredictionValue } from './predictions.ts';
import { SCORE_HEADINGS, type ClassResults, type LearnerResult, type TaskResult } from './results.ts';

type CellValue = string | number | undefined;

interface Column {
  heading: string;
  getValue(learner: LearnerResult): CellValue;
}

const FIRST_STATUS_LABELS = {
  achieved: 'correct',
  missed: 'incorrect',
  pending: 'written',
  unknown: 'unknown',
};

const TASK_FIELDS = {
  'First answer': ({ firstStatus, firstDetails }) =>
    firstStatus && [FIRST_STATUS_LABELS[firstStatus], firstDetails.join(' | ')].filter(Boolean).join(': '),
  Attempts: ({ firstStatus, attemptCount }) =>
    firstStatus === 'unknown' ? 'unknown' : attemptCount || undefined,
  Hints: ({ hintCount }) => hintCount || undefined,
  'Attempts before opening the solution': ({ attemptCountBeforeSolution }) => attemptCountBeforeSolution,
  'Failed scenarios': ({ failedScenarios }) => failedScenarios.join(' | ') || undefined,
} satisfies Record<string, (result: TaskResult) => CellValue>;

const FIELDS_BY_CATEGORY: Record<TaskCategory, (keyof typeof TASK_FIELDS)[]> = {
  question: ['First answer', 'Attempts'],
  written: ['First answer'],
  goal: [],
  exercise: ['Attempts', 'Hints'],
  level: ['Attempts', 'Hints', 'Failed scenarios', 'Attempts before opening the solution'],
};

const createCountColumn = (heading: string, predicate: (result: TaskResult) => boolean): Column => ({
  heading,
  getValue: ({ taskResults }) => taskResults.filter(predicate).length,
});

/** Lists the CSV columns that follow the current status of each task. */
export const listHistoryColumns = ({ tasks, predictions }: ClassResults): Column[] => [
  { heading: 'Route', getValue: ({ routeTitle }) => routeTitle },
  ...SCORE_HEADINGS.flatMap(([name, heading]): Column[] => [
    { heading: `On route: ${heading}`, getValue: ({ scores }) => scores[name].achievedCount },
    { heading: `On route: ${name} in total`, getValue: ({ scores }) => scores[name].totalCount },
  ]),
  createCountColumn('Unresolved tasks', ({ difficulty }) => difficulty === 'unresolved'),
  createCountColumn('Resolved tasks', ({ difficulty }) => difficulty === 'resolved'),
  ...(['achieved', 'missed', 'unknown'] as const).map((status) =>
    createCountColumn(
      `First answers ${FIRST_STATUS_LABELS[status]}`,
      ({ task, firstStatus }) => task.category === 'question' && firstStatus === status,
    ),
  ),
  ...tasks.flatMap(({ lesson, category, label }, index) =>
    FIELDS_BY_CATEGORY[category].map((field): Column => ({
      heading: `${field}: ${lesson.title} / ${label}`,
      getValue: ({ taskResults }) => taskResults[index] && TASK_FIELDS[field](taskResults[index]),
    })),
  ),
  ...predictions.map((prediction, index): Column => ({
    heading: `Prediction: ${prediction.lesson.title} / ${prediction.label} (result: ${formatPredictionValue(prediction, prediction.result)})`,
    getValue({ predictionResults }) {
      const result = predictionResults[index];
      return result?.given ? `${result.status}: ${result.given}` : result?.status;
    },
  })),
];
