import {
  getButton,
  getStepCounter,
  expect,
  getGroup,
  expectNoText,
  getViewPanel,
  clickButton,
  readTableRows,
  expectText,
  openStepper,
  getTab,
  seekToEnd,
  test,
  visitPage,
} from './harness.ts';

const openFeedsRun = (page, hash?) => openStepper(page, 'feeds-fix', 'Fix the Atom parser', hash);

test('a learner steps through the login run and back, and the buttons stay put', async ({ page }) => {
  const run = await openStepper(page, 'the-loop', 'Fix the login test');
  const beat = run.getByRole('list', { name: 'Phases' }).locator('[aria-current]');
  await run.scrollIntoViewIfNeeded();
  const before = [await getButton(run, 'Next').boundingBox(), await run.boundingBox()];
  for (const [index, name] of [
    'You',
    'Gather context',
    'Act',
    'Verify',
    'Gather context',
    'Act',
    'Verify',
    'Done',
  ].entries()) {
    if (index > 0) await clickButton(run, 'Next');
    await expect(getStepCounter(run)).toHaveText(`Step ${index + 1} / 8`);
    await expect(beat).toHaveText(name);
    await expect(run).toHaveAttribute('data-back', `${index === 3 || index === 4}`);
  }
  expect([await getButton(run, 'Next').boundingBox(), await run.boundingBox()]).toEqual(before);
  await expect(run.getByRole('status')).toContainText(
    '8 of 8, Done. The model answers without a tool call, which ends the run.',
  );
  await clickButton(run, 'Back', 7);
  await expect(getStepCounter(run)).toHaveText('Step 1 / 8');
  await expect(getStepCounter(page.locator('#tour'))).toHaveText('Step 1 / 4');
});

test('the table lists the seven calls, and a row goes to its step', async ({ page }) => {
  const run = await openFeedsRun(page);
  await getTab(run, 'Table').click();
  expect((await readTableRows(run.getByRole('table'))).map((row) => row.slice(0, 4))).toEqual([
    ['1', '1', 'read stash/feeds.py', '30 lines'],
    ['2', '1', 'read tests/test_feeds.py', '27 lines'],
    ['3', '2', 'edit stash/feeds.py', 'applied'],
    ['4', '3', 'bash python -m pytest tests/test_feeds.py -v', "1 failed: assert '' == 'Hello'"],
    ['5', '4', 'read stash/feeds.py', '31 lines'],
    ['6', '5', 'edit stash/feeds.py', 'applied'],
    ['7', '6', 'bash python -m pytest tests/test_feeds.py -v', '1 passed'],
  ]);
  await clickButton(run, 'Next');
  await expectNoText(getViewPanel(run), '31 lines');
  await getButton(run, 'read stash/feeds.py').last().click();
  await expectText(getViewPanel(run), '31 lines');
  await expect(getStepCounter(run)).toHaveText('Step 5 / 8');
  await expect(run.locator('tr[aria-current]')).toContainText('31 lines');
});

test('the toggle changes the times, and keeps the results and the call', async ({ page }) => {
  const run = await openFeedsRun(page, '#run=feeds-fix&step=4&view=table');
  await expect(getStepCounter(run)).toHaveText('Step 4 / 8');
  const parallel = await readTableRows(run.getByRole('table'));
  await run.getByRole('radio', { name: 'Sequential' }).check();
  await expect(getStepCounter(run)).toHaveText('Step 5 / 9');
  const sequential = await readTableRows(run.getByRole('table'));
  expect(sequential.map((row) => row.slice(0, 4))).toEqual(parallel.map((row) => row.slice(0, 4)));
  expect([parallel[1][4], sequential[1][4]]).toEqual(['1.0–1.6 s', '1.6–2.2 s']);
  await seekToEnd(run);
  await expectText(getViewPanel(run), '13.2 s in all');
});

test('calls finish in one order and are reported in another', async ({ page }) => {
  const run = await openStepper(page, 'parallel-calls', 'A batch of three');
  await expect(getTab(run, 'Timeline')).toHaveAttribute('aria-selected', 'true');
  await clickButton(run, 'Next');
  await getTab(run, 'Transcript').click();
  await expectText(
    getViewPanel(run),
    /pytest[^]*finished 3 of 3[^]*README[^]*finished 1 of 3[^]*grep[^]*finished 2 of 3/,
  );
});

