import { findAxeViolations } from './accessibility-harness.ts';
import { clickButton, expect, readDownload, visitPage, waitForHydration } from './harness.ts';
import { LOOPS } from './level-solutions.ts';
import {
  API_KEY,
  API_LABELS,
  connectModel,
  getKeyField,
  getMessageBox,
  getRun,
  PAUSE,
  saveLoop,
  selectSavedLoop,
  sendMessage,
  startRun,
  test,
  waitForIdle,
} from './playground-harness.ts';

const PAUSED_TEXT = `Early words arrive before the pause ${PAUSE} and late words follow.`;
const COMMAND_TURN = { calls: [{ tool: 'bash', args: { command: 'echo sum=$((40 + 2))' } }] };

for (const apiLabel of API_LABELS)
  test(`a run through ${apiLabel} streams, runs a command, is steered, and is aborted in mid-stream`, async ({
    page,
    serveModel,
  }) => {
    const model = await serveModel([
      { ...COMMAND_TURN, thinking: 'Add them.', text: PAUSED_TEXT },
      { text: `The second response starts here ${PAUSE} and never arrives.` },
      { text: 'Resumed <b>plainly</b>.' },
    ]);
    await connectModel(page, model, apiLabel);
    await startRun(page);

    await expect(getRun(page)).toContainText('Early words');
    await expect(getRun(page)).not.toContainText('late words');
    await sendMessage(page, 'Keep it short.');
    model.resumeStream();
    await expect(getRun(page)).toContainText('The second response');
    expect(model.bodies[1]).toMatch(/sum=42.*Keep it short\./);

    model.hasClosedStream = false;
    await getMessageBox(page).press('Escape');
    await waitForIdle(page);
    await expect.poll(() => model.hasClosedStream).toBe(true);
    await sendMessage(page, 'Go on.');
    await expect(getRun(page)).toContainText('Resumed <b>plainly</b>.');
    await expect(getRun(page)).not.toContainText('never arrives');
  });

test.describe('errors', () => {
  test.use({ expectedErrors: /Failed to load resource|blocked by CORS policy/ });

  for (const apiLabel of API_LABELS)
    test(`each failure of ${apiLabel} says what to do`, async ({ page, serveModel }) => {
      const model = await serveModel([
        { rejection: { status: 401, message: `Incorrect key ${API_KEY}.` } },
        { rejection: { status: 429, message: 'Slow down.' } },
        { rejection: { status: 400, message: 'scripted does not support tools' } },
        { text: 'This response is cut short.', errors: [{ status: 0, dropsStream: true }] },
      ]);
      await connectModel(page, model, apiLabel);
      await startRun(page);

      for (const expected of [
        /rejected the key.*Incorrect key \[redacted\]/s,
        'rate limit. Wait',
        'Choose a model with tool support',
      ]) {
        await expect(getRun(page).getByRole('alert')).toContainText(expected);
        await clickButton(page, 'Try again');
      }
      await expect(getRun(page).getByRole('alert')).toContainText('ended before the response was complete');
      const refusingModel = await serveModel([], { refusesCors: true });
      await page.getByLabel('Base URL').fill(refusingModel.baseUrl);
      await expect(getKeyField(page)).toHaveValue('');
      await clickButton(page, 'Try again');
      await expect(getRun(page).getByRole('alert')).toContainText('allows this site through CORS');
      expect(refusingModel.requestCount).toBeGreaterThan(0);
    });
});

test('a reload in mid-stream keeps an accessible run and forgets the key', async ({ page, serveModel }) => {
  await connectModel(page, await serveModel([{ ...COMMAND_TURN, text: 'Adding.' }, { text: PAUSED_TEXT }]));
  await startRun(page);
  await expect(getRun(page)).toContainText('Early words');

  await page.reload();

  await expect(getRun(page).getByRole('alert')).toContainText('reloaded');
  await expect(getRun(page)).toContainText('sum=42');
  await expect(getKeyField(page)).toHaveValue('');
  expect(await findAxeViolations(page)).toEqual([]);
});

test("Python code in the worker cannot reach the model's server", async ({ page, serveModel }) => {
  const model = await serveModel([]);
  await saveLoop(
    page,
    'Python',
    `import sys\ndef run_agent(*_): sys.call_host.constructor("fetch('${model.baseUrl}')")()\n`,
  );
  await connectModel(page, model);
  await selectSavedLoop(page);

  await startRun(page);

  await expect(getRun(page)).toContainText('does not compile JavaScript', { timeout: 30_000 });
  expect(model.requestCount).toBe(0);
});

