import {
  getButton,
  getStepCounter,
  readDownload,
  expect,
  getGroup,
  expectNoText,
  getViewPanel,
  clickButton,
  readTableRows,
  expectText,
  getTab,
  test,
  seekToEnd,
  visitPage,
} from './harness.ts';

test('the step limit solves 0, 42, 67 and 100%, and a task opens under it', async ({ page }) => {
  await visitPage(page, 'lessons/step-limit/');
  const lab = getGroup(page, 'Step limit');
  for (const [index, share] of [0, 42, 67, 100].entries()) {
    await lab.getByRole('slider', { name: 'Step limit' }).fill(`${index + 1}`);
    await expect(lab.getByText(`${share}% solved`, { exact: true })).toBeVisible();
  }
  await clickButton(lab, /Two towers/);
  await seekToEnd(lab);
  await expectText(getViewPanel(lab), '498 metres taller');
  await lab.getByRole('slider', { name: 'Step limit' }).fill('3');
  await expectText(getViewPanel(lab), 'Stopped by the step limit.');
  await lab.getByText('Show as a table').click();
  await expect
    .poll(async () => (await readTableRows(lab.getByRole('table'))).slice(0, 4).map(([, share]) => share))
    .toEqual(['0%', '42%', '67%', '100%']);
});

test('a stuck agent costs three times as much for twice the calls', async ({ page }) => {
  await visitPage(page, 'lessons/step-limit/');
  const lab = getGroup(page, 'Cost budget');
  await expectText(lab, /545\s+tokens in 4 model calls[^]*1,728\s+tokens in 8 model calls[^]*3\.2×/);
  await lab.getByRole('slider').fill('16');
  await expectText(lab, /6,016\s+tokens in 16 model calls/);
});

test('each guard stops a stuck model, with its reason and the partial result', async ({ page }) => {
  await visitPage(page, 'lessons/stuck-loops/');
  const lab = getGroup(page, 'Misbehaving model');
  const guards = { 'Step limit': 12, 'Time budget': 20, 'Cost budget': 10, 'Repeat check': 3 };
  for (const [name, calls] of Object.entries(guards)) {
    await lab.getByRole('checkbox', { name }).check();
    await expectText(
      lab,
      new RegExp(
        `Stopped by the ${name.toLowerCase()} after ${calls} model calls.*Partial result: The height`,
      ),
    );
    await lab.getByRole('checkbox', { name }).uncheck();
  }
  await lab.getByRole('radio', { name: 'Model B' }).check();
  await lab.getByRole('radio', { name: 'Alternating' }).check();
  await clickButton(lab, 'Check');
  await expectText(lab, 'Right.');
  await lab.getByRole('checkbox', { name: 'Repeat check' }).check();
  await expectText(lab, 'No guard stops this run');
});

test('with no guard the run goes on until the learner stops it, and its log downloads', async ({ page }) => {
  await visitPage(page, 'lessons/stuck-loops/');
  const lab = getGroup(page, 'Misbehaving model');
  for (let count = 0; count < 15; count++) await seekToEnd(lab);
  await expect(getStepCounter(lab)).toHaveText('Step 166 / ∞');
  await clickButton(lab, 'Stop it by hand');
  await expectText(lab, 'Stopped by you after 165 model calls');
  const lines = (await readDownload(page, () => clickButton(lab, 'Download the step log')))
    .trim()
    .split('\n');
  expect(lines).toHaveLength(166);
  expect(JSON.parse(lines.at(-1))).toMatchObject({ stopReason: 'aborted' });
  expect(JSON.parse(lines[0])).toMatchObject({
    step: 1,
    action: 'search',
    arguments: { query: 'Burj Khalifa height' },
  });
});

test('the step log includes the repeat warning and the stop reason', async ({ page }) => {
  await visitPage(page, 'lessons/stuck-loops/');
  const lab = getGroup(page, 'Misbehaving model');
  await lab.getByRole('checkbox', { name: 'Repeat check' }).check();
  const log = await readDownload(page, () => clickButton(lab, 'Download the step log'));
  expect(
    log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { step: 1, action: 'search' },
    { step: 2, action: 'search' },
    { step: 3, warning: expect.stringContaining('that exact call') },
    { step: 3, action: 'search' },
    { step: 3, stopReason: 'repeat' },
  ]);
});

