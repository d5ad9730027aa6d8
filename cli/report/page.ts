import css from './page.css' with { type: 'text' };
import { formatNumber } from '#lib/i18n/translator.ts';
import type { LessonStatus } from '#lib/progress/summary.ts';
import { pluralize } from '../output.ts';
import {
  renderDifficulties,
  renderFailedScenarios,
  renderOverview,
  renderPredictions,
} from './difficulty-sections.ts';
import { html, renderBar, renderTable, type Content } from './markup.ts';
import type { FileNotice } from './read-exports.ts';
import { countStatus, SCORE_HEADINGS, type ClassResults } from './results.ts';
import { renderGoalTable, renderMissedQuestions, renderWrittenQuestions } from './task-sections.ts';

/** How every generated page starts. */
export const PAGE_PREFIX =
  '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta name="generator" content="turn-by-turn report">';

/** Later tables are collapsed, because a browser takes seconds to lay out thousands of rows. */
const LEARNERS_PER_TABLE = 200;

const LESSON_MARKERS: Record<LessonStatus, Content> = {
  done: html`<i class="done" role="img" aria-label="Done">✓</i>`,
  opened: html`<i class="opened" role="img" aria-label="Opened">○</i>`,
  unopened: html`<i role="img" aria-label="Not opened">·</i>`,
};

const NOTICE_HEADINGS: Record<FileNotice['kind'], string> = {
  skipped: 'Skipped',
  duplicate: 'Duplicates',
  merged: 'Merged',
  warning: 'Warnings',
};

function renderFigures({ learners }: ClassResults) {
  const figures = SCORE_HEADINGS.map(([name, heading]) => {
    const [mean = 0, max = 0] = (['achievedCount', 'totalCount'] as const).map(
      (field) => learners.reduce((sum, { scores }) => sum + scores[name][field], 0) / learners.length,
    );
    return (
      max > 0 &&
      html`<div><dt>${heading}</dt><dd><b>${mean.toFixed(1)}</b> of ${Number(max.toFixed(1))}${renderBar(max, mean)}</dd></div>`
    );
  });
  return html`<p class="label">Mean per learner, each on their route</p><dl class="figures">${figures}</dl>`;
}

function renderLessons({ lessons, learners }: ClassResults) {
  const rows = lessons.map(({ title }, lessonIndex) => {
    const statuses = learners.map(({ lessonStatuses }) => lessonStatuses[lessonIndex]);
    const [doneCount, openedCount] = [countStatus(statuses, 'done'), countStatus(statuses, 'opened')];
    return [
      html`${lessonIndex + 1}. <bdi>${title}</bdi>${renderBar(learners.length, doneCount, openedCount)}`,
      doneCount,
      openedCount,
      countStatus(statuses, 'unopened'),
    ];
  });
  return html`<p class="muted">A lesson is done once its checkbox is ticked, which completing its tasks also does. These counts include learners whose route omits the lesson.</p>
${renderTable('counts', ['Lesson', 'Done', 'Only opened', 'Not opened'], rows)}`;
}

function renderLearners({ lessons, learners }: ClassResults) {
  const headings = [
    'Learner',
    ...SCORE_HEADINGS.map(([, heading]) => heading),
    ...lessons.map(({ title }, index) => html`<abbr title="${title}">${index + 1}</abbr>`),
    html`Last activity <small>UTC</small>`,
  ];
  const rows = learners.map(({ file, label, routeTitle, scores, lessonStatuses, lastActivityDate }) => [
    html`<bdi title="${file}">${label}</bdi>${routeTitle && html`<small><bdi>${routeTitle}</bdi></small>`}`,
    ...SCORE_HEADINGS.map(([name]) => `${scores[name].achievedCount} of ${scores[name].totalCount}`),
    ...lessonStatuses.map((status) => LESSON_MARKERS[status]),
    lastActivityDate,
  ]);
  const tables = Array.from({ length: Math.ceil(rows.length / LEARNERS_PER_TABLE) }, (_, tableIndex) => {
    const start = tableIndex * LEARNERS_PER_TABLE;
    const end = Math.min(start + LEARNERS_PER_TABLE, rows.length);
    const table = html`<div class="scroller" role="group" aria-label="Completion by learner and lesson" tabindex="0">${renderTable('matrix', headings, rows.slice(start, end))}</div>`;
    if (tableIndex === 0) return table;
    return html`<details><summary>Learners ${start + 1} to ${end}, from <bdi>${learners[start]?.label}</bdi></summary>${table}</details>`;
  });
  return html`<p class="muted legend">The totals are those of each learner's progress page, for their route. The numbered columns are <a href="#lessons">the lessons</a>:
<span>${LESSON_MARKERS.done} done,</span> <span>${LESSON_MARKERS.opened} opened,</span> <span>${LESSON_MARKERS.unopened} not opened.</span></p>
${tables}`;
}

const renderNotices = ({ notices }: ClassResults) =>
  notices.length > 0 &&
  Object.entries(NOTICE_HEADINGS).map(([kind, heading]) => {
    const items = notices
      .filter((notice) => notice.kind === kind)
      .map(({ file, message }) => html`<li><code><bdi>${file}</bdi></code> <bdi>${message}</bdi></li>`);
    return items.length > 0 && html`<h3>${heading} (${items.length})</h3><ul class="files">${items}</ul>`;
  });

/** Formats a page that has no script and requests nothing. */
export function formatPage(results: ClassResults): string {
  const { course, learners, notices } = results;
  const sections = [
    { id: 'difficulties', title: 'Who struggled, and where', content: renderDifficulties(results) },
    { id: 'questions', title: 'Most-missed questions', content: renderMissedQuestions(results) },
    { id: 'scenarios', title: 'Where levels stop learners', content: renderFailedScenarios(results) },
    { id: 'predictions', title: 'Predictions', content: renderPredictions(results) },
    { id: 'learners', title: 'Learners', content: renderLearners(results) },
    { id: 'lessons', title: 'Lessons', content: renderLessons(results) },
    { id: 'written', title: 'Written answers', content: renderWrittenQuestions(results) },
    { id: 'goals', title: 'Goals', content: renderGoalTable(results, 'goal') },
    { id: 'exercises', title: 'Exercises', content: renderGoalTable(results, 'exercise') },
    { id: 'levels', title: 'Levels', content: renderGoalTable(results, 'level') },
    { id: 'files', title: 'Files to check', content: renderNotices(results) },
  ].filter(({ content }) => content);
  const skippedCount = notices.filter(({ kind }) => kind === 'skipped').length;
  const stylesheet = { source: css };
  const page = html`
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="robots" content="noindex">
<title>Class results · ${course.title}</title><style>${stylesheet}</style></head>
<body><header><p class="label"><bdi>${course.title}</bdi></p><h1>Class results</h1>
<p class="lead">${formatNumber(learners.length)} ${learners.length === 1 ? 'learner' : 'learners'} · self-reported${
    skippedCount > 0 && html` · <a href="#files">${pluralize(skippedCount, 'file')} skipped</a>`
  }</p>
${renderOverview(results)}
<p class="notice"><b>These results are self-reported.</b> Each comes from a file that a learner exported and could have edited.
Anyone who sent no file is not counted.</p>
${renderFigures(results)}
<nav aria-label="Sections">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav></header>
<main>${sections.map(
    ({ id, title, content }) =>
      html`<section id="${id}" aria-labelledby="${id}-title"><h2 id="${id}-title">${title}</h2>${content}</section>\n`,
  )}</main></body></html>\n`;
  return PAGE_PREFIX + page.source;
}
