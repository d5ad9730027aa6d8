interface Timer {
  dueMs: number;
  callback: () => void;
  intervalMs?: number;
  isReferenced: boolean;
}

const timers = new Set<Timer>();
const { now } = Date;

function addTimer(
  callback: (...args: unknown[]) => void,
  delayMs: unknown,
  args: unknown[],
  isRepeating = false,
) {
  const validDelayMs = Math.max(0, Number(delayMs) || 0);
  const timer = {
    dueMs: now() + validDelayMs,
    callback: () => callback(...args),
    intervalMs: isRepeating ? Math.max(1, validDelayMs) : undefined,
    isReferenced: true,
    ref: () => Object.assign(timer, { isReferenced: true }) as unknown,
    unref: () => Object.assign(timer, { isReferenced: false }) as unknown,
  };
  timers.add(timer);
  return timer;
}

type Callback = (...args: unknown[]) => void;
const removeTimer = (timer: Timer) => void timers.delete(timer);

export const timerGlobals = {
  setTimeout: (callback: Callback, delayMs?: number, ...args: unknown[]) => addTimer(callback, delayMs, args),
  setInterval: (callback: Callback, delayMs?: number, ...args: unknown[]) =>
    addTimer(callback, delayMs, args, true),
  setImmediate: (callback: Callback, ...args: unknown[]) => addTimer(callback, 0, args),
  clearTimeout: removeTimer,
  clearInterval: removeTimer,
  clearImmediate: removeTimer,
  queueMicrotask: (callback: Callback) => void Promise.resolve().then(() => callback()),
};

export function runTimer(): number {
  const pendingTimers = [...timers];
  if (!pendingTimers.some(({ isReferenced }) => isReferenced)) return -1;
  const timer = pendingTimers.reduce((earliest, candidate) =>
    candidate.dueMs < earliest.dueMs ? candidate : earliest,
  );
  const remainingMs = timer.dueMs - now();
  if (remainingMs > 0) return remainingMs;
  if (timer.intervalMs) timer.dueMs += timer.intervalMs;
  else timers.delete(timer);
  timer.callback();
  return 0;
}
