import type { QuickJSHandle } from 'quickjs-emscripten-core';
import { decodeContent, encodeContent, getParentPath } from '../disk.ts';
import type { Process } from '../process.ts';
import {
  COMPILER_KEY,
  GUEST_FILE_NAME,
  GUEST_KEY,
  HOST_KEY,
  type GuestFunctions,
  type HostFunctions,
  type Program,
  type TestResults,
} from './host-protocol.ts';
import { isHostStackOverflow, MEMORY_LIMIT_MB, type LimitedRuntime } from './limits.ts';
import { compileModule, isEsModule, readSource, resolveModule, resolvePath } from './modules.ts';
import { formatTestSummary } from './test-summary.ts';

/** QuickJS polls the interrupt handler after this many jumps and calls. */
const INSTRUCTIONS_PER_POLL = 10_000;
/** Node's status for a top-level `await` that never settles. */
const UNSETTLED_AWAIT_STATUS = 13;
/** Node's status when its heap is exhausted. */
const OUT_OF_MEMORY_STATUS = 134;

export interface ProgramResult {
  exitCode: number;
  /** Set if the program used `node:test` and its tests ran to their end. */
  testResults?: TestResults;
}

/** Thrown on the host when the program has ended before its event loop is empty. */
class ProgramExit extends Error {}

function createHostFunctions(
  process: Process,
  program: Program,
  result: Partial<ProgramResult>,
): HostFunctions {
  const { disk, cwd, env } = process;
  function exit(status: number) {
    result.exitCode ??= status;
    throw new Error('The process has exited.');
  }
  return {
    getContext: () => ({
      argv: ['node', program.path, ...program.args],
      cwd,
      env,
      stdin: decodeContent(process.stdin),
      namePattern: program.testOptions?.namePattern,
    }),
    write: (stream, text) => void (process.write(stream, text) || exit(1)),
    exit,
    getEntryType: (path) =>
      disk.get(path) ? 'file' : disk.has(path) || path === '/' ? 'directory' : undefined,
    readFile: (path) => decodeContent(disk.get(path) ?? new Uint8Array()),
    writeEntry(path, text) {
      disk.set(path, text === null ? null : encodeContent(text));
      process.onDiskChange();
    },
    listDirectory: (path) =>
      [...disk.keys()]
        .flatMap((entry) =>
          (getParentPath(entry) || '/') === path ? entry.slice(entry.lastIndexOf('/') + 1) : [],
        )
        .sort(),
    removeEntry(path) {
      for (const entry of disk.keys()) if (`${entry}/`.startsWith(`${path}/`)) disk.delete(entry);
      process.onDiskChange();
    },
    resolveModule: (specifier, importerPath) => resolveModule(disk, specifier, importerPath, true),
    loadCommonJs: (path) => compileModule(path, readSource(disk, path), 'commonjs'),
    reportTests(results) {
      result.testResults = results;
      if (!program.testOptions) process.write('stdout', formatTestSummary([results]));
    },
    callGrader: (request) => process.callHost?.(request) ?? '',
  };
}

