import {
  clickButton,
  expect,
  expectNoText,
  expectText,
  getButton,
  getGroup,
  getStepCounter,
  getTab,
  getViewPanel,
  test,
  waitForHydration,
} from './harness.ts';

/** Opens `path` with its script files held back. Returns a function that releases them and waits for hydration. */
async function openWithoutScripts(page, path) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route('**/_next/**/*.js', (route) => promise.then(() => route.continue()));
  await page.goto(path, { waitUntil: 'domcontentloaded' });
  return () => (resolve(), waitForHydration(page));
}

test('it answers before React has loaded, and keeps those clicks and the focus', async ({ page }) => {
  const hydrate = await openWithoutScripts(page, 'lessons/feeds-fix/');
  const run = getGroup(page, 'Fix the Atom parser');
  await clickButton(run, 'Next', 4);
  await clickButton(run, 'Back');
  await expect(getStepCounter(run)).toHaveText('Step 4 / 8');
  await expectText(run, 'fails on a later assertion');
  await expectNoText(getViewPanel(run), '31 lines');
  await hydrate();
  await expect(getStepCounter(run)).toHaveText('Step 4 / 8');
  await expect(getButton(run, 'Back')).toBeFocused();
  await clickButton(run, 'Back', 3);
  await expect(getStepCounter(run)).toHaveText('Step 1 / 8');
  await expectNoText(getViewPanel(run), '30 lines');
});

test("a link shows its step at once, and Next continues from there in the link's view", async ({ page }) => {
  const hydrate = await openWithoutScripts(
    page,
    'lessons/feeds-fix/#run=feeds-fix&step=4&view=table&mode=parallel',
  );
  const run = getGroup(page, 'Fix the Atom parser');
  await expect(getStepCounter(run)).toHaveText('Step 4 / 8');
  await expect(getStepCounter(run)).toBeInViewport();
  await clickButton(run, 'Next');
  await hydrate();
  await expect(getTab(run, 'Table')).toHaveAttribute('aria-selected', 'true');
  await expect(getStepCounter(run)).toHaveText('Step 5 / 8');
});

test('a link with another mode waits for the simulation, and so does Next', async ({ page }) => {
  const hydrate = await openWithoutScripts(page, 'lessons/feeds-fix/#run=feeds-fix&step=4&mode=sequential');
  const run = getGroup(page, 'Fix the Atom parser');
  await clickButton(run, 'Next');
  await expect(getStepCounter(run)).toHaveText('Step 1 / 8');
  await hydrate();
  await expect(getStepCounter(run)).toHaveText('Step 5 / 9');
});

test('tabs, options, sliders, answers and the theme keep the input that they get before hydration', async ({
  page,
}) => {
  const hydrate = await openWithoutScripts(page, 'lessons/feeds-fix/');
  const run = getGroup(page, 'Fix the Atom parser');
  await getTab(run, 'Timeline').click();
  await run.getByRole('radio', { name: 'Sequential' }).click();
  await run.getByRole('slider').fill('5');
  await clickButton(run, 'Next');
  await page.getByRole('combobox', { name: 'Theme' }).selectOption('dark');
  await page.getByRole('checkbox', { name: 'Mark as done' }).click();
  await clickButton(page, 'Search');
  await hydrate();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(getTab(run, 'Timeline')).toHaveAttribute('aria-selected', 'true');
  await expect(getStepCounter(run)).toHaveText('Step 6 / 9');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(page.getByRole('checkbox', { name: 'Mark as done' })).toBeChecked();
});

test('a steering message that is sent before hydration is sent at the step that was shown', async ({
  page,
}) => {
  const hydrate = await openWithoutScripts(page, 'lessons/steering/');
  const run = page.locator('#feeds-steer');
  await clickButton(run, 'Next', 7);
  await run.getByRole('textbox').pressSequentially('Hello');
  await getButton(run, /^Steer/).click({ force: true });
  await clickButton(run, 'Next', 3);
  await hydrate();
  await expectText(getViewPanel(run), /sent in turn 4, delivered in turn 5\s+Hello/);
});

test('a step that is taken before hydration is saved', async ({ page }) => {
  const hydrate = await openWithoutScripts(page, 'lessons/feeds-fix/');
  const run = getGroup(page, 'Fix the Atom parser');
  await clickButton(run, 'Next', 2);
  await hydrate();
  await expect(page).toHaveURL(/step=3/);
  await page.goto('lessons/feeds-fix/');
  await expect(getStepCounter(run)).toHaveText('Step 3 / 8');
});
