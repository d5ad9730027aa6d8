import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { ScenarioResult } from '#machines/levels/grader.ts';
import type { FileMap } from '#machines/types/file-map.ts';
import type { Language, Recording } from '#machines/types/run-script.ts';
import type { LevelSubmission, WorkerRequest } from '#workers/shell/protocol.ts';
import { DIST_DIRECTORY } from '../fs/directories.ts';

/**
 * The page's shell and engines in a worker thread, which starts on first use and is terminated at a timeout.
 * A command or a level returns `undefined` after `timeoutSeconds`. Calls must not overlap.
 */
export class LearnerRuntime {
  readonly timeoutSeconds: number;
  #worker?: Worker;

  constructor(timeoutSeconds: number) {
    this.timeoutSeconds = timeoutSeconds;
  }

  /** Restarts the engine of `language`, as the page does before an exercise's checks. Python takes seconds to start. */
  async restartEngine(language: Language) {
    await this.#sendRequest({ type: 'load', language, isIsolated: true });
  }

  async runCommand(command: string, fileMap: FileMap, language: Language) {
    await this.#sendRequest({ type: 'load', language });
    return this.#sendWithTimeout<Recording>({ type: 'run', command, files: Object.fromEntries(fileMap) });
  }

  async runLevel(submission: LevelSubmission) {
    await this.#sendRequest({ type: 'load', language: submission.language });
    return this.#sendWithTimeout<ScenarioResult[]>({ type: 'grade', submission });
  }

  async terminate() {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #sendRequest(request: WorkerRequest, signal?: AbortSignal): Promise<unknown> {
    this.#worker ??= new Worker(join(DIST_DIRECTORY, 'cli/learner-runtime-worker.js'));
    this.#worker.postMessage(request, []);
    const [reply] = await once(this.#worker, 'message', { signal });
    return reply;
  }

  async #sendWithTimeout<Reply>(request: WorkerRequest): Promise<Reply | undefined> {
    const signal = AbortSignal.timeout(Math.ceil(this.timeoutSeconds * 1000));
    try {
      return (await this.#sendRequest(request, signal)) as Reply;
    } catch (error) {
      await this.terminate();
      if (signal.aborted) return undefined;
      throw error;
    }
  }
}
