/** Defines `process`, `console` and the timers. It is imported first, because other modules use them as they load. */
import './missing-globals.ts';
import { deserialize, serialize } from '@ungap/structured-clone';
import { format, inspect } from 'node-inspect-extracted';
import { GUEST_FILE_NAME } from '../host-protocol.ts';
import { abortGlobals } from './abort.ts';
import { callHost, processContext } from './host.ts';
import { timerGlobals } from './timers.ts';

const MAX_FRAME_COUNT = 10;

/** QuickJS's `stack` has no first line with the name and message. */
export function formatError(error: unknown): string {
  if (!(error instanceof Error)) return inspect(error);
  const frames = (error.stack ?? '')
    .split('\n')
    .filter((line) => /^ +at /.test(line) && !line.includes(GUEST_FILE_NAME) && !line.endsWith('(native)'));
  return [String(error), ...frames.slice(0, MAX_FRAME_COUNT)].join('\n');
}

const createLogger =
  (stream: 'stdout' | 'stderr') =>
  (...values: unknown[]) =>
    callHost(
      'write',
      stream,
      `${format(...values.map((value) => (value instanceof Error ? formatError(value) : value)))}\n`,
    );

function createStream(stream: 'stdout' | 'stderr') {
  return {
    write(text: unknown) {
      callHost('write', stream, String(text));
      return true;
    },
  };
}

export const guestProcess = {
  argv: processContext.argv,
  env: processContext.env,
  platform: 'linux',
  exitCode: undefined as number | undefined,
  stdout: createStream('stdout'),
  stderr: createStream('stderr'),
  cwd: () => processContext.cwd,
  exit: (status?: number) => callHost('exit', status ?? guestProcess.exitCode ?? 0),
  nextTick: (callback: (...args: unknown[]) => void, ...args: unknown[]) =>
    timerGlobals.queueMicrotask(() => callback(...args)),
};

const startMs = Date.now();
const [log, error] = [createLogger('stdout'), createLogger('stderr')];
const startTimesMs = new Map<string, number>();
const consoleTimers = {
  time: (label = 'default') => void startTimesMs.set(label, Date.now()),
  timeEnd: (label = 'default') => log(`${label}: ${Date.now() - (startTimesMs.get(label) ?? startMs)}ms`),
};
const assert = (condition: unknown, ...values: unknown[]) =>
  condition || error('Assertion failed', ...values);
Object.assign(globalThis, timerGlobals, abortGlobals, {
  structuredClone: (value: unknown) => deserialize(serialize(value)),
  global: globalThis,
  process: guestProcess,
  console: {
    log,
    info: log,
    debug: log,
    dir: log,
    table: log,
    error,
    warn: error,
    trace: error,
    assert,
    ...consoleTimers,
  },
  performance: { now: () => Date.now() - startMs },
});
