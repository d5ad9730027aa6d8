import type { TaskCategory } from '#compiler/widgets/task-details.ts';
import { pluralize } from '../output.ts';
import { STATUS_LABELS } from './csv.ts';
import { formatPercent, html, renderBar, renderTable, type Content } from './markup.ts';
import { countResults, type ClassResults, type TaskResult } from './results.ts';
import type { ReportTask } from './tasks.ts';

const EXPANDED_QUESTION_COUNT = 6;
const MAX_LISTED_ANSWERS = 100;

/** Summarizes the class's results for each task in `category`. */
function summarizeTasks({ tasks, learners }: ClassResults, category: TaskCategory) {
  return tasks.flatMap((task, taskIndex) => {
    if (task.category !== category) return [];
    const results = learners.flatMap(({ taskResults }) => taskResults[taskIndex] ?? []);
    const [achievedCount, missedCount] = [countResults(results, 'achieved'), countResults(results, 'missed')];
    return { task, results, achievedCount, missedCount, answerCount: achievedCount + missedCount };
  });
}

type TaskSummary = ReturnType<typeof summarizeTasks>[number];

/** The text of a goal marks code with backticks. */
const renderInlineCode = (text: string) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));

const renderTaskLabel = ({ label, lesson, category }: ReportTask) =>
  html`<bdi>${category === 'goal' ? renderInlineCode(label) : label}</bdi> <small><bdi>${lesson.title}</bdi></small>`;

function renderMissedQuestion({ task, results, missedCount, answerCount }: TaskSummary) {
  const mistakeCounts = [
    ...Map.groupBy(
      results.flatMap(({ details }) => details),
      (mistake) => mistake,
    ),
  ]
    .map(([mistake, occurrences]) => ({ mistake, count: occurrences.length }))
    .sort((first, second) => second.count - first.count);
  const rows = mistakeCounts.map(({ mistake, count }) => [
    html`<bdi>${mistake}</bdi>${renderBar(answerCount, count)}`,
    count,
  ]);
  return html`<article class="card"><h3>${renderTaskLabel(task)}</h3>
<p><b class="incorrect">${missedCount} of ${answerCount}</b> who answered (${formatPercent(missedCount, answerCount)}) had it wrong.</p>
${renderTable('mistakes', ['Mistake', 'Learners'], rows)}
<ul class="correct" aria-label="Correct answer">${task.correctChoices?.map((choice) => html`<li><bdi>${choice}</bdi></li>`)}</ul>
</article>`;
}

export function renderMissedQuestions(classResults: ClassResults): Content {
  const questions = summarizeTasks(classResults, 'question');
  if (questions.length === 0) return undefined;
  const cards = questions
    .filter(({ missedCount }) => missedCount > 0)
    .sort((first, second) => second.missedCount - first.missedCount || first.answerCount - second.answerCount)
    .map(renderMissedQuestion);
  const collapsedCards = cards.splice(EXPANDED_QUESTION_COUNT);
  return html`<p class="muted">An export has only the last answer that a learner checked, and no first attempts. A mistake that was
corrected before the export is not counted here.</p>
${cards.length === 0 ? html`<p>No export has an incorrect answer.</p>` : html`<div class="cards">${cards}</div>`}
${
  collapsedCards.length > 0 &&
  html`<details><summary>${pluralize(collapsedCards.length, 'more question')} with an incorrect answer</summary><div class="cards">${collapsedCards}</div></details>`
}`;
}

const renderWrittenAnswer = ({ learnerLabel, status, details }: TaskResult) =>
  html`<li><b><bdi>${learnerLabel}</bdi></b> <span class="muted">${STATUS_LABELS.written[status]}</span><blockquote dir="auto">${details}</blockquote></li>`;

function renderWrittenQuestion({ task, results, achievedCount, missedCount }: TaskSummary) {
  const answers = results.filter(({ details }) => details.length > 0);
  const omittedCount = answers.splice(MAX_LISTED_ANSWERS).length;
  return html`<article class="card"><h3>${renderTaskLabel(task)}</h3>
<p>${achievedCount} self-marked correct, ${missedCount} incorrect, ${countResults(results, 'pending')} not marked.</p>
${
  answers.length > 0 &&
  html`<details><summary>${pluralize(answers.length + omittedCount, 'written answer')}</summary><ul class="answers">${answers.map(renderWrittenAnswer)}</ul>${
    omittedCount > 0 && html`<p class="muted">The CSV file has the other ${omittedCount}.</p>`
  }</details>`
}</article>`;
}

export function renderWrittenQuestions(classResults: ClassResults): Content {
  const cards = summarizeTasks(classResults, 'written').map(renderWrittenQuestion);
  return (
    cards.length > 0 &&
    html`<p class="muted">Learners mark these themselves, and can edit them after seeing the model answer.</p><div class="cards">${cards}</div>`
  );
}

const GOAL_TABLES = {
  goal: { headings: ['Goal', 'Met'], lead: 'Started: used the stepper, but has not met this goal.' },
  exercise: {
    headings: ['Exercise', 'Solved'],
    lead: 'Started: has a saved attempt, but has not solved it.',
  },
  level: { headings: ['Level', 'Passed'], lead: 'Started: has saved code, but has not passed.' },
};

export function renderGoalTable(classResults: ClassResults, category: keyof typeof GOAL_TABLES): Content {
  const { headings, lead } = GOAL_TABLES[category];
  const rows = summarizeTasks(classResults, category).map(({ task, results, achievedCount, missedCount }) => [
    [renderTaskLabel(task), renderBar(results.length, achievedCount, missedCount)],
    achievedCount,
    missedCount,
    countResults(results, 'unattempted'),
  ]);
  return (
    rows.length > 0 &&
    html`<p class="muted">${lead}</p>${renderTable('counts', [...headings, 'Started', 'Not started'], rows)}`
  );
}
