import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { getStaticRouterAliases } from '../app/static-router/aliases.mjs';
import { publicAppRouterInstance } from '../app/static-router/unsupported.ts';
import { clickButton, expect, getStepCounter, LESSON_SLUGS, test, visitPage } from './harness.ts';

/** docs/performance.md says what makes this up. */
const BUDGET_GZIPPED = 200_000;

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

/** Maps each module of Next that app/static-router replaces to a string in it that survives minification. */
const MARKERS_BY_REPLACED_MODULE = {
  'components/router-reducer/create-initial-router-state': 'bufferAndWriteNavigationResponse',
  'components/app-router-instance': 'createMutableActionQueue was called',
  'components/sequential-router-queue': 'requires `experimental.prepareNavigation`',
  'components/links': 'mountLinkInstance',
  'components/render-tree': 'shellVaryPath',
  'flight-data-helpers': 'prepareFlightRouterStateForRequest',
};

test("a lesson loads none of Next's client-side navigation", async ({ page }) => {
  const code = (await loadResponseBodies(page, 'the-loop')).join();
  const loadedModules = Object.entries(MARKERS_BY_REPLACED_MODULE).filter(([module, marker]) => {
    const source = readFileSync(new URL(import.meta.resolve(`next/dist/client/${module}.js`)), 'utf8');
    expect(source.includes(marker), `${module} contains "${marker}"`).toBe(true);
    return code.includes(marker);
  });
  expect(loadedModules, 'Update app/static-router for this version of Next').toEqual([]);
});

test('an unsupported version of Next keeps its own router', () => {
  expect(getStaticRouterAliases()).not.toEqual({});
  expect(getStaticRouterAliases('16.50.0')).toEqual({});
});

test('a call to the removed router throws', () => {
  expect(() => publicAppRouterInstance.push('/')).toThrow('router.push() is not supported');
});

test('Back and Forward between hash entries keep the document', async ({ page }) => {
  await visitPage(page, 'lessons/the-loop/');
  const stepper = page.locator('.stepper').first();
  const timeOrigin = await page.evaluate(() => performance.timeOrigin);
  await page.evaluate(() => (location.hash = 'first'));
  await clickButton(stepper, 'Next');
  await expect(page).toHaveURL(/step=2/);
  await page.evaluate(() => (location.hash = 'second'));
  await page.goBack();
  await expect(page).toHaveURL(/step=2/);
  await expect(getStepCounter(stepper)).toHaveText(/^Step 2 /);
  await page.goForward();
  await expect(page).toHaveURL(/#second$/);
  expect(await page.evaluate(() => performance.timeOrigin)).toBe(timeOrigin);
});
