import {
  createAssistantEntry,
  HEADER,
  createLog,
  createLongLog,
  createResultEntry,
  createUserEntry,
} from '#lib/logs/fixtures/pi.ts';
import {
  getStepCounter,
  expect,
  getGroup,
  getViewPanel,
  clickButton,
  readTableRows,
  expectText,
  getTab,
  test,
  seekToEnd,
  uploadFile,
  visitPage,
} from './harness.ts';

async function openLog(page, text) {
  await visitPage(page, 'replay/');
  await uploadFile(page.getByLabel('Choose a log'), 'mine.jsonl', text);
}

test(
  'the sample opens with its totals and detected patterns, and can be filtered',
  { tag: '@base-path' },
  async ({ page }) => {
    await visitPage(page, 'replay/');
    await clickButton(page, 'Open the sample');
    await expect(page.getByRole('heading', { name: '16 turns, 15 tool calls, 2 runs' })).toBeVisible();
    await expect(getGroup(page, 'Found in this log').getByRole('button')).toHaveText([
      '3 failed checks*',
      '2 recoveries*',
      '1 repeated tool call',
      '2 batches',
      '1 steering message*',
      '1 follow-up*',
      '1 compaction',
    ]);
    await clickButton(page, '1 steering message*');
    await expectText(getViewPanel(page), /inferred from timestamps\s+Running it again will not help/);
    await page.getByRole('slider', { name: 'Step limit' }).fill('8');
    await expect(page.getByText('would have stopped 1 of 2 runs early')).toBeVisible();
    await clickButton(page, 'Previous run');
    await expect(getStepCounter(page)).toHaveText(/^Step 1 \//);
    await getTab(page, 'Table').click();
    await page.getByRole('checkbox', { name: 'Failures only' }).check();
    await page.getByRole('searchbox').fill('TEST_FEEDS');
    await expect
      .poll(async () => (await readTableRows(getViewPanel(page))).map(([call]) => call))
      .toEqual(['8', '9']);
  },
);

test("the sample's most expensive turn follows its large tool result", async ({ page }) => {
  await visitPage(page, 'replay/');
  await clickButton(page, 'Open the sample');
  await expectText(page.getByRole('region', { name: 'Summary' }), '$0.0794');
  const mostExpensiveTurn = page.getByRole('button', { name: /^Turn \d+: \$/ }).first();
  await expect(mostExpensiveTurn).toHaveText('Turn 8: $0.0363');
  await mostExpensiveTurn.click();
  await expectText(getViewPanel(page), /cat cache\/feed.xml[^]*pytest tests\/test_feeds.py/);
});

test('a log is neither transmitted nor stored, and its markup and escape sequences render as text', async ({
  page,
}) => {
  await visitPage(page, 'replay/');
  await page.waitForLoadState('networkidle');
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const entries = [
    createUserEntry('<img src=x onerror=alert(1)> secret'),
    createAssistantEntry([['mystery', { path: { toString: 1 } }]]),
    createResultEntry(0, '\u001b[31m<script>red</script>\u001b[0m'),
    createAssistantEntry('Done'),
  ];
  await uploadFile(page.getByLabel('Choose a log'), 'mine.jsonl', `${createLog(entries)}{"type":"mess`);
  await expect(page.getByText('Skipped 1 damaged line: line 6.')).toBeVisible();
  await seekToEnd(page);
  await expectText(getViewPanel(page), /<img src=x onerror=alert\(1\)> secret[^]*<script>red<\/script>/);
  for (const name of ['Table', 'Timeline', 'Context', 'Machine']) await getTab(page, name).click();
  expect([requests, new URL(page.url()).hash, await page.evaluate(() => localStorage.length)]).toEqual([
    [],
    '',
    0,
  ]);
});

test('a learner drops a log and selects a branch', async ({ page }) => {
  await visitPage(page, 'replay/');
  const text = createLog([
    createUserEntry('Start'),
    createAssistantEntry('Hello'),
    createUserEntry('Way A'),
    createAssistantEntry('Took A'),
    { ...createUserEntry('Way B'), parentId: 'e1' },
    createAssistantEntry('Took B'),
  ]);
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'mine.jsonl'));
    return transfer;
  }, text);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await seekToEnd(page);
  await expectText(getViewPanel(page), 'Took B');
  await page.getByRole('combobox', { name: 'Branch' }).selectOption('Branch 2, 2 turns: Way A');
  await expect(getStepCounter(page)).toHaveText('Step 1 / 4');
  await seekToEnd(page);
  await expectText(getViewPanel(page), 'Took A');
});

for (const [name, text, expectedMessage] of [
  ['a file in another format', 'name,age\n', 'This is not a log of Pi'],
  ['a header-only log', `${JSON.stringify(HEADER)}\n`, 'has no conversation'],
  [
    'a parentId cycle',
    createLog([{ ...createUserEntry('a'), parentId: 'e1' }, createAssistantEntry('b')]),
    'line 2 is its own ancestor',
  ],
]) {
  test(`${name} is rejected with a specific error message`, async ({ page }) => {
    await openLog(page, text);
    await expect(page.getByRole('main').getByRole('alert')).toContainText(expectedMessage);
  });
}

test('a log of 10,000 turns renders only the rows in the viewport', async ({ page }) => {
  await openLog(page, createLongLog(10_000, 100));
  await expect(page.getByRole('heading', { name: /^10000 turns/ })).toBeVisible();
  await seekToEnd(page);
  for (const name of ['Transcript', 'Timeline', 'Context', 'Table']) {
    await getTab(page, name).click();
    expect(await page.locator('main *').count()).toBeLessThan(2000);
  }
  await getViewPanel(page).scrollIntoViewIfNeeded();
  await expect(page.getByRole('cell', { name: '9999', exact: true })).toBeInViewport();
  await getViewPanel(page).evaluate((element) => element.scrollTo(0, 0));
  await expect(page.getByRole('cell', { name: '2', exact: true }).first()).toBeVisible();
});

test('the diagnosis of the sample links to the large result and to its lesson', async ({ page }) => {
  await visitPage(page, 'replay/');
  await clickButton(page, 'Open the sample');
  const diagnosis = page.getByRole('region', { name: 'Diagnosis' });
  const finding = diagnosis.getByRole('listitem').filter({ hasText: 'cat cache/feed.xml' }).first();
  await expectText(finding, 'It was sent 4 times');
  await expect(finding.getByRole('link')).toHaveAttribute('href', /lessons\/context\/$/);
  await clickButton(finding, 'Turn 7');
  await expectText(getViewPanel(page), 'cat cache/feed.xml');
  const rows = await readTableRows(diagnosis.getByRole('table'));
  const totalTokens = rows.reduce((sum, [, tokens]) => sum + Number(tokens.replaceAll(',', '')), 0);
  await expectText(
    page.getByRole('region', { name: 'Summary' }),
    `${totalTokens.toLocaleString('en-US')} tokens sent`,
  );
});
