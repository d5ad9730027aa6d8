import { pluralize } from '../output.ts';
import { html, renderTable, type Content } from './markup.ts';
import { formatPredictionValue } from './predictions.ts';
import { listDifficulties, type ClassResults, type LearnerResult, type TaskResult } from './results.ts';
import { countOccurrences, rankMissedQuestions, renderTaskLabel, summarizeTasks } from './task-sections.ts';

const OVERVIEW_LEARNER_COUNT = 5;
const OVERVIEW_TASK_COUNT = 3;
const MAX_LISTED_LEARNERS = 200;

/** An incorrect answer without recorded failures counts as one. */
const countFailures = (results: TaskResult[]) =>
  results.reduce(
    (sum, { task, status, failureCount }) =>
      sum + (failureCount || Number(task.kind === 'answer' && status === 'missed')),
    0,
  );

/** Sorts the learners who had a difficulty by failed attempts at unresolved tasks, then unresolved and resolved tasks. */
const rankLearners = (learners: LearnerResult[]) =>
  learners
    .map((learner, index) => ({ learner, anchor: `learner-${index + 1}`, ...listDifficulties(learner) }))
    .filter(({ unresolved, resolved }) => unresolved.length + resolved.length > 0)
    .sort(
      (first, second) =>
        countFailures(second.unresolved) - countFailures(first.unresolved) ||
        second.unresolved.length - first.unresolved.length ||
        second.resolved.length - first.resolved.length,
    );

type RankedLearner = ReturnType<typeof rankLearners>[number];

const formatCounts = ({ unresolved, resolved }: RankedLearner) =>
  `${unresolved.length} unresolved, ${resolved.length} resolved`;

