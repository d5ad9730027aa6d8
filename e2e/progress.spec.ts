import { readFileSync } from 'node:fs';
import {
  getButton,
  getStepCounter,
  readDownload,
  expect,
  getGroup,
  clickButton,
  PACKAGE_ROOT,
  expectText,
  openStepper,
  test,
  seekToEnd,
  uploadFile,
  visitPage,
} from './harness.ts';

const QUESTION = /What ended the login run/;

async function answerQuestion(page, question, choice) {
  await getGroup(page, question).getByRole('radio', { name: choice }).check();
  await clickButton(getGroup(page, question), 'Check');
}

test.describe('progress', { tag: '@base-path-only' }, () => {
  test('persists across a reload, and the home page offers to continue', async ({ page }) => {
    const stepper = await openStepper(page, 'the-loop', 'Fix the login test');
    await clickButton(stepper, 'Next', 3);
    await answerQuestion(page, QUESTION, 'A response had no tool call.');
    await page.getByRole('checkbox', { name: 'Mark as done' }).check();
    await page.getByRole('link', { name: 'Next lesson' }).click();
    await expect(
      page.getByRole('navigation', { name: 'Course' }).getByRole('img', { name: 'Done' }),
    ).toHaveCount(1);
    await visitPage(page, '.');
    await expect(page.getByRole('link', { name: 'Continue: Know when to stop a run' })).toBeVisible();
    await visitPage(page, 'lessons/the-loop/');
    await expect(getStepCounter(stepper)).toHaveText('Step 4 / 8');
    await expectText(getGroup(page, QUESTION), 'Right.');
    await visitPage(page, '.');
    await visitPage(page, 'lessons/the-loop/#run=login-fix&step=7');
    await expect(getStepCounter(stepper)).toHaveText('Step 7 / 8');
  });

  test('shows results, links to incorrectly answered questions, exports, resets and imports', async ({
    page,
  }) => {
    const stepper = await openStepper(page, 'stop-and-gate', 'Clean up the project');
    await stepper.getByRole('radio', { name: 'Rule' }).check();
    await seekToEnd(stepper);
    await answerQuestion(page, /What does the model see/, 'Nothing');
    await visitPage(page, 'progress/');
    const main = page.getByRole('main');
    await expectText(main, /2 of 28\s+goals met/);
    const exportedJson = await readDownload(page, () => clickButton(page, 'Export progress'));
    await clickButton(page, 'Reset progress');
    await clickButton(page, 'Cancel');
    await expectText(main, /2 of 28\s+goals met/);
    await clickButton(page, 'Reset progress');
    await clickButton(page, 'Erase it');
    await expectText(main, /0 of 28\s+goals met/);
    await uploadFile(
      page.getByLabel('Import progress'),
      'progress.json',
      `\uFEFF${exportedJson.replaceAll('\n', '\r\n')}`,
    );
    await expectText(main, /2 of 28\s+goals met/);
    await page.getByRole('link', { name: 'A gate blocks a tool call' }).click();
    await expect(getButton(getGroup(page, /What does the model see/), 'Try again')).toBeInViewport();
  });

  test('keeps a name, exports it, erases it on reset and restores it on import', async ({ page }) => {
    await visitPage(page, 'progress/');
    const nameField = page.getByRole('textbox', { name: 'Your name' });
    await nameField.pressSequentially('Zoë Li');
    await visitPage(page, 'progress/');
    const exportedJson = await readDownload(page, () => clickButton(page, 'Export progress'));
    expect(JSON.parse(exportedJson)).toMatchObject({ version: 2, name: 'Zoë Li', kept: {} });
    await clickButton(page, 'Reset progress');
    await clickButton(page, 'Erase it');
    await expect(nameField).toHaveValue('');
    await uploadFile(page.getByLabel('Import progress'), 'progress.json', exportedJson);
    await expect(nameField).toHaveValue('Zoë Li');
  });

  test('imports the version 1 fixture', async ({ page }) => {
    await visitPage(page, 'progress/');
    await uploadFile(
      page.getByLabel('Import progress'),
      'v1.json',
      readFileSync(`${PACKAGE_ROOT}/lib/progress/fixtures/version-1.json`),
    );
    await expectText(page.getByRole('main'), /1 of \d+\s+lessons done[^]*Added 7 records/);
    await expect(getStepCounter(await openStepper(page, 'the-loop', 'Fix the login test'))).toHaveText(
      'Step 4 / 8',
    );
  });

  test('preserves the writes of two concurrent tabs', async ({ page, context }) => {
    const otherPage = await context.newPage();
    for (const currentPage of [page, otherPage]) await visitPage(currentPage, 'lessons/the-loop/');
    await answerQuestion(page, QUESTION, 'A response had no tool call.');
    await answerQuestion(otherPage, /What stops it from editing/, 'Only the model');
    await visitPage(page, 'progress/');
    await expectText(page.getByRole('row', { name: 'One run of the loop' }), '2 of 2');
  });

  test('preserves a corrupt stored value and shows a warning', async ({ page, baseURL }) => {
    await visitPage(page, '.');
    await page.evaluate(
      (key) => localStorage.setItem(key, '{"v":1,"at'),
      `turn-by-turn:turn-by-turn@${new URL(baseURL).pathname}:done:the-loop`,
    );
    await visitPage(page, 'lessons/the-loop/');
    await page.getByRole('checkbox', { name: 'Mark as done' }).check();
    await expect(page.getByText('damaged or comes from a newer version')).toBeVisible();
    expect(await page.evaluate(() => Object.values(localStorage))).toContain('{"v":1,"at');
  });

  for (const [storageState, script] of [
    ['blocked', `Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })`],
    ['full', `Storage.prototype.setItem = () => { throw new Error('full'); }`],
  ]) {
    test(`the course works with storage ${storageState}, and warns that progress cannot be saved`, async ({
      page,
    }) => {
      await page.addInitScript(script);
      await visitPage(page, 'lessons/the-loop/');
      await expect(page.getByText('can’t save your progress')).toBeVisible();
      await clickButton(page, 'Dismiss');
      await answerQuestion(page, QUESTION, 'A response had no tool call.');
      await expectText(getGroup(page, QUESTION), 'Right.');
    });
  }
});
