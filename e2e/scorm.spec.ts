import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { lookup } from 'mrmime';
import { createExportText } from '../lib/progress/fixtures/store.ts';
import { readEditorText, RUNTIME_WAIT_OPTIONS } from './exercise-harness.ts';
import { clickButton, expect, getGroup, LESSON_SLUGS, PACKAGE_ROOT, runCli, test } from './harness.ts';
import { LOOPS } from './level-solutions.ts';

const PACKAGE_PATH = '/pluginfile/7/my course (é)/';
const LMS_PAGE = `<!DOCTYPE html><link rel="icon" href="data:,"><script src="/scorm12.js"></script>
<body style="margin:0"><iframe style="width:100%;height:98vh;border:0"></iframe>`;

/** Serves the LMS's page, and the package's files with no directory index. */
async function startLmsServer(archive) {
  const files = new Map([
    ['/lms.html', LMS_PAGE],
    ['/scorm12.js', readFileSync(join(PACKAGE_ROOT, 'node_modules/scorm-again/dist/scorm12.js'))],
    ...Object.entries(unzipSync(archive)).map(([file, content]) => [PACKAGE_PATH + file, content]),
  ]);
  const server = createServer((request, response) => {
    const path = decodeURI(request.url.split('?')[0]);
    response.writeHead(files.has(path) ? 200 : 404, {
      'Content-Type': lookup(path) ?? 'application/octet-stream',
    });
    response.end(files.get(path));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, [Symbol.dispose]: () => server.close() };
}

const waitForCourse = (course) => course.locator('html[data-hydrated]').waitFor({ state: 'attached' });

async function launchCourse(page, origin, cmi) {
  await page.goto(`${origin}/lms.html`);
  await page.evaluate(
    ([cmi, launchUrl]) => {
      window.API = new Scorm12API({ logLevel: 4 });
      API.loadFromJSON(cmi);
      document.querySelector('iframe').src = launchUrl;
    },
    [cmi, `${PACKAGE_PATH}launch.html`],
  );
  const course = page.frameLocator('iframe').frameLocator('iframe');
  await waitForCourse(course);
  return course;
}

/** Unloads the launch page, and returns the data that an LMS supplies at the next launch. */
async function exitCourse(page) {
  await page.evaluate(() => (document.querySelector('iframe').src = 'about:blank'));
  await page.waitForFunction(() => API.isTerminated());
  const { core, suspend_data } = await page.evaluate(() => API.renderCMIToJSONObject().cmi);
  const { student_id, lesson_location, lesson_status, score } = core;
  expect(core.exit).toBe('suspend');
  return { core: { student_id, lesson_location, lesson_status, score }, suspend_data };
}

async function followLink(course, name, expectedHeading = name) {
  await course.getByRole('link', { name }).first().click();
  await expect(course.getByRole('heading', { level: 1, name: expectedHeading })).toBeVisible();
  await waitForCourse(course);
}

test('a package reports to an LMS, and resumes for the same learner only', async ({
  page,
  tempDirectory,
  restartBrowser,
}) => {
  test.slow();
  const packagePath = join(tempDirectory, 'course.zip');
  await runCli('build', 'content', '--scorm', packagePath);
  using server = await startLmsServer(readFileSync(packagePath));
  const getLevel = (course) => getGroup(course, /^Level 1/);
  const getEditor = (course) => getLevel(course).getByRole('textbox', { name: 'Your loop' });

  let course = await launchCourse(page, server.origin, { core: { student_id: 'ada' } });
  await expect(page.frameLocator('iframe').getByText(/attempts stay in this browser/)).toBeVisible();
  await followLink(course, /^Start/, /./);
  await course.getByRole('radio', { name: 'A response had no tool call.' }).check();
  await course
    .locator('#question-263cee3f')
    .getByRole('button', { name: /^Check/ })
    .click();
  await clickButton(course, /^Search/);
  await page.keyboard.type('write the loop');
  await course.locator('dialog a[href*="/lessons/write-the-loop/"]').first().click();
  await getEditor(course).press('Control+a');
  await page.keyboard.insertText(LOOPS.Python);
  await clickButton(getLevel(course), 'Run the scenarios');
  await expect(
    getLevel(course)
      .getByText(/^Passed/)
      .first(),
  ).toBeVisible(RUNTIME_WAIT_OPTIONS);
  let saved = await exitCourse(page);
  expect(saved.core.lesson_status).toBe('incomplete');
  expect(Number(saved.core.score.raw)).toBeGreaterThan(0);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);

  await test.step('a second learner in the same browser has none of that work', async () => {
    course = await launchCourse(page, server.origin, { core: { student_id: 'grace' } });
    await followLink(course, /^Start/, /./);
    await followLink(course, /Write the loop/i);
    await expect(getEditor(course)).toContainText('run_agent');
    expect(await readEditorText(getEditor(course))).not.toContain('Be brief.');
    expect((await exitCourse(page)).core.score.raw).toBe('0');
  });

  await test.step('the first learner resumes with their code', async () => {
    course = await launchCourse(page, server.origin, saved);
    await expect(getEditor(course)).toContainText('Be brief.');
  });

  await test.step('the course is completed once every lesson is done', async () => {
    const records = Object.fromEntries(
      LESSON_SLUGS.map((slug) => [`done:${slug}`, { format: 2, savedAt: 1, value: true }]),
    );
    const buffer = Buffer.from(createExportText(records, { version: 2, course: 'turn-by-turn' }));
    await followLink(course, 'Progress', /progress/i);
    await course
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer });
    await expect(course.getByText(/^Added \d+ records/)).toBeVisible();
    saved = await exitCourse(page);
    expect(saved.core.lesson_status).toBe('completed');
  });

  await test.step('a fresh profile resumes with the score that the progress page shows', async () => {
    const freshPage = await restartBrowser();
    course = await launchCourse(freshPage, server.origin, saved);
    await expect(course.locator('.figures:visible')).toContainText(
      `${LESSON_SLUGS.length} of ${LESSON_SLUGS.length}`,
    );
    const figures = await course.locator('.figures:visible').innerText();
    const [, questions, goals] = [...figures.matchAll(/(\d+) of (\d+)/g)].map((match) =>
      match.slice(1).map(Number),
    );
    const { score, lesson_status } = (await exitCourse(freshPage)).core;
    expect([questions[0], goals[0], score, lesson_status]).toEqual([1, 1, saved.core.score, 'completed']);
    expect(Number(score.raw)).toBeCloseTo(200 / (questions[1] + goals[1]), 1);
  });

  await test.step('a page outside the LMS shows no work', async () => {
    await page.goto(`${server.origin}${PACKAGE_PATH}progress/index.html`);
    await expect(page.locator('body')).toHaveText(/^This page is not connected to a learning platform/);
  });
});