test("the stuck lab's diagnoses count on the progress page", async ({ page }) => {
  await visitPage(page, 'lessons/stuck-loops/');
  const lab = getGroup(page, 'Misbehaving model');
  for (const name of ['Model A', 'Model B']) {
    await lab.getByRole('radio', { name }).check();
    await lab.getByRole('radio', { name: 'Repeating' }).check();
    await clickButton(lab, 'Check');
  }
  await visitPage(page, 'progress/');
  await expectText(page.getByRole('main'), /\b1 of \d+\s*questions right/);
  await expect(page.getByRole('main').getByRole('listitem').getByRole('link')).toHaveText(['Model B']);
});

test("changing the tool's text or the prompt changes the run and its cost", async ({ page }) => {
  await visitPage(page, 'lessons/stuck-loops/');
  const lab = getGroup(page, 'Change the tool or the prompt');
  await expectText(lab, /8\s+model calls[^]*100%[^]*The step limit stopped the run/);
  await seekToEnd(lab);
  await lab.getByRole('radio', { name: 'If two searches find nothing' }).check();
  await expectText(lab, /3\s+model calls[^]*\b\d\d%[^]*The model answered: I could not find/);
  await lab.getByRole('radio', { name: 'No fact contains every word' }).check();
  await expectText(getViewPanel(lab), /No fact contains every word[^]*5,895 metres tall/);
});

test('a step link opens the collapsed section that contains its stepper', async ({ page }) => {
  await visitPage(page, 'lessons/stuck-loops/#run=two-protocols&step=2');
  const stepCounter = getStepCounter(getGroup(page, 'One task, two protocols'));
  await expect(stepCounter).toBeVisible();
  await expect(stepCounter).toHaveText(/^Step 2 /);
});

test('a checklist is restored after a reload, and counts in no total', async ({ page }) => {
  await visitPage(page, 'lessons/loop-or-workflow/');
  const getCheckbox = (name) => page.getByRole('checkbox', { name });
  await getCheckbox('fits on one screen').check();
  await getCheckbox('a time budget').check();
  await getCheckbox('a time budget').uncheck();
  await page.reload();
  await expect(getCheckbox('fits on one screen')).toBeChecked();
  await expect(getCheckbox('a time budget')).not.toBeChecked();
  await visitPage(page, 'progress/');
  await expectText(page.getByRole('main'), /\b0 of \d+\s*lessons done\s*0 of \d+\s*questions right/);
});

test('errors come back as observations', async ({ page }) => {
  await visitPage(page, 'lessons/stuck-loops/');
  for (const summary of ['The error for an unknown tool', 'Tool calls as plain text', 'handles bad input'])
    await page.getByRole('main').getByText(summary).click();
  await seekToEnd(getGroup(page, 'A helpful error'));
  await expectText(getGroup(page, 'A helpful error'), 'The tools are: search, calculator.');
  await getTab(page, 'Bare error').click();
  await seekToEnd(getGroup(page, 'A bare error'));
  await expectText(getGroup(page, 'A bare error'), 'Tool lookup not found');
  const run = getGroup(page, 'One task, two protocols');
  await run.getByRole('radio', { name: 'Thought/Action text' }).check();
  await seekToEnd(run);
  await expectText(
    getViewPanel(run),
    /Action: search\[marathon length\][^]*Format error[^]*Observation: 126.585[^]*Final Answer:/,
  );
  await page.getByRole('textbox', { name: 'Expression' }).fill('(1 + 2) * -4');
  await expect(page.getByText('The model reads: -12')).toBeVisible();
});

