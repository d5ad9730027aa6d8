import { readFileSync } from 'node:fs';
import { expectWholeExport } from '#lib/progress/fixtures/version-1.ts';
import {
  getStepCounter,
  readDownload,
  expect,
  getGroup,
  getViewPanel,
  clickButton,
  readTableRows,
  expectText,
  getTab,
  test,
  uploadFile,
  visitPage,
} from './harness.ts';

// A browser wrote these fixtures on the site of commit 77bef53. Never edit them.
// Widgets are found by their stored ids or their kind, so that rewording a lesson leaves this file alone.
const readFixture = (name) =>
  readFileSync(new URL(`fixtures/progress-77bef53/${name}`, import.meta.url), 'utf8');
const STORAGE = JSON.parse(readFixture('local-storage.json'));
const EXPORT = readFixture('export.json');

async function loadStorage(page) {
  await visitPage(page, 'progress/');
  await page.evaluate((items) => Object.assign(localStorage, items) && undefined, STORAGE);
  await visitPage(page, 'progress/');
}

async function importExport(page) {
  await visitPage(page, 'progress/');
  await uploadFile(page.getByLabel('Import progress'), 'progress.json', EXPORT);
  await expectText(page.getByRole('main'), 'Added 25 records. 2 records could not be read');
}

async function openWidget(page, lesson, id) {
  await visitPage(page, `lessons/${lesson}/`);
  return page.getByRole('group').and(page.locator(`#${id}`));
}

const getRadio = (scope, name) => scope.getByRole('radio', { name, exact: true });
const getGoals = (scope) =>
  scope.getByRole('list', { name: 'Goals' }).getByRole('listitem', { includeHidden: true });

