import { gzipSync } from 'node:zlib';
import { expect, LESSON_SLUGS, test, visitPage } from './harness.ts';

/** docs/performance.md says what makes this up. */
const BUDGET_GZIPPED = 220_000;

test.use({ serviceWorkers: 'block' });

async function loadResponseBodies(page, lesson) {
  const bodies = new Map();
  page.on('response', (response) => bodies.set(response.url(), response.body()));
  await visitPage(page, `lessons/${lesson}/`);
  await page.waitForLoadState('networkidle');
  return Promise.all(bodies.values());
}

for (const lesson of LESSON_SLUGS.slice(0, 4)) {
  test(`${lesson} keeps to its budget, and loads no code for labs that it does not hold`, async ({
    page,
  }) => {
    await page.setViewportSize({ width: 412, height: 900 });
    const bodies = await loadResponseBodies(page, lesson);
    expect(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0)).toBeLessThan(BUDGET_GZIPPED);
    for (const marker of [
      'while true | grow loop',
      'Division by zero',
      'Steering queue',
      'Share of tasks solved',
      'download.json',
      'turn-by-turn:progress',
      'excerptLength',
      'ArithmeticCommandExpansion',
    ]) {
      expect(bodies.join(), marker).not.toContain(marker);
    }
    const shift = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: 'layout-shift', buffered: true });
      return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
    });
    expect(shift).toBeLessThan(0.02);
  });
}

test('a lab is loaded by the lesson that holds it', async ({ page }) => {
  const code = (await loadResponseBodies(page, 'step-limit')).join();
  expect([code.includes('Share of tasks solved'), code.includes('Pause the countdown')]).toEqual([
    true,
    false,
  ]);
});

test('the next lesson is fetched once the pointer rests on its link', async ({ page }) => {
  await visitPage(page, 'lessons/the-loop/');
  const link = page.getByRole('link', { name: 'Next lesson' });
  const session = await page.context().newCDPSession(page);
  const prefetched = Promise.withResolvers();
  session.on('Preload.prefetchStatusUpdated', ({ status }) => status === 'Ready' && prefetched.resolve());
  await session.send('Preload.enable');
  await link.hover();
  await prefetched.promise;
  await link.click();
  await expect(page).toHaveURL(/first-fix/);
  const delivery = await page.evaluate(() => performance.getEntriesByType('navigation')[0].deliveryType);
  expect(delivery).toBe('navigational-prefetch');
});
