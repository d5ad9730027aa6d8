import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LOG_ADAPTERS } from '#lib/logs/adapters/registry.ts';
import {
  createAssistantEntry,
  createLog,
  createResultEntry,
  createUserEntry,
} from '#lib/logs/fixtures/pi.ts';
import {
  clickButton,
  expect,
  expectNoText,
  expectText,
  getTab,
  getViewPanel,
  seekToEnd,
  test,
  uploadFile,
  visitPage,
} from './harness.ts';

async function openLog(page, entries) {
  await visitPage(page, 'replay/');
  await uploadFile(
    page.getByLabel('Choose a log'),
    'mine.jsonl',
    createLog([createUserEntry('Start'), ...entries]),
  );
}

const createShellTurn = (command, output, fields = {}) => [
  createAssistantEntry([['bash', { command }]]),
  createResultEntry(0, output, fields),
];

const readHighlights = (page) =>
  page.evaluate(() => [...(CSS.highlights.get('log-search') ?? [])].map(String));

async function writeLogDirectory() {
  const directory = test.info().outputPath('sessions');
  const createDatedLog = (prompt, timestamp) =>
    createLog([{ ...createUserEntry(prompt), timestamp }, createAssistantEntry('Done')]);
  for (const [path, text] of [
    ['a/old.jsonl', createDatedLog(`Old prompt ${'x'.repeat(50_000)}`, '2026-03-04T12:00:00Z')],
    ['b/c/new.jsonl', createDatedLog('New prompt', '2026-05-06T12:00:00Z')],
    ['settings.json', '{"theme":"dark"}'],
  ]) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), text);
  }
  return directory;
}

const getLogButtons = (page) => page.getByRole('region', { name: 'Logs' }).getByRole('button');
const EXPECTED_LOG_ROWS = [/^New prompt May 6, 2026.* 1 kB · Pi/, /^Old prompt x+… Mar 4, 2026.* 51 kB · Pi/];

test('the page lists the log location of every agent', async ({ page }) => {
  await visitPage(page, 'replay/');
  await expect(page.getByRole('definition')).toHaveText(LOG_ADAPTERS.map(({ location }) => location));
});

test('a chosen directory is listed newest first, and a log opens with no request or storage', async ({
  page,
}) => {
  await visitPage(page, 'replay/');
  await page.waitForLoadState('networkidle');
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.getByLabel('Choose a directory').setInputFiles(await writeLogDirectory());
  await expect(getLogButtons(page)).toHaveText(EXPECTED_LOG_ROWS);
  await expect(page.getByText('Found 2 logs. Omitted 1 file')).toBeVisible();
  await getLogButtons(page).first().click();
  await expectText(getViewPanel(page), 'New prompt');
  expect([requests, await page.evaluate(() => localStorage.length)]).toEqual([[], 0]);
});

test('a dropped directory is listed recursively', async ({ page }) => {
  await visitPage(page, 'replay/');
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [await writeLogDirectory()], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await expect(getLogButtons(page)).toHaveText(EXPECTED_LOG_ROWS);
});

test("search finds and highlights a response's error", async ({ page }) => {
  await openLog(page, [createAssistantEntry('', { stopReason: 'error', errorMessage: '529 Overloaded' })]);
  await page.getByRole('searchbox').fill('failed: 529 overloaded');
  await expect(page.getByText('1 step matches')).toBeVisible();
  await clickButton(page, 'Next match');
  await expect.poll(() => readHighlights(page)).toEqual(['failed: 529 Overloaded']);
});

test('search expands only the sections with a hit, until it is cleared', async ({ page }) => {
  const padding = 'padding\n'.repeat(40);
  await openLog(page, [
    ...createShellTurn('cat a', `unrelated line\n${padding}`),
    ...createShellTurn('cat b', `${padding}the needle line\n${padding}`),
    createAssistantEntry('Done'),
  ]);
  await seekToEnd(page);
  await page.getByRole('searchbox').fill('NEEDLE');
  await expect(getViewPanel(page).getByText('the needle line')).toBeVisible();
  await expectNoText(getViewPanel(page), 'unrelated line');
  expect(await readHighlights(page)).toEqual(['needle']);
  await page.getByRole('searchbox').clear();
  await expect(getViewPanel(page).getByText('the needle line')).toBeHidden();
  expect(await readHighlights(page)).toEqual([]);
});

const MIXED_ENTRIES = [
  ...createShellTurn('ls', 'a.ts'),
  ...createShellTurn('cat missing', 'No such file', { isError: true }),
  ...createShellTurn('npx tsc 2>&1 | tail', "a.ts(1,1): error TS2304: Cannot find name 'x'."),
  createAssistantEntry([['read', { path: 'a.ts' }]]),
  createResultEntry(0, 'x'),
  createAssistantEntry('', { stopReason: 'error', errorMessage: 'Overloaded' }),
];

test('"Failures only" reduces the transcript to failed calls, checks and responses', async ({ page }) => {
  await openLog(page, MIXED_ENTRIES);
  await page.getByRole('checkbox', { name: 'Failures only' }).check();
  await expect(getViewPanel(page).getByRole('listitem')).toHaveText([/cat missing/, /npx tsc/, /Overloaded/]);
});

test('the tool filter reduces the transcript to calls of that tool', async ({ page }) => {
  await openLog(page, MIXED_ENTRIES);
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('read');
  await expect(getViewPanel(page).getByRole('listitem')).toHaveText([/read a\.ts/]);
});

test('on a phone, a table row shows the command that follows a shared prefix', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  const turns = Array.from({ length: 101 }, (_, index) =>
    createShellTurn(`cd packages/coding-agent && npm run task${index}`, 'ok'),
  );
  await openLog(page, turns.flat());
  await getTab(page, 'Table').click();
  const button = getViewPanel(page).getByRole('button', { name: 'bash … npm run task1', exact: true });
  expect(await button.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
});

test("the model's Markdown renders without HTML, images or links", async ({ page }) => {
  const markdown =
    '**Bold**\n\n1. [docs](/docs)\n2. ![logo](/logo.png)\n\n<img src="/raw.png">\n\n| A |\n| - |\n| b |';
  await openLog(page, [createAssistantEntry(markdown)]);
  await seekToEnd(page);
  const panel = getViewPanel(page);
  await expect(panel.getByRole('strong')).toHaveText('Bold');
  await expect(panel.getByRole('cell')).toHaveText('b');
  await expectText(panel, /docs \(\/docs\)[^]*logo\.png[^]*<img src="\/raw.png">/);
  await expect(panel.getByRole('link').or(panel.getByRole('img'))).toHaveCount(0);
});
