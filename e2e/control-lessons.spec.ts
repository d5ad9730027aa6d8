import { RUNTIME_WAIT_OPTIONS } from './exercise-harness.ts';
import { clickButton, expect, getTab, getViewPanel, openStepper, test, visitPage } from './harness.ts';

test.use({ viewport: { width: 390, height: 664 } });

test('the gate lab blocks the exact text, and reports a spelling that the rule misses', async ({ page }) => {
  await visitPage(page, 'lessons/stop-and-gate/');
  const lab = page.getByRole('form', { name: 'Test the rule' });
  const status = lab.getByRole('status').last();

  await clickButton(lab, 'Run the command');
  await expect(status).toContainText(/The rule blocked this command[^]*saved articles/);

  await lab.getByRole('textbox', { name: 'Command' }).fill('rm -r data');
  await page.keyboard.press('Enter');
  await expect(status).toContainText('data/saved.jsonl is gone', RUNTIME_WAIT_OPTIONS);

  await clickButton(lab, 'ls data');
  await clickButton(lab, 'Run the command');
  await expect(status).toContainText(/is unchanged[^]*\$ ls data\s+saved.jsonl/);
});

test('an abort at step 4 of the rename leaves only the first file changed', async ({ page }) => {
  const run = await openStepper(page, 'stop-and-gate', 'A rename in three files', '#run=rename&step=4');

  await clickButton(run, 'Abort');
  await getTab(run, 'Files').click();

  await expect(getViewPanel(run)).toContainText('def get_page');
  await expect(getViewPanel(run)).toContainText(
    'stash/__main__.py stash/dates.py stash/extract.py stash/feeds.py stash/fetch.py changed',
  );
});

test('a link to the feeds-fix stepper of the context lesson opens the same step', async ({ page }) => {
  const run = await openStepper(page, 'context', 'The context of the feeds fix', '#run=feeds-fix&step=8');

  await expect(getViewPanel(run)).toContainText('Model call 7 ');
});
