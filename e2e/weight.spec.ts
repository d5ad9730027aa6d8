import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { publicAppRouterInstance } from '../app/static-router/actions.ts';
import { clickButton, expect, getStepCounter, LESSON_SLUGS, test, visitPage } from './harness.ts';

/** docs/performance.md says what makes these up. */
const GZIPPED_BYTE_BUDGETS = { introductory: 200_000, later: 230_000, stuckLoops: 275_000, levels: 385_000 };
const MAX_LAYOUT_SHIFT = 0.02;

const LEVEL_LESSONS = [
  'write-the-loop',
  'error-handling',
  'loop-control',
  'real-model',
  'write-tools',
  'streaming',
  'thinking',
  'sessions',
  'mcp',
  'subagents',
  'evals',
];

const INTRODUCTORY_LESSONS = ['the-loop', 'feeds-fix', 'parallel-calls', 'first-fix'];

function getByteBudget(lesson) {
  if (INTRODUCTORY_LESSONS.includes(lesson)) return GZIPPED_BYTE_BUDGETS.introductory;
  if (LEVEL_LESSONS.includes(lesson)) return GZIPPED_BYTE_BUDGETS.levels;
  return lesson === 'stuck-loops' ? GZIPPED_BYTE_BUDGETS.stuckLoops : GZIPPED_BYTE_BUDGETS.later;
}

/**
 * Code that is loaded on demand. `marker` is a string in it that survives minification, and `lessons` are exactly
 * those that load it. If no lesson does, `load` opens a page that does, which shows that the marker still occurs.
 */
const LAZY_FEATURES = [
  { name: 'the grow loop', marker: 'Continue to work through the backlog.', lessons: ['grow-loop'] },
  { name: "the grow loop's controls", marker: 'Pause the countdown', lessons: ['grow-loop'] },
  { name: 'the calculator', marker: 'Division by zero', lessons: ['step-limit', 'stuck-loops'] },
  { name: 'the limits labs', marker: 'Share of tasks solved', lessons: ['step-limit', 'stuck-loops'] },
  {
    name: 'the console',
    marker: 'Steering queue',
    lessons: [
      'steering',
      'stop-and-gate',
      'be-the-model',
      'provider-errors',
      'prompt-injection',
      ...LEVEL_LESSONS,
    ],
  },
  {
    name: 'the shell client',
    marker: 'download.json',
    lessons: ['stop-and-gate', 'be-the-model', ...LEVEL_LESSONS],
  },
  {
    name: "an embed's reporter",
    marker: 'turn-by-turn:progress',
    load: (page) => visitPage(page, 'embed/feeds-fix/'),
  },
  {
    name: 'the search index',
    marker: 'autoSuggest',
    async load(page) {
      await visitPage(page, 'glossary/');
      await clickButton(page, 'Search');
      await page.getByRole('searchbox').fill('turn');
      await page.getByRole('dialog').getByRole('link').first().waitFor();
    },
  },
  {
    name: 'the shell parser',
    marker: 'ArithmeticCommandExpansion',
    async load(page) {
      await visitPage(page, 'replay/');
      await clickButton(page, 'Open the sample');
      await getStepCounter(page).waitFor();
    },
  },
];

test.use({ serviceWorkers: 'block' });

/** Returns the body of each URL that is fetched during `load` and until the network is idle. */
async function collectResponseBodies(page, load) {
  const bodies = new Map();
  const recordBody = (response) => bodies.set(response.url(), response.body());
  page.on('response', recordBody);
  await load(page);
  await page.waitForLoadState('networkidle');
  page.off('response', recordBody);
  return Promise.all(bodies.values());
}

const collectLessonBodies = (page, lesson) =>
  collectResponseBodies(page, () => visitPage(page, `lessons/${lesson}/`));

const measureLayoutShift = (page) =>
  page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
  });

test('LESSON_SLUGS lists every lesson', async ({ request }) => {
  const sitemap = await (await request.get('sitemap.xml')).text();
  const slugs = [...sitemap.matchAll(/lessons\/([^/]+)\/<\/loc>/g)].map(([, slug]) => slug);
  expect(slugs.toSorted()).toEqual(LESSON_SLUGS.toSorted());
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 412, height: 900 } });

  for (const lesson of LESSON_SLUGS) {
    test(`${lesson} keeps to its budgets, and loads only the code of its own features`, async ({ page }) => {
      const bodies = await collectLessonBodies(page, lesson);
      const gzippedBytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
      expect.soft(gzippedBytes, 'gzipped bytes').toBeLessThan(getByteBudget(lesson));
      expect.soft(await measureLayoutShift(page), 'layout shift').toBeLessThan(MAX_LAYOUT_SHIFT);
      const code = bodies.join();
      for (const { name, marker, lessons = [] } of LAZY_FEATURES)
        expect.soft(code.includes(marker), `loads ${name} ("${marker}")`).toBe(lessons.includes(lesson));
    });
  }

  test('content that moves is measured as a layout shift', async ({ page }) => {
    await visitPage(page, 'glossary/');
    await page.getByRole('heading', { level: 1 }).evaluate(async ({ style }) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      style.paddingTop = '300px';
    });
    await expect.poll(() => measureLayoutShift(page)).toBeGreaterThan(MAX_LAYOUT_SHIFT);
  });
});

for (const { name, marker, load } of LAZY_FEATURES.filter(({ lessons }) => !lessons)) {
  test(`${name} is loaded where it is used`, async ({ page }) => {
    const code = (await collectResponseBodies(page, load)).join();
    expect(code.includes(marker), `a response contains "${marker}"`).toBe(true);
  });
}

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
  await expect(page).toHaveURL(/feeds-fix/);
  const delivery = await page.evaluate(() => performance.getEntriesByType('navigation')[0].deliveryType);
  expect(delivery).toBe('navigational-prefetch');
});

/** Maps each module of Next that app/static-router replaces to a string in it that survives minification. */
const MARKERS_BY_REPLACED_MODULE = {
  'components/router-reducer/create-initial-router-state': 'bufferAndWriteNavigationResponse',
  'components/app-router-instance': 'createMutableActionQueue was called',
  'components/sequential-router-queue': 'requires `experimental.prepareNavigation`',
  'components/router-reducer/compute-changed-path': 'segmentToSourcePagePathname',
  'components/app-router-announcer': 'next-route-announcer',
  'components/links': 'mountLinkInstance',
  'components/render-tree': 'shellVaryPath',
  'flight-data-helpers': 'prepareFlightRouterStateForRequest',
};

test("a lesson loads none of Next's client-side navigation", async ({ page }) => {
  const code = (await collectLessonBodies(page, 'the-loop')).join();
  const loadedModules = Object.entries(MARKERS_BY_REPLACED_MODULE).filter(([module, marker]) => {
    const source = readFileSync(new URL(import.meta.resolve(`next/dist/client/${module}.js`)), 'utf8');
    expect(source.includes(marker), `${module} contains "${marker}"`).toBe(true);
    return code.includes(marker);
  });
  expect(loadedModules, 'Update app/static-router for this version of Next').toEqual([]);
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
