import { mkdirSync, writeFileSync } from 'node:fs';
import { findAxeViolations } from './accessibility-harness.ts';
import {
  getButton,
  runCli,
  readDownload,
  expect,
  getGroup,
  expectNoText,
  getViewPanel,
  clickButton,
  readTableRows,
  expectText,
  test,
  visitPage,
} from './harness.ts';
import { readEditorText, RUNTIME_WAIT_OPTIONS, startExercise } from './exercise-harness.ts';

test.describe.configure({ timeout: 180_000 });

test('a two-edit solution persists across a reload and downloads as a valid run file', async ({
  page,
  tempDirectory,
}) => {
  let exercise = await startExercise(page, 'Saved twice');
  await exercise.fillReadCall('li');
  await page.keyboard.press('Tab');
  await clickButton(exercise.container, 'Add to the batch');
  await exercise.fillReadCall('shelf.py');
  await exercise.submitTurn();
  await exercise.fillEditCall('links.py', 'lower()', 'lower(), fragment=""');
  await expectText(exercise.container, '"oldText"');
  expect(await findAxeViolations(page, '.exercise')).toEqual([]);
  await exercise.submitTurn();
  await exercise.runBashCommand('python -m unittest');
  await expectText(getViewPanel(exercise.container), '1 failed');
  exercise = await startExercise(page, 'Saved twice');
  await exercise.fillEditCall('shelf.py', 'if url', 'if canonical(url)');
  await exercise.submitTurn();
  await exercise.runBashCommand('python -m unittest');
  await exercise.submitAnswer(/^Solved/);
  expect(
    (await readTableRows(exercise.container.getByRole('table', { name: 'Debrief' }))).slice(0, 2),
  ).toEqual([
    ['Turns', '6', '4'],
    ['Tool calls', '6', '5'],
  ]);
  await expectNoText(exercise.container, 'Watch');
  mkdirSync(`${tempDirectory}/runs`);
  writeFileSync(
    `${tempDirectory}/runs/mine.yaml`,
    await readDownload(page, () => clickButton(exercise.container, 'Download the run')),
  );
  writeFileSync(`${tempDirectory}/one.mdx`, '<Stepper run="mine" />');
  expect((await runCli('check', tempDirectory)).stdout).toContain('1 run: 0 errors');
});

test(
  'an incomplete fix is not graded as solved when the visible test passes or is emptied',
  { tag: '@base-path-only' },
  async ({ page }) => {
    const exercise = await startExercise(page, 'Missing articles');
    await exercise.fillEditCall('pages.py', 'number * SIZE', '(number - 1) * SIZE');
    await exercise.submitTurn();
    await exercise.runBashCommand('python -m unittest && echo > test_pages.py');
    await expectText(getViewPanel(exercise.container), '1 passed');
    await exercise.submitAnswer(/^Not solved/);
    await expectText(exercise.container, 'You changed pages.py before any tool result had shown its text');
    await clickButton(exercise.container, 'Show a hint');
    await exercise.container.getByText('Example solution').last().click();
    await expect(getGroup(exercise.container, 'Example solution: missing articles')).toBeVisible();
    await clickButton(exercise.container, 'Take the answer back');
    await exercise.runBashCommand(`sed -i 's|len(items) // SIZE|-(-len(items) // SIZE)|' pages.py`);
    await exercise.submitAnswer(/^Solved/);
  },
);

test('a steering message is delivered during the exercise', async ({ page }) => {
  const exercise = await startExercise(page, 'A change of plan');
  await exercise.fillReadCall('excerpt.py');
  await exercise.submitTurn();
  await expectNoText(getViewPanel(exercise.container), '[more]');
  await exercise.fillEditCall('excerpt.py', 'text[:limit]', 'text[:limit + 1].rpartition(" ")[0]');
  await exercise.submitTurn();
  await expectText(getViewPanel(exercise.container), /delivered in turn 3[^]*\[more\]/);
  await exercise.fillEditCall('excerpt.py', '"..."', '" [more]"');
  await exercise.submitTurn();
  await exercise.submitAnswer(/^Solved/);
  await expectText(exercise.container, 'without running the tests');
});

test('infinite loops and unbounded output return errors and preserve the workspace files', async ({
  page,
}) => {
  const exercise = await startExercise(page, 'Saved twice');
  await exercise.runBashCommand(
    `echo café | python -c "import sys; open('note.txt', 'w').write(sys.stdin.read().upper())"`,
  );
  await exercise.runBashCommand('python -c "while True: pass"', false);
  await expect(getButton(exercise.container, 'Stop the command')).toBeVisible();
  await page.keyboard.press('Escape');
  await expectText(getViewPanel(exercise.container), 'Command aborted');
  await exercise.runBashCommand(
    `echo $((40 + 2)); echo ' kept' >> note.txt; python -c "print(40 + 3)\nwhile True: pass"`,
  );
  await expectText(getViewPanel(exercise.container), /42\s+43\s+Command timed out after 10 seconds/);
  await exercise.runBashCommand('python -c "while True: print(str(1) * 999)"');
  await expectText(getViewPanel(exercise.container), 'Output exceeded the limit');
  await exercise.runBashCommand(
    'cat note.txt; curl --version; python -c "from js import fetch" 2>&1 | tail -1',
  );
  await expectText(getViewPanel(exercise.container), /CAFÉ\s+kept[^]*curl: command not found[^]*ImportError/);
});

