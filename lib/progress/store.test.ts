import { describe, expect, test, vi } from 'vitest';
import { createBrowser, createExportText, openStore } from './fixtures/store.ts';
import { migrateStore } from './migrate.ts';
import { MAX_INLINE_LENGTH } from './text-storage.ts';
import { exportProgress, importProgress } from './transfer.ts';
import { listVersions } from './versions.ts';

const KEY = 'message:l/s';
const createLargeText = (character) => character.repeat(MAX_INLINE_LENGTH + 1);
const listValues = (store, key) =>
  [store.get(key), ...listVersions(key, store.get(key))].map(({ value }) => value);

test('a save notifies only the subscribers of its record, and reads no other', () => {
  const browser = createBrowser();
  const store = openStore(browser);
  store.save('done:one', true);
  const [ownListener, otherListener] = [vi.fn(), vi.fn()];
  store.subscribe(ownListener, KEY);
  store.subscribe(otherListener, 'done:one');
  const readItem = vi.spyOn(browser.items, 'get');
  store.save(KEY, 'a');
  expect(store.hasUnreadable()).toBe(false);
  expect([ownListener.mock.calls.length, otherListener.mock.calls.length]).toEqual([1, 0]);
  expect(readItem.mock.calls).toEqual([[`a:${KEY}`]]);
});

test('a tab that writes over work it has not seen keeps that work as a version', () => {
  const browser = createBrowser();
  const [first, second] = [openStore(browser), openStore(browser)];
  first.save(KEY, 'From the first tab');
  second.save(KEY, 'From the second tab');
  expect(listValues(openStore(browser), KEY)).toEqual(['From the second tab', 'From the first tab']);
});

test('typing through the text of a version does not remove that version', () => {
  const store = openStore();
  store.save(KEY, 'ab');
  store.save(KEY, '', 'reset');
  for (const text of ['a', 'ab', 'abc']) store.save(KEY, text);
  expect(listValues(store, KEY)).toEqual(['abc', 'ab']);
});

describe('a large record', () => {
  test('needs almost none of the quota, and is read by the next page', async () => {
    const browser = createBrowser({}, 200);
    const store = openStore(browser);
    store.save(KEY, createLargeText('a'));
    expect(await store.flush()).toEqual([]);
    const reopened = openStore(browser);
    await reopened.waitUntilIdle();
    expect(reopened.get(KEY).value).toBe(createLargeText('a'));
  });

  test('is stored once however often it changes, and not at all once it is small', async () => {
    const browser = createBrowser();
    const store = openStore(browser);
    for (const character of 'abc') store.save(KEY, createLargeText(character));
    await store.flush();
    expect([...browser.largeTexts.values()]).toEqual([expect.stringContaining('ccc')]);
    store.save(KEY, 'small');
    await store.flush();
    expect(browser.largeTexts.size).toBe(0);
  });

  test('survives a save by a tab that is still loading it', async () => {
    const browser = createBrowser();
    const writer = openStore(browser);
    writer.save(KEY, createLargeText('a'));
    await writer.flush();
    const store = openStore(browser);
    store.save(KEY, 'small');
    await store.flush();
    await migrateStore(store);
    expect(listValues(store, KEY).sort()).toEqual([createLargeText('a'), 'small']);
    expect(store.listUnreadable()).toEqual([]);
  });
});

describe('with storage full', () => {
  const file = createExportText({ 'done:l': { v: 1, at: 1, value: true } });

  test('the work is reported as unsaved, and is in the export', () => {
    const store = openStore(createBrowser({}, 0));
    expect(store.hasUnsavedWork()).toBe(false);
    store.save(KEY, 'Mine');
    expect(store.hasUnsavedWork()).toBe(true);
    expect(JSON.parse(exportProgress(store, 'c')).records[KEY].value).toBe('Mine');
  });

  test('each import says so, until one succeeds', async () => {
    const browser = createBrowser({}, 0);
    const store = openStore(browser);
    expect(await importProgress(store, 'c', file)).toMatchObject({ unsaved: 1 });
    expect(await importProgress(store, 'c', file)).toMatchObject({ unsaved: 1 });
    browser.quota = Infinity;
    expect(await importProgress(store, 'c', file)).toMatchObject({ unsaved: 0 });
    expect(openStore(browser).get('done:l').value).toBe(true);
  });

  test('an unreadable text that cannot be copied is not overwritten', () => {
    const browser = createBrowser({ 'a:done:l': 'x'.repeat(100) }, 120);
    const store = openStore(browser);
    for (const isDone of [true, false]) store.save('done:l', isDone);
    expect([store.get('done:l').value, ...browser.items.values()]).toEqual([false, 'x'.repeat(100)]);
  });
});

test.each([
  '{"v":1,',
  '{"v":2,"at":1,"value":true}',
  '{"v":1,"at":1,"value":"yes"}',
  '{"format":3,"savedAt":1,"value":true}',
  'null',
])('%s is kept through a write, an export and an import', async (text) => {
  const [store, other] = [openStore(createBrowser({ 'a:done:l': text })), openStore()];
  await migrateStore(store);
  store.save('done:l', true);
  for (let copy = 0; copy < 2; copy++) await importProgress(other, 'c', exportProgress(store, 'c'));
  expect([other.get('done:l').value, other.listUnreadable()]).toEqual([true, [['kept:1:done:l', text]]]);
  expect(other.hasUnreadable()).toBe(true);
});

test('a file that is refused changes no progress, and a newer one is kept', async () => {
  const store = openStore();
  const newer = createExportText({}, { version: 3 });
  const texts = ['[]', '{"a', createExportText({}, { course: 'x' }), newer];
  const results = await Promise.all(texts.map((text) => importProgress(store, 'c', text)));
  expect(results.map(({ refused }) => refused)).toEqual([
    'notProgress',
    'notProgress',
    'otherCourse',
    'newer',
  ]);
  expect([store.listKeys(), store.listUnreadable()]).toEqual([['kept:1:file'], [['kept:1:file', newer]]]);
});

test('a reset erases every kind of record in every tab, and leaves other courses alone', async () => {
  const browser = createBrowser();
  const [store, otherTab] = [openStore(browser), openStore(browser)];
  openStore(browser, 'b:').save('done:l', true);
  otherTab.save('attempts:l/s', ['#run=s']);
  otherTab.save(KEY, createLargeText('a'));
  await otherTab.flush();
  store.reset();
  await store.flush();
  otherTab.refresh();
  expect([otherTab.listKeys(), otherTab.resetCount, browser.largeTexts.size]).toEqual([[], 1, 0]);
  expect([...browser.items.keys()]).toEqual(['b:done:l', 'reset:a:']);
});

test('damage from another tab is noticed', () => {
  const browser = createBrowser();
  const store = openStore(browser);
  store.save('done:one', true);
  browser.items.set('a:done:one', '{');
  store.refresh();
  expect(store.hasUnreadable()).toBe(true);
});

test('a dismissal lasts until another record is damaged', () => {
  const browser = createBrowser({ 'a:done:one': '{' });
  openStore(browser).dismissUnreadable();
  openStore(browser).save('done:one', true);
  expect(openStore(browser).hasUnreadable()).toBe(false);
  browser.items.set('a:done:two', '{');
  expect(openStore(browser).hasUnreadable()).toBe(true);
});
