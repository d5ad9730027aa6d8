/** The worker that runs the shell and its engines. The page terminates it to stop a command. */
import { createFileMap } from '#machines/types/file-map.ts';
import { createJavaScriptEngine } from './javascript/engine.ts';
import { replayLoop } from './levels/replay-loop.ts';
import { runLevel } from './levels/run-level.ts';
import { restrictNetwork } from './network-restriction.ts';
import type { WorkerReply, WorkerRequest } from './protocol.ts';
import { createPythonEngine } from './python/engine.ts';
import { runInShell, type Engines } from './shell.ts';

restrictNetwork();

const postReply = (reply: WorkerReply) => postMessage(reply);

async function fetchAsset(name: string) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`Request for ${name} failed with status ${response.status}.`);
  return response;
}

const engines: Engines = {
  python: createPythonEngine(new URL('.', import.meta.url).href),
  javascript: createJavaScriptEngine(async () => ({
    wasmModule: await WebAssembly.compile(await (await fetchAsset('quickjs.wasm')).arrayBuffer()),
    guestSource: await (await fetchAsset('guest.js')).text(),
  })),
};

async function handleRequest(request: WorkerRequest): Promise<WorkerReply> {
  if (request.type === 'load') {
    if (request.isIsolated) engines[request.language].reset?.();
    await engines[request.language].load();
    return { type: 'loaded' };
  }
  if (request.type === 'grade') {
    const { output } = await runLevel(request.submission, engines, (result) =>
      postReply({ type: 'progress', progress: { result } }),
    );
    return { type: 'graded', output };
  }
  if (request.type === 'replayLoop')
    return { type: 'suspended', suspension: await replayLoop(request.replay, engines) };
  const recording = await runInShell(request.command, createFileMap(request.files), engines, (progress) =>
    postReply({ type: 'progress', progress }),
  );
  return { type: 'finished', recording };
}

addEventListener('message', ({ data }: MessageEvent<WorkerRequest>) =>
  handleRequest(data).then(postReply, (error: unknown) =>
    postReply({ type: 'failed', message: String(error) }),
  ),
);
