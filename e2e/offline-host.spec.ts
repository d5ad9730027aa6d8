import { mkdirSync, writeFileSync } from 'node:fs';
import { startExercise } from './exercise-harness.ts';
import { clickButton, expect, expectText, getTab, visitPage, waitForHydration } from './harness.ts';
import { pollCachedResponse, test, updateWorker, visitAndCachePage } from './offline-harness.ts';

test.use({ expectedErrors: /Failed to load resource|fetching the script/ });

const LESSON_PATH = 'lessons/first-fix/';
const getTitle = (page) => page.getByRole('heading', { level: 1 });
const listCaches = (page) => page.evaluate(() => caches.keys());

async function expectSearchToWork(page) {
  await clickButton(page, 'Search');
  await page.keyboard.type('compaction');
  await expectText(page.getByRole('dialog'), 'Compaction makes room when the window fills');
}

async function saveCourse(page, expectedText) {
  await clickButton(page, /^Save the whole course/);
  await expect(page.getByText(expectedText)).toBeVisible({ timeout: 60_000 });
}

/** Returns `seconds` of silence as an 8 kHz, 8-bit, mono WAV file. */
function createWavFile(seconds) {
  const header = Buffer.from('RIFF____WAVEfmt ____________________data____');
  const fields = {
    4: 36 + seconds * 8000,
    16: 16,
    20: 0x10001,
    24: 8000,
    28: 8000,
    32: 0x80001,
    40: seconds * 8000,
  };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, Buffer.alloc(seconds * 8000, 128)]);
}

test('audio seeks from the host and from the cache', async ({ page, host, tempDirectory }) => {
  mkdirSync(`${tempDirectory}/assets`);
  for (const name of ['streamed', 'cached'])
    writeFileSync(`${tempDirectory}/assets/${name}.wav`, createWavFile(600));
  const seekAudio = (url) =>
    page.evaluate(async (source) => {
      const audio = new Audio(source);
      await new Promise((resolve) => audio.addEventListener('loadedmetadata', resolve));
      audio.currentTime = 500;
      await new Promise((resolve) => audio.addEventListener('seeked', resolve));
      return audio.currentTime;
    }, url);
  await visitAndCachePage(page, host.url);
  expect(await seekAudio('/assets/streamed.wav')).toBe(500);

  await page.evaluate(async () => void (await (await fetch('/assets/cached.wav')).blob()));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await expect
    .poll(() => page.evaluate(async () => (await caches.match('/assets/cached.wav'))?.ok))
    .toBe(true);
  host.disconnect();
  expect(await seekAudio('/assets/cached.wav')).toBe(500);
});

test("a visit downloads a page's images, but not its linked files or media", async ({ page, host }) => {
  host.extraHtml =
    '<div hidden><a href="/assets/data.zip">a</a><a href="/assets/poster.png">b</a>' +
    '<video preload="none" src="/assets/talk.mp4"></video><img loading="lazy" src="/assets/figure.png"></div>';
  await visitAndCachePage(page, host.url + LESSON_PATH);

  expect(new Set(host.requestedUrls.filter((url) => url.startsWith('/assets/')))).toEqual(
    new Set(['/assets/figure.png']),
  );
});

test('a visit does not download the code of widgets that the page lacks', async ({ page, host }) => {
  await visitAndCachePage(page, host.url + LESSON_PATH);

  const chunkUrls = [...new Set(host.requestedUrls)].filter((url) => /_next\/.*\.js$/.test(url));
  const sources = await Promise.all(
    chunkUrls.map(async (url) => (await fetch(new URL(url, host.url))).text()),
  );
  expect(sources.filter((source) => source.includes('data-counter'))).not.toEqual([]);
  expect(sources.filter((source) => source.includes('cm-editor')).length).toBe(0);
});

test('a 5xx answer gives the saved copy, or else the offline page', async ({ page, host }) => {
  await visitAndCachePage(page, host.url + LESSON_PATH);
  host.errorStatus = 503;

  await visitPage(page, host.url + LESSON_PATH);
  await expect(getTitle(page)).toHaveText('Review a diff before you commit');
  await page.goto(`${host.url}lessons/steering/`);
  await expect(getTitle(page)).toHaveText('This page is unavailable');
});

