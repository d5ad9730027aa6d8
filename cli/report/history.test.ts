import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { loadCourse } from '#compiler/course/load-course.ts';
import { createExportText, openStore } from '#lib/progress/fixtures/store.ts';
import { selectRouteLessons, summarizeProgress } from '#lib/progress/summary.ts';
import { exportProgress, parseExport } from '#lib/progress/transfer.ts';
import { openCourse } from '../paths.ts';
import { listHistoryColumns } from './history-columns.ts';
import { formatPage } from './page.ts';
import { listPredictions } from './predictions.ts';
import { computeClassResults } from './results.ts';
import { getTaskKey, listCourseTasks } from './tasks.ts';

let course, lessons, tasks, question, level;

beforeAll(async () => {
  course = await loadCourse(openCourse('content'), {});
  ({ lessons, tasks } = listCourseTasks(course));
  question = tasks.find(({ category }) => category === 'question');
  level = tasks.find(({ category }) => category === 'level');
}, 120_000);

const parseLearner = (label, text) => ({ ...parseExport('c', text), label, file: `${label}.json` });

function createLearner(label, values) {
  const records = Object.entries(values).map(([key, value]) => [key, { format: 2, savedAt: 1, value }]);
  return parseLearner(label, createExportText(Object.fromEntries(records), { version: 2 }));
}

/** Returns the value of the first column with each of `headingPrefixes` that has one. */
function getCells(values, ...headingPrefixes) {
  const results = computeClassResults(course, [createLearner('Ana', values)], []);
  return headingPrefixes.map((prefix) =>
    listHistoryColumns(results)
      .filter(({ heading }) => heading.startsWith(prefix))
      .map(({ getValue }) => getValue(results.learners[0]))
      .find((value) => value !== undefined),
  );
}

const createCorrectedAnswer = () => ({
  [getTaskKey(question)]: { given: [0], right: true },
  [`submissions:${getTaskKey(question)}`]: [
    { at: 1, given: [[0, 1].find((index) => question.listMistakes({ given: [index] })[0])], right: false },
    { at: 2, right: true },
    { at: 3, right: false },
    { at: 4, right: true },
  ],
});

const createFailedLevel = () => ({
  [`hints:${level.lesson.slug}/${level.id}`]: 2,
  [`submissions:${getTaskKey(level)}`]: ['A', 'A', '<B>'].map((scenario, at) => ({
    at,
    right: false,
    scenario,
  })),
});

