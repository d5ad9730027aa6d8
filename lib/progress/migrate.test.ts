import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createBrowser, createExportText, createStorage, openStore } from './fixtures/store.ts';
import { expectWholeExport } from './fixtures/version-1.ts';
import { migrateOtherItems, migrateStore } from './migrate.ts';
import { exportProgress, importProgress } from './transfer.ts';
import { listVersions } from './versions.ts';

const COURSE = 'turn-by-turn';
const PREFIX = 'turn-by-turn:turn-by-turn@/:';
const readFixture = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const readDump = (commit, name) => readFixture(`../../e2e/fixtures/progress-${commit}/${name}.json`);

async function openMigratedStore(browser, session = createBrowser()) {
  const store = openStore(browser, PREFIX);
  await store.waitUntilIdle();
  await migrateStore(store);
  const [localStorage, sessionStorage] = [browser, session].map(createStorage);
  migrateOtherItems(store, { prefix: PREFIX, basePath: '/', localStorage, sessionStorage });
  return store;
}

test.each([
  ['the sample of version 1', readFixture('fixtures/version-1.json')],
  ['the export of 77bef53', readDump('77bef53', 'export')],
  ['the export of f2c599c', readDump('f2c599c', 'export')],
])('%s imports whole', async (_, text) => {
  const store = openStore();
  const counts = await importProgress(store, COURSE, text);
  expect(counts).toMatchObject({
    added: Object.keys(JSON.parse(text).records).length,
    replaced: 0,
    unsaved: 0,
  });
  expectWholeExport(exportProgress(store, COURSE), text);
});

describe.each(['77bef53', 'f2c599c'])('the storage of %s', (commit) => {
  const items = JSON.parse(readDump(commit, 'local-storage'));

  test('is migrated whole, and its own export then adds nothing', async () => {
    const browser = createBrowser(items);
    await openMigratedStore(browser);
    const store = openStore(browser, PREFIX);
    expectWholeExport(exportProgress(store, COURSE), readDump(commit, 'export'));
    const counts = await importProgress(store, COURSE, readDump(commit, 'export'));
    expect(Object.values(counts)).toEqual([0, 0, 0, 0, 0]);
  });

  test('opens whole with storage full, and again once there is room', async () => {
    const browser = createBrowser(items, Object.entries(items).flat().join('').length);
    expect((await openMigratedStore(browser)).get('done:the-loop').value).toBe(true);
    browser.quota = Infinity;
    expectWholeExport(exportProgress(await openMigratedStore(browser), COURSE), readDump(commit, 'export'));
  });

  test('tells the solved exercise from the unfinished one', async () => {
    const store = await openMigratedStore(createBrowser(items));
    const keys = store.listKeys().filter((key) => key.startsWith('exercise:'));
    expect(keys).toHaveLength(2);
    expect(keys.filter((key) => store.get(key).value.hasPassed)).toEqual([
      'exercise:be-the-model/exercise-16596b65',
    ]);
  });
});

test('only the code that met a level’s goal is marked as passed', async () => {
  const store = await openMigratedStore(createBrowser(JSON.parse(readDump('f2c599c', 'local-storage'))));
  const keys = store.listKeys().filter((key) => key.startsWith('code:'));
  expect(Object.fromEntries(keys.map((key) => [key, store.get(key).value.hasPassed ?? false]))).toEqual({
    'code:one-tool-call/javascript': false,
    'code:one-tool-call/python': true,
    'code:several-tool-calls/python': false,
  });
});

test('a later draft in a version 1 file does not replace code that passed', async () => {
  const store = openStore();
  await importProgress(store, COURSE, readDump('f2c599c', 'export'));
  const draft = { v: 1, at: 9e12, value: { given: 'broken(', right: false, pending: 'reveal' } };
  await importProgress(store, 'c', createExportText({ 'answer:_levels/one-tool-call.python': draft }));
  const key = 'code:one-tool-call/python';
  expect(store.get(key).value).toMatchObject({ hasPassed: true, text: expect.stringContaining('run_agent') });
  expect(listVersions(key, store.get(key)).map(({ value }) => value.text)).toEqual([
    'broken(',
    '# A first try\n',
  ]);
});

test('the attempts and drafts that f2c599c kept for one tab join the store', async () => {
  const session = createBrowser(JSON.parse(readDump('f2c599c', 'session-storage')));
  const store = await openMigratedStore(createBrowser(), session);
  expect(store.get('attempts:steering/feeds-steer').value).toHaveLength(2);
  expect(store.get('message:steering/feeds-steer').value).toBe('Not sent yet');
  expect(store.get('response:be-the-model/exercise-046cfdc8').value.command).toBe('cat note.txt');
  expect([store.get('setting:language').value, session.items.size]).toEqual(['javascript', 0]);
});

test('an attempt that filled storage is moved out of it', async () => {
  const call = {
    tool: 'bash',
    ms: 1,
    args: {},
    recording: { output: '', exit: 0, changes: { a: 'a'.repeat(2e5) } },
  };
  const text = JSON.stringify({ v: 1, at: 1, value: JSON.stringify([{ ms: 1, calls: [call] }]) });
  const browser = createBrowser({ [`${PREFIX}attempt:l/e`]: text }, text.length + 500);
  await openMigratedStore(browser);
  expect([...browser.items.values()].join().length).toBeLessThan(100);
  expect((await openMigratedStore(browser)).get('exercise:l/e').value.turns[0].calls).toEqual([call]);
});
