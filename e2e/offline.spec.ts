import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import {
  runCli,
  getStepCounter,
  expect,
  clickButton,
  PACKAGE_ROOT,
  expectText,
  getTab,
  test,
  visitPage,
} from './harness.ts';
import { pollCachedResponse } from './offline-harness.ts';

test.use({ expectedErrors: /Failed to load resource|fetching the script/ });
test.describe.configure({ timeout: 240_000 });

test(
  'a visited lesson, and then the saved course, load after the server stops',
  { tag: '@base-path' },
  async ({ page, serve, baseURL }) => {
    const startServer = (port) => serve(['start', '--port', port, '--base-path', new URL(baseURL).pathname]);
    const { url, stop } = await startServer('0');
    await visitPage(page, `${url}lessons/first-fix/`);
    await pollCachedResponse(page, `${url}lessons/first-fix/`).toContain('Review a diff before you commit');
    // Any input downloads the views.
    const viewResponse = page.waitForResponse(async (response) =>
      (await response.text()).includes('diffSoFar'),
    );
    await page.mouse.move(10, 10);
    await pollCachedResponse(page, (await viewResponse).url()).toBeDefined();
    await stop();
    await visitPage(page, `${url}lessons/first-fix/?from=bookmark`);
    await getTab(page, 'Files').click();
    await expect(page.getByText('No file has changed yet.')).toBeVisible();
    await clickButton(page, 'Next');
    await expect(getStepCounter(page)).toHaveText('Step 2 / 5');
    await page.goto(`${url}lessons/grow-loop/`);
    await expect(page.getByText('this page has not been saved')).toBeVisible();

    const restartedServer = await startServer(new URL(url).port);
    await visitPage(page, url);
    await clickButton(page, /^Save the whole course \([\d.]+ MB\)/);
    await expect(page.getByText('The lessons are saved')).toBeVisible({ timeout: 60_000 });
    await expect(page.getByRole('progressbar')).toBeVisible();
    expect(
      await page.evaluate(async () =>
        (await (await caches.open((await caches.keys())[0])).keys()).filter(({ url }) =>
          url.endsWith('.wasm'),
        ),
      ),
    ).toEqual([]);
    await restartedServer.stop();
    await visitPage(page, `${url}lessons/grow-loop/`);
    await clickButton(page, 'Start the loop');
    await clickButton(page, 'Search');
    await page.keyboard.type('compaction');
    await expectText(page.getByRole('dialog'), 'Compaction makes room when the window fills');
  },
);

test('after a new deployment a learner gets the new version, online and offline', async ({
  page,
  serve,
  tempDirectory,
}) => {
  cpSync(`${PACKAGE_ROOT}/starter`, `${tempDirectory}/course`, { recursive: true });
  const buildCourse = () =>
    runCli('build', `${tempDirectory}/course`, '--out', `${tempDirectory}/out`, '--base-path', '/x');
  await buildCourse();
  const { url, stop } = await serve(['start', `${tempDirectory}/out`, '--port', '0']);
  const [lessonUrl, lessonPath] = [
    `${url}lessons/first-run/`,
    `${tempDirectory}/course/lessons/01-first-run.mdx`,
  ];
  await visitPage(page, lessonUrl);
  await pollCachedResponse(page, lessonUrl).toContain('has a typo');
  writeFileSync(lessonPath, `${readFileSync(lessonPath, 'utf8')}\nA new last line.\n\n<Calculator />\n`);
  await buildCourse();
  await visitPage(page, url);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await pollCachedResponse(page, lessonUrl).toContain('A new last line.');
  await stop();
  await visitPage(page, lessonUrl);
  await page.getByRole('textbox', { name: 'Expression' }).fill('6 * 7');
  await expect(page.getByText('The model reads: 42')).toBeVisible();
});
