import {
  clickButton,
  expect,
  expectText,
  readDownload,
  test,
  uploadFile,
  visitPage,
  waitForHydration,
} from './harness.ts';

const getNextLink = (page) => page.getByRole('link', { name: 'Next lesson' });
const getSidebar = (page) => page.getByRole('navigation', { name: 'Course', exact: true });

test.describe('a route', { tag: '@base-path-only' }, () => {
  test.use({ serviceWorkers: 'block' });

  test('leads from its link to the end of its first sitting', async ({ page }) => {
    await visitPage(page, 'lessons/feeds-fix/?route=use');
    await expect(page).toHaveURL(/feeds-fix\/$/);
    await getNextLink(page).click();
    await expect(page).toHaveURL(/steering/);
    await waitForHydration(page);
    const card = page.getByRole('region', { name: 'A good place to stop' });
    await expectText(card, /0 of 3\s+lessons done/);
    await card.getByRole('checkbox', { name: 'Mark this lesson as done' }).check();
    await expectText(card, /1 of 3\s+lessons done/);
    await visitPage(page, '.');
    await expect(page.getByRole('link', { name: /^Continue/ }).first()).toHaveAttribute(
      'href',
      /lessons\/the-loop/,
    );
  });

  test('is shown before hydration', async ({ page }) => {
    await visitPage(page, 'lessons/feeds-fix/?route=use');
    await page.route('**/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
    await page.reload();
    await expect(getNextLink(page)).toHaveAttribute('href', /steering/);
    await expect(getSidebar(page).getByRole('listitem')).toHaveCount(12);
  });

  test('offers the way back from another lesson, or a switch to the whole course', async ({ page }) => {
    await visitPage(page, 'lessons/feeds-fix/?route=use');
    await visitPage(page, 'lessons/parallel-calls/');
    await page.getByRole('link', { name: 'Back to your route', exact: true }).click();
    await expect(page).toHaveURL(/feeds-fix/);
    await page.getByText('Route: If you use an agent').click();
    await page.getByRole('link', { name: 'Whole course' }).click();
    await expect(getNextLink(page)).toHaveAttribute('href', /write-the-loop/);
    await waitForHydration(page);
    await page.reload();
    await expect(getNextLink(page)).toHaveAttribute('href', /write-the-loop/);
  });

  test('links to its unfinished levels', async ({ page }) => {
    await visitPage(page, 'lessons/write-the-loop/?route=build');
    const links = page.getByRole('list', { name: 'Levels that you have not passed' }).getByRole('link');
    await expect(links).toHaveCount(2);
    await expect(links.first()).toHaveAttribute('href', /write-the-loop\/#level-one-tool-call$/);
  });

  for (const [suffix, visible] of [
    ['?route=use', false],
    ['?route=build', true],
    ['?route=use#write-the-subagent-tool', true],
  ])
    test(`${visible ? 'expands' : 'collapses'} the builders' section at ${suffix}`, async ({ page }) => {
      await visitPage(page, `lessons/subagents/${suffix}`);
      await expect(page.getByRole('heading', { name: 'Write the subagent tool' })).toBeVisible({ visible });
    });

  test('marks a lesson as done when its tasks on the route are complete', async ({ page }) => {
    await visitPage(page, 'lessons/subagents/?route=use');
    const checkbox = page.getByRole('checkbox', { name: 'Mark as done' });
    for (const id of ['subagent-context', 'subagent-rule-placement']) {
      await expect(checkbox).not.toBeChecked();
      await page.locator(`#${id}`).getByRole('radio').first().check();
      await clickButton(page.locator(`#${id}`), 'Check');
    }
    await expect(checkbox).toBeChecked();
  });

  test('has its own lesson count beside Continue', async ({ page }) => {
    await visitPage(page, 'progress/?route=use');
    await visitPage(page, '.');
    await expectText(page.locator('.hero .actions').first(), /12 lessons, about/);
  });

  test('gives the range of lessons that a truncated sidebar lists', async ({ page }) => {
    await visitPage(page, 'lessons/evals/?route=build');
    await expectText(getSidebar(page), 'Lessons 4–23 of 23');
  });

  test('ends with a link to the download', async ({ page }) => {
    await visitPage(page, 'lessons/evals/?route=build');
    await page.getByRole('link', { name: 'Go to the download' }).click();
    await expect(page).toHaveURL(/evals\/#level-evals$/);
  });

  test('is restored by an import', async ({ page }) => {
    await visitPage(page, 'progress/?route=use');
    const exported = await readDownload(page, () => clickButton(page, 'Export progress'));
    await page.evaluate(() => localStorage.clear());
    await visitPage(page, 'progress/');
    await expect(page.getByRole('rowheader', { name: 'Write the loop' })).toBeVisible();
    await uploadFile(page.getByLabel('Import progress'), 'progress.json', exported);
    await expect(page.getByRole('rowheader')).toHaveCount(12);
  });
});
