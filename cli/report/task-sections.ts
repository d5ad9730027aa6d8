import type { TaskCategory } from '#compiler/widgets/task-details.ts';
import { pluralize } from '../output.ts';
import { STATUS_LABELS } from './csv.ts';
import { formatPercent, html, renderBar, renderTable, type Content } from './markup.ts';
import { countResults, type ClassResults, type TaskResult } from './results.ts';
import type { ReportTask } from './tasks.ts';

const EXPANDED_QUESTION_COUNT = 6;
const MAX_LISTED_ANSWERS = 100;

/** Summarizes the class's results for each task in `category`. */
export function summarizeTasks({ tasks, learners }: ClassResults, category: TaskCategory) {
  return tasks.flatMap((task, taskIndex) => {
    if (task.category !== category) return [];
    const results = learners.flatMap(({ taskResults }) => taskResults[taskIndex] ?? []);
    const [achievedCount, missedCount] = [countResults(results, 'achieved'), countResults(results, 'missed')];
    return { task, results, achievedCount, missedCount };
  });
}

type TaskSummary = ReturnType<typeof summarizeTasks>[number];

/** The text of a goal marks code with backticks. */
const renderInlineCode = (text: string) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));

export const renderTaskLabel = ({
  label,
  lesson,
  category,
}: Pick<ReportTask, 'label' | 'lesson'> & Partial<ReportTask>) =>
  html`<bdi>${category === 'goal' ? renderInlineCode(label) : label}</bdi> <small><bdi>${lesson.title}</bdi></small>`;

/** Maps each distinct value to its number of occurrences, most frequent first. */
export const countOccurrences = (values: string[]) =>
  new Map(
    [...Map.groupBy(values, (value) => value)]
      .map(([value, occurrences]) => [value, occurrences.length] as const)
      .sort(([, firstCount], [, secondCount]) => secondCount - firstCount),
  );

/** Ranks questions by incorrect first answers, and then by incorrect latest answers whose first is unknown. */
export const rankMissedQuestions = (classResults: ClassResults) =>
  summarizeTasks(classResults, 'question')
    .map(({ task, results }) => {
      const {
        achieved = [],
        missed = [],
        unknown = [],
      } = Object.groupBy(results, ({ firstStatus }) => firstStatus ?? 'none');
      return {
        task,
        firstMisses: missed,
        knownCount: achieved.length + missed.length,
        latestMisses: unknown.filter(({ status }) => status === 'missed'),
        unknownCount: unknown.length,
      };
    })
    .filter(({ firstMisses, latestMisses }) => firstMisses.length + latestMisses.length > 0)
    .sort(
      (first, second) =>
        second.firstMisses.length - first.firstMisses.length ||
        second.latestMisses.length - first.latestMisses.length ||
        first.knownCount - second.knownCount,
    );

function renderMistakes(heading: string, mistakes: string[], answerCount: number) {
  const rows = [...countOccurrences(mistakes)].map(([mistake, count]) => [
    html`<bdi>${mistake}</bdi>${renderBar(answerCount, count)}`,
    count,
  ]);
  return rows.length > 0 && renderTable('mistakes', [heading, 'Learners'], rows);
}

function renderMissedQuestion(question: ReturnType<typeof rankMissedQuestions>[number]) {
  const { task, firstMisses, knownCount, latestMisses, unknownCount } = question;
  return html`<article class="card"><h3>${renderTaskLabel(task)}</h3>
${
  knownCount > 0 &&
  html`<p><b class="incorrect">${firstMisses.length} of ${knownCount}</b> first answers (${formatPercent(firstMisses.length, knownCount)}) were incorrect.
Correct now: ${countResults(firstMisses, 'achieved')} of those.</p>`
}
${renderMistakes(
  'Mistake in the first answer',
  firstMisses.flatMap(({ firstDetails }) => firstDetails),
  knownCount,
)}
${unknownCount > 0 && html`<p class="muted">First answer unknown for ${pluralize(unknownCount, 'learner')}. Their latest answer is incorrect in ${latestMisses.length} of ${unknownCount}.</p>`}
${renderMistakes(
  'Mistake in the latest answer',
  latestMisses.flatMap(({ details }) => details),
  unknownCount,
)}
<ul class="correct" aria-label="Correct answer">${task.correctChoices?.map((choice) => html`<li><bdi>${choice}</bdi></li>`)}</ul>
</article>`;
}

export function renderMissedQuestions(classResults: ClassResults): Content {
  if (!classResults.tasks.some(({ category }) => category === 'question')) return undefined;
  const cards = rankMissedQuestions(classResults).map(renderMissedQuestion);
  const collapsedCards = cards.splice(EXPANDED_QUESTION_COUNT);
  return html`<p class="muted">Ranked by incorrect first answers, including those corrected later. An older record has only the latest answer,
so its first answer counts as neither correct nor incorrect.</p>
${cards.length === 0 ? html`<p>No export has an incorrect answer.</p>` : html`<div class="cards">${cards}</div>`}
${
  collapsedCards.length > 0 &&
  html`<details><summary>${pluralize(collapsedCards.length, 'more question')} with an incorrect answer</summary><div class="cards">${collapsedCards}</div></details>`
}`;
}

const renderWrittenAnswer = ({ learnerLabel, status, details, firstDetails }: TaskResult) =>
  html`<li><b><bdi>${learnerLabel}</bdi></b> <span class="muted">${STATUS_LABELS.written[status]}</span><blockquote dir="auto">${details}</blockquote>${firstDetails[0] !== undefined && firstDetails[0] !== details[0] && html`<small>Earliest recorded answer</small><blockquote dir="auto">${firstDetails}</blockquote>`}</li>`;

function renderWrittenQuestion({ task, results, achievedCount, missedCount }: TaskSummary) {
  const answers = results.filter(({ details, firstDetails }) => details.length + firstDetails.length > 0);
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
  goal: {
    headings: ['Goal', 'Met', 'Started', 'Not started'],
    lead: 'Started: used the stepper, but has not met this goal.',
  },
  exercise: {
    headings: ['Exercise', 'Solved', 'Started', 'Not started', 'Used hints'],
    lead: 'Started: has a saved attempt, but has not solved it.',
  },
  level: {
    headings: ['Level', 'Passed', 'Started', 'Not started', 'Used hints', 'Opened solution'],
    lead: 'Started: has saved code, but has not passed. Opened solution: opened the example solution before any pass.',
  },
};

export function renderGoalTable(classResults: ClassResults, category: keyof typeof GOAL_TABLES): Content {
  const { headings, lead } = GOAL_TABLES[category];
  const rows = summarizeTasks(classResults, category).map(({ task, results, achievedCount, missedCount }) => [
    [renderTaskLabel(task), renderBar(results.length, achievedCount, missedCount)],
    achievedCount,
    missedCount,
    countResults(results, 'unattempted'),
    ...(category === 'goal' ? [] : [results.filter(({ hintCount }) => hintCount > 0).length]),
    ...(category === 'level'
      ? [results.filter((result) => result.attemptCountBeforeSolution !== undefined).length]
      : []),
  ]);
  return rows.length > 0 && html`<p class="muted">${lead}</p>${renderTable('counts', headings, rows)}`;
}
