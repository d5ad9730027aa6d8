// @ts-nocheck: this runs in a downloaded project.
/* oxlint-disable no-restricted-imports */
// Runs the course's scenarios against loop.ts with the openai SDK. The grader answers each request, so none is sent.
import { syncBuiltinESMExports } from 'node:module';
import timerModule from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import './grader.js';
import scenarios from './scenarios.json' with { type: 'json' };

const { createGrader, formatReport, selectSeed } = globalThis.scenarioTests;
/** For one scenario, which takes milliseconds because the clock is virtual. */
const TIMEOUT_SECONDS = 3;

const createFetch = (sendRequest) => async (_url, request) => {
  const { status, headers, body } = sendRequest(JSON.parse(request.body));
  if (status === 0) throw new TypeError('fetch failed');
  return Response.json(body, { status, headers });
};

// The loop runs in a worker thread, which can be terminated if the loop never yields.
if (isMainThread) {
  const seed = selectSeed(process.env.SCENARIO_SEED);
  const failures = [];
  let interruption, timer;
  const worker = new Worker(import.meta.filename, { workerData: seed });
  function terminateWorker() {
    interruption = { key: 'timedOut', values: { seconds: TIMEOUT_SECONDS } };
    worker.terminate();
  }
  worker.on('message', (message) => {
    if (message !== 'loaded') failures.push(message);
    clearTimeout(timer);
    timer = setTimeout(terminateWorker, TIMEOUT_SECONDS * 1000);
  });
  worker.on('error', (error) => (interruption = { key: 'exception', values: { error: String(error) } }));
  worker.on('exit', () => {
    clearTimeout(timer);
    const { text, exitCode } = formatReport(scenarios, seed, failures, interruption);
    console.log(text);
    process.exitCode = exitCode;
  });
} else {
  const [{ OpenAI }, { runScenarios }] = await Promise.all([import('openai'), import('./driver.mjs')]);
  parentPort.postMessage('loaded');
  await runScenarios({
    callGrader: createGrader(scenarios, workerData, (failure) => parentPort.postMessage(failure)),
    createClient: (sendRequest) =>
      new OpenAI({ apiKey: 'unused', maxRetries: 0, fetch: createFetch(sendRequest) }),
    importFile: (name) => import(`../${name}`),
    timerModule,
    onClockInstalled: syncBuiltinESMExports,
  });
}
