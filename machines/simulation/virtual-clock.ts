interface Timer {
  dueTimeMs: number;
  callback: () => void;
}

/** A deterministic event loop. Timers with equal due times fire in the order in which they were set. */
export class VirtualClock {
  nowMs = 0;
  #timers: Timer[] = [];
  #microtasks: (() => void)[] = [];

  /** Returns a function that cancels the timer. */
  setTimeout(delayMs: number, callback: () => void): () => void {
    const timer: Timer = { dueTimeMs: this.nowMs + delayMs, callback };
    const insertionIndex = this.#timers.findLastIndex(({ dueTimeMs }) => dueTimeMs <= timer.dueTimeMs) + 1;
    this.#timers.splice(insertionIndex, 0, timer);
    return () => {
      this.#timers = this.#timers.filter((candidate) => candidate !== timer);
    };
  }

  /** Schedules `callback` before every timer, like a promise reaction. */
  queueMicrotask(callback: () => void) {
    this.#microtasks.push(callback);
  }

  /** Runs the next microtask or timer. Returns `false` if both queues are empty. */
  runNextTask(): boolean {
    const microtask = this.#microtasks.shift();
    const timer = microtask ? { dueTimeMs: this.nowMs, callback: microtask } : this.#timers.shift();
    if (!timer) return false;
    this.nowMs = timer.dueTimeMs;
    timer.callback();
    return true;
  }
}
