import { readFileSync } from 'node:fs';
import {
  getStepCounter,
  expect,
  getGroup,
  expectNoText,
  getViewPanel,
  clickButton,
  PACKAGE_ROOT,
  expectText,
  openStepper,
  getTab,
  test,
  seekToEnd,
  uploadFile,
  visitPage,
} from './harness.ts';

const EXPORTED_PROGRESS = readFileSync(`${PACKAGE_ROOT}/e2e/fixtures/progress-77bef53/export.json`, 'utf8');
const SOLUTION_HASH = '#run=clean-up&step=99&gate=rule';

const openCleanUpStepper = (page, hash) => openStepper(page, 'stop-and-gate', 'Clean up the project', hash);
const listAlternatives = (page) =>
  page.getByRole('list', { name: 'Other versions of your work' }).getByRole('listitem');

async function openReveal(page) {
  await visitPage(page, 'lessons/loop-or-workflow/');
  return getGroup(page, /Answer, then compare/);
}

async function writeAnswer(page, text) {
  const reveal = await openReveal(page);
  await reveal.getByRole('textbox').pressSequentially(text);
  return reveal;
}

async function sendMessage(stepper, text) {
  await clickButton(stepper, 'Next');
  await stepper.getByRole('textbox', { name: 'Message to Pi' }).fill(text);
  await stepper.page().keyboard.press('Enter');
}

async function expectGoalCount(page, expectedCount) {
  await visitPage(page, 'progress/');
  await expectText(page.getByRole('main'), new RegExp(`${expectedCount} of \\d+\\s+goals met`));
}

test('a draft answer persists across a reload', async ({ page }) => {
  await writeAnswer(page, 'A limit');
  const reveal = await openReveal(page);
  await expect(reveal.getByRole('textbox')).toHaveValue('A limit');
  await expect(reveal.getByRole('textbox')).toBeEditable();
});

test('a revealed answer remains ungraded after a reload, and Try again preserves its text', async ({
  page,
}) => {
  await clickButton(await writeAnswer(page, 'A limit'), 'Reveal the answer');
  const reveal = await openReveal(page);
  await expect(reveal.getByRole('radio', { checked: false })).toHaveCount(2);
  await clickButton(reveal, 'Try again');
  await expect(reveal.getByRole('textbox')).toBeEditable();
  await expect(reveal.getByRole('textbox')).toHaveValue('A limit');
});

test('an answer that an import overwrites can be read and restored', async ({ page }) => {
  await writeAnswer(page, 'A limit');
  await visitPage(page, 'progress/');
  await uploadFile(page.getByLabel('Import progress'), 'progress.json', EXPORTED_PROGRESS);
  await expectText(page.getByRole('main'), 'Replaced 1 record with a better or later one. Kept 1 version');
  await expect(listAlternatives(page)).toContainText(['A limit']);
  await clickButton(page, 'Restore this version');
  await expect(listAlternatives(page)).toContainText(['Bound it first.']);
  await expect((await openReveal(page)).getByRole('textbox')).toHaveValue('A limit');
});

test('stepping through a linked attempt and reloading it saves no goal', async ({ page }) => {
  const stepper = await openCleanUpStepper(page, SOLUTION_HASH);
  await clickButton(stepper, 'Back');
  await seekToEnd(stepper);
  await page.reload();
  await expectText(stepper, 'This attempt came from a link');
  await expectGoalCount(page, 0);
});

test('a linked attempt that the learner repeats saves its goals', async ({ page }) => {
  const stepper = await openCleanUpStepper(page, SOLUTION_HASH);
  await stepper.getByRole('radio', { name: 'Ask every time' }).check();
  await stepper.getByRole('radio', { name: 'Rule' }).check();
  await seekToEnd(stepper);
  await expect(page).toHaveURL(/view=.*gate=rule/);
  await page.reload();
  await expect(stepper.getByRole('radio', { name: 'Rule' })).toBeChecked();
  await expectNoText(stepper, 'This attempt came from a link');
  await expectGoalCount(page, 2);
});

test('opening a link does not modify the saved attempt', async ({ page }) => {
  await sendMessage(await openCleanUpStepper(page), 'My own words');
  await visitPage(page, '.');
  await clickButton(await openCleanUpStepper(page, SOLUTION_HASH), 'Back');
  await visitPage(page, '.');
  await expectText(getGroup(await openCleanUpStepper(page), 'Steering queue'), 'My own words');
});

test('an attempt that another tab overwrites can be restored', async ({ page, context }) => {
  const staleStepper = await openCleanUpStepper(await context.newPage());
  await sendMessage(await openCleanUpStepper(page), 'My own words');
  await visitPage(page, 'progress/');
  await clickButton(staleStepper, 'Next');
  await expect(listAlternatives(page)).toContainText(['Steer: My own words']);
  await clickButton(page, 'Restore this version');
  const stepper = await openCleanUpStepper(page);
  await seekToEnd(stepper);
  await expectText(getViewPanel(stepper), 'My own words');
});

test('link parameters are ignored when the stepper has no corresponding control', async ({ page }) => {
  const hash = '#run=tour&step=2&view=machine&mode=sequential&gate=ask&as=text&do=escape*turn_start:1*';
  await visitPage(page, `lessons/the-loop/${hash}`);
  const stepper = page.locator('#tour');
  await expect(getStepCounter(stepper)).toHaveText(/^Step 2 \/ \d+$/);
  await expect(getTab(stepper, 'Machine')).toBeHidden();
  await seekToEnd(stepper);
  await expect(page).toHaveURL(/#run=tour&step=\d+&view=transcript&mode=parallel$/);
});

test('a stored gate does not block a stepper that has no gate control', async ({ page }) => {
  await visitPage(page, '.');
  const record = JSON.stringify({ v: 1, at: 1, value: '#run=login-fix&step=99&gate=ask' });
  await page.evaluate(
    (text) => localStorage.setItem('turn-by-turn:turn-by-turn@/:place:the-loop/login-fix', text),
    record,
  );
  await expect(getStepCounter(await openStepper(page, 'the-loop', 'Fix the login test'))).toHaveText(
    'Step 8 / 8',
  );
});

test('a stored Sort answer maps to the same cases when their display order changes', async ({ page }) => {
  await visitPage(page, '.');
  // The first case in the source, which is not displayed first, is assigned to the second group.
  const value = { given: [1, 0, 0, 0, 0], order: [0, 1, 2, 3, 4], right: false };
  await page.evaluate(
    (text) => localStorage.setItem('turn-by-turn:turn-by-turn@/:answer:loop-or-workflow/sort-4322246f', text),
    JSON.stringify({ v: 1, at: 1, value }),
  );
  await visitPage(page, 'lessons/loop-or-workflow/');
  const firstCase = page.getByRole('radiogroup', { name: 'Fetch each saved URL' });
  await expect(firstCase.getByRole('radio', { name: 'Agent' })).toBeChecked();
});
