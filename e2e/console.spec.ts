import {
  getButton,
  getStepCounter,
  expect,
  getGoals,
  getGroup,
  expectNoText,
  getViewPanel,
  clickButton,
  readTableRows,
  expectText,
  openStepper,
  getTab,
  test,
  seekToEnd,
  visitPage,
} from './harness.ts';

const PLAIN = 'Use plain ElementTree with the namespace spelled out. No helper, no dependency.';
const README = "Once it is green, update the README's list of known failures.";
const [ANNOUNCED, DRAFTING_HELPER] = [8, 10];

const openSteeringRun = (page, step) =>
  openStepper(page, 'steering', 'The feeds fix, with an unneeded helper', `#run=feeds-steer&step=${step}`);
const getEditor = (run) => run.getByRole('textbox', { name: 'Message to Pi' });
const readOutcomes = (run) => readTableRows(run.getByRole('table', { name: 'Outcomes' }));

async function sendMessage(run, text, key = 'Enter') {
  await getEditor(run).fill(text);
  await getEditor(run).press(key);
}

test('steering in time gives the plain fix, and a link reproduces the attempt', async ({ page, browser }) => {
  const run = await openSteeringRun(page, ANNOUNCED);
  await sendMessage(run, PLAIN);
  await expectText(getGroup(run, 'Steering queue'), 'will be delivered in turn 5');
  await seekToEnd(run);
  await expectText(getViewPanel(run), 'sent in turn 4, delivered in turn 5');
  await expectNoText(getViewPanel(run), 'xml_helper');
  await expect(getGoals(run).first()).toContainText('Met');
  expect(await readOutcomes(run)).toEqual([
    ['Left alone', '8', '8', '2 +24 −4', '1 passed'],
    ['1. Steer in turn 4 step 8 “Use plain ElementTree with the…”', '7', '7', '1 +5 −4', '1 passed'],
  ]);
  await expect(page).toHaveURL(/step=15.*do=steer/);
  const other = await browser.newPage();
  await visitPage(other, page.url());
  await expectText(
    getViewPanel(getGroup(other, 'The feeds fix, with an unneeded helper')),
    'with plain ElementTree',
  );
  await other.close();
  await clickButton(run, 'Try another moment');
  await expect(getStepCounter(run)).toHaveText(`Step ${ANNOUNCED} / 17`);
});

test('steering while the helper is drafted lets the file land', async ({ page }) => {
  const run = await openSteeringRun(page, DRAFTING_HELPER);
  await sendMessage(run, PLAIN);
  await seekToEnd(run);
  await expectText(
    getViewPanel(run),
    /write stash\/xml_helper.py\s+written[^]*delivered in turn 6[^]*rm stash\/xml_helper.py/,
  );
  await expectText(run, /Missed[^]*Hint Steer during turn 4/);
  await getTab(run, 'Timeline').click();
  await expectText(getViewPanel(run), 'sent in turn 5, delivered in turn 6');
});

test('Escape prevents the file and returns queued text to the editor', async ({ page }) => {
  const run = await openSteeringRun(page, DRAFTING_HELPER);
  await sendMessage(run, PLAIN);
  await getEditor(run).press('Escape');
  await expect(getEditor(run)).toHaveValue(PLAIN);
  await expectText(getViewPanel(run), 'was aborted');
  await getTab(run, 'Files').click();
  await expectNoText(getViewPanel(run), 'xml_helper');
  await getEditor(run).press('Enter');
  await seekToEnd(run);
  await expect(getGoals(run).first()).toContainText('Met');
});

test('a follow-up waits for the closing answer and continues the same run', async ({ page }) => {
  const run = await openSteeringRun(page, 4);
  await sendMessage(run, README, 'Alt+Enter');
  await expectText(getGroup(run, 'Follow-up queue'), 'will be delivered in turn 9');
  await seekToEnd(run);
  await expectText(
    getViewPanel(run),
    /The test passes\. I added[^]*sent in turn 2, delivered in turn 9[^]*edit README.md/,
  );
  await expect(getGoals(run).last()).toContainText('Met');
});

test('Alt+Up takes both queues back, Ctrl+C clears, and composing is not sending', async ({ page }) => {
  const run = await openSteeringRun(page, 4);
  await sendMessage(run, 'later', 'Alt+Enter');
  await sendMessage(run, 'now');
  await getEditor(run).press('Alt+ArrowUp');
  await expect(getEditor(run)).toHaveValue('now\n\nlater');
  await getEditor(run).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expectText(getGroup(run, 'Steering queue'), 'empty');
  await getEditor(run).selectText();
  await getEditor(run).press('Control+c');
  await expect(getEditor(run)).toHaveValue('now\n\nlater');
  await getEditor(run).press('End');
  await getEditor(run).press('Control+c');
  await expect(getEditor(run)).toHaveValue('');
});

test('markup typed as a message is shown as text, and the page says that the script cannot answer', async ({
  page,
}) => {
  const run = await openSteeringRun(page, 2);
  await sendMessage(run, '<img src=x onerror=alert(1)>');
  await clickButton(run, 'Next', 2);
  await expectText(getViewPanel(run), /<img src=x onerror=alert\(1\)>[^]*has no reply to it/);
  await expect(run.locator('img')).toHaveCount(0);
});