test.describe('a learner answers wrongly and then rightly', () => {
  test('a single choice', async ({ page }) => {
    await visitPage(page, 'lessons/the-loop/');
    const question = getGroup(page, /What ended the login run/);
    await question.getByRole('radio', { name: 'The test passed.' }).check();
    await clickButton(question, 'Check');
    await expectText(question, /Pi doesn't know what a test is[^]*Not quite/);
    await expectNoText(question, 'the loop has nothing to do');
    await clickButton(question, 'Try again');
    await question.getByRole('radio', { name: 'A response had no tool call.' }).press('Space');
    await getButton(question, 'Check').press('Enter');
    await expectText(question, /the loop has nothing to do[^]*Right\./);
  });

  test('a multiple choice', async ({ page }) => {
    await visitPage(page, 'lessons/first-fix/');
    const question = getGroup(page, /Which of these are true/);
    await question.getByRole('checkbox', { name: 'has changed on disk' }).check();
    await clickButton(question, 'Check');
    await expectText(question, 'one more choice is correct');
    await question.getByRole('checkbox', { name: 'The README' }).check();
    await clickButton(question, 'Check');
    await expect(question.getByRole('status')).toHaveText('Right.');
  });

  test('a right single choice marks the other options as distractors', async ({ page }) => {
    await visitPage(page, 'lessons/steering/');
    const question = page.locator('#question-0e52b7aa');
    await question.getByRole('radio', { name: 'All three' }).check();
    await clickButton(question, 'Check');
    await expect(question.locator('.badge')).toHaveText(['Not the answer', 'Not the answer', 'Right']);
  });

  test('a right multiple choice marks no option as wrong', async ({ page }) => {
    await visitPage(page, 'lessons/other-agents/');
    const question = page.locator('#shared-context-file');
    for (const name of ['Pi', 'Codex']) await question.getByRole('checkbox', { name }).check();
    await clickButton(question, 'Check');
    await expect(question.locator('.badge')).toHaveText(['Right', 'Rightly left out', 'Right']);
    await expect(question.getByRole('button')).toHaveText('Clear answer');
  });

  test('a sort', async ({ page }) => {
    await visitPage(page, 'lessons/parallel-calls/');
    const question = getGroup(page, /safely share a batch/);
    for (const radio of await question.getByRole('radio', { name: 'Same batch' }).all()) await radio.check();
    await clickButton(question, 'Check');
    await expect(question.getByRole('status')).toHaveText('Not quite.');
    for (const name of ['run its tests', 'read it back'])
      await question.getByRole('radiogroup', { name }).getByRole('radio', { name: 'Separate turns' }).check();
    await clickButton(question, 'Check');
    await expect(question.getByRole('status')).toHaveText('Right.');
  });

  test('an answer to reveal', async ({ page }) => {
    await visitPage(page, 'lessons/loop-or-workflow/');
    const question = getGroup(page, /spent all night on one request/);
    await expectNoText(question, 'I cancel the run');
    for (const verdict of ['I missed it', 'I had that']) {
      await question.getByRole('textbox').fill('Read the log');
      await clickButton(question, 'Reveal the answer');
      await expectText(question, 'I cancel the run');
      await question.getByRole('radio', { name: verdict }).check();
      await clickButton(question, 'Try again');
    }
  });

  test('what happens next, which holds the stepper until then', async ({ page }) => {
    await visitPage(page, 'lessons/loop-or-workflow/');
    const run = getGroup(page, 'Fix the login test');
    await expect(getButton(run, 'Next')).toBeDisabled();
    await run.getByRole('radio', { name: 'A closing answer' }).check();
    await clickButton(run, 'Check');
    await expect(getStepCounter(run)).toHaveText('Step 4 / 8');
    await run.getByRole('radio', { name: 'read auth/passwords.py' }).check();
    await clickButton(run, 'Check');
    await expect(getStepCounter(run)).toHaveText('Step 5 / 8');
    await expect(getButton(run, 'Next')).toBeEnabled();
  });
});

test('a term is explained in place, and leads to the glossary', async ({ page }) => {
  await visitPage(page, 'lessons/the-loop/');
  await clickButton(page, 'turn');
  await expect(page.getByText('One model response, together with')).toBeVisible();
  await page.getByRole('link', { name: 'See it in the glossary' }).click();
  await expect(page.getByRole('heading', { name: 'turn', exact: true })).toBeInViewport();
});

test("each lab's slider spans its lab on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const lesson of ['step-limit', 'caching', 'subagents']) {
    await visitPage(page, `lessons/${lesson}/`);
    const widths = await page
      .locator('.slider input')
      .evaluateAll((inputs) => inputs.map(({ offsetWidth }) => offsetWidth));
    expect(widths, lesson).not.toEqual([]);
    expect(Math.min(...widths), lesson).toBeGreaterThan(280);
  }
});