/** Runs one program and its event loop in `runtime`, which it leaves unusable, so that no handle needs disposing. */
export async function runProgram(
  { runtime, isOutOfMemory, raiseStackLimit }: LimitedRuntime,
  guestSource: string,
  process: Process,
  relativeProgram: Program,
): Promise<ProgramResult> {
  const { disk } = process;
  const requestedPath = resolvePath(process.cwd, relativeProgram.path);
  const path =
    [requestedPath, `${requestedPath}.js`].find((candidate) => disk.get(candidate)) ?? requestedPath;
  if (relativeProgram.source === undefined && !disk.get(path)) {
    process.write('stderr', `Error: Cannot find module '${path}'\n`);
    return { exitCode: 1 };
  }

  const result: Partial<ProgramResult> = {};
  const host = createHostFunctions(process, { ...relativeProgram, path }, result);

  /** As in Node, a program cannot catch the exhaustion of its heap. */
  function hasExited() {
    if (result.exitCode === undefined && isOutOfMemory()) {
      process.write(
        'stderr',
        `FATAL ERROR: JavaScript heap out of memory. The limit is ${MEMORY_LIMIT_MB} MB.\n`,
      );
      result.exitCode = OUT_OF_MEMORY_STATUS;
    }
    return result.exitCode !== undefined;
  }

  let instructionCount = 0;
  runtime.setInterruptHandler(() => {
    instructionCount += INSTRUCTIONS_PER_POLL;
    const { maxInstructionCount = Infinity } = process;
    // The first interruption lets the guest report where it was. An async function can catch it, so the second is final.
    if (instructionCount >= 2 * maxInstructionCount) result.exitCode ??= 1;
    return hasExited() || instructionCount === maxInstructionCount;
  });
  const context = runtime.newContext();
  const hostFunction = context.newFunction(HOST_KEY, (request) => {
    if (hasExited()) throw new Error('The process has exited.');
    const [name, ...args]: [keyof HostFunctions, ...unknown[]] = JSON.parse(context.getString(request));
    return context.newString(JSON.stringify([Reflect.apply(host[name], host, args)]));
  });
  context.setProp(context.global, HOST_KEY, hostFunction);
  const compilerFunction = context.newFunction(COMPILER_KEY, (source, file) =>
    context.evalCode(context.getString(source), context.getString(file), { type: 'global' }),
  );
  context.setProp(context.global, COMPILER_KEY, compilerFunction);
  context.unwrapResult(context.evalCode(guestSource, GUEST_FILE_NAME, { type: 'global' }));
  const guest = context.getProp(context.global, GUEST_KEY);
  const callGuest = (name: keyof GuestFunctions, ...args: QuickJSHandle[]) =>
    context.callMethod(guest, name, args);

  /** Ends the program if `outcome` is an uncaught exception. */
  function unwrap<Value>(outcome: { error?: QuickJSHandle; value?: Value }): Value {
    if (outcome.error && !hasExited()) callGuest('reportError', outcome.error);
    if (hasExited() || outcome.error) throw new ProgramExit();
    return outcome.value as Value;
  }

  /** Returns an ES module that re-exports a CommonJS or built-in one. */
  function createReexport(modulePath: string): string {
    const names = context.getString(unwrap(callGuest('listExports', context.newString(modulePath))));
    const bindings = (JSON.parse(names) as string[]).map(
      (name, index) => `const e${index} = m.${name}; export { e${index} as ${name} };`,
    );
    return `const m = ${GUEST_KEY}.requireModule(${JSON.stringify(modulePath)}); export default m; ${bindings.join('')}`;
  }

  // QuickJS discards an error from the normalizer, so the loader reports it.
  const resolutionErrors = new Map<string, unknown>();
  runtime.setModuleLoader(
    (modulePath) => {
      if (resolutionErrors.has(modulePath)) throw resolutionErrors.get(modulePath);
      const source = readSource(disk, modulePath);
      return isEsModule(modulePath, source)
        ? compileModule(modulePath, source, 'module')
        : createReexport(modulePath);
    },
    (importerPath, specifier) => {
      try {
        return resolveModule(disk, specifier, importerPath, false);
      } catch (error) {
        resolutionErrors.set(`missing:${specifier}`, error);
        return `missing:${specifier}`;
      }
    },
  );

  try {
    const source = relativeProgram.source ?? readSource(disk, path);
    const isModule = isEsModule(path, source);
    const code = compileModule(path, source, isModule ? 'module' : 'commonjs');
    const evaluation = unwrap(
      isModule
        ? context.evalCode(code, path, { type: 'module' })
        : callGuest('runCommonJs', context.newString(path), context.newString(code)),
    );
    for (;;) {
      unwrap<unknown>(runtime.executePendingJobs());
      const state = context.getPromiseState(evaluation);
      if (state.type === 'rejected') unwrap(state);
      const delayMs = context.getNumber(unwrap(callGuest('runTimer')));
      if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
      if (delayMs >= 0 || context.dump(unwrap(callGuest('handleIdle')))) continue;
      if (state.type === 'pending')
        process.write('stderr', `Warning: Detected unsettled top-level await in ${path}\n`);
      const exitCode =
        state.type === 'pending'
          ? UNSETTLED_AWAIT_STATUS
          : context.getNumber(unwrap(callGuest('getExitCode')));
      return { ...result, exitCode };
    }
  } catch (error) {
    if (hasExited() || error instanceof ProgramExit) return { exitCode: 1, ...result };
    if (isHostStackOverflow(error)) {
      raiseStackLimit();
      callGuest('reportStackOverflow');
    } else process.write('stderr', `${String(error)}\n`);
    return { exitCode: 1, ...result };
  }
}
