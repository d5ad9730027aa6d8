import { expect, getTab, getViewPanel, seekToEnd, getGroup, test, visitPage } from './harness.ts';

test.use({ viewport: { width: 320, height: 800 } });

test('inline code does not break at its hyphens, at any position in a line', async ({ page }) => {
  await visitPage(page, 'lessons/prompt-injection/');
  const word = page.locator('code', { hasText: 'pi --tools read' }).first().getByText('--tools');
  const getMaxLineCount = () =>
    word.evaluate((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      const lineCounts = Array.from({ length: 60 }, (_, index) => {
        element.closest('p').style.width = `${120 + index * 3}px`;
        return new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size;
      });
      return Math.max(...lineCounts);
    });
  expect(await getMaxLineCount()).toBe(1);
  await word.evaluate((element) => element.removeAttribute('class'));
  expect(await getMaxLineCount()).toBe(2);
});

test('the Request view wraps a long string', async ({ page }) => {
  await visitPage(page, 'lessons/prompt-injection/');
  const run = getGroup(page, 'Summarise a saved page').first();
  await seekToEnd(run);
  await getTab(run, 'Request').click();
  const lines = getViewPanel(run).locator('.json-line:has(> .json-string)');
  await lines.first().waitFor();
  const sizes = await lines.evaluateAll((elements) =>
    elements.map(({ scrollWidth, clientHeight }) => ({ scrollWidth, clientHeight })),
  );
  expect(sizes.some(({ clientHeight }) => clientHeight > 40)).toBe(true);
  expect(sizes.filter(({ scrollWidth }) => scrollWidth > 320)).toEqual([]);
});

async function expectNoOverflow(elements) {
  await elements.first().waitFor();
  const clippedTexts = await elements.evaluateAll((all) =>
    all
      .filter((element) => element.scrollWidth > Math.min(element.clientWidth + 1, innerWidth))
      .map(({ textContent }) => textContent),
  );
  expect(clippedTexts).toEqual([]);
}

test('offers and queues are not clipped', async ({ page }) => {
  await visitPage(page, 'lessons/steering/#run=feeds-steer&step=8');
  const run = page.locator('#feeds-steer');
  const elements = run.locator('.offers button, .queues > div');
  await expectNoOverflow(elements);
  await run.getByRole('button', { name: 'Use plain' }).click();
  await run.getByRole('button', { name: 'Steer', exact: true }).click();
  await expect(run.getByRole('group', { name: 'Steering queue' })).toContainText('no dependency.');
  await expectNoOverflow(elements);
});

test('diff lines wrap', async ({ page }) => {
  await visitPage(page, 'lessons/feeds-fix/#run=feeds-fix&step=6');
  await expectNoOverflow(page.locator('pre :is(ins, del):visible'));
});