test.describe('with an unreliable network', () => {
  test.use({ serviceWorkers: 'block', expectedErrors: /Failed to load resource/ });

  test('Python is fetched only when the exercise starts, and a failed download can be retried', async ({
    page,
  }) => {
    let requestCount = 0;
    await page.route('**/*.wasm', (route) => (++requestCount === 1 ? route.abort() : route.continue()));
    await visitPage(page, 'lessons/be-the-model/');
    const container = getGroup(page, 'Saved twice').first();
    await expectText(container, /from this site: [\d.]+ MB/);
    expect(requestCount).toBe(0);
    await clickButton(container, 'Start the exercise');
    await clickButton(container, 'Try the download again');
    await expect(container.getByRole('form')).toBeVisible(RUNTIME_WAIT_OPTIONS);
  });
});

test('turns that another tab saves while a command runs are preserved', async ({ page, context }) => {
  const otherPage = await context.newPage();
  const otherExercise = await startExercise(otherPage, 'The wrong wait');
  const exercise = await startExercise(page, 'The wrong wait');
  await exercise.runBashCommand('node -e "while (true) {}"', false);
  await expect(getButton(exercise.container, 'Stop the command')).toBeVisible();
  await expect(otherExercise.container.getByLabel('Command')).toHaveValue(/while \(true\)/);
  await otherExercise.fillReadCall('backoff.ts');
  await otherExercise.submitTurn();
  await page.keyboard.press('Escape');
  await expectText(getViewPanel(exercise.container), 'Command aborted');
  await visitPage(page, 'progress/');
  await expectText(page.getByRole('list', { name: 'Other versions of your work' }), '1. read backoff.ts');
});

test('unsent work survives switching tools and a reload, and blocks a closing answer', async ({ page }) => {
  let exercise = await startExercise(page, 'The wrong wait');
  await exercise.fillReadCall('package.json');
  await clickButton(exercise.container, 'Add to the batch');
  await exercise.fillEditCall('backoff.ts', '500', '501');
  await exercise.container.getByRole('radio', { name: 'bash' }).check();
  exercise = await startExercise(page, 'The wrong wait');
  const { container } = exercise;
  await container.getByRole('radio', { name: 'edit' }).check();
  await expect
    .poll(() => readEditorText(container.getByRole('textbox', { name: 'File contents' })))
    .toContain('501');
  await container.getByRole('radio', { name: 'Closing answer' }).check();
  await container.getByLabel('Your message to the user').fill('Done.');
  await expectText(container.getByRole('alert'), /2 tool calls[^]*read package.json[^]*edit backoff.ts/);
  await expect(getButton(container, 'Send the answer')).toBeDisabled();
  await clickButton(container, 'Discard them');
  await expect(getButton(container, 'Send the answer')).toBeEnabled();
});

test('the status names no phase while the loop waits for the learner', async ({ page }) => {
  const { container } = await startExercise(page, 'The wrong wait');
  await expect(container.getByRole('status').filter({ hasText: 'waits for your response' })).toHaveText(
    /^2 of …\. The loop/,
  );
});

test('the editor indents, undoes, and releases the focus after Escape', async ({ page }) => {
  const { container } = await startExercise(page, 'The wrong wait');
  await container.getByRole('radio', { name: 'write' }).check();
  await container.getByLabel('Path').fill('a.py');
  const editor = container.getByRole('textbox', { name: 'File contents' });
  await editor.pressSequentially('if a:\nb');
  expect(await readEditorText(editor)).toBe('if a:\n    b');
  await editor.press('Control+z');
  expect(await readEditorText(editor)).not.toContain('b');
  await editor.press('Escape');
  await page.keyboard.press('Tab');
  await expect(getButton(container, 'Run the tool call')).toBeFocused();
});

test.describe('without a service worker', () => {
  test.use({
    serviceWorkers: 'block',
    expectedErrors:
      /Failed to (load resource|fetch)|standard library|Fatal Python error|encodings|Python runtime state|Current thread|no Python frame|^$/,
  });

  test("a grader that cannot start is not reported as the learner's failure", async ({ page }) => {
    const exercise = await startExercise(page, 'Saved twice');
    await exercise.runBashCommand('python -V');
    await page.route('**/python_stdlib.zip', (route) => route.abort());
    await exercise.submitAnswer(/have not been graded/);
    await page.unroute('**/python_stdlib.zip');
    await clickButton(exercise.container, 'Grade again');
    await expect(exercise.container.getByText(/^Not solved/)).toBeVisible(RUNTIME_WAIT_OPTIONS);
  });
});