test(
  'a saved page opens offline under each form of its URL',
  { tag: '@base-path' },
  async ({ page, host }) => {
    await visitPage(page, `${host.url}lessons/first-fix`);
    await pollCachedResponse(page, host.url + LESSON_PATH).toBeDefined();
    host.disconnect();

    for (const suffix of ['', '?from=bookmark', '/', '/index.html']) {
      await visitPage(page, `${host.url}lessons/first-fix${suffix}`);
      await expect(getTitle(page)).toHaveText('Review a diff before you commit');
    }
  },
);

test(
  'the offline page links to the saved pages, and retries',
  { tag: '@base-path' },
  async ({ page, host }) => {
    await visitAndCachePage(page, host.url + LESSON_PATH);
    await pollCachedResponse(page, host.url).toBeDefined();
    host.disconnect();
    await visitPage(page, `${host.url}glossary/#turn`);
    const main = page.getByRole('main');

    await expect(main.getByRole('list').getByRole('link')).toHaveText(['Review a diff before you commit']);
    await main.getByRole('link', { name: 'All lessons' }).click();
    await expect(page.getByRole('heading', { name: 'Read offline' })).toBeVisible();
    await page.goto(`${host.url}glossary/#turn`);
    host.unreachablePattern = /^$/;
    await main.getByRole('link', { name: 'Try again' }).click();
    await expect(getTitle(page)).toHaveText('Glossary');
  },
);

test('the saved state survives a reload, and includes exercises only with their runtime', async ({
  page,
  host,
}) => {
  await visitPage(page, host.url);
  await saveCourse(page, 'also save their runtime');
  await page.reload();
  await expect(page.getByText('also save their runtime')).toBeVisible();

  await page.getByRole('checkbox', { name: 'runtime' }).check();
  await saveCourse(page, 'The course is saved');
  host.disconnect();
  await page.reload();
  await expect(page.getByText('The course is saved')).toBeVisible();
  await startExercise(page, 'The wrong wait', `${host.url}lessons/be-the-model/`);
});

test('a tab that is open across a deployment still loads search and its views', async ({ page, host }) => {
  await visitAndCachePage(page, host.url + LESSON_PATH);
  await host.deploy(page);
  expect(await updateWorker(page)).toBe('activated');

  await getTab(page, 'Files').click();
  await expect(page.getByText('No file has changed yet.')).toBeVisible();
  await expectSearchToWork(page);
});

test("the previous deployment's cache is deleted once no tab uses it", async ({ page, host }) => {
  await visitAndCachePage(page, host.url);
  await host.deploy(page);
  await updateWorker(page);
  expect(await listCaches(page)).toHaveLength(2);

  await page.reload();
  await expect.poll(() => listCaches(page)).toEqual([expect.stringMatching(/v2$/)]);
});

test('search works offline after an interrupted update', async ({ page, host }) => {
  await visitPage(page, host.url);
  await saveCourse(page, 'The lessons are saved');
  await host.deploy(page);
  host.unreachablePattern = /search\.json/;
  expect(await updateWorker(page)).toBe('redundant');
  host.unreachablePattern = /sw\.js/;
  await visitPage(page, host.url + LESSON_PATH);

  host.disconnect();
  await page.reload();
  await waitForHydration(page);
  await expectSearchToWork(page);
});

test('a prerendered page registers the worker only when it is shown', async ({ page, host }) => {
  // Chromium does not prerender while Playwright is attached.
  await page.addInitScript(() =>
    Object.defineProperty(document, 'prerendering', { value: true, writable: true }),
  );
  await visitPage(page, host.url);
  await page.waitForLoadState('networkidle');
  expect(host.requestedUrls).not.toContain('/sw.js');

  await page.evaluate(() => {
    document.prerendering = false;
    document.dispatchEvent(new Event('prerenderingchange'));
  });
  await pollCachedResponse(page, host.url).toBeDefined();
});
