import { readFileSync } from 'node:fs';
import type { CommandRunner } from '#machines/practice/attempt.ts';
import { createJavaScriptEngine } from '#workers/shell/javascript/engine.ts';
import { createPythonEngine } from '#workers/shell/python/engine.ts';
import { runInShell, type Engines } from '#workers/shell/shell.ts';
import { getRuntimeFilePath } from './runtime-files.ts';

/** The page's engines, in Node. Each loads when it is first used. */
export const createNodeEngines = (): Engines => ({
  python: createPythonEngine(),
  javascript: createJavaScriptEngine(async () => ({
    wasmModule: await WebAssembly.compile(readFileSync(getRuntimeFilePath('quickjs.wasm'))),
    guestSource: readFileSync(getRuntimeFilePath('guest.js'), 'utf8'),
  })),
});

/** Runs commands in the page's shell, in this thread, so `timeoutSeconds` cannot interrupt an engine. */
export async function createNodeCommandRunner(): Promise<CommandRunner> {
  const engines = createNodeEngines();
  return async (command, fileMap, timeoutSeconds) => {
    if (timeoutSeconds === undefined) return runInShell(command, fileMap, engines);
    const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const recording = await runInShell(command, fileMap, engines, undefined, signal);
    return signal.aborted ? { ...recording, timeoutSeconds } : recording;
  };
}