test('a corrected answer has its first mistake, and attempts up to the first correct one', () => {
  expect(getCells(createCorrectedAnswer(), 'First answer:', 'Attempts', 'Resolved', 'Unresolved')).toEqual([
    expect.stringMatching(/^incorrect: [^(]/),
    2,
    1,
    0,
  ]);
});

test('a correct answer without submissions has an unknown first answer', () => {
  const values = { [getTaskKey(question)]: { given: [0], right: true } };
  expect(
    getCells(values, 'First answer:', 'Attempts', 'First answers correct', 'First answers unknown'),
  ).toEqual(['unknown', 'unknown', 0, 1]);
});

test('a failed level has its attempts, hints and scenarios', () => {
  expect(getCells(createFailedLevel(), 'Attempts', 'Hints', 'Failed scenarios', 'Unresolved')).toEqual([
    3,
    2,
    'A | A | <B>',
    1,
  ]);
});

test.each([
  [(result) => ({ given: `0${result}.0` }), /^matched/],
  [() => ({ given: '987' }), /^differed: 987$/],
  [() => ({}), /^skipped$/],
])('a numeric prediction is compared with the result (%#)', (createValue, expected) => {
  const { lesson, id, result } = listPredictions(course, lessons).find(({ choices }) => !choices[0]);
  expect(getCells({ [`prediction:${lesson.slug}/${id}`]: createValue(result) }, 'Prediction')[0]).toMatch(
    expected,
  );
});

test('the overview ranks unresolved above resolved tasks, and omits a learner with neither', () => {
  const learners = [
    createLearner('Ana', createCorrectedAnswer()),
    createLearner('Bo', createFailedLevel()),
    createLearner('Cyril', {}),
  ];
  const [overview, sections] = formatPage(computeClassResults(course, learners, [])).split('<main>');
  expect(overview).toMatch(
    />Bo<[^]*>Ana<[^]*1 of 1 first answers incorrect[^]*1 learner stopped.*&#60;B&#62;/,
  );
  expect(overview).not.toContain('Cyril');
  expect(sections).toContain('Cyril');
});

const formatOverview = (valuesByLabel) =>
  formatPage(
    computeClassResults(
      course,
      Object.entries(valuesByLabel).map(([label, values]) => createLearner(label, values)),
      [],
    ),
  ).split('<main>')[0];

const createHint = () => ({ [`hints:${level.lesson.slug}/${level.id}`]: 1 });
const createStartedLevel = () => ({ [level.inputKeys[0]]: { text: 'pass' } });

test('a hint makes a task unresolved only if the task is started', () => {
  expect(getCells(createHint(), 'Hints', 'Unresolved', 'Resolved')).toEqual([1, 0, 0]);
  expect(getCells({ ...createHint(), ...createStartedLevel() }, 'Unresolved')).toEqual([1]);
});

test('failed attempts at an unresolved task rank above a hint and a corrected answer', () => {
  const Ben = { ...createCorrectedAnswer(), ...createHint(), ...createStartedLevel() };
  expect(formatOverview({ Ben, Cy: createFailedLevel() })).toMatch(/>Cy<[^]*>Ben</);
});

test.each([
  [5, undefined],
  [7, '2 more learners'],
])('with %i unresolved learners, the overview omits %s', (length, expectedText) => {
  const entries = Array.from({ length }, (_, index) => [`L${index}`, createFailedLevel()]);
  expect(formatOverview(Object.fromEntries(entries)).match(/\d+ more learners?/)?.[0]).toBe(expectedText);
});

test('a solution that was opened before the first attempt is in the CSV columns and the page', () => {
  const goalKey = getTaskKey(level);
  const passed = { [goalKey]: true, [`submissions:${goalKey}`]: [{ at: 2, right: true }] };
  const opened = { ...passed, [`submissions:solution:${goalKey}`]: [{ at: 1 }] };
  expect([passed, opened].flatMap((values) => getCells(values, 'Attempts before'))).toEqual([undefined, 0]);
  expect(formatOverview({ Ada: opened })).toContain('opened the example solution before any attempt');
});

test('the report of an export has the totals of the progress page, on every route', () => {
  const entries = [
    ...lessons.flatMap(({ slug }) => [true, false].map((isDone) => [`done:${slug}`, isDone])),
    ...tasks.flatMap((task) =>
      (task.kind === 'goal' ? [true] : [true, false].map((right) => ({ given: [0], right }))).map((value) => [
        getTaskKey(task),
        value,
      ]),
    ),
  ];
  const { routes } = course.outline;
  const arbitraryRouteId = fc.constantFrom('', 'removed', ...routes.map(({ id }) => id));
  const property = fc.property(fc.shuffledSubarray(entries), arbitraryRouteId, (savedEntries, routeId) => {
    const store = openStore();
    for (const [key, value] of [...savedEntries.slice(0, 40), ['route:_course', { id: routeId }]])
      store.save(key, value);
    const route = routes.find(({ id }) => id === routeId);
    const [learner] = computeClassResults(
      course,
      [parseLearner('Ana', exportProgress(store, 'c'))],
      [],
    ).learners;
    expect(learner.scores).toEqual(summarizeProgress(store, selectRouteLessons(lessons, route)).scores);
    expect(learner.scores.lessons.totalCount).toBe((route?.lessons ?? lessons).length);
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});
