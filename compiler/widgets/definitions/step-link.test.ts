import { expect, test } from 'vitest';
import { loadTestCourse } from '../../course/fixtures/courses.ts';

const RUN = 'title: R\nprompt: Go\nworkspace: w\nturns:\n  - calls: [{ read: a }]\n  - say: Done\n';
const loadLesson = (source) =>
  loadTestCourse({ 'runs/r.yaml': RUN, 'workspaces/w/a': 'x\n', 'one.mdx': source });

test('"show" hides what it does not list, and records when a part appears', async () => {
  const { hiddenControls, firstSteps } = (await loadLesson('<Stepper run="r" show="Messages, code @ 2" />'))
    .pages[0].widgets.Stepper.r;
  expect(hiddenControls).toEqual(expect.arrayContaining(['view', 'beats', 'play', 'tokens']));
  expect([hiddenControls.includes('diagram'), firstSteps]).toEqual([false, { code: 2 }]);
});

test('a stepper without "show" has every part', async () => {
  expect(
    (await loadLesson('<Stepper run="r" hide="play" />')).pages[0].widgets.Stepper.r.hiddenControls,
  ).toEqual(['play']);
});

test('a link belongs to the stepper before it', async () => {
  const source =
    '<Stepper run="r" />\n\n<Stepper run="r" id="b" />\n\nA <StepLink step={2} part="code">b</StepLink>\n\n<Stepper run="r" id="c" />';
  expect(Object.values((await loadLesson(source)).pages[0].widgets.StepLink)).toEqual([
    { href: '#run=b&step=2&part=code' },
  ]);
});

test.each([
  ['A <StepLink step={1}>b</StepLink>', /has no stepper/],
  ['<Stepper run="r" />\n\nA <StepLink step={4}>b</StepLink>', /:3:3 .*no step 4.*up to 3/],
  [
    '<Stepper run="r" show="code@3" />\n\nA <StepLink step={2} part="code">b</StepLink>',
    /does not show "code" at step 2/,
  ],
  ['<Stepper run="r" show="diagram" />\n\nA <StepLink view="table">b</StepLink>', /does not show "view"/],
  ['<Stepper run="r" show="diagam" />', /:1:\d+ .*diagram/],
  ['<Stepper run="r" show="link@2" />', /"link" cannot appear/],
  ['<Walkthrough>\n\nText\n\n</Walkthrough>', /requires one <Stepper>/],
])('%j is an error', async (source, expected) => {
  expect((await loadLesson(source)).formattedDiagnostics).toEqual([expect.stringMatching(expected)]);
});
