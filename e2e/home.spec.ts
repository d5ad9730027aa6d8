import { gzipSync } from 'node:zlib';
import { expect, LESSON_SLUGS, test, visitPage } from './harness.ts';

const GZIPPED_BYTE_BUDGET = 200_000;
const MAX_LAYOUT_SHIFT = 0.02;
const PATHS_BY_ACTIVITY = {
  'See the loop': 'lessons/the-loop/',
  'Steer it': 'lessons/steering/',
  'Write it': 'lessons/write-the-loop/',
  'Diagnose your own': 'replay/',
};

test.use({ serviceWorkers: 'block' });

for (const viewport of [
  { width: 1366, height: 768 },
  { width: 360, height: 740 },
]) {
  test(`the first screen at ${viewport.width} px has the start link and links to the four activities`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await visitPage(page, '');
    await expect(page.getByRole('link', { name: 'Start the course' })).toBeInViewport({ ratio: 1 });
    for (const [name, path] of Object.entries(PATHS_BY_ACTIVITY)) {
      const link = page.getByRole('list', { name: 'What you will do' }).getByRole('link', { name });
      await expect(link).toBeInViewport({ ratio: 1 });
      await expect(link).toHaveJSProperty('href', new URL(path, page.url()).href);
    }
  });
}

test('the home page keeps to its budgets', async ({ page }) => {
  const bodies = [];
  page.on('response', (response) => bodies.push(response.body()));
  await visitPage(page, '');
  await page.waitForLoadState('networkidle');
  const gzippedBytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(gzippedBytes).toBeLessThan(GZIPPED_BYTE_BUDGET);
  const layoutShift = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
  });
  expect(layoutShift).toBeLessThan(MAX_LAYOUT_SHIFT);
});

test('each lesson is listed once, with the markers of its routes', async ({ page }) => {
  await visitPage(page, '');
  const lessons = page.getByRole('listitem').filter({ hasText: /\d min/ });
  await expect(lessons).toHaveCount(LESSON_SLUGS.length);
  const lesson = lessons.filter({ has: page.getByRole('link', { name: 'Write the loop' }) });
  await expect(lesson.getByRole('img')).toHaveAccessibleName('If you build an agent');
});

test("a route's card has one link, which starts the route", async ({ page }) => {
  await visitPage(page, '');
  const link = page.getByRole('article', { name: 'If you build an agent' }).getByRole('link');
  await expect(link).toHaveAttribute('href', /lessons\/the-loop\/\?route=build$/);
});

for (const path of ['', 'lessons/steering/']) {
  test(`the head of /${path} has a title, a description and an image for a shared link`, async ({
    request,
  }) => {
    const response = await request.get(`./${path}`);
    const [head] = (await response.text()).split('</head>');
    const getProperty = (name) => head.match(`property="og:${name}" content="([^"]+)"`)?.[1];
    expect(getProperty('title')).toMatch(path ? /Steering/ : /^Turn by Turn: /);
    expect(getProperty('description')).toBe(head.match(/name="description" content="([^"]+)"/)[1]);
    const image = await request.get(new URL(getProperty('image'), response.url()).pathname);
    expect(image.headers()['content-type']).toBe('image/png');
  });
}