test('Files shows the diff so far', async ({ page }) => {
  const run = await openFeedsRun(page, '#run=feeds-fix&step=2&view=files');
  await expectText(getViewPanel(run), 'No file has changed yet.');
  await clickButton(run, 'Next');
  await expect(getViewPanel(run).getByRole('insertion')).toHaveText([/atom = /, /root.iter\(atom/]);
});

test('keys work only while the stepper has the focus, and play runs by itself', async ({ page }) => {
  await page.clock.install();
  const run = await openFeedsRun(page);
  await page.keyboard.press('ArrowRight');
  await expect(getStepCounter(run)).toHaveText('Step 1 / 8');
  await getButton(run, 'Next').press('ArrowRight');
  await expect(getStepCounter(run)).toHaveText('Step 2 / 8');
  await run.getByRole('slider').fill('6');
  await clickButton(run, 'Play');
  await page.clock.runFor(20_000);
  await expect(getStepCounter(run)).toHaveText('Step 8 / 8');
  await expect(getButton(run, 'Play')).toBeVisible();
  await clickButton(run, 'Reset');
  await expect(getStepCounter(run)).toHaveText('Step 1 / 8');
});

test('a link holds the step, view and mode, and a stale one opens the nearest state', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const run = await openFeedsRun(page);
  await clickButton(run, 'Next', 2);
  await getTab(run, 'Timeline').click();
  await run.getByRole('radio', { name: 'Sequential' }).check();
  await clickButton(run, 'Copy a link to this step');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /#run=feeds-fix&step=4&view=timeline&mode=sequential$/,
  );
  await openFeedsRun(page, '#run=feeds-fix&step=99&view=gone&mode=gone');
  await expect(getStepCounter(run)).toHaveText('Step 8 / 8');
  await expect(getTab(run, 'Transcript')).toHaveAttribute('aria-selected', 'true');
});

test('in print, the whole run is readable', async ({ page }) => {
  const run = await openFeedsRun(page, '#run=feeds-fix&step=1&view=table');
  await page.emulateMedia({ media: 'print' });
  await expectText(run, /30 lines[^]*fails on a later assertion[^]*1 passed[^]*Every lookup now uses/);
  await expect(getButton(run, 'Next')).toBeHidden();
});

test('a code block copies its code', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await visitPage(page, 'lessons/first-fix/');
  await getButton(page, 'Copy code').nth(2).click();
  await expect(getButton(page, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'git diff\ngit commit -am "Accept RFC 2822 dates"',
  );
});

test('a run can be embedded alone', { tag: '@base-path' }, async ({ page }) => {
  await visitPage(page, 'embed/login-fix/');
  await clickButton(page, 'Next');
  await expect(getStepCounter(page)).toHaveText('Step 2 / 8');
  await expect(page.getByRole('navigation')).toHaveCount(0);
});

test.describe('without scripts', () => {
  test.use({ javaScriptEnabled: false });

  test('the whole run is readable', async ({ page }) => {
    await page.goto('lessons/feeds-fix/');
    await expectText(
      getGroup(page, 'Fix the Atom parser'),
      /30 lines[^]*fails on a later assertion[^]*1 passed[^]*Every lookup now uses/,
    );
  });
});

test('Page Down keeps working after a step hides the focused element', async ({ page }) => {
  const run = await openFeedsRun(page, '#run=feeds-fix&step=2');
  await run
    .getByText(/^Show \d+ more lines/)
    .first()
    .focus();
  for (const step of [3, 4, 5]) {
    await page.keyboard.press('PageDown');
    await expect(getStepCounter(run)).toHaveText(`Step ${step} / 8`);
  }
});

test('a link is shown when the clipboard rejects it', async ({ page }) => {
  await page.addInitScript(() => (navigator.clipboard.writeText = () => Promise.reject(new Error('Denied'))));
  const run = await openFeedsRun(page);
  await clickButton(run, 'Copy a link to this step');
  await expect(run.getByRole('textbox', { name: 'Copy this link' })).toHaveValue(/#run=feeds-fix&step=1/);
});

test('a reload keeps the reading position', async ({ page }) => {
  const run = await openFeedsRun(page);
  await clickButton(run, 'Next');
  await expect(page).toHaveURL(/step=2/);
  const link = page.getByRole('link', { name: 'Next lesson' });
  await link.scrollIntoViewIfNeeded();
  await page.reload();
  await expect(getStepCounter(run)).toHaveText('Step 2 / 8');
  await expect(link).toBeInViewport();
});

test('a result is attributed to its tool, and collapses in a later turn', async ({ page }) => {
  const run = await openFeedsRun(page, '#run=feeds-fix&step=2');
  await expectText(
    getViewPanel(run),
    /Model Turn 1[^]*asks for[^]*Tool\s+read stash\/feeds.py\s+30 lines[^]*import xml/,
  );
  await clickButton(run, 'Next');
  await expectNoText(getViewPanel(run), 'Read an Atom feed');
});

test('in print, the selected view shows the whole run', async ({ page }) => {
  const run = await openStepper(page, 'parallel-calls', 'A batch of three');
  await page.emulateMedia({ media: 'print' });
  await expect(getViewPanel(run).getByRole('button', { name: /pytest/ })).toBeVisible();
});
