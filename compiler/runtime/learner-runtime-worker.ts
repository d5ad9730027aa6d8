/** The worker thread of `LearnerRuntime`. It posts one reply for each request. */
import { parentPort } from 'node:worker_threads';
import { createFileMap } from '#machines/types/file-map.ts';
import { runLevel } from '#workers/shell/levels/run-level.ts';
import type { WorkerRequest } from '#workers/shell/protocol.ts';
import { runInShell } from '#workers/shell/shell.ts';
import { createNodeEngines } from './node-runner.ts';

const engines = createNodeEngines();

async function handleRequest(request: WorkerRequest) {
  if (request.type === 'run') return runInShell(request.command, createFileMap(request.files), engines);
  if (request.type === 'grade') return (await runLevel(request.submission, engines)).results;
  if (request.type !== 'load') throw new Error(`A "${request.type}" request needs a browser.`);
  if (request.isIsolated) engines[request.language].reset?.();
  await engines[request.language].load();
}

// An unhandled rejection becomes the `error` event of the parent's `Worker`.
parentPort?.on('message', async (request: WorkerRequest) =>
  parentPort?.postMessage(await handleRequest(request), []),
);
