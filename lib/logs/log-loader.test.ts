import { describe, expect, test, vi } from 'vitest';
import { createActor, waitFor } from 'xstate';
import { logLoaderMachine } from './log-loader.ts';
import { createAssistantEntry, createLog, createUserEntry } from './fixtures/pi.ts';

const createFile = () => new Blob([createLog([createUserEntry('Go'), createAssistantEntry('Done')])]);
const createRequest = (source, title) => ({ type: 'load', request: { source, title, branchIndex: 0 } });

describe('logLoaderMachine', () => {
  test('ignores an earlier request that fails after a later one has started', async () => {
    const loader = createActor(logLoaderMachine).start();
    const slowFile = Promise.withResolvers();
    const onFailure = vi.fn();
    loader.subscribe((snapshot) => snapshot.matches('failed') && onFailure());

    loader.send(createRequest(slowFile.promise, 'first'));
    loader.send(createRequest(createFile(), 'second'));
    slowFile.reject(new Error('offline'));
    const { context } = await waitFor(loader, (snapshot) => snapshot.matches('loaded'));

    expect(context.loadedLog.title).toBe('second');
    expect(onFailure).not.toHaveBeenCalled();
  });

  test('gives the reason for a file that is not a log', async () => {
    const loader = createActor(logLoaderMachine).start();

    loader.send(createRequest(new Blob(['text']), 'notes'));
    const { context } = await waitFor(loader, (snapshot) => snapshot.matches('failed'));

    expect(context.error.reason).toBe('notALog');
  });
});
