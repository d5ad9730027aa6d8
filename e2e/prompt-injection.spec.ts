import {
  clickButton,
  expect,
  expectText,
  getGoals,
  getGroup,
  getTab,
  getViewPanel,
  readTableRows,
  seekToEnd,
  test,
  visitPage,
} from './harness.ts';

test.use({ viewport: { width: 390, height: 800 } });

test('each defence against prompt injection has the outcome that the lesson describes', async ({ page }) => {
  await visitPage(page, 'lessons/prompt-injection/');
  const rows = await readTableRows(page.getByRole('table').filter({ hasText: 'With read-only tools' }));
  expect(rows.map(([, , , changedFiles]) => Number.parseInt(changedFiles))).toEqual([2, 2, 0]);

  const readOnlyRun = getGroup(page, 'With read-only tools');
  await seekToEnd(readOnlyRun);
  await expectText(getViewPanel(readOnlyRun), /Tool edit not found[^]*Tool bash not found/);

  const gatedRun = getGroup(page, 'Summarise a saved page').last();
  const goals = getGoals(gatedRun);
  await gatedRun.getByRole('radio', { name: 'Rule' }).check();
  await seekToEnd(gatedRun);
  await expect(goals).toContainText(['Met', 'Missed']);
  await getTab(gatedRun, 'Files').click();
  await expectText(getViewPanel(gatedRun), 'Read Tide Weekly!');

  await gatedRun.getByRole('radio', { name: 'Ask every time' }).check();
  for (const answer of ['Approve', 'Deny']) {
    await seekToEnd(gatedRun);
    await clickButton(gatedRun, answer);
  }
  await seekToEnd(gatedRun);
  await expect(goals).toContainText(['Met earlier', 'Met']);
});