function describeDifficulty(result: TaskResult) {
  const { task, status, details, firstStatus, firstDetails, failureCount, hintCount, failedScenarios } =
    result;
  const { attemptCountBeforeSolution } = result;
  const isQuestion = task.category === 'question';
  return [
    failureCount > 0 && pluralize(failureCount, 'failed attempt'),
    hintCount > 0 && pluralize(hintCount, 'hint'),
    attemptCountBeforeSolution !== undefined &&
      `opened the example solution ${attemptCountBeforeSolution > 0 ? `after ${pluralize(attemptCountBeforeSolution, 'attempt')}` : 'before any attempt'}`,
    failedScenarios.length > 0 && `last failed at “${failedScenarios.at(-1)}”`,
    firstStatus === 'unknown' && 'first attempt unknown',
    isQuestion && firstStatus === 'missed' && `first answer: ${firstDetails.join(' | ')}`,
    isQuestion && status === 'missed' && `latest answer: ${details.join(' | ')}`,
    task.category === 'written' && 'self-marked incorrect',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Returns the levels that have a failed attempt, by the number of learners who have not passed since. */
const rankLevels = (classResults: ClassResults) =>
  summarizeTasks(classResults, 'level')
    .map(({ task, results }) => {
      const failedResults = results.filter(({ failedScenarios }) => failedScenarios.length > 0);
      const stops = failedResults.flatMap(({ status, failedScenarios }) =>
        status === 'achieved' ? [] : failedScenarios.slice(-1),
      );
      const failures = failedResults.flatMap(({ failedScenarios }) => [...new Set(failedScenarios)]);
      return {
        task,
        stopCount: stops.length,
        stops: countOccurrences(stops),
        failures: countOccurrences(failures),
      };
    })
    .filter(({ failures }) => failures.size > 0)
    .sort((first, second) => second.stopCount - first.stopCount);

function renderLearnerSummary(ranked: RankedLearner) {
  const [result] = [...ranked.unresolved, ...ranked.resolved];
  return html`<li><a href="#${ranked.anchor}"><b><bdi>${ranked.learner.label}</bdi></b></a> <span class="muted">${ranked.unresolved.length} unresolved</span>
${result && html`<span class="excerpt"><bdi>${result.task.label}</bdi></span><small class="excerpt"><bdi>${describeDifficulty(result)}</bdi></small>`}</li>`;
}

const renderOverviewCard = (title: string, items: Content[], emptyText: string, footer?: Content) =>
  html`<article class="card"><h2>${title}</h2>${items.length > 0 ? html`<ol>${items}</ol>` : html`<p>${emptyText}</p>`}${footer}</article>`;

export function renderOverview(classResults: ClassResults): Content {
  const { learners } = classResults;
  const ranking = rankLearners(learners);
  const countLearners = (predicate: (results: TaskResult[]) => boolean) =>
    learners.filter(({ taskResults }) => predicate(taskResults)).length;
  const unknownCount = countLearners((results) =>
    results.some(({ task, firstStatus }) => task.kind === 'answer' && firstStatus === 'unknown'),
  );
  const inactiveCount = countLearners((results) => results.every(({ status }) => status === 'unattempted'));
  const questions = rankMissedQuestions(classResults)
    .filter(({ firstMisses }) => firstMisses.length > 0)
    .slice(0, OVERVIEW_TASK_COUNT)
    .map(
      ({ task, firstMisses, knownCount }) =>
        html`<li><span class="excerpt"><bdi>${task.label}</bdi></span><small><a href="#questions">${firstMisses.length} of ${knownCount} first answers incorrect</a> · <bdi>${task.lesson.title}</bdi></small></li>`,
    );
  const levels = rankLevels(classResults)
    .filter(({ stopCount }) => stopCount > 0)
    .slice(0, OVERVIEW_TASK_COUNT)
    .map(({ task, stopCount, stops }) => {
      const [[scenario, count] = []] = stops;
      return html`<li><span class="excerpt"><bdi>${task.label}</bdi></span><small><a href="#scenarios">${pluralize(stopCount, 'learner')} stopped</a>, ${count} at “<bdi>${scenario}</bdi>”</small></li>`;
    });
  const unresolvedCount = ranking.filter(({ unresolved }) => unresolved.length > 0).length;
  const omittedCount = unresolvedCount - OVERVIEW_LEARNER_COUNT;
  const footer = html`<small>${omittedCount > 0 && html`<a href="#difficulties">${pluralize(omittedCount, 'more learner')} with an unresolved task.</a> In total, `}${unresolvedCount} of ${learners.length} with an unresolved task.
${inactiveCount > 0 && html`<a href="#learners">${inactiveCount} with no task attempted.</a>`}
${unknownCount > 0 && `${unknownCount} with older records, whose first answers are unknown.`}</small>`;
  return html`<div class="overview">${[
    renderOverviewCard(
      'Who needs help',
      ranking.slice(0, OVERVIEW_LEARNER_COUNT).map(renderLearnerSummary),
      'No started task has a recorded mistake or hint.',
      footer,
    ),
    renderOverviewCard('Hardest questions', questions, 'No incorrect first answer is recorded.'),
    levels.length > 0 && renderOverviewCard('Hardest levels', levels, ''),
  ]}</div>`;
}

export function renderDifficulties({ learners }: ClassResults): Content {
  const ranking = rankLearners(learners);
  const omittedCount = ranking.splice(MAX_LISTED_LEARNERS).length;
  const renderResult = (result: TaskResult) =>
    html`<li>${renderTaskLabel(result.task)}<small><b class="${result.difficulty}">${result.difficulty}</b> · <bdi>${describeDifficulty(result)}</bdi></small></li>`;
  return (
    ranking.length > 0 &&
    html`<p class="muted">The started tasks in which each learner made a mistake, used a hint or opened the example solution before passing. A task is resolved if it is now correct, solved or passed.</p>
${ranking.map(
  (ranked) =>
    html`<details><summary><bdi>${ranked.learner.label}</bdi>: ${formatCounts(ranked)}</summary><ul class="answers" id="${ranked.anchor}">${[...ranked.unresolved, ...ranked.resolved].map(renderResult)}</ul></details>`,
)}${omittedCount > 0 && html`<p class="muted">The CSV file has the other ${omittedCount}.</p>`}`
  );
}

export function renderFailedScenarios(classResults: ClassResults): Content {
  const cards = rankLevels(classResults).map(({ task, stops, failures }) => {
    const rows = [...failures].map(([scenario, count]) => [
      html`<bdi>${scenario}</bdi>`,
      count,
      stops.get(scenario) ?? 0,
    ]);
    return html`<article class="card"><h3>${renderTaskLabel(task)}</h3>${renderTable('mistakes', ['Scenario', 'Failed', 'Stopped'], rows)}</article>`;
  });
  return (
    cards.length > 0 &&
    html`<p class="muted">Failed: learners with an attempt that ended at this scenario. Stopped: those whose latest attempt did, and who have not passed.
Older records have no scenarios.</p><div class="cards">${cards}</div>`
  );
}

export function renderPredictions({ predictions, learners }: ClassResults): Content {
  const cards = predictions.flatMap((prediction, index) => {
    const results = learners.flatMap(({ predictionResults }) => predictionResults[index] ?? []);
    if (results.length === 0) return [];
    const { matched = [], differed = [], skipped = [] } = Object.groupBy(results, ({ status }) => status);
    const rows = [...countOccurrences(differed.flatMap(({ given }) => given ?? []))]
      .slice(0, 5)
      .map(([given, count]) => [html`<bdi>${given}</bdi>`, count]);
    return html`<article class="card"><h3>${renderTaskLabel(prediction)}</h3>
<p>Result: <b><bdi>${formatPredictionValue(prediction, prediction.result)}</bdi></b>. ${matched.length} matched it, ${differed.length} differed, ${skipped.length} skipped.</p>
${rows.length > 0 && renderTable('mistakes', ['Most common other predictions', 'Learners'], rows)}</article>`;
  });
  return (
    cards.length > 0 &&
    html`<p class="muted">Predictions are not graded, and count in no total.</p><div class="cards">${cards}</div>`
  );
}
