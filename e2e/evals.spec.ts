import { readFileSync } from 'node:fs';
import { findAxeViolations } from './accessibility-harness.ts';
import { RUNTIME_WAIT_OPTIONS } from './exercise-harness.ts';
import { clickButton, expect, getGroup, test, visitPage } from './harness.ts';

test('the page shows the report that the runner returned, even if it is wrong', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await visitPage(page, 'lessons/evals/');
  const level = getGroup(page, 'Measure your agent');
  const table = level.getByRole('table', { name: 'The report that your code returned' });
  await level.getByRole('radio', { name: 'TypeScript' }).check();
  const editor = level.getByRole('textbox').first();
  await expect(editor).toContainText('Files');

  await editor.press('Control+a');
  await page.keyboard.insertText(
    'export const runEval = () => ({ trialCount: 8, passRate: 0.123, meanTurns: 7, meanCost: 9 });',
  );
  await clickButton(level, 'Run the scenarios');
  await expect(table.getByRole('row').last()).toHaveAccessibleName(
    'scripted-50 8 0.123 7 9',
    RUNTIME_WAIT_OPTIONS,
  );

  await editor.press('Control+a');
  await page.keyboard.insertText(readFileSync('lib/loop-project/typescript/eval-runner.ts', 'utf8'));
  await clickButton(level, 'Run the scenarios');
  await expect(level.getByText('Level passed')).toBeVisible(RUNTIME_WAIT_OPTIONS);
  await expect(table.getByRole('rowheader')).toHaveText(['scripted-90', 'scripted-30']);
  expect(await findAxeViolations(page, '.level-report')).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
