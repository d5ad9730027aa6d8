import { createDelegatingLog } from '#lib/logs/fixtures/subagents.ts';
import { expect, expectText, getButton, getViewPanel, test, visitPage } from './harness.ts';

test('a subagent opens from its call by keyboard, and going back returns to that call', async ({ page }) => {
  await visitPage(page, 'replay/');
  await page.getByLabel('Choose a log').setInputFiles(
    Object.entries({ main: ['a', 'missing'], a: ['b'], b: [] }).map(([id, childIds]) => ({
      name: `${id}.jsonl`,
      mimeType: 'text/plain',
      buffer: Buffer.from(createDelegatingLog(id, childIds)),
    })),
  );
  const summary = page.getByRole('region', { name: 'Summary' });
  const list = page.getByRole('region', { name: 'Subagents' });
  await expectText(summary, '6,000');
  await expectText(summary, 'The token totals leave out one subagent.');
  await expectText(list, 'main/subagents/agent-missing.jsonl');

  await getButton(list, 'Call in turn 1').press('Enter');
  const openButton = getButton(getViewPanel(page), 'Open subagent: Task of a');
  await openButton.press('Enter');
  await expect(getButton(page, 'Back to the previous session')).toBeFocused();
  await expectText(summary, '3,000');

  await page.keyboard.press('Enter');
  await expect(openButton).toBeFocused();
  await expectText(summary, '6,000');
});
