import { appendFileSync, cpSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { startExercise } from './exercise-harness.ts';
import {
  runCli,
  getStepCounter,
  expect,
  getGroup,
  getViewPanel,
  clickButton,
  PACKAGE_ROOT,
  runCommand,
  expectText,
  getTab,
  test,
  visitPage,
} from './harness.ts';
import { collectEmbedMessages, serveParentPage } from './embed-harness.ts';

test.describe.configure({ timeout: 400_000 });

/** Writes `path` atomically, as many editors do, by renaming a temporary file over it. */
function replaceInFile(path, searchText, replacement) {
  writeFileSync(`${path}~`, readFileSync(path, 'utf8').replace(searchText, replacement));
  renameSync(`${path}~`, path);
}

test('an instructor installs the packed tarball, and publishes a course under a base path', async ({
  page,
  tempDirectory,
  serve,
}) => {
  const { stdout } = await runCommand('npm', ['pack', '--silent', '--pack-destination', tempDirectory]);
  writeFileSync(`${tempDirectory}/package.json`, '{}');
  const installation = await runCommand(
    'npm',
    ['install', '--no-audit', '--no-fund', '--prefer-offline', `./${stdout.trim()}`],
    tempDirectory,
  );
  const { packages } = JSON.parse(readFileSync(`${tempDirectory}/package-lock.json`, 'utf8'));
  // npm runs node-gyp for any package that has binding.gyp at its root.
  const needsBuild = (path) =>
    packages[path].hasInstallScript || existsSync(`${tempDirectory}/${path}/binding.gyp`);
  expect(Object.keys(packages).filter(needsBuild)).toEqual([]);
  expect(installation.stderr).not.toMatch(/install.scripts/);

  const runInstalledCli = (command) =>
    runCommand('npx', ['--no', 'turn-by-turn', ...command.split(' ')], tempDirectory);
  for (const command of ['init', 'new lesson Second', 'new run notes']) await runInstalledCli(command);
  for (const path of [
    'exercises/wrong-wait.yaml',
    'runs/practice/backoff-solution.yaml',
    'workspaces/backoff',
    'workspaces/backoff-checks',
  ])
    cpSync(`${PACKAGE_ROOT}/content/${path}`, `${tempDirectory}/${path}`, { recursive: true });
  writeFileSync(`${tempDirectory}/lessons/03-practice.mdx`, '# Practice\n\n<Exercise name="wrong-wait" />\n');
  for (const command of ['check', 'verify', 'build --base-path /all/mine']) await runInstalledCli(command);
  const installed = { bin: `${tempDirectory}/node_modules/.bin/turn-by-turn`, cwd: tempDirectory };
  const preview = await serve(['dev', '--port', '0'], installed);
  await visitPage(page, `${preview.url}lessons/second/`);
  appendFileSync(`${tempDirectory}/lessons/02-second.mdx`, '\nA saved sentence.\n');
  await expect(page.getByText('A saved sentence.')).toBeVisible();
  const { url } = await serve(['start', 'out', '--port', '0'], installed);
  await visitPage(page, url);
  await page.getByRole('link', { name: 'Start the course' }).click();
  await clickButton(page, 'Next', 4);
  await expect(getStepCounter(page)).toHaveText('Step 5 / 5');
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await expect(page).toHaveURL(/\/all\/mine\/lessons\/second\/$/);
  const exercise = await startExercise(page, 'The wrong wait', `${url}lessons/practice/`);
  await exercise.runBashCommand(
    `sed -i 's/BASE_MS \\* 2 \\* attempt/Math.min(250 * 2 ** attempt, MAX_MS)/' backoff.ts && npm test`,
  );
  await exercise.submitAnswer(/^Solved/);
});

test('the dev server updates on each save, preserves the step and scroll position, and shows an error until it is fixed', async ({
  page,
  tempDirectory,
  serve,
}) => {
  await runCli('init', tempDirectory);
  writeFileSync(`${tempDirectory}/lessons/02-later.md`, '---\ndraft: true\n---\n# Later\n');
  const lessonPath = `${tempDirectory}/lessons/01-first-run.mdx`;
  const { url } = await serve(['dev', tempDirectory, '--port', '0']);
  await visitPage(page, `${url}lessons/first-run/`);
  await expect(page.getByRole('link', { name: 'Later', exact: true })).toBeVisible();
  await clickButton(page, 'Next');
  await page.evaluate(() => scrollTo(0, 200));
  replaceInFile(lessonPath, 'What happened', 'What went on');
  await expect(page.getByRole('heading', { name: 'What went on' })).toBeAttached();
  replaceInFile(`${tempDirectory}/runs/fix-greeting.yaml`, 'It reads before it edits', 'Reading comes first');
  await expectText(getGroup(page, 'Fix the greeting'), 'Reading comes first');
  appendFileSync(`${tempDirectory}/workspaces/greeting/greet.sh`, '# a new line\n');
  await expectText(getViewPanel(page), '# a new line');
  replaceInFile(lessonPath, '<Stepper run', '<Steper run');
  await expect(page.getByRole('alert').filter({ hasText: '01-first-run.mdx:8:1' })).toContainText(
    /<Steper run=[^]*Did you mean "Stepper"/,
  );
  replaceInFile(lessonPath, '<Steper run', '<Stepper run');
  await expect(page.getByText('Did you mean')).toHaveCount(0);
  await expect(getStepCounter(page)).toHaveText('Step 2 / 5');
  expect(await page.evaluate(() => scrollY)).toBe(200);
  await page.close();
});

test('Markdown and MDX lessons render in a course with a custom theme, UI strings and component', async ({
  browser,
  page,
  tempDirectory,
  serve,
}) => {
  const [courseDirectory, outputDirectory] = [`${tempDirectory}/course`, `${tempDirectory}/out`];
  cpSync(`${PACKAGE_ROOT}/e2e/fixtures/own-course`, courseDirectory, { recursive: true });
  using listedParent = await serveParentPage();
  using unlistedParent = await serveParentPage();
  appendFileSync(
    `${courseDirectory}/course.yaml`,
    `embedOrigins: [https://lms.example.org, "${listedParent.origin}/"]\n`,
  );
  await runCli('build', courseDirectory, '--out', outputDirectory, '--base-path', '/x');
  const { url } = await serve(['start', outputDirectory, '--port', '0']);
  await visitPage(page, url);
  await expect(page.locator('html')).toHaveAttribute('lang', 'de');
  await expect(page.getByRole('link', { name: 'Entwurf' })).toHaveCount(0);
  await page.getByRole('link', { name: 'Los geht’s' }).click();
  await expectText(page.getByRole('article'), /an <entry> tag, \{1,2\}, 5~10 or 20~30/);
  await expect(page.getByRole('note')).toContainText('Mind this.');
  await expect
    .poll(() => page.getByRole('img', { name: 'A dot' }).evaluate((image) => image.naturalWidth))
    .toBe(8);
  await page.getByRole('link', { name: 'the counter' }).click();
  await expect(page).toHaveURL(`${url}lessons/${encodeURI('第二课')}/#count`);
  await clickButton(page, 'Clicked 3');
  await expect(page.getByRole('button', { name: 'Clicked 4' })).toBeVisible();
  await getTab(page, 'Two').click();
  await expect(page.getByText('Second panel')).toBeVisible();
  await expectText(getGroup(page, 'Step limit'), '100% solved');

  await test.step('an embedded stepper posts its progress only to a listed parent', async () => {
    const parentPage = await page.context().newPage();
    const collectMessages = ({ origin }) => collectEmbedMessages(parentPage, origin, `${url}embed/note/`);
    expect(await collectMessages(listedParent)).toMatchObject([
      { type: 'turn-by-turn:progress', run: 'note', step: 1, isFinished: false, goals: [{ isMet: false }] },
      { step: 5, stepCount: 5, isFinished: true, goals: [{ id: 'written', isMet: true }] },
    ]);
    expect(await collectMessages(unlistedParent)).toEqual([]);
    await parentPage.close();
  });
  await test.step("a partial's diagram and formula are rendered", async () => {
    await expect(page.getByRole('img', { name: 'One turn' })).toContainText('Tools');
    await expect(page.getByRole('math')).toBeVisible();
  });
  await test.step('a link or an address that names a heading opens its tab', async () => {
    const heading = page.getByRole('heading', { name: 'In a tab' });
    for (const hashState of ['changed', 'unchanged']) {
      await getTab(page, 'One').click();
      await page.getByRole('link', { name: 'the third tab' }).click();
      await expect(heading, `The hash is ${hashState}`).toBeInViewport();
    }
    await page.reload();
    await expect(heading).toBeVisible();
  });
  await test.step('a component whose script throws is replaced by a message', async () => {
    // The service worker would serve the script from its cache.
    const uncachedPage = await browser.newPage({ serviceWorkers: 'block' });
    await uncachedPage.route('**/assets/*.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body: 'throw new Error("broken")' }),
    );
    await uncachedPage.goto(page.url());
    await expect(uncachedPage.getByRole('article').getByRole('alert')).toContainText('could not be loaded');
    await uncachedPage.close();
  });

  replaceInFile(
    `${courseDirectory}/runs/sums/one.yaml`,
    '  - say:',
    '  - calls:\n      - calculator: 2 + 2\n  - say:',
  );
  writeFileSync(`${outputDirectory}/CNAME`, 'mine');
  renameSync(`${courseDirectory}/01 Café basics.md`, `${courseDirectory}/01 Renamed.md`);
  await runCli('build', courseDirectory, '--out', outputDirectory, '--base-path', '/x');
  await page.reload();
  await expect(getGroup(page, 'Step limit').getByText('0% solved', { exact: true })).toBeVisible();
  appendFileSync(`${courseDirectory}/01 Renamed.md`, '\n[dead](nowhere.md)\n');
  await expect(runCli('build', courseDirectory, '--out', outputDirectory)).rejects.toThrow(
    /Renamed.md:\d+:1: error: Broken link/,
  );
  expect(
    ['CNAME', 'lessons/renamed/index.html', 'lessons/café-basics'].map((file) =>
      existsSync(`${outputDirectory}/${file}`),
    ),
  ).toEqual([true, true, false]);
});
