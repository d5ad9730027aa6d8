import {
  clickButton,
  expect,
  getButton,
  getGroup,
  getTab,
  getViewPanel,
  openStepper,
  seekToEnd,
  test,
} from './harness.ts';

test('Context shows what each model call is sent, and compaction', async ({ page }) => {
  const run = await openStepper(
    page,
    'context',
    'A tour, in a small window',
    '#run=small-window&step=3&view=context',
  );
  const parts = getViewPanel(run).locator('.sent summary');
  await expect(parts).toContainText(['Fixed part', 'Read each module', '__main__.py', '__main__.py']);
  const sum = (await parts.allInnerTexts()).reduce(
    (total, text) => total + Number(/≈([\d,]+)/.exec(text)[1].replace(',', '')),
    0,
  );
  await expect(getViewPanel(run)).toContainText(
    `Model call 2 is sent about ${sum.toLocaleString('en')} tokens`,
  );
  await clickButton(run, 'Next', 3);
  await expect(parts).toContainText(['Fixed part', 'Summary', 'feeds.py', 'feeds.py']);
  await expect(parts).toHaveCount(4);
});

const LONG_SESSION_TITLE = 'Three new tests, in one window';

const stubScripts = (page) =>
  page.route('**/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
const getBounds = (locator) => locator.evaluate((element) => element.getBoundingClientRect().toJSON());

async function openFeedsView(page, viewName, { width, height } = { width: 340, height: 220 }) {
  const run = await openStepper(
    page,
    'feeds-fix',
    'Fix the Atom parser',
    `#run=feeds-fix&step=1&view=${viewName}`,
  );
  await page.addStyleTag({
    content: `.panel { flex: none !important; width: ${width}px !important; height: ${height}px !important }`,
  });
  await expect(getViewPanel(run)).toHaveAttribute('data-view', viewName);
  return run;
}

test('columns grow to the threshold and collapse at the compaction', async ({ page }) => {
  const run = await openStepper(page, 'context', LONG_SESSION_TITLE);
  const heights = await run.locator('.stack-chart g').evaluateAll((columns) =>
    columns.map((column) => {
      const bounds = [...column.querySelectorAll('[class^=role-]')].map((path) =>
        path.getBoundingClientRect(),
      );
      return bounds[0].bottom - Math.min(...bounds.map(({ top }) => top));
    }),
  );
  const growingHeights = heights.slice(0, 12);
  expect(growingHeights).toEqual(growingHeights.toSorted((left, right) => left - right));
  expect(heights[12]).toBeLessThan(0.6 * heights[11]);
  const threshold = await getBounds(run.locator('.threshold'));
  expect((await getBounds(run.locator('.stack-chart g').nth(11))).top).toBeGreaterThan(threshold.top);
  expect((await getBounds(run.locator('path.uncompacted'))).top).toBeLessThan(threshold.bottom);
});

test('the running total ends at the figure in the prose', async ({ page }) => {
  const run = await openStepper(page, 'context', LONG_SESSION_TITLE);
  await seekToEnd(run);
  await expect(run.getByText(/^Model call 16 /)).toBeVisible();
  const total = await run.locator('.total-chart b').innerText();
  await expect(page.getByText('the running total keeps rising')).toContainText(`rising, to ${total}.`);
});

test('a run without a window draws none', async ({ page }) => {
  const run = await openFeedsView(page, 'context');
  await expect(run.getByRole('img', { name: 'Tokens sent in each model call' })).toBeVisible();
  await expect(run.locator('.window, .threshold')).toHaveCount(0);
});

test('a prerendered Context view is styled without its scripts', async ({ page }) => {
  await stubScripts(page);
  await page.goto('lessons/context/');
  const run = getGroup(page, LONG_SESSION_TITLE);
  await expect(run.locator('.context figure')).toBeVisible();
  await expect(run.locator('.context figure')).toHaveCSS('display', 'grid');
  await expect(run.locator('.row > summary').first()).toHaveCSS('display', 'flex');
});

for (const size of [
  { width: 340, height: 220 },
  { width: 520, height: 380 },
]) {
  test(`Machine shows every state at 11 px or more in a ${size.width} px panel`, async ({ page }) => {
    const run = await openFeedsView(page, 'machine', size);
    const chart = run.getByRole('img', { name: /statechart/ });
    await chart.scrollIntoViewIfNeeded();
    await expect(chart).toBeInViewport({ ratio: 0.99 });
    const fontSizes = await chart
      .locator('text')
      .evaluateAll((labels) =>
        labels.map((label) => parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a),
      );
    expect(fontSizes).toHaveLength(16);
    expect(Math.min(...fontSizes)).toBeGreaterThanOrEqual(11);
  });
}

for (const viewName of ['context', 'machine', 'timeline', 'table']) {
  test(`every step is in view in a small ${viewName} panel`, async ({ page }) => {
    const run = await openFeedsView(page, viewName);
    const panel = getViewPanel(run);
    for (let stepNumber = 2; stepNumber <= 8; stepNumber++) {
      await getButton(run, 'Next').click();
      await panel.scrollIntoViewIfNeeded();
      await expect(panel.locator('[data-when=now]:visible').first()).toBeInViewport({ ratio: 0.95 });
    }
  });
}

test('Files shows a second edit of a file apart from the cumulative diff', async ({ page }) => {
  const run = await openFeedsView(page, 'table');
  await getTab(run, 'Files').click();
  await clickButton(run, 'Next', 5);
  const currentDiff = run.locator('.diff-card[data-when=now]');
  await expect(currentDiff.getByRole('insertion')).toHaveText([/title=/, /link=/, /published=/]);
  await getViewPanel(run).scrollIntoViewIfNeeded();
  await expect(currentDiff).toBeInViewport();
});

test('a prerendered Timeline view is styled without its scripts', async ({ page }) => {
  await stubScripts(page);
  await page.goto('lessons/parallel-calls/');
  await expect(page.locator('.timeline .ticks')).toHaveCSS('display', 'flex');
  await expect(page.locator('.timeline .view-footer')).toHaveCSS('display', 'flex');
});
