import type { Page } from 'puppeteer-core';
import { clickByRole, expectText, findByRole, FIREFOX_PATH, test, visitPage } from './firefox-harness.ts';
import { LOOPS } from './level-solutions.ts';

// One worker runs all of them, so that Firefox starts once.
test.describe.configure({ mode: 'default', timeout: 180_000 });
test.skip(!FIREFOX_PATH, 'Firefox is not installed.');

async function startExerciseWithCommand(page: Page, command: string) {
  const exercise = await findByRole(page, 'group', 'Missing articles');
  await clickByRole(exercise, 'button', 'Start the exercise');
  await clickByRole(exercise, 'radio', 'bash');
  await (await findByRole(exercise, 'textbox', 'Command')).type(`${command}\n`);
  return exercise;
}

test('a learner steps through a run by button and by key', async ({ firefoxPage: page, baseURL }) => {
  await visitPage(page, `${baseURL}lessons/the-loop/`);
  const run = await findByRole(page, 'group', 'Fix the login test');
  await clickByRole(run, 'button', 'Next');
  await expectText(run, 'Step 2 / 8');
  await page.keyboard.press('End');
  await expectText(run, 'Step 8 / 8');
  await clickByRole(run, 'button', 'Back');
  await expectText(run, 'Step 7 / 8');
});

test('a steering message is delivered, and shortens the run', async ({ firefoxPage: page, baseURL }) => {
  await visitPage(page, `${baseURL}lessons/steering/#run=feeds-steer&step=8`);
  const run = await findByRole(page, 'group', 'The feeds fix, with an unneeded helper');
  const message = 'Use plain ElementTree with the namespace spelled out. No helper, no dependency.';
  await (await findByRole(run, 'textbox', 'Message to Pi')).type(`${message}\n`);
  await expectText(run, 'will be delivered in turn 5');
  await (await findByRole(run, 'button', 'Next')).press('End');
  await expectText(run, 'sent in turn 4, delivered in turn 5');
  await expectText(run, 'Step 15 / 15');
});

test('a Python exercise is solved in the shell', async ({ firefoxPage: page, baseURL }) => {
  await visitPage(page, `${baseURL}lessons/be-the-model/`);
  const editCommand = `sed -i 's|number \\* SIZE|(number - 1) * SIZE|; s|len(items) // SIZE|-(-len(items) // SIZE)|' pages.py`;
  const exercise = await startExerciseWithCommand(page, `${editCommand} && python -m unittest`);
  await expectText(exercise, '1 passed');
  await clickByRole(exercise, 'radio', 'Closing answer');
  await (await findByRole(exercise, 'textbox', 'Your message to the user')).type('Fixed.');
  await clickByRole(exercise, 'button', 'Send the answer');
  await expectText(exercise, 'Solved');
});

test('a loop in TypeScript passes a level', async ({ firefoxPage: page, baseURL }) => {
  await visitPage(page, `${baseURL}lessons/write-the-loop/`);
  const main = await findByRole(page, 'main');
  await clickByRole(main, 'radio', 'TypeScript');
  await expectText(main, 'function runAgent');
  const editor = await findByRole(main, 'textbox', 'Your loop');
  await editor.focus();
  // Typing the code key by key would trigger automatic indentation.
  await editor.evaluate((element, code) => {
    getSelection()!.selectAllChildren(element);
    document.execCommand('insertText', false, code);
  }, LOOPS.TypeScript);
  await clickByRole(main, 'button', 'Run the scenarios');
  await expectText(main, 'Level passed. Your loop handled all 4 scenarios.');
});

test('a search result opens its step', async ({ firefoxPage: page, baseURL }) => {
  await visitPage(page, baseURL!);
  await page.keyboard.press('/');
  await (await findByRole(page, 'searchbox')).type('salts\n');
  await page.waitForFunction(() => document.body?.innerText.includes('Step 6 / 8'));
  await expectText(await findByRole(page, 'group', 'Fix the login test'), 'Step 6 / 8');
});

test('the log reader opens the sample', async ({ firefoxPage: page, baseURL }) => {
  await visitPage(page, `${baseURL}replay/`);
  await clickByRole(page, 'button', 'Open the sample');
  await expectText(await findByRole(page, 'main'), '16 turns, 15 tool calls, 2 runs');
});

test('the saved course steps, searches and runs Python after the server stops', async ({
  firefoxPage: page,
  serve,
}) => {
  const { url, stop } = await serve(['start', '--port', '0']);
  await visitPage(page, url);
  await page.locator('label::-p-text(Also save the runtime)').click();
  await page.locator('button::-p-text(Save the whole course)').click();
  await expectText(await findByRole(page, 'main'), 'The course is saved');
  await stop();
  await visitPage(page, `${url}lessons/first-fix/`);
  await clickByRole(page, 'button', 'Next');
  await expectText(await findByRole(page, 'main'), 'Step 2 / 5');
  await clickByRole(page, 'button', 'Search');
  await (await findByRole(page, 'searchbox')).type('compaction');
  await expectText(await findByRole(page, 'dialog'), 'Compaction makes room when the window fills');
  await visitPage(page, `${url}lessons/be-the-model/`);
  await expectText(await startExerciseWithCommand(page, 'python -m unittest'), '1 failed');
});
