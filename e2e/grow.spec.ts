import { clickButton, expect, expectText, getButton, getGroup, test, visitPage } from './harness.ts';

const TO_COUNTDOWN = ['Finish this run'];

async function clickButtons(lab, names) {
  for (const name of names) await clickButton(lab, name);
}

async function startLoop(page, buttonNames = [], backlog = 'No blockers') {
  await page.clock.install();
  await visitPage(page, 'lessons/grow-loop/');
  await page.clock.pauseAt(Date.now() + 60_000);
  const lab = getGroup(page, 'The grow loop');
  await lab.getByRole('radio', { name: backlog }).check();
  await clickButtons(lab, ['Start the loop', ...buttonNames]);
  return lab;
}

/** Clicks the stepper's Next until the panel's primary button is `primaryName`. */
async function stepUntil(lab, primaryName) {
  await expect(async () => {
    await clickButton(lab, 'Next');
    await expect(getButton(lab, primaryName)).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [0], timeout: 20_000 });
}

const getPageTop = (locator) =>
  locator.evaluate((element) => Math.round(element.getBoundingClientRect().top + scrollY));

for (const [backlog, iterationCount, decision, restartCondition] of [
  ['No blockers', 3, 'All the work is done', 'When the backlog has a new task'],
  ['A missing file', 3, 'The checkpoint repeated', 'Put bookmarks.html in the project'],
  ['Needs approval', 2, 'What remains is blocked', 'Approve the deletion'],
]) {
  test(`the loop ends with "${decision}"`, async ({ page }) => {
    const lab = await startLoop(page, [], backlog);
    for (let count = 1; count < iterationCount; count++) {
      await clickButtons(lab, TO_COUNTDOWN);
      await page.clock.runFor(3000);
      await expect(lab.getByRole('timer')).toHaveText('next run started');
    }
    await clickButtons(lab, [...TO_COUNTDOWN, 'Show the stop proof']);
    await expectText(lab, decision);
    await expectText(getGroup(lab, 'Decision'), 'Stop');
    await expectText(getGroup(lab, 'Stop proof'), restartCondition);
    await expect(getGroup(lab, 'Stop proof')).toBeInViewport();
    await expect(lab.getByRole('timer')).toHaveText('next run none');
  });
}

test('the diagram marks the worker, the decision and the scheduler in turn', async ({ page }) => {
  const lab = await startLoop(page);
  const activePart = getGroup(lab, 'The three parts').locator('[aria-current=true]');
  await expect(activePart).toHaveAccessibleName('Worker');
  await stepUntil(lab, 'Decide');
  await expect(activePart).toHaveAccessibleName('Decision');
  await clickButton(lab, 'Decide');
  await expect(activePart).toHaveAccessibleName('Scheduler');
});

test('the prompt box appears only when an iteration is scheduled', async ({ page }) => {
  const lab = await startLoop(page);
  await stepUntil(lab, 'Decide');
  await expect(lab.getByRole('textbox')).toBeHidden();
  await clickButton(lab, 'Decide');
  await expect(lab.getByRole('textbox')).toBeVisible();
});

test('Escape aborts the closing answer, and the next iteration still starts', async ({ page }) => {
  const lab = await startLoop(page);
  await stepUntil(lab, 'Let Pi finish');
  await page.keyboard.press('Escape');
  await expectText(getGroup(lab, 'Task: the README'), /aborted/i);
  await page.clock.runFor(3000);
  await expectText(getGroup(lab, 'Worker'), 'Iteration 2');
});

test('a paused countdown says so, and keeps its value', async ({ page }) => {
  const lab = await startLoop(page, [...TO_COUNTDOWN, 'Pause the countdown', 'Step 1 s']);
  await page.clock.runFor(5000);
  await expect(lab.getByRole('timer')).toHaveText('paused at 2.0 s');
});

test('a busy Pi returns the scheduler to waiting', async ({ page }) => {
  const lab = await startLoop(page, [...TO_COUNTDOWN, 'Delay the run']);
  await page.clock.runFor(3000);
  await expect(lab.getByRole('timer')).toHaveText('next run waiting');
});

test('a prompt that takes longer than the countdown to type still stops the loop', async ({ page }) => {
  const lab = await startLoop(page, TO_COUNTDOWN);
  await lab.getByRole('textbox').fill('Do the docs first');
  await page.clock.runFor(5000);
  await page.keyboard.press('Enter');
  await expectText(getGroup(lab, 'State when you cancelled'), 'Do the docs first');
});

test("a prompt cancels the loop and does not change the model's decision", async ({ page }) => {
  const lab = await startLoop(page, [...TO_COUNTDOWN, 'Send']);
  await expectText(lab, 'your prompt cancelled the next iteration');
  await expectText(getGroup(lab, 'Decision'), 'Go on');
});

test("only the panel's button has the primary background", async ({ page }) => {
  const lab = await startLoop(page);
  const getBackground = (name) =>
    getButton(lab, name).evaluate((element) => getComputedStyle(element).backgroundColor);
  expect(await getBackground('Next')).toBe(await getBackground('Restart'));
  expect(await getBackground('Finish this run')).not.toBe(await getBackground('Restart'));
});

test('a blank prompt does not stop the loop', async ({ page }) => {
  const lab = await startLoop(page, TO_COUNTDOWN);
  await lab.getByRole('textbox').fill('  ');
  await clickButton(lab, 'Send');
  await expect(lab.getByRole('timer')).toHaveText('paused at 3.0 s');
});

test('Restart returns the loop to its initial state', async ({ page }) => {
  const lab = await startLoop(page, [...TO_COUNTDOWN, 'Restart']);
  await expect(getButton(lab, 'Start the loop')).toBeVisible();
});

for (const [name, primaryName] of [
  ['Send', 'Show what remains'],
  ['Delay the run', 'End the delay'],
  ['Press Escape', 'Finish this run'],
]) {
  test(`the focus moves to the primary button when "${name}" is removed`, async ({ page }) => {
    const lab = await startLoop(page, TO_COUNTDOWN);
    await getButton(lab, name).press('Enter');
    await page.clock.runFor(3000);
    await expect(getButton(lab, primaryName)).toBeFocused();
  });
}

for (const viewport of [
  { width: 390, height: 664 },
  { width: 1366, height: 768 },
]) {
  test.describe(`at ${viewport.width}x${viewport.height}`, () => {
    test.use({ viewport });

    test('the primary button and Next do not move', async ({ page }) => {
      const lab = await startLoop(page);
      const nextTop = await getPageTop(getButton(lab, 'Next'));
      const primaryTop = await getPageTop(getButton(lab, 'Finish this run'));
      for (const name of [...TO_COUNTDOWN, ...TO_COUNTDOWN, ...TO_COUNTDOWN, 'Show the stop proof']) {
        expect(await getPageTop(getButton(lab, name)), name).toBe(primaryTop);
        expect(await getPageTop(getButton(lab, 'Next')), name).toBe(nextTop);
        await clickButton(lab, name);
        await page.clock.runFor(3000);
      }
    });

    test('a countdown that Next starts is in the viewport, with Send', async ({ page }) => {
      const lab = await startLoop(page);
      await stepUntil(lab, 'Let Pi finish');
      await getButton(lab, 'Next').evaluate((element) => element.scrollIntoView());
      await clickButton(lab, 'Next');
      await expect(lab.getByRole('timer')).toContainText('in 3.0 s');
      for (const locator of [
        lab.getByRole('timer'),
        getButton(lab, 'Send'),
        getButton(lab, 'Pause the countdown'),
      ])
        await expect(locator).toBeInViewport({ ratio: 1 });
    });
  });
}
