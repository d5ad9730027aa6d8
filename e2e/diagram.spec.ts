import {
  clickButton,
  expect,
  expectText,
  getButton,
  getGroup,
  getStepCounter,
  openStepper,
  test,
  visitPage,
} from './harness.ts';

const getDiagram = (scope) => getGroup(scope, 'Loop diagram');
const getListItems = (scope, name) => getDiagram(scope).getByRole('list', { name }).getByRole('listitem');

/** Reads the diagram, the transcript, the clock and the note in one task. */
const readMoment = (run) =>
  run.evaluate((root) => {
    const readTexts = (selector) =>
      [...root.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility({ visibilityProperty: true }))
        .map((element) => element.textContent);
    return {
      seconds: parseFloat(readTexts('[role=timer]')[0] ?? '0'),
      isWriting: readTexts('.model-activity').length > 0,
      lanes: readTexts('.tool-lanes small'),
      isDrafting: readTexts('.transcript .draft').length > 0,
      pendingStatuses: readTexts('.transcript .pending .status'),
      results: readTexts('.transcript .call > details > .timing'),
      note: readTexts('.notes > p').join(),
    };
  });

/** Plays the run on a fake clock, and returns a sample from every 200 ms. */
async function samplePlayingRun(page, run, sampleCount) {
  await page.clock.install();
  await run.hover();
  await page.waitForLoadState('networkidle');
  await page.clock.pauseAt(Date.now() + 60_000);
  await clickButton(run, 'Play');
  const samples = [];
  while (samples.length < sampleCount) {
    await page.clock.runFor(200);
    samples.push(await readMoment(run));
  }
  return samples;
}

test('while a run plays, the diagram, the transcript, the note and the clock agree', async ({ page }) => {
  const run = await openStepper(
    page,
    'parallel-calls',
    'A batch of three',
    '#run=three-calls&view=transcript',
  );
  const moments = await samplePlayingRun(page, run, 32);
  const timeSpans = moments.at(-1).results.map((text) => text.match(/[\d.]+/g).map(Number));
  expect(timeSpans).toHaveLength(3);
  for (const { seconds, isWriting, lanes, isDrafting, pendingStatuses, results, note } of moments) {
    const runningCount = lanes.filter((status) => status === 'running').length;
    expect(isDrafting).toBe(isWriting);
    expect(note.includes('is writing')).toBe(isWriting);
    expect(pendingStatuses.filter((status) => status === 'running')).toHaveLength(runningCount);
    if (isWriting || runningCount > 0) expect(results).toEqual([]);
    if (runningCount > 0)
      expect(lanes.map((status) => status === 'running')).toEqual(timeSpans.map(([, end]) => seconds < end));
  }
  expect(moments.some(({ isWriting }) => isWriting)).toBe(true);
  expect(
    [...new Set(moments.map(({ lanes }) => lanes.join()))].filter((state) => state.includes('#')),
  ).toEqual([
    'running,done #1,running',
    'running,done #1,done #2',
    expect.stringMatching(/ #3,done #1,done #2$/),
  ]);
});

test('the outcome appears only when the closing answer is complete', async ({ page }) => {
  const run = await openStepper(page, 'the-loop', 'Fix the login test', '#run=login-fix&step=7');
  const moments = await samplePlayingRun(page, run, 25);
  const describeMoment = ({ isWriting, note }) => `${isWriting} ${note.includes('Tests pass')}`;
  expect(new Set(moments.map(describeMoment))).toEqual(new Set(['false false', 'true false', 'false true']));
});

test('the home page plays a run, which can be paused', async ({ page }) => {
  await visitPage(page, '');
  await expect(getStepCounter(page)).toHaveText('Step 2 / 8');
  await clickButton(page, 'Pause');
  await expect(getButton(page, 'Play')).toBeVisible();
  await expectText(getDiagram(page), 'Request 1');
});

test.describe('with reduced motion', () => {
  test.use({ reducedMotion: 'reduce' });

  test('the home page does not start its run', async ({ page }) => {
    await visitPage(page, '');
    await expect(getButton(page, 'Play')).toBeVisible();
  });

  test('the diagram shows the request, the batch and the message list of the step', async ({ page }) => {
    const run = await openStepper(page, 'feeds-fix', 'Fix the Atom parser', '#run=feeds-fix&step=2');
    await expectText(getDiagram(run), /Request 1:\s+1 message[^]*Response 1:\s+2 tool calls/);
    await expect(getListItems(run, 'Tool calls')).toContainText(['stash/feeds.py', 'tests/test_feeds.py']);
    await expect(getListItems(run, 'Message list')).toHaveText([
      /^You/,
      /^Model: 2 tool calls/,
      /^read result/,
      /^read result/,
    ]);
    await expectText(getDiagram(run), 'has the results');
    expect(await getDiagram(run).evaluate((diagram) => diagram.getAnimations({ subtree: true }).length)).toBe(
      0,
    );
    await clickButton(run, 'Next');
    await expectText(getDiagram(run), /Request 2:\s+4 messages/);
  });

  test('a steering message waits in its queue and then enters the message list', async ({ page }) => {
    const run = await openStepper(
      page,
      'steering',
      'The feeds fix, with an unneeded helper',
      '#run=feeds-steer&step=3',
    );
    await run.getByRole('textbox').fill('Be brief');
    await clickButton(run, 'Steer');
    await expectText(getGroup(run, 'Steering queue'), 'Be brief');
    await expect(run.getByText('Be brief').filter({ visible: true })).toHaveCount(1);
    await clickButton(run, 'Next');
    await expect(getGroup(run, 'Steering queue').getByText('Be brief')).toBeHidden();
    await expect(getListItems(run, 'Message list').last()).toContainText('Steering');
  });
});
