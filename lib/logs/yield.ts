/** Below the 50 ms of a long task. Each slice also costs a render of the progress bar. */
const SLICE_MS = 30;

/** A message is used because timers are throttled to one per second in a background tab. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Creates a function that returns a promise to await once every `SLICE_MS`, so that the browser can render. */
export function createYieldScheduler(): () => Promise<void> | undefined {
  let deadlineMs = performance.now() + SLICE_MS;
  return () =>
    performance.now() < deadlineMs
      ? undefined
      : yieldToEventLoop().then(() => void (deadlineMs = performance.now() + SLICE_MS));
}
