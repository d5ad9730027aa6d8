import { describe, expect, test, vi } from 'vitest';
import { createActor, waitFor } from 'xstate';
import { runtimeLoaderMachine } from './runtime-loader.ts';

const startLoader = (loadRuntime) => createActor(runtimeLoaderMachine, { input: { loadRuntime } }).start();

describe('runtimeLoaderMachine', () => {
  test('loads once when two exercises request the runtime', async () => {
    const loadRuntime = vi.fn(async () => {});
    const loader = startLoader(loadRuntime);

    loader.send({ type: 'load' });
    loader.send({ type: 'load' });
    await waitFor(loader, (snapshot) => snapshot.matches('ready'));

    expect(loadRuntime).toHaveBeenCalledOnce();
  });

  test('ignores progress after a failure, and can retry', async () => {
    const loadRuntime = vi.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue();
    const loader = startLoader(loadRuntime);
    loader.send({ type: 'load' });
    await waitFor(loader, (snapshot) => snapshot.matches('failed'));

    loadRuntime.mock.calls[0][0](0.5);

    expect(loader.getSnapshot()).toMatchObject({ value: 'failed', context: { downloadedFraction: 0 } });
    loader.send({ type: 'load' });
    await waitFor(loader, (snapshot) => snapshot.matches('ready'));
  });
});
