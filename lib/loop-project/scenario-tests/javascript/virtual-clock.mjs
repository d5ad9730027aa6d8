// @ts-nocheck: this runs in the page's QuickJS and in a downloaded project.

/** Node replaces a longer delay with 1 ms. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/**
 * Replaces the global timers and `timerModule.setTimeout`. When the microtask queue is empty, the clock advances to the
 * earliest timer and calls `onWait({ durationMs, line })`. Returns a function that discards all timers.
 */
export function installVirtualClock(timerModule, findLine, onWait) {
  const timers = new Set();
  let [timeMs, isScheduled] = [0, false];

  function scheduleTimer() {
    if (!isScheduled) setImmediate(runEarliestTimer);
    isScheduled = true;
  }

  function runEarliestTimer() {
    isScheduled = false;
    if (![...timers].some((timer) => timer.isReferenced)) return;
    const timer = [...timers].reduce((earliest, other) => (other.dueMs < earliest.dueMs ? other : earliest));
    const durationMs = timer.dueMs - timeMs;
    timeMs = timer.dueMs;
    if (durationMs > 0) onWait({ durationMs, line: timer.line });
    if (timer.intervalMs) timer.dueMs += timer.intervalMs;
    else timers.delete(timer);
    scheduleTimer();
    timer.callback();
  }

  function addTimer(isRepeating, callback, delay, ...args) {
    if (typeof callback !== 'function')
      throw new TypeError('The "callback" argument must be of type function.');
    const delayMs = delay > 0 && delay <= MAX_DELAY_MS ? Number(delay) : 0;
    const timer = {
      dueMs: timeMs + delayMs,
      intervalMs: isRepeating && Math.max(1, delayMs),
      line: findLine(),
      callback: () => callback(...args),
      isReferenced: true,
      ref: () => Object.assign(timer, { isReferenced: true }),
      unref: () => Object.assign(timer, { isReferenced: false }),
    };
    timers.add(timer);
    scheduleTimer();
    return timer;
  }

  globalThis.setTimeout = (...args) => addTimer(false, ...args);
  globalThis.setInterval = (...args) => addTimer(true, ...args);
  globalThis.clearTimeout = globalThis.clearInterval = (timer) => void timers.delete(timer);
  timerModule.setTimeout = (delayMs = 0, value, { signal } = {}) =>
    new Promise((resolve, reject) => {
      if (typeof delayMs !== 'number') throw new TypeError('The "delay" argument must be of type number.');
      const timer = setTimeout(resolve, delayMs, value);
      function abortTimer() {
        clearTimeout(timer);
        const error = new Error('The operation was aborted', { cause: signal.reason });
        reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
      }
      if (signal?.aborted) abortTimer();
      else signal?.addEventListener('abort', abortTimer);
    });
  AbortSignal.timeout = (delayMs) => {
    const controller = new AbortController();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    setTimeout(() => controller.abort(reason), delayMs).unref();
    return controller.signal;
  };
  for (const clock of [Date, performance]) {
    const startMs = clock.now();
    clock.now = () => startMs + timeMs;
  }
  return () => timers.clear();
}
