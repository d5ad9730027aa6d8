import { expect, test } from 'vitest';
import { loadTestCourse } from '../course/fixtures/courses.ts';

const RUN = 'title: Fix\nworkspace: w\nprompt: Go\nturns:\n  - calls:\n      - read: a.py\n  - say: Done\n';

const loadLesson = (source, run = RUN) =>
  loadTestCourse({ 'one.mdx': source, 'runs/login.yaml': run, 'workspaces/w/a.py': 'x = 1\n' });
const listTaskIds = ({ outline }) => outline.modules[0].lessons[0].tasks.map(({ id }) => id);

const createQuestion = (props = '', prompt = 'Why?') =>
  `<Question${props}>\n${prompt}\n\n- [x] A\n  > Yes\n- [x] B\n  > Yes\n</Question>\n\n`;
const createGoal = (fields) => `  - { ${fields}, hint: Wait, happens: { asks: true } }\n`;

test.each([
  [
    '## Login\n\n<Stepper run="login" />',
    ':1:1 The id "login" of the heading is also used by <Stepper> on line 3',
  ],
  [
    '# Login\n\n<Stepper run="login" />',
    `:3:1 The id "login" of <Stepper> is also used by the lesson's title`,
  ],
  ['<div id="a" />\n\n<p id="a">x</p>', ':3:1 The id "a" of <p> is also used by <div> on line 1'],
  ['## Main content', `:1:1 The id "main-content" of the heading is also used by the page's layout`],
  [
    createQuestion(' id="a"').repeat(2),
    ':10:1 The id "a" of <Question> is also used by <Question> on line 1',
  ],
  [`${createQuestion(' id="a"')}## A prompt`, ':10:1 The id "a-prompt" of the heading'],
  [createQuestion(' multiple={false}'), ':1:1 This question has 2 correct choices'],
])('%j is one located error', async (source, expected) => {
  expect((await loadLesson(source)).formattedDiagnostics).toEqual([expect.stringContaining(expected)]);
});

test('two steppers of one run get distinct ids', async () => {
  const { formattedDiagnostics, pages } = await loadLesson(
    '<Stepper run="login" />\n\n<Stepper run="login" />',
  );
  expect([formattedDiagnostics, Object.keys(pages[0].widgets.Stepper)]).toEqual([[], ['login', 'login-2']]);
});

test('an id takes over the key of a reworded question and of a changed WhatNext', async () => {
  const ids = listTaskIds(await loadLesson(`${createQuestion()}<WhatNext run="login" step={1} />`));
  const edited = `${createQuestion(` id="${ids[0]}"`, 'How?')}<WhatNext id="${ids[1]}" run="login" step={2} />`;
  expect(listTaskIds(await loadLesson(edited))).toEqual(ids);
});

test('an id takes over the key of a reworded goal', async () => {
  const run = `${RUN}goals:\n${createGoal('id: Old text., text: New text.')}`;
  expect(listTaskIds(await loadLesson('<Stepper run="login" interactive />', run))).toEqual([
    'login/Old text.',
  ]);
});

test("a goal's id that equals another goal's key is a located error", async () => {
  const run = `${RUN}goals:\n${createGoal('text: A')}${createGoal('id: A, text: B')}`;
  const { formattedDiagnostics } = await loadLesson('<Stepper run="login" interactive />', run);
  expect(formattedDiagnostics).toEqual([
    expect.stringMatching(/login.yaml:10:\d+ Another goal also has the id "A"/),
  ]);
});
