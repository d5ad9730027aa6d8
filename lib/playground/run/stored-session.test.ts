import { expect, test, vi } from 'vitest';
import { createBrowser, openStore } from '../../progress/fixtures/store.ts';
import { exportProgress } from '../../progress/transfer.ts';
import { createResponse, EDIT_CALL, flushTasks, startSession } from './fixtures/session.ts';
import { restoreSession, SESSION_KEY, trackSession } from './stored-session.ts';

function startTrackedSession() {
  const browser = createBrowser();
  const store = openStore(browser);
  const fixture = startSession();
  trackSession(store, fixture.session);
  return { ...fixture, store, restore: () => restoreSession(openStore(browser)) };
}

test('a reload in mid-stream keeps the edits, the partial text and the queue', async () => {
  const { session, requests, sendResponse, restore } = startTrackedSession();
  await sendResponse(createResponse('', EDIT_CALL));
  session.enqueueMessage('followUp', 'More');
  await flushTasks();
  vi.useFakeTimers();
  requests[1].onText('Partial');
  vi.runAllTimers();
  vi.useRealTimers();
  const { log, wasInterrupted } = restore();
  expect(wasInterrupted).toBe(true);
  expect(log.trace.calls[0].result.changes).toMatchObject([{ after: 'print("hello")\n' }]);
  expect(log.trace.turns[1].response).toMatchObject({ text: 'Partial', stopReason: 'aborted' });
  expect(log.listQueuedMessages()).toMatchObject([{ text: 'More' }]);
});

test('a finished session is restored unchanged', async () => {
  const { log, sendResponse, restore } = startTrackedSession();
  await sendResponse(createResponse('Done'));
  expect(restore().log.record).toEqual(log.record);
});

test('the session is not in the exported progress', () => {
  const { store } = startTrackedSession();
  store.save('done:one', true);
  expect(store.get(SESSION_KEY)).toBeDefined();
  expect(Object.keys(JSON.parse(exportProgress(store, 'course')).records)).toEqual(['done:one']);
});

test('a run that began before a reset is not saved again', async () => {
  const { store, sendResponse, restore } = startTrackedSession();
  expect(restore()).toBeDefined();
  store.reset();
  await sendResponse(createResponse('Done'));
  expect(restore()).toBeUndefined();
});

test('a damaged session is kept as an unreadable entry', () => {
  const store = openStore(createBrowser());
  store.save(SESSION_KEY, { events: [{ type: 'tool_end', id: '1.1' }] });
  expect([restoreSession(store), store.hasUnreadable()]).toEqual([undefined, true]);
});
