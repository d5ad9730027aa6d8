import { createDelegatingLog } from '#lib/logs/fixtures/subagents.ts';
import { expect, expectText, getButton, getViewPanel, test, visitPage } from './harness.ts';

async function openDelegatingSession(page) {
  await visitPage(page, 'replay/');
  await page.getByLabel('Choose a log').setInputFiles(
    Object.entries({ main: ['a', 'missing'], a: ['b'], b: [] }).map(([id, childIds]) => ({
      name: `${id}.jsonl`,
      mimeType: 'text/plain',
      buffer: Buffer.from(createDelegatingLog(id, childIds)),
    })),
  );
}

test('a subagent opens from its call by keyboard, and going back returns to that call', async ({ page }) => {
  await openDelegatingSession(page);
  const summary = page.getByRole('region', { name: 'Summary' });
  const list = page.getByRole('region', { name: 'Subagents' });
  await expectText(summary, '6,000');
  await expectText(summary, 'The token totals leave out one subagent.');
  await expectText(list, 'main/subagents/agent-missing.jsonl');

  await getButton(list, 'Call in turn 1').press('Enter');
  await expect(page.getByRole('group', { name: 'main.jsonl' })).toBeFocused();
  const openButton = getButton(getViewPanel(page), 'Open subagent: Task of a');
  await openButton.press('Enter');
  await expect(getButton(page, 'Back to the previous session')).toBeFocused();
  await expectText(summary, '3,000');

  await page.keyboard.press('Enter');
  await expect(openButton).toBeFocused();
  await expectText(summary, '6,000');
});

test('Back and Forward move between a session and its subagents, and the log list follows', async ({
  page,
}) => {
  await openDelegatingSession(page);
  const currentLog = page.locator('.log-list [aria-current=true]');
  const list = page.getByRole('region', { name: 'Subagents' });
  for (const id of ['a', 'b']) {
    await getButton(list, `Open subagent: Task of ${id}`).click();
    await expectText(currentLog, `${id}.jsonl`);
  }
  await page.goBack();
  await expectText(currentLog, 'a.jsonl');
  await page.goBack();
  await expectText(currentLog, 'main.jsonl');
  await page.goForward();
  await expectText(page.getByRole('region', { name: 'Summary' }), '3,000');
});

test("Claude Code's cost is labelled as including subagents whose logs are not open", async ({ page }) => {
  await visitPage(page, 'replay/');
  const costRecord = JSON.stringify({ type: 'cost-state', totalCostUSD: 2 });
  const buffer = Buffer.from(`${createDelegatingLog('main', ['missing']).trimEnd()}\n${costRecord}`);
  await page.getByLabel('Choose a log').setInputFiles({ name: 'main.jsonl', mimeType: 'text/plain', buffer });
  await expectText(page.getByRole('region', { name: 'Summary' }), /\$2\.00\s*cost, with all subagents/);
});
