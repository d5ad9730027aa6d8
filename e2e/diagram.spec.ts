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

/** Pauses the diagram's animations at `timeMs`, and returns the visible status of each tool call. */
const readStatusesAt = (run, timeMs) =>
  getDiagram(run).evaluate((diagram, currentTime) => {
    diagram.animations ??= diagram.getAnimations({ subtree: true });
    for (const animation of diagram.animations) Object.assign(animation, { playbackRate: 0, currentTime });
    return [...diagram.querySelectorAll('.tool-lanes small')]
      .filter((status) => status.checkVisibility({ visibilityProperty: true }))
      .map((status) => status.textContent);
  }, timeMs);

test('calls finish in their own order in the animation, which does not delay Next', async ({ page }) => {
  const run = await openStepper(page, 'parallel-calls', 'A batch of three');
  await clickButton(run, 'Next');
  await getDiagram(run).locator('.tool-lanes').waitFor({ state: 'attached' });
  const states = new Set();
  for (let timeMs = 0; timeMs < 9000; timeMs += 50) states.add((await readStatusesAt(run, timeMs)).join());
  expect([...states].filter((state) => state.includes('#'))).toEqual([
    'running,done #1,running',
    'running,done #1,done #2',
    expect.stringMatching(/ #3,done #1,done #2$/),
  ]);
  await clickButton(run, 'Next');
  await expect(getStepCounter(run)).toContainText('Step 3');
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
    await expect(getDiagram(run).getByRole('mark')).toHaveText('messages += results');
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
    await expect(getDiagram(run).getByText('Be brief')).toBeVisible();
    await clickButton(run, 'Next');
    await expect(getDiagram(run).getByText('Be brief')).toBeHidden();
    await expect(getListItems(run, 'Message list').last()).toContainText('Steering');
  });
});
