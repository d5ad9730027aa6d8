import { RUNTIME_WAIT_OPTIONS } from './exercise-harness.ts';
import { clickButton, expect, getGroup, readDownload, test, visitPage } from './harness.ts';
import { LOOPS } from './level-solutions.ts';

async function exportSubmissions(page) {
  await visitPage(page, 'progress/');
  const { records } = JSON.parse(await readDownload(page, () => clickButton(page, 'Export progress')));
  return Object.keys(records).flatMap((key) => (key.startsWith('submissions:') ? records[key].value : []));
}

test('a first answer survives Try again, a reload and Clear answer', async ({ page }) => {
  await visitPage(page, 'lessons/other-agents/');
  const question = page.locator('#shared-context-file');
  await question.getByRole('checkbox', { name: 'Pi' }).check();
  await clickButton(question, 'Check');
  await clickButton(question, 'Try again');
  await visitPage(page, 'lessons/other-agents/');
  for (const name of ['Pi', 'Codex']) await question.getByRole('checkbox', { name }).check();
  await clickButton(question, 'Check');
  await clickButton(question, 'Clear answer');
  expect(await exportSubmissions(page)).toMatchObject([{ given: [0], right: false }, { right: true }]);
});

test('a failed level exports the scenario at which it failed', async ({ page }) => {
  await visitPage(page, 'lessons/write-the-loop/');
  const level = getGroup(page, /^Level 1/);
  await level.getByRole('radio', { name: 'TypeScript' }).check();
  const editor = level.getByRole('textbox', { name: 'Your loop' });
  await expect(editor).toContainText('runAgent');
  await editor.fill(LOOPS.TypeScript.replace(', ...results]', ']'));
  await clickButton(level, 'Run the scenarios');
  const summary = level.getByText(/Request 2 has no result/);
  await expect(summary).toBeVisible(RUNTIME_WAIT_OPTIONS);
  const summaryText = await summary.innerText();
  const submissions = await exportSubmissions(page);
  expect(submissions).toMatchObject([{ right: false, scenario: expect.stringMatching(/\w/) }]);
  expect(summaryText).toContain(submissions[0].scenario);
});
