import {
  clickButton,
  expect,
  expectText,
  getButton,
  getGroup,
  getStepCounter,
  getTab,
  getViewPanel,
  test,
  visitPage,
} from './harness.ts';

const getCode = (run) => run.getByText('messages += [reply]');

test('a stepper has only the parts that it lists, and one appears at its step', async ({ page }) => {
  await visitPage(page, 'lessons/the-loop/');
  await expect(page.locator('#tour').getByRole('button')).toHaveText(['', 'Next']);
  await expect(page.locator('#tour').getByRole('list', { name: /Phases|Message list/ })).toHaveCount(0);
  await expect(getButton(page.locator('#tour'), 'Play')).toBeHidden();
  await clickButton(page.locator('#tour'), 'Next');
  await expect(getButton(page.locator('#tour'), 'Play')).toBeVisible();
});

test('the first walkthrough shows its code from step 1', async ({ page }) => {
  await visitPage(page, 'lessons/the-loop/');
  const run = page.locator('#tour-messages');
  await expect(getCode(run)).toBeVisible();
  await clickButton(run, 'Next');
  await expect(run.getByRole('list', { name: 'Message list' }).getByRole('listitem')).toHaveCount(3);
  await clickButton(run, 'Next');
  await expect(run.getByRole('mark')).toHaveText('messages += results');
});

test('a phrase takes its stepper to a step and highlights a part, also the second time', async ({ page }) => {
  await visitPage(page, 'lessons/the-loop/');
  const run = page.locator('#tour-messages');
  for (let round = 0; round < 2; round++) {
    await page.getByRole('link', { name: 'These eight lines' }).press('Enter');
    await expect(getStepCounter(run)).toHaveText('Step 3 / 4');
    await expect(getCode(run)).toHaveCSS('outline-style', 'solid');
    await clickButton(run, 'Back');
    await expect(getCode(run)).toHaveCSS('outline-style', 'none');
  }
});

test('a phrase that names only a view keeps the attempt and its step', async ({ page }) => {
  await visitPage(page, 'lessons/steering/#run=feeds-steer&step=8');
  const run = page.locator('#feeds-steer');
  await run.getByRole('textbox').fill('Be brief');
  await clickButton(run, 'Steer');
  await page.getByRole('link', { name: 'Machine tab' }).click();
  await expect(getTab(run, 'Machine')).toHaveAttribute('aria-selected', 'true');
  await expect(getStepCounter(run)).toHaveText(/^Step 8 /);
  await expectText(getGroup(run, 'Steering queue'), 'Be brief');
});

test('on a wide screen, a stepper stays in view while its paragraphs scroll', async ({ page }) => {
  await page.setViewportSize({ width: 1100, height: 500 });
  await visitPage(page, 'lessons/the-loop/');
  await page.getByText('One pass is a').evaluate((paragraph) => paragraph.scrollIntoView());
  await expect(page.locator('#tour-messages')).toBeInViewport({ ratio: 0.8 });
});

test('a link keeps the format of the Request view', async ({ page }) => {
  await visitPage(page, 'lessons/the-loop/#run=tour-request&step=2&view=request');
  const option = page.locator('#tour-request').getByRole('radio', { name: 'OpenAI Chat' });
  await option.check();
  await expect(page).toHaveURL(/format=openai/);
  await page.reload();
  await expect(option).toBeChecked();
});

test('print includes the loop diagram', async ({ page }) => {
  await visitPage(page, 'lessons/the-loop/');
  await page.emulateMedia({ media: 'print' });
  await expect(getGroup(page.locator('#tour'), 'Loop diagram')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 664 } });

  test('the view has 40% of the screen, above Steer and Next', async ({ page }) => {
    await visitPage(page, 'lessons/steering/');
    const run = page.locator('#feeds-steer');
    await clickButton(run, 'Next');
    const elements = [getViewPanel(run), getButton(run, 'Steer'), getButton(run, 'Next')];
    for (const element of elements) await expect(element).toBeInViewport({ ratio: 0.99 });
    const [view, steer, next] = await Promise.all(elements.map((element) => element.boundingBox()));
    expect(view.height).toBeGreaterThanOrEqual(0.4 * 664);
    expect([steer.y > view.y, next.y > steer.y, next.y - steer.y < 100]).toEqual([true, true, true]);
  });

  for (const view of ['transcript', 'files'])
    test(`Next brings the changed line of a diff into the ${view} view, wherever the stepper is`, async ({
      page,
    }) => {
      await visitPage(page, `lessons/feeds-fix/#run=feeds-fix&step=5&view=${view}`);
      const run = page.locator('#feeds-fix');
      await getButton(run, 'Next').evaluate((button) => button.scrollIntoView());
      await clickButton(run, 'Next');
      await expect(
        getViewPanel(run).locator('[data-when=now] :is(ins, del)').filter({ visible: true }).first(),
      ).toBeInViewport();
    });
});
