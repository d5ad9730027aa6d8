import { loadPyodide, type PyodideAPI } from 'pyodide';
import { WORKSPACE_DIRECTORY } from '#machines/types/file-map.ts';
import { getParentPath, TEMP_DIRECTORY, type Disk } from '../disk.ts';
import type { Engine, OutputStream, Process } from '../process.ts';
import runnerSource from './runner.py' with { type: 'text' };

const SHARED_DIRECTORIES = [WORKSPACE_DIRECTORY, TEMP_DIRECTORY];
const isShared = (path: string) =>
  SHARED_DIRECTORIES.some((directory) => `${path}/`.startsWith(`${directory}/`));
/** The status of a process that a segmentation fault ended. */
const CRASH_STATUS = 139;

type FileSystem = PyodideAPI['FS'];

/** Copies the shared directories from Python's file system into `disk`. */
function copyToDisk(fs: FileSystem, disk: Disk) {
  for (const path of [...disk.keys()].filter(isShared)) disk.delete(path);
  const pendingPaths = [...SHARED_DIRECTORIES];
  for (const path of pendingPaths) {
    if (!fs.analyzePath(path, false).exists) continue;
    const isDirectory = fs.isDir(fs.lstat(path).mode);
    if (isDirectory) {
      const names: string[] = fs.readdir(path).filter((name: string) => name !== '.' && name !== '..');
      pendingPaths.push(...names.map((name) => `${path}/${name}`));
    }
    disk.set(path, isDirectory || fs.isDir(fs.stat(path).mode) ? null : fs.readFile(path));
  }
}

class Interpreter {
  readonly #pyodide: PyodideAPI;
  readonly #runner;
  #onFileChange?: () => void;

  constructor(pyodide: PyodideAPI) {
    this.#pyodide = pyodide;
    pyodide.unregisterJsModule('pyodide_js');
    this.#runner = pyodide.toPy({});
    pyodide.runPython(runnerSource, { globals: this.#runner });
    // Emscripten's system calls go through these methods.
    const methods = pyodide.FS as unknown as Record<string, (...args: unknown[]) => unknown>;
    for (const name of ['write', 'mkdir', 'rmdir', 'rename', 'unlink']) {
      const operation = methods[name];
      methods[name] = (...args) => {
        const result = operation?.apply(methods, args);
        const path = name === 'write' ? (args[0] as { path: string }).path : WORKSPACE_DIRECTORY;
        if (isShared(path)) this.#onFileChange?.();
        return result;
      };
    }
  }

  /** Throws if the interpreter crashed, after which it cannot be used. */
  run({ args, cwd, env, stdin, disk, write, onDiskChange, callHost }: Process): number {
    const pyodide = this.#pyodide;
    const fs = pyodide.FS;
    const roots = pyodide.toPy(SHARED_DIRECTORIES);
    this.#runner.get('clear_files')(roots);
    for (const [path, bytes] of disk) {
      if (!isShared(path)) continue;
      fs.mkdirTree(bytes ? getParentPath(path) : path);
      if (bytes) fs.writeFile(path, bytes);
    }
    const createWriter = (stream: OutputStream, decoder = new TextDecoder()) => ({
      write(bytes: Uint8Array) {
        // Python sees a failed write, which terminates a program that prints indefinitely.
        if (!write(stream, decoder.decode(bytes, { stream: true })))
          throw new fs.ErrnoError(pyodide.ERRNO_CODES.EPIPE ?? 0);
        return bytes.length;
      },
    });
    const stdinChunks = [stdin];
    pyodide.setStdout(createWriter('stdout'));
    pyodide.setStderr(createWriter('stderr'));
    pyodide.setStdin({ stdin: () => stdinChunks.pop() ?? null, autoEOF: false });
    this.#onFileChange = () => onDiskChange(() => copyToDisk(fs, disk));
    try {
      return this.#runner.get('run_process')(
        pyodide.toPy(args),
        cwd,
        pyodide.toPy({ ...env }),
        callHost,
        roots,
      );
    } finally {
      this.#onFileChange = undefined;
      copyToDisk(fs, disk);
    }
  }
}

/** `indexUrl` is the directory of Pyodide's files. The interpreter is restarted after a crash. */
export function createPythonEngine(indexUrl?: string): Engine {
  let interpreter: Promise<Interpreter> | undefined;
  let hasRun = false;

  function load() {
    // Without JavaScript globals, Python code cannot reach storage or the network by accident. This is not a sandbox.
    interpreter ??= loadPyodide({ indexURL: indexUrl, jsglobals: Object.create(null) }).then(
      (pyodide) => new Interpreter(pyodide),
      (error: unknown) => {
        interpreter = undefined;
        throw error;
      },
    );
    return interpreter;
  }

  function reset() {
    if (hasRun) interpreter = undefined;
    hasRun = false;
  }

  async function run(process: Process) {
    const loadedInterpreter = await load();
    hasRun = true;
    // Pyodide logs a fatal error to the console, although it is the program's error rather than the site's.
    const { error: logError } = console;
    console.error = () => {};
    try {
      return loadedInterpreter.run(process);
    } catch (error) {
      reset();
      // `os._exit` throws an object with the exit status.
      const { status } = error as { status?: unknown };
      if (typeof status === 'number') return status;
      const cause = error instanceof RangeError ? 'stack overflow' : 'the interpreter aborted';
      process.write('stderr', `Fatal Python error: ${cause}\n`);
      return CRASH_STATUS;
    } finally {
      console.error = logError;
    }
  }

  return { load, run, reset };
}
