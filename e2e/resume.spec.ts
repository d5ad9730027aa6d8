import { readFileSync } from 'node:fs';
import { expectWholeExport } from '#lib/progress/fixtures/version-1.ts';
import { readEditorText, RUNTIME_WAIT_OPTIONS, startExercise } from './exercise-harness.ts';
import {
  clickButton,
  expect,
  expectNoText,
  expectText,
  getButton,
  getGoals,
  getGroup,
  getStepCounter,
  getViewPanel,
  openStepper,
  readDownload,
  seekToEnd,
  test,
  uploadFile,
  visitPage,
  waitForHydration,
} from './harness.ts';
import { LOOPS } from './level-solutions.ts';

const PLAIN = 'Use plain ElementTree with the namespace spelled out. No helper, no dependency.';

// A browser wrote these fixtures on the site of commit f2c599c. Never edit them.
const readFixture = (name) =>
  readFileSync(new URL(`fixtures/progress-f2c599c/${name}.json`, import.meta.url), 'utf8');

const openSteeringRun = (page) => openStepper(page, 'steering', 'The feeds fix, with an unneeded helper');
const getMessageBox = (run) => run.getByRole('textbox', { name: 'Message to Pi' });
const getAttempts = (run) => run.getByRole('table', { name: 'Outcomes' }).getByRole('button');
const getLevel = (page) => getGroup(page, /^Level 1/);
const getLevelEditor = (page) => getLevel(page).getByRole('textbox', { name: 'Your loop' });
const expectLevelCode = (page, expected) =>
  expect.poll(() => readEditorText(getLevelEditor(page))).toBe(expected);
const exportProgress = (page) => readDownload(page, () => clickButton(page, 'Export progress'));

async function finishAttempt(run, step) {
  await getButton(run, 'Next').press('Home');
  await clickButton(run, 'Next', step - 1);
  await getMessageBox(run).fill(PLAIN);
  await getMessageBox(run).press('Enter');
  await seekToEnd(run);
}

async function writeLevelCode(page, code) {
  await getLevel(page).getByRole('radio', { name: 'TypeScript' }).check();
  await getLevelEditor(page).press('Control+a');
  await page.keyboard.insertText(code);
}

async function fillStorage(page) {
  await page.evaluate(() => {
    for (let [index, length] = [0, 2 ** 22]; length >= 1; index++) {
      try {
        localStorage.setItem(`${index}`, 'x'.repeat(length));
      } catch {
        length /= 2;
      }
    }
  });
}

test('the steering lesson can be followed, reloaded, left and resumed after a restart', async ({
  restartBrowser,
}) => {
  const page = await restartBrowser();
  let run = await openSteeringRun(page);
  async function expectWork() {
    await expect(getAttempts(run)).toHaveText([
      /^1\. Steer in turn 4 step \d+ “/,
      /^2\. Steer in turn 5 step \d+ “/,
    ]);
    await expect(getMessageBox(run)).toHaveValue('Not sent');
    await expect(getStepCounter(run)).toHaveText('Step 19 / 19');
  }
  await finishAttempt(run, 8);
  await clickButton(run, 'Try another moment');
  await finishAttempt(run, 10);
  await getMessageBox(run).fill('Not sent');
  await page.reload();
  await expectWork();
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await page.waitForURL(/stop-and-gate/);
  await page.goBack();
  await expectWork();
  run = await openSteeringRun(await restartBrowser());
  await expectWork();
});

test('a stepper with several saved gate attempts responds after a reload', async ({ page }) => {
  await visitPage(page, 'lessons/prompt-injection/');
  const run = page.locator('#injection-gate');
  await run.getByRole('radio', { name: 'Rule' }).check();
  await seekToEnd(run);
  await run.getByLabel(/contain/).fill('cache');
  await page.reload();
  await waitForHydration(page);
  await expect(getAttempts(run)).toHaveCount(2);
});

test('undo in an idle tab does not erase the code that another tab wrote', async ({ page, context }) => {
  const idlePage = await context.newPage();
  for (const tab of [idlePage, page]) await visitPage(tab, 'lessons/write-the-loop/');
  await writeLevelCode(idlePage, '// First');
  await expectLevelCode(page, '// First');
  await writeLevelCode(page, '// Second');
  await expectLevelCode(idlePage, '// Second');
  await getLevelEditor(idlePage).press('Control+z');
  await idlePage.keyboard.press('End');
  await idlePage.keyboard.type('!');
  await expectLevelCode(page, '// Second!');
});