test.describe('the storage of commit 77bef53', () => {
  test.beforeEach(({ page }) => loadStorage(page));

  test('keeps the theme', async ({ page }) => {
    await visitPage(page, '.');
    await expect(page.getByRole('combobox', { name: 'Theme' })).toHaveValue('dark');
  });

  test('continues at the lesson last visited', async ({ page }) => {
    await visitPage(page, '.');
    await expect(page.getByRole('link', { name: /^Continue/ })).toHaveAttribute('href', /be-the-model/);
  });

  test('shows which lessons are done', async ({ page }) => {
    for (const [lesson, checked] of [
      ['the-loop', true],
      ['parallel-calls', false],
    ]) {
      await visitPage(page, `lessons/${lesson}/`);
      await expect(page.getByRole('checkbox', { name: 'Mark as done' })).toBeChecked({ checked });
    }
  });

  for (const [id, verdict] of [
    ['question-263cee3f', 'Right.'],
    ['question-37b3e6df', 'Not quite.'],
  ]) {
    test(`shows the choice and the verdict of ${id}`, async ({ page }) => {
      const question = await openWidget(page, 'the-loop', id);
      await expect(question.getByRole('radio').nth(1)).toBeChecked();
      await expect(question.getByRole('status')).toHaveText(verdict);
    });
  }

  test('shows the sorted cases', async ({ page }) => {
    const sort = await openWidget(page, 'loop-or-workflow', 'sort-4322246f');
    await expect(sort.getByRole('status')).toHaveText('Right.');
    await expect(sort.getByRole('radio', { checked: true })).toHaveCount(5);
  });

  for (const [lesson, id, text, judgement] of [
    [
      'loop-or-workflow',
      'reveal-f54e7122',
      'Bound it first.\nThen read the log — café, <b>, "quotes".',
      'I had that',
    ],
    ['be-the-model', 'reveal-3c9878c0', 'I could not see the files.', 'I missed it'],
  ]) {
    test(`shows the text and the judgement of ${id}`, async ({ page }) => {
      const reveal = await openWidget(page, lesson, id);
      await expect(reveal.getByRole('textbox')).toHaveValue(text);
      await expect(getRadio(reveal, judgement)).toBeChecked();
    });
  }

  test('shows the answer to WhatNext', async ({ page }) => {
    await visitPage(page, 'lessons/loop-or-workflow/');
    const question = getGroup(page, 'What happens next?');
    await expect(getRadio(question, 'read auth/passwords.py')).toBeChecked();
    await expect(question.getByRole('status')).toHaveText('Right.');
  });

  test('shows the diagnosis of a stuck run', async ({ page }) => {
    const lab = await openWidget(page, 'stuck-loops', 'stucklab-cd0d4121');
    await lab.getByRole('radio', { name: 'Model B' }).check();
    await expect(lab.getByRole('radio', { name: 'Alternating' })).toBeChecked();
    await expectText(lab, 'Right.');
  });

  test('restores a step and a view', async ({ page }) => {
    const run = await openWidget(page, 'the-loop', 'login-fix');
    await expect(getStepCounter(run)).toHaveText('Step 4 / 8');
    await expect(getTab(run, 'Table')).toHaveAttribute('aria-selected', 'true');
  });

  test('restores the sequential mode', async ({ page }) => {
    const run = await openWidget(page, 'parallel-calls', 'three-calls');
    await expect(getStepCounter(run)).toHaveText(/^Step 3 /);
    await expect(run.getByRole('radio').last()).toBeChecked();
  });

  test('restores a steering message, and remembers its goal', async ({ page }) => {
    const run = await openWidget(page, 'steering', 'feeds-steer');
    await expect(getStepCounter(run)).toHaveText('Step 15 / 15');
    await expectText(getViewPanel(run), /sent in turn 4, delivered in turn 5/);
    await expectText(getViewPanel(run), 'Use plain ElementTree with the namespace spelled out.');
    await expect(getGoals(run)).toContainText([/^Goal 1 Met /, /^Goal 2 To do/]);
    await clickButton(run, 'Back');
    await expect(getGoals(run).first()).toContainText(/^Goal 1 Met /);
  });

  test('restores a gate with its decisions, and remembers its goal', async ({ page }) => {
    const run = await openWidget(page, 'stop-and-gate', 'clean-up');
    await expect(getRadio(run, 'Ask every time')).toBeChecked();
    await expect(getStepCounter(run)).toHaveText('Step 14 / 14');
    await expectText(getViewPanel(run), /rm -rf data\s+blocked/);
    await clickButton(run, 'Back');
    await expect(getGoals(run).first()).toContainText(/^Goal 1 Met /);
  });

  test('shows every turn of a solved exercise', async ({ page }) => {
    const exercise = await openWidget(page, 'be-the-model', 'exercise-16596b65');
    await expectText(
      getViewPanel(exercise),
      /read links.py[^]*edit links.py[^]*edit shelf.py[^]*unittest[^]*Both halves are fixed/,
    );
    expect((await readTableRows(exercise.getByRole('table', { name: 'Debrief' })))[0].slice(0, 2)).toEqual([
      'Turns',
      '5',
    ]);
  });

  test('shows every turn of an unfinished exercise', async ({ page }) => {
    const exercise = await openWidget(page, 'be-the-model', 'exercise-b40f2e9f');
    await expectText(getViewPanel(exercise), /read pages.py[^]*echo halfway > note.txt/);
    await expectText(exercise, 'Load the tools and continue');
  });

  test('exports every record', async ({ page }) => {
    expectWholeExport(await readDownload(page, () => clickButton(page, 'Export progress')), EXPORT);
  });

  test('is not changed by importing its own export', async ({ page }) => {
    const migratedStorage = await page.evaluate(() => ({ ...localStorage }));
    await uploadFile(page.getByLabel('Import progress'), 'progress.json', EXPORT);
    await expectText(page.getByRole('main'), 'That file adds nothing to your progress.');
    expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(migratedStorage);
  });

  test('reports its damaged records until the notice is dismissed', async ({ page }) => {
    await visitPage(page, '.');
    await clickButton(page, 'Dismiss');
    await visitPage(page, 'lessons/the-loop/');
    await expectText(page.getByRole('main'), 'Right.');
    await expect(page.getByText('damaged or comes from a newer version')).toBeHidden();
  });
});

for (const loadProgress of [loadStorage, importExport]) {
  test(`the totals count every record after ${loadProgress.name}`, async ({ page }) => {
    await loadProgress(page);
    await visitPage(page, 'progress/');
    await expectText(
      page.getByRole('main'),
      /1 of \d+\s+lessons done\s+5 of \d+\s+questions right\s+3 of \d+\s+goals met/,
    );
    await expect(page.getByRole('list', { name: 'To try again' }).getByRole('link')).toHaveCount(5);
  });
}

test('the export of commit 77bef53 imports whole', async ({ page }) => {
  await importExport(page);
  expectWholeExport(await readDownload(page, () => clickButton(page, 'Export progress')), EXPORT);
});
