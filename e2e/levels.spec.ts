import { readFileSync } from 'node:fs';
import { findAxeViolations } from './accessibility-harness.ts';
import { strFromU8, unzipSync } from 'fflate';
import { readEditorText, RUNTIME_WAIT_OPTIONS } from './exercise-harness.ts';
import {
  clickButton,
  expect,
  expectText,
  getGroup,
  getTab,
  getViewPanel,
  readDownload,
  test,
  visitPage,
} from './harness.ts';
import { LOOPS } from './level-solutions.ts';

const getEditor = (level) => level.getByRole('textbox', { name: 'Your loop' });

async function openLevel(page, language, code?) {
  await visitPage(page, 'lessons/write-the-loop/');
  const level = getGroup(page, /^Level 1/);
  await level.getByRole('radio', { name: language }).check();
  await expect(getEditor(level)).toContainText(language === 'Python' ? 'run_agent' : 'runAgent');
  if (code) {
    await getEditor(level).press('Control+a');
    await page.keyboard.insertText(code);
  }
  return level;
}

async function expectVerdict(level, expected) {
  await clickButton(level, 'Run the scenarios');
  await expect(level.getByText(expected)).toBeVisible(RUNTIME_WAIT_OPTIONS);
}

for (const language of Object.keys(LOOPS)) {
  for (const width of [1366, 390]) {
    test(`a loop typed in ${language} passes at ${width} px, and starts the next level`, async ({ page }) => {
      await page.setViewportSize({ width, height: 760 });
      const level = await openLevel(page, language, LOOPS[language]);
      await expectVerdict(level, 'Level passed. Your loop handled all 4 scenarios.');
      await expectVerdict(getGroup(page, /^Level 2/), 'all 6 scenarios');
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });
  }
}

test('a failure names the request, and the stepper shows that request as it was sent', async ({ page }) => {
  const level = await openLevel(page, 'TypeScript', LOOPS.TypeScript.replace(', ...results]', ']'));
  await expectVerdict(level, /Request 2 has no result for call_\d+/);
  await getTab(level, 'Request').click();
  await expectText(getViewPanel(level), /Request 2[^]*"tool_calls"[^]*Response 400/);
  await expect(getViewPanel(level)).not.toContainText('tool_call_id');
  expect(await findAxeViolations(page, '.level')).toEqual([]);
});

test('an exception and an endless loop point at their lines', async ({ page }) => {
  const level = await openLevel(
    page,
    'Python',
    'def run_agent(client, tools, prompt, session):\n    return 1 / 0\n',
  );
  await expectVerdict(level, 'Line 2 failed: ZeroDivisionError');
  await getEditor(level).fill(
    'def run_agent(client, tools, prompt, session):\n    x = 0\n    while True: x += 1\n',
  );
  await expectVerdict(level, 'stopped near line 3');
});

test('code survives a reload and the example solution, and is in the export and the download', async ({
  page,
}) => {
  await openLevel(page, 'TypeScript', LOOPS.TypeScript);
  await page.reload();
  const level = getGroup(page, /^Level 1/);
  await level.getByText('Example solution').click();
  await expect(level.getByRole('textbox', { name: 'Example solution' })).toContainText('while (true)');
  await expect.poll(() => readEditorText(getEditor(level))).toBe(LOOPS.TypeScript);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    clickButton(level, 'Download as a project'),
  ]);
  const files = unzipSync(readFileSync(await download.path()));
  expect(strFromU8(files['my-agent/loop.ts'])).toBe(LOOPS.TypeScript);
  expect(strFromU8(files['my-agent/scenario-tests/grader.js'])).toContain('LevelGrader');
  await visitPage(page, 'progress/');
  expect(await readDownload(page, () => clickButton(page, /^Export/))).toContain(
    'Promise.all(message.tool_calls',
  );
});

test('a part that passed joins the loop in the download', { tag: '@base-path' }, async ({ page }) => {
  await expectVerdict(await openLevel(page, 'TypeScript', LOOPS.TypeScript), 'Level passed');
  await visitPage(page, 'lessons/write-tools/');
  const level = getGroup(page, /^Three tools/);
  const code = `// Mine.\n${readFileSync('lib/loop-project/typescript/tools.ts', 'utf8')}`;
  await level.getByRole('textbox', { name: 'Your tools.ts' }).press('Control+a');
  await page.keyboard.insertText(code);
  await expectVerdict(level, 'Level passed. Your code handled all 12 scenarios.');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    clickButton(level, 'Download as a project'),
  ]);
  const files = unzipSync(readFileSync(await download.path()));
  const readFile = (path) => strFromU8(files[`my-agent/${path}`]);
  expect([readFile('loop.ts'), readFile('tools.ts')]).toEqual([LOOPS.TypeScript, code]);
  expect(readFile('README.md')).toMatch(/`loop.ts`: Yours. It passed[^]*`tools.ts`: Yours. It passed/);
  expect(readFile('scenario-tests/scenarios.json')).toMatch(/"loop.ts: [^]*"tools.ts: /);
});

test('the replay highlights the line of the graded code that sent the request', async ({ page }) => {
  const level = await openLevel(page, 'TypeScript', LOOPS.TypeScript.replace(', ...results]', ']'));
  await expectVerdict(level, /Request 2 has no result/);
  const excerpt = level.getByRole('figure', { name: 'Your code at this step' });
  await expect(excerpt.getByRole('mark')).toContainText('completions.create');
});

test('types.ts can be read beside a TypeScript loop', async ({ page }) => {
  const level = await openLevel(page, 'TypeScript');
  await level.getByText('The types in types.ts').click();
  await expect(level.getByRole('textbox', { name: 'The types in types.ts' })).toContainText(
    'interface Session',
  );
});

test('a pass that precedes an added scenario stays, and the level reports the addition', async ({ page }) => {
  await openLevel(page, 'TypeScript', LOOPS.TypeScript);
  await page.evaluate(() => {
    const prefix = Object.keys(localStorage)[0].replace(/(?<=\/:).*/, '');
    const record = JSON.stringify({ format: 2, savedAt: 1, value: true });
    localStorage.setItem(`${prefix}goal:error-handling/level-tool-errors`, record);
  });
  await visitPage(page, 'lessons/error-handling/');
  await expectText(getGroup(page, /^Level 3/), /Passed earlier[^]*added since you passed/);
  await expect(getGroup(page, /^Level 4/)).not.toContainText('since you passed');
});

test('at 360 px the editor spans the viewport, and wraps a line with a hanging indent', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 760 });
  const level = await openLevel(page, 'Python');
  const scroller = level.locator('.cm-scroller');
  expect(await scroller.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  expect((await scroller.boundingBox()).width).toBeCloseTo(360, 0);
  const line = level.locator('.cm-line', { hasText: '# If reply has' });
  const [firstRowX, secondRowX] = await line
    .locator('.tok-comment')
    .evaluate((element) => Array.from(element.getClientRects(), ({ x }) => x));
  expect(secondRowX).toBeGreaterThan(firstRowX);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('a level hides the solution of the previous one until the learner asks', async ({ page }) => {
  await openLevel(page, 'Python');
  const level = getGroup(page, /^Level 2/);
  await expectText(level, 'You have no Python code for the previous level');
  await expect(getEditor(level)).toHaveCount(0);
  await expect(level.getByRole('button', { name: 'Run the scenarios' })).toHaveCount(0);
  await clickButton(level, 'Start from the example');
  await expect(getEditor(level)).toContainText('while True');
  await expect(getEditor(level)).toBeVisible();
});