test('a level lists the code that passed by name, and says "Passed" only of that code', async ({ page }) => {
  await visitPage(page, 'lessons/write-the-loop/');
  const level = getLevel(page);
  await writeLevelCode(page, LOOPS.TypeScript);
  await clickButton(level, 'Run the scenarios');
  await expect(level.getByText('Level passed')).toBeVisible(RUNTIME_WAIT_OPTIONS);
  await writeLevelCode(page, 'broken(');
  await expect(level.getByText('Passed earlier')).toBeVisible();
  await level.getByText('Your other version', { exact: true }).click();
  await expectText(getGroup(level, 'Before you edited it again'), /Passed[^]*runAgent/);
  await getButton(level, 'Restore this version').dblclick();
  await expectLevelCode(page, LOOPS.TypeScript);
  await expect(level.getByText('Passed earlier')).toBeHidden();
  await visitPage(page, 'progress/');
  await expectText(page.getByRole('list', { name: 'Other versions' }), /Level 1.*\(TypeScript\)[^]*broken\(/);
});

test('files larger than localStorage survive a restart, and deleting them shrinks the export', async ({
  restartBrowser,
}) => {
  let page = await restartBrowser();
  for (const title of ['The wrong wait', 'Saved twice']) {
    const { container, runBashCommand } = await startExercise(page, title);
    for (const letter of 'ab')
      await runBashCommand(
        `printf '${letter}%.0s' {1..1400} > f; for i in {1..11}; do cat f f > g; mv g f; done`,
      );
    await expect(getButton(container, /^Stop/)).toBeHidden();
  }
  await expect(page.getByText('can’t save your progress')).toBeHidden();
  page = await restartBrowser();
  const { container, runBashCommand } = await startExercise(page, 'The wrong wait');
  await runBashCommand('head -c 3 f; wc -c < f; rm f');
  await expectText(getViewPanel(container), 'bbb2867200');
  await visitPage(page, 'progress/');
  expect(Math.round((await exportProgress(page)).length / 2_867_200)).toBe(1);
});

test('with storage full, work is exported from its lesson, and an import says that it was not kept', async ({
  page,
}) => {
  const run = await openSteeringRun(page);
  await fillStorage(page);
  await getMessageBox(run).fill('Only in this page');
  const exportedText = await readDownload(page, () => clickButton(page, 'Export my work'));
  expect(exportedText).toContain('Only in this page');
  const dialogTypes = [];
  page.on('dialog', (dialog) => (dialogTypes.push(dialog.type()), dialog.accept()));
  await visitPage(page, 'progress/');
  expect(dialogTypes).toEqual(['beforeunload']);
  await uploadFile(page.getByLabel('Import progress'), 'progress.json', exportedText);
  await expectText(page.getByRole('main'), /The import is incomplete.*1 item could not be saved/);
  await expectNoText(page.getByRole('main'), 'Added');
});

test('a reset erases attempts and drafts, also in a tab that is open', async ({ page, context }) => {
  const run = await openSteeringRun(await context.newPage());
  await finishAttempt(run, 8);
  await getMessageBox(run).fill('Not sent');
  await expect(getGoals(run).first()).toContainText('Met');
  await visitPage(page, 'progress/');
  await clickButton(page, 'Reset progress');
  await clickButton(page, 'Erase it');
  await expect(getStepCounter(run)).toHaveText(/^Step 1 /);
  await expect(getAttempts(run)).toHaveCount(0);
  await expect(getMessageBox(run)).toHaveValue('');
  expect(JSON.parse(await exportProgress(page)).records).toEqual({});
  await run.page().reload();
  await expect(getStepCounter(run)).toHaveText(/^Step 1 /);
});

test('the storage of commit f2c599c opens whole', async ({ page }) => {
  await visitPage(page, 'glossary/');
  await page.evaluate(
    ([local, session]) => void (Object.assign(localStorage, local), Object.assign(sessionStorage, session)),
    ['local-storage', 'session-storage'].map((name) => JSON.parse(readFixture(name))),
  );
  await visitPage(page, 'progress/');
  const exported = JSON.parse(await exportProgress(page));
  const records = Object.entries(exported.records).filter(
    ([key]) => !/^(attempts|message|response):/.test(key),
  );
  expectWholeExport(
    JSON.stringify({ ...exported, records: Object.fromEntries(records) }),
    readFixture('export'),
  );

  const run = await openSteeringRun(page);
  await expect(getAttempts(run)).toHaveCount(2);
  await expect(getMessageBox(run)).toHaveValue('Not sent yet');
  await visitPage(page, 'lessons/write-the-loop/');
  await expectLevelCode(page, '// A TypeScript draft\n');
  await getLevel(page).getByRole('radio', { name: 'Python' }).check();
  await expectLevelCode(page, LOOPS.Python);
  await expect(getLevel(page).getByText('Passed', { exact: true })).toBeVisible();
  const { container } = await startExercise(page, 'The wrong wait');
  await expect(container.getByLabel('Command')).toHaveValue('cat note.txt');
  await expectText(
    getViewPanel(getGroup(page, 'Saved twice').first()),
    /edit links.py[^]*edit shelf.py[^]*Fixed/,
  );
});
