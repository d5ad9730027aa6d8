/** The subset of `AbortController`, `AbortSignal` and `DOMException` that cancelling an operation needs. */
import { timerGlobals } from './timers.ts';

type Listener = (event: { type: string; target: AbortSignal }) => void;

class DOMException extends Error {
  constructor(message?: string, name = 'Error') {
    super(message);
    this.name = name;
  }
}

const ABORT = Symbol('abort');

class AbortSignal {
  aborted = false;
  reason: unknown;
  onabort: Listener | null = null;
  readonly #listeners = new Set<Listener>();

  static abort(reason?: unknown) {
    const signal = new AbortSignal();
    signal[ABORT](reason);
    return signal;
  }

  static timeout(delayMs: number) {
    const signal = new AbortSignal();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    timerGlobals.setTimeout(() => signal[ABORT](reason), delayMs).unref();
    return signal;
  }

  static any(sources: AbortSignal[]) {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) signal[ABORT](source.reason);
      source.addEventListener('abort', () => signal[ABORT](source.reason));
    }
    return signal;
  }

  addEventListener(type: string, listener: Listener) {
    if (type === 'abort') this.#listeners.add(listener);
  }

  removeEventListener(type: string, listener: Listener) {
    if (type === 'abort') this.#listeners.delete(listener);
  }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  [ABORT](reason: unknown = new DOMException('This operation was aborted', 'AbortError')) {
    if (this.aborted) return;
    Object.assign(this, { aborted: true, reason });
    for (const listener of [this.onabort, ...this.#listeners]) listener?.({ type: 'abort', target: this });
  }
}

class AbortController {
  readonly signal = new AbortSignal();

  abort(reason?: unknown) {
    this.signal[ABORT](reason);
  }
}

export const abortGlobals = { AbortController, AbortSignal, DOMException };
