import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ShellWorkerClient } from './shell-worker-client.ts';

/** Each request that a worker received, with a function that replies to it. */
let requests;

beforeEach(() => {
  requests = [];
  vi.stubGlobal(
    'Worker',
    class {
      postMessage(request) {
        requests.push({ ...request, reply: (data) => this.onmessage({ data }) });
      }
      terminate() {}
    },
  );
});
afterEach(() => vi.unstubAllGlobals());

const waitForRequest = (index) => vi.waitUntil(() => requests[index], { interval: 1 });

function startCommand(client, command) {
  const controller = new AbortController();
  const recording = client.runCommand(command, new Map(), { language: 'python', signal: controller.signal });
  return { recording, abort: () => controller.abort() };
}

/** Returns a client whose worker is restarting, and has not replied to `requests[2]`. */
async function createRestartingClient() {
  const client = new ShellWorkerClient();
  const { recording, abort } = startCommand(client, 'first');
  (await waitForRequest(0)).reply({ type: 'loaded' });
  await waitForRequest(1);
  abort();
  await recording;
  await waitForRequest(2);
  return client;
}

test('a command is aborted while the engine loads', async () => {
  const { recording, abort } = startCommand(new ShellWorkerClient(), 'ls');
  await waitForRequest(0);
  abort();
  expect(await recording).toMatchObject({ output: 'Command aborted', exitCode: 130 });
});

test('a command is aborted while the worker restarts', async () => {
  const { recording, abort } = startCommand(await createRestartingClient(), 'second');
  abort();
  expect(await recording).toMatchObject({ output: 'Command aborted', exitCode: 130 });
});

test('a command that was aborted in the queue never runs, and the next one does', async () => {
  const client = await createRestartingClient();
  startCommand(client, 'second').abort();
  const { recording } = startCommand(client, 'third');
  requests[2].reply({ type: 'loaded' });
  (await waitForRequest(3)).reply({ type: 'loaded' });
  (await waitForRequest(4)).reply({ type: 'finished', recording: { output: 'ran', exitCode: 0 } });
  expect((await recording).output).toBe('ran');
  expect(requests.flatMap(({ command }) => command ?? [])).toEqual(['first', 'third']);
});
