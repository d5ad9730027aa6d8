/** Runs inside QuickJS before each program, and provides the subset of Node that docs/exercises.md lists. */
import { formatError, guestProcess } from './globals.ts';
import { utilModule } from './util.ts';
import assert from 'assert/';
import EventEmitter from 'events/';
import path from 'path-browserify';
import { COMPILER_KEY, GUEST_KEY, type GuestFunctions } from '../host-protocol.ts';
import { fs } from './fs.ts';
import { callHost } from './host.ts';
import { STACK_OVERFLOW_MESSAGE } from './stack-overflow.ts';
import { failRunningTest, handleIdle, testModule } from './test-runner.ts';
import { runTimer, timerGlobals } from './timers.ts';

function isDeepStrictEqual(actual: unknown, expected: unknown): boolean {
  try {
    assert.deepStrictEqual(actual, expected);
    return true;
  } catch {
    return false;
  }
}

const delay = (delayMs?: number, value?: unknown) =>
  new Promise((resolve) => timerGlobals.setTimeout(resolve, delayMs, value));

const builtinModules = {
  assert,
  'assert/strict': assert.strict,
  events: EventEmitter,
  fs,
  'fs/promises': fs.promises,
  os: { EOL: '\n', tmpdir: () => '/tmp' },
  path,
  process: guestProcess,
  test: testModule,
  'timers/promises': { setTimeout: delay, setImmediate: (value?: unknown) => delay(0, value) },
  util: Object.assign(utilModule, { isDeepStrictEqual }),
};
const modules = new Map<string, { exports: unknown }>(
  Object.entries(builtinModules).map(([name, exports]) => [`node:${name}`, { exports }]),
);

function runCommonJs(file: string, source: string) {
  const record = { exports: {} };
  modules.set(file, record);
  const require = Object.assign(
    (specifier: string) => requireModule(callHost('resolveModule', specifier, file)),
    {
      main: modules.get(guestProcess.argv[1] ?? ''),
    },
  );
  const runModule = compileFunction(
    `(function (exports, require, module, __filename, __dirname) {${source}\n})`,
    file,
  );
  runModule.call(record.exports, record.exports, require, record, file, path.dirname(file));
}

function requireModule(file: string): unknown {
  if (!modules.has(file)) runCommonJs(file, callHost('loadCommonJs', file));
  return modules.get(file)?.exports;
}

const compileFunction: (source: string, file: string) => (...args: unknown[]) => void = Reflect.get(
  globalThis,
  COMPILER_KEY,
);
Reflect.deleteProperty(globalThis, COMPILER_KEY);

const guest: GuestFunctions = {
  requireModule,
  runCommonJs,
  handleIdle,
  listExports: (file) =>
    JSON.stringify(
      Object.keys(Object(requireModule(file))).filter((name) => /^(?!default$)[A-Za-z_$][\w$]*$/.test(name)),
    ),
  runTimer() {
    try {
      return runTimer();
    } catch (error) {
      if (!failRunningTest(error)) throw error;
      return 0;
    }
  },
  reportError: (error) =>
    callHost('write', 'stderr', `${error instanceof Error ? '' : 'Uncaught '}${formatError(error)}\n`),
  reportStackOverflow: () => guest.reportError(new RangeError(STACK_OVERFLOW_MESSAGE)),
  getExitCode: () => guestProcess.exitCode ?? 0,
};
/** For a level's driver. */
const driverFunctions = {
  callGrader: (request: string) => callHost('callGrader', request),
};
Object.defineProperty(globalThis, GUEST_KEY, { value: { ...guest, ...driverFunctions } });
