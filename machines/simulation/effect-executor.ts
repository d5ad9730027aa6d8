import { ABORTED_RESULT } from '../loop/batch.ts';
import type { LoopInput } from '../loop/context.ts';
import type { HostEvent, ModelResponse, ToolCall } from '../types/events.ts';
import type { LoopEnvironment, ToolExecution } from './environment.ts';
import type { VirtualClock } from './virtual-clock.ts';

const ABORTED_RESPONSE: ModelResponse = {
  text: '',
  calls: [],
  stopReason: 'aborted',
  error: 'Request was aborted',
};

interface LoopConnection {
  send: (input: LoopInput) => void;
  recordEvent: (event: HostEvent) => void;
  isAborted: () => boolean;
}

/** Schedules the loop's model calls, hooks and tool calls on a virtual clock, and sends their results to the loop. */
export class EffectExecutor {
  readonly #environment: LoopEnvironment;
  readonly #clock: VirtualClock;
  readonly #loop: LoopConnection;
  readonly #abortListeners = new Set<() => void>();
  /** For each locked path, the executions that wait for it. */
  readonly #lockQueues = new Map<string, (() => void)[]>();
  #resolveGate?: (isApproved: boolean) => void;

  constructor(environment: LoopEnvironment, clock: VirtualClock, loop: LoopConnection) {
    this.#environment = environment;
    this.#clock = clock;
    this.#loop = loop;
  }

  /** Starts a model call. Returns the response that it will give, or `undefined` if the run is already aborted. */
  requestResponse(): ModelResponse | undefined {
    const pending = this.#loop.isAborted() ? undefined : this.#environment.generateResponse();
    this.#setAbortableTimeout(pending?.durationMs ?? 0, (isAborted) =>
      this.#loop.send({
        type: 'response',
        response: pending && !isAborted ? pending.response : ABORTED_RESPONSE,
      }),
    );
    return pending?.response;
  }

  runBeforeCallHook(call: ToolCall) {
    const hookResult = this.#environment.beforeToolCall?.(call) ?? {};
    if (hookResult === 'ask') {
      this.#resolveGate = (isApproved) =>
        this.#loop.send({
          type: 'hookResult',
          block: isApproved ? undefined : { reason: 'Blocked by user' },
        });
      this.#loop.recordEvent({ type: 'gate_ask', id: call.id });
      return;
    }
    const sendResult = () => this.#loop.send({ type: 'hookResult', block: hookResult.block });
    if (hookResult.durationMs) this.#clock.setTimeout(hookResult.durationMs, sendResult);
    else this.#clock.queueMicrotask(sendResult);
  }

  answerGate(isApproved: boolean) {
    const resolveGate = this.#resolveGate;
    this.#resolveGate = undefined;
    if (resolveGate) this.#clock.queueMicrotask(() => resolveGate(isApproved));
  }

  executeToolCalls(calls: ToolCall[]) {
    const executions = calls.map((call) => ({
      call,
      execution: this.#environment.createToolExecution(call),
    }));
    // Pi acquires a file lock asynchronously, so the calls that need none start first.
    for (const { call, execution } of executions) {
      if (execution.lockPath === undefined) this.#startExecution(call, execution);
    }
    for (const { call, execution } of executions) {
      if (execution.lockPath !== undefined)
        this.#acquireLock(execution.lockPath, () => this.#startExecution(call, execution));
    }
  }

  abort() {
    for (const listener of this.#abortListeners) listener();
    this.answerGate(false);
  }

  #startExecution(call: ToolCall, execution: ToolExecution) {
    this.#loop.recordEvent({ type: 'tool_run', id: call.id });
    const hasStarted = !this.#loop.isAborted();
    const finishExecution = (isAborted: boolean) => {
      // Pi's tools report an abort as an error, and do not revert what they have written or deleted.
      const result = isAborted
        ? {
            ...ABORTED_RESULT,
            text: execution.abortedText ?? ABORTED_RESULT.text,
            changes: hasStarted ? execution.execute().changes : undefined,
          }
        : execution.execute();
      if (execution.lockPath !== undefined) this.#releaseLock(execution.lockPath);
      this.#loop.send({ type: 'toolFinished', id: call.id, result });
    };
    if (execution.ignoresAbort) this.#clock.setTimeout(execution.durationMs, () => finishExecution(false));
    else this.#setAbortableTimeout(execution.durationMs, finishExecution);
  }

  #acquireLock(path: string, onAcquired: () => void) {
    const queue = this.#lockQueues.get(path);
    if (queue) {
      queue.push(onAcquired);
      return;
    }
    this.#lockQueues.set(path, []);
    onAcquired();
  }

  #releaseLock(path: string) {
    const onAcquired = this.#lockQueues.get(path)?.shift();
    if (onAcquired) onAcquired();
    else this.#lockQueues.delete(path);
  }

  #setAbortableTimeout(delayMs: number, callback: (isAborted: boolean) => void) {
    if (this.#loop.isAborted()) return this.#clock.queueMicrotask(() => callback(true));
    const onAbort = () => {
      this.#abortListeners.delete(onAbort);
      cancelTimer();
      this.#clock.queueMicrotask(() => callback(true));
    };
    const cancelTimer = this.#clock.setTimeout(delayMs, () => {
      this.#abortListeners.delete(onAbort);
      callback(false);
    });
    this.#abortListeners.add(onAbort);
  }
}