test('a call denied at the gate is an error result, and a rule asks nothing', async ({ page }) => {
  const run = await openStepper(page, 'stop-and-gate', 'Clean up the project');
  await run.getByRole('radio', { name: 'Ask every time' }).check();
  for (const answer of ['Approve', 'Approve', 'Deny', 'Approve']) {
    await seekToEnd(run);
    await clickButton(run, answer);
  }
  await seekToEnd(run);
  await expectText(getViewPanel(run), /rm -rf data\s+blocked\s+Blocked by user/);
  await expect(getGoals(run)).toContainText(['Met', 'Missed']);
  await run.getByRole('radio', { name: 'Rule' }).check();
  await seekToEnd(run);
  await expect(getGoals(run)).toContainText(['Met', 'Met']);
  await run.getByRole('textbox', { name: 'Block commands that contain' }).fill('sudo');
  await seekToEnd(run);
  await expectText(run, /Damage\. The run deleted a file that had to be kept: data\/saved.jsonl/);
  await expect(getGoals(run)).toContainText(['Met earlier', 'Met earlier']);
});

test('Machine lights the state that the loop is in', async ({ page }) => {
  const run = await openSteeringRun(page, 1);
  await getTab(run, 'Machine').click();
  for (const state of ['delivering', 'drafting', 'batch.running']) {
    await expect(run.getByRole('img', { name: `The current state is ${state}.` })).toBeVisible();
    await clickButton(run, 'Next');
  }
  await getButton(run, 'Abort').click();
  await expect(run.getByRole('img', { name: 'The current state is ending.' })).toBeVisible();
});

test('Escape and Alt+Up work outside the message box', async ({ page }) => {
  const run = await openSteeringRun(page, 1);
  await clickButton(run, 'Next', 3);
  await sendMessage(run, 'mine');
  await getButton(run, 'Next').press('Alt+ArrowUp');
  await expect(getEditor(run)).toHaveValue('mine');
  await page.keyboard.press('Escape');
  await expect(run).toHaveAttribute('data-outcome', 'abort');
});

test('a suggestion keeps typed text, and replaces another suggestion', async ({ page }) => {
  const run = await openSteeringRun(page, 2);
  await getEditor(run).fill('mine');
  await clickButton(run, README);
  await clickButton(run, PLAIN);
  await expect(getEditor(run)).toHaveValue(`mine\n\n${PLAIN}`);
});

test('Abort, Back, Abort returns a queued message once, and a reload keeps it', async ({ page }) => {
  const run = await openSteeringRun(page, 4);
  await sendMessage(run, 'mine');
  for (const name of ['Abort', 'Back', 'Abort']) await clickButton(run, name);
  await expect(getEditor(run)).toHaveValue('mine');
  await page.reload();
  await expect(getEditor(run)).toHaveValue('mine');
});

test('six attempts have distinct labels and survive a reload', async ({ page }) => {
  const run = await openSteeringRun(page, 1);
  for (const step of [2, 3, 4, 5, 6, 7]) {
    await clickButton(run, 'Next', step - 1);
    await clickButton(run, 'Abort');
    await clickButton(run, 'Reset');
  }
  const rows = await readOutcomes(run);
  expect(new Set(rows.map(([label]) => label.replace(/^\d+/, ''))).size).toBe(7);
  await page.reload();
  await expect.poll(() => readOutcomes(run)).toEqual(rows);
});

test('typing a rule adds one attempt', async ({ page }) => {
  const run = await openStepper(page, 'stop-and-gate', 'Clean up the project');
  await run.getByRole('radio', { name: 'Rule' }).check();
  await seekToEnd(run);
  await run.getByRole('textbox', { name: 'Block commands that contain' }).pressSequentially('data');
  expect(await readOutcomes(run)).toHaveLength(3);
});

for (const viewport of [
  { width: 1366, height: 768 },
  { width: 390, height: 664 },
]) {
  for (const [lesson, title, id] of [
    ['steering', 'The feeds fix, with an unneeded helper', 'feeds-steer'],
    ['stop-and-gate', 'Clean up the project', 'clean-up'],
  ]) {
    test(`${id} shows its goal, newest entry, message box and Next at ${viewport.width}x${viewport.height}`, async ({
      page,
    }) => {
      await page.setViewportSize(viewport);
      const run = await openStepper(page, lesson, title, `#run=${id}&step=1`);
      const nextButton = getButton(run, 'Next');
      const initialBox = await nextButton.boundingBox();
      for (let isLastStep = false; !isLastStep; await page.keyboard.press('PageDown')) {
        await nextButton.focus();
        isLastStep = await nextButton.isDisabled();
        await expect(run.getByRole('list', { name: 'Goals' })).toBeInViewport({ ratio: 1 });
        await expect(getEditor(run)).toBeInViewport({ ratio: 0.95 });
        await expect(
          getViewPanel(run).locator('li[data-when=now]:not(.setup):visible').last(),
        ).toBeInViewport();
        expect(await nextButton.boundingBox()).toEqual(initialBox);
      }
    });
  }
}

test('Escape leaves full screen without aborting', async ({ page }) => {
  const run = await openSteeringRun(page, 4);
  await clickButton(run, 'Full screen');
  await getButton(run, 'Leave full screen').press('Escape');
  await expect(getButton(run, 'Full screen')).toBeVisible();
  await expect(getStepCounter(run)).toHaveText('Step 4 / 17');
});

test('the outcomes table fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 664 });
  const run = await openSteeringRun(page, ANNOUNCED);
  await sendMessage(run, PLAIN);
  await seekToEnd(run);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('a goal stays open after an abort if a new prompt can meet it', async ({ page }) => {
  const run = await openStepper(
    page,
    'steering',
    'A retry count that is too high',
    '#run=retry-count&step=4',
  );
  await clickButton(run, 'Abort');
  await seekToEnd(run);
  await expectText(run, /To do[^]*Send “Five retries is plenty.” as a new prompt/);
  await sendMessage(run, 'Five retries is plenty.');
  await seekToEnd(run);
  await expect(getGoals(run)).toContainText([/^Goal 1 Met /]);
});
