import pLimit from 'p-limit';
import { fetchSiteFile } from '#lib/fetch.ts';
import { withBasePath } from '#lib/routes.ts';
import type { FileMap } from '#machines/types/file-map.ts';
import type { Language, Recording } from '#machines/types/run-script.ts';
import {
  COMMAND_TIMEOUT_SECONDS,
  GRADER_FILE_NAME,
  type RuntimeManifest,
  type WorkerProgress,
  type WorkerReply,
  type WorkerRequest,
} from '#workers/shell/protocol.ts';

export const fetchRuntimeManifest = async (): Promise<RuntimeManifest> =>
  (await fetchSiteFile('/python/download.json')).json();

export async function fetchGraderSource() {
  const { directory } = await fetchRuntimeManifest();
  return (await fetchSiteFile(`/python/${directory}/${GRADER_FILE_NAME}`)).text();
}

export interface RequestOptions {
  language: Language;
  signal?: AbortSignal;
  /** Restarts the engine first. */
  isIsolated?: boolean;
}

type FinalReply = Exclude<WorkerReply, { type: 'progress' | 'failed' }>;
type Interruption = { type: 'aborted' | 'timedOut' };

const waitForAbort = (signal: AbortSignal) =>
  new Promise<void>((resolve) => {
    if (signal.aborted) resolve();
    else signal.addEventListener('abort', () => resolve(), { once: true });
  });

/** Starts the shell worker and sends it requests, one at a time. A request rejects if the runtime itself fails. */
export class ShellWorkerClient {
  #runtimeDirectory = '';
  #worker?: Worker;
  readonly #enqueue = pLimit(1);

  /** Downloads a language's files into the HTTP cache, from which the worker loads them, and starts its engine. */
  async load(language: Language, onProgress: (fraction: number) => void) {
    const { directory, languages } = await fetchRuntimeManifest();
    const { sizes } = languages[language];
    const totalBytes = Object.values(sizes).reduce((sum, size) => sum + size, 0);
    let downloadedBytes = 0;
    const createProgressStream = () =>
      new WritableStream<Uint8Array>({
        write: (chunk) => onProgress((downloadedBytes += chunk.length) / totalBytes),
      });
    await Promise.all(
      Object.keys(sizes).map(async (name) =>
        (await fetchSiteFile(`/python/${directory}/${name}`)).body?.pipeTo(createProgressStream()),
      ),
    );
    this.#runtimeDirectory = directory;
    await this.#enqueue(() => this.#post({ type: 'load', language }));
  }

  /** Runs `command`. If it is stopped, the recording has its output and file changes up to that moment. */
  async runCommand(command: string, fileMap: FileMap, options: RequestOptions): Promise<Recording> {
    let output = '';
    let changes: Recording['changes'];
    const reply = await this.sendRequest(
      { type: 'run', command, files: Object.fromEntries(fileMap) },
      options,
      (progress) => {
        if ('changes' in progress) changes = progress.changes;
        else if ('output' in progress) output = (progress.isReplacement ? '' : output) + progress.output;
      },
    );
    if (reply.type === 'finished') return reply.recording;
    const partialRecording = { output: output.trimEnd(), changes, hasTestedResult: false };
    if (reply.type === 'timedOut')
      return { ...partialRecording, exitCode: 124, timeoutSeconds: COMMAND_TIMEOUT_SECONDS };
    return {
      ...partialRecording,
      output: `${partialRecording.output}\n\nCommand aborted`.trimStart(),
      exitCode: 130,
    };
  }

  /** The timeout starts when the engine has loaded. `signal` also ends the wait for the queue and the engine. */
  sendRequest(
    request: WorkerRequest,
    { language, signal, isIsolated }: RequestOptions,
    onProgress: (progress: WorkerProgress) => void,
  ) {
    const result = this.#enqueue(async (): Promise<FinalReply | Interruption> => {
      if (!signal?.aborted) await this.#post({ type: 'load', language, isIsolated });
      if (signal?.aborted) return { type: 'aborted' };
      const stopSignal = AbortSignal.any([
        AbortSignal.timeout(COMMAND_TIMEOUT_SECONDS * 1000),
        ...(signal ? [signal] : []),
      ]);
      const reply = await Promise.race([this.#post(request, onProgress), waitForAbort(stopSignal)]);
      if (reply) return reply;
      this.#terminate();
      // Restarts the worker now, so that the next request does not wait for it.
      this.#enqueue(() => this.#post({ type: 'load', language })).catch(() => {});
      return { type: signal?.aborted ? 'aborted' : 'timedOut' };
    });
    if (!signal) return result;
    // An engine that is loading continues to load, and holds the queue, because the next request needs it.
    return Promise.race([result, waitForAbort(signal).then((): Interruption => ({ type: 'aborted' }))]);
  }

  #post(request: WorkerRequest, onProgress?: (progress: WorkerProgress) => void): Promise<FinalReply> {
    const worker = (this.#worker ??= new Worker(withBasePath(`/python/${this.#runtimeDirectory}/worker.js`), {
      type: 'module',
    }));
    return new Promise((resolve, reject) => {
      const handleFailure = (message = 'The worker did not start.') => {
        this.#terminate();
        reject(new Error(message));
      };
      worker.onerror = ({ message }) => handleFailure(message);
      worker.onmessage = ({ data: reply }: MessageEvent<WorkerReply>) => {
        if (reply.type === 'progress') onProgress?.(reply.progress);
        else if (reply.type === 'failed') handleFailure(reply.message);
        else resolve(reply);
      };
      worker.postMessage(request);
    });
  }

  #terminate() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