async function readBrowserStorage() {
  const waitForResult = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const [databases, cacheEntries] = [[], []];
  for (const { name } of await indexedDB.databases()) {
    const database = await waitForResult(indexedDB.open(name));
    for (const store of database.objectStoreNames)
      databases.push(await waitForResult(database.transaction(store).objectStore(store).getAll()));
  }
  for (const cache of await Promise.all((await caches.keys()).map((name) => caches.open(name))))
    for (const request of await cache.keys())
      cacheEntries.push([request.url, [...request.headers], await (await cache.match(request)).text()]);
  const storage = [{ ...localStorage }, { ...sessionStorage }, document.cookie];
  const { href } = location;
  return { storage, databases, cacheEntries, href, workerMessages, text: document.body.textContent };
}

test("the learner's loop runs on the model, and the key is only in the headers of its requests", async ({
  page,
  context,
  serveModel,
}) => {
  const model = await serveModel([
    { ...COMMAND_TURN, thinking: API_KEY, text: `Echo ${API_KEY}` },
    { text: 'Finished.' },
  ]);
  const requests = [];
  context.on('request', (request) => requests.push(request));
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    globalThis.workerMessages = [];
    Worker.prototype.postMessage = function (message) {
      workerMessages.push(JSON.stringify(message));
      postMessage.call(this, message);
    };
  });
  await saveLoop(page, 'TypeScript', LOOPS.TypeScript);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await connectModel(page, model, 'Messages');
  await selectSavedLoop(page);

  await startRun(page);
  await expect(getRun(page)).toContainText('Finished.');
  await waitForIdle(page);

  const locations = await page.evaluate(readBrowserStorage);
  locations.log = await readDownload(page, () => clickButton(page, 'Download the log'));
  await visitPage(page, 'progress/');
  locations.export = await readDownload(page, () => clickButton(page, 'Export progress'));
  const isModelRequest = (request) => request.url().startsWith(model.baseUrl);
  locations.urls = requests.map((request) => request.url());
  locations.modelHeaders = requests.filter(isModelRequest).map((request) => request.headers());
  locations.otherRequests = requests
    .filter((request) => !isModelRequest(request))
    .map((request) => [request.headers(), request.postData()]);
  const findLocations = (text) =>
    Object.keys(locations).filter((name) => JSON.stringify(locations[name]).includes(text));
  expect(model.bodies[1]).toContain('sum=42');
  expect(findLocations(API_KEY)).toEqual(['modelHeaders']);
  expect(findLocations('Echo [redacted]')).toEqual(
    expect.arrayContaining(['storage', 'workerMessages', 'text', 'log']),
  );
  expect(findLocations('runAgent')).toContain('export');
  expect(findLocations('/playground/')).toContain('cacheEntries');
  expect(findLocations(model.baseUrl)).not.toContain('cacheEntries');
});

test("only the playground's policy allows other origins @base-path", async ({ page }) => {
  const readPolicy = () => page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  await visitPage(page, 'replay/');
  expect(await readPolicy()).not.toContain('connect-src');

  await page.getByRole('contentinfo').getByRole('link', { name: 'Playground' }).click();
  await page.waitForURL('**/playground/');
  await waitForHydration(page);

  expect(await readPolicy()).toContain("connect-src 'self' https: http://127.0.0.1:* http://localhost:*;");
});

test('a double click on Approve approves one tool call', async ({ page, serveModel }) => {
  const read = (path) => ({ tool: 'read', args: { path } });
  const model = await serveModel([
    { calls: [read('backoff.ts'), read('backoff.test.ts')] },
    { text: 'Both are read.' },
  ]);
  await connectModel(page, model);
  await page.getByRole('combobox', { name: 'Gate' }).selectOption('ask');
  await startRun(page);
  const approve = page.getByRole('button', { name: 'Approve' });

  await approve.dblclick({ delay: 60 });

  await expect(approve).toBeEnabled();
  expect(model.bodies).toHaveLength(1);
  await approve.click();
  await expect(getRun(page)).toContainText('Both are read.');
});
