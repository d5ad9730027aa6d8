import { findAxeViolations } from './accessibility-harness.ts';
import { expect, expectNoText, expectText, getButton, seekToEnd, test, visitPage } from './harness.ts';

const LESSON_PATH = 'lessons/the-loop/';
const RESULT_PATTERN = /Result: \d/;

async function openPrediction(page) {
  await visitPage(page, LESSON_PATH);
  return page.locator('#predict-turns');
}

test('an answer plays the run, appears beside the result, and persists', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.clock.install();
  const prediction = await openPrediction(page);
  await prediction.getByRole('spinbutton').fill('17');
  await page.keyboard.press('Enter');
  await expectText(prediction, 'Your prediction: 17');
  await expectNoText(prediction, RESULT_PATTERN);
  const popover = page.locator('#predict-turns-result');
  await expect(async () => {
    await page.clock.runFor(2000);
    await expect(popover).toBeInViewport({ timeout: 100 });
  }).toPass({ intervals: [0], timeout: 60_000 });
  await expectText(popover, /Your prediction: 17\s+Result: \d/);
  expect(await findAxeViolations(page, '#predict-turns')).toEqual([]);
  await getButton(popover, 'Dismiss').click();
  await expect(popover).toBeHidden();
  await openPrediction(page);
  await expectText(prediction, /Your prediction: 17\s+Result: \d/);
});

test('reaching the result without an answer shows it alone and disables the input', async ({ page }) => {
  const prediction = await openPrediction(page);
  await getButton(prediction, 'Predict and play').click();
  await expect(prediction.getByRole('spinbutton')).toBeEnabled();
  await seekToEnd(page.locator('#tour'));
  await expectText(prediction, RESULT_PATTERN);
  await expectNoText(prediction, 'Your prediction');
  await expect(prediction.getByRole('spinbutton')).toBeDisabled();
});

test('Skip keeps the result hidden, except in print', async ({ page }) => {
  const prediction = await openPrediction(page);
  await getButton(prediction, 'Skip').click();
  await expectText(prediction, 'Skipped.');
  await expectNoText(prediction, RESULT_PATTERN);
  await page.emulateMedia({ media: 'print' });
  await expectText(prediction, RESULT_PATTERN);
});

test('no popover opens after Skip', async ({ page }) => {
  const prediction = await openPrediction(page);
  await getButton(prediction, 'Skip').click();
  await page.locator('#tour').evaluate((element) => element.scrollIntoView());
  await seekToEnd(page.locator('#tour'));
  await expectText(prediction, RESULT_PATTERN);
  expect(await page.locator('#predict-turns-result').isVisible()).toBe(false);
});

test('no popover opens while the inline result is in the viewport', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 2000 });
  const prediction = await openPrediction(page);
  await prediction.getByRole('spinbutton').fill('17');
  await page.keyboard.press('Enter');
  await getButton(page.locator('#tour'), 'Pause').click();
  await prediction.evaluate((element) => element.scrollIntoView());
  await seekToEnd(page.locator('#tour'));
  await expect(prediction.locator('[aria-live]').getByText(RESULT_PATTERN)).toBeInViewport();
  expect(await page.locator('#predict-turns-result').isVisible()).toBe(false);
});

test("a recorded run's ending appears in the note and not again in the transcript", async ({ page }) => {
  await visitPage(page, 'lessons/other-agents/');
  const stepper = page.locator('#predict-interrupted-result + .stepper');
  await seekToEnd(stepper);
  await expectText(stepper.locator('.notes'), 'The log has no more of this run.');
  await expectText(stepper.locator('.transcript'), 'Running the test.');
  await expectNoText(stepper.locator('.transcript'), 'The log has no more of this run.');
});
