import { Bash, defineCommand, InMemoryFs, type FileContent } from 'just-bash/browser';
import { hasTestedFiles, type TestRun } from '#machines/practice/tested-files.ts';
import { parseTestReport } from '#machines/command-analysis/test-report.ts';
import { computeChanges, WORKSPACE_DIRECTORY, type FileMap } from '#machines/types/file-map.ts';
import type { Language, Recording } from '#machines/types/run-script.ts';
import {
  convertToFileMap,
  createDisk,
  measureDisk,
  readDisk,
  TEMP_DIRECTORY,
  writeDisk,
  type Disk,
} from './disk.ts';
import type { Engine, Process } from './process.ts';
import { MAX_FILES_BYTES, type CommandProgress } from './protocol.ts';
import { npmCommand, unavailableCommands } from './substitute-commands.ts';
import { createTerminalRedirectionPlugin, TERMINAL_PATH } from './terminal-redirection.ts';
import { Terminal } from './terminal.ts';
import { createBraceRangePlugin, createGuardedCommands, EXECUTION_LIMITS } from './truncation-guards.ts';

export type Engines = Record<Language, Engine>;

/** Reporting file changes may take this share of a command's time, after an initial allowance. */
const REPORTING_TIME_SHARE = 0.2;
const REPORTING_ALLOWANCE_MS = 100;

/** Runs one command line, and reports its output and file changes as they occur. */
class CommandExecution {
  readonly #fs = new InMemoryFs();
  readonly #terminal: Terminal;
  readonly #initialFiles: FileMap;
  readonly #engines: Engines;
  readonly #reportProgress: (progress: CommandProgress) => void;
  readonly #startMs = performance.now();
  #reportingMs = 0;
  #lastTestRun?: TestRun;
  #engineError?: unknown;

  constructor(fileMap: FileMap, engines: Engines, reportProgress: (progress: CommandProgress) => void) {
    this.#initialFiles = convertToFileMap(createDisk(fileMap));
    this.#engines = engines;
    this.#reportProgress = reportProgress;
    this.#terminal = new Terminal(reportProgress);
  }

  async run(command: string, signal?: AbortSignal): Promise<Recording> {
    await writeDisk(this.#fs, new Map(), createDisk(this.#initialFiles));
    const bash = new Bash({
      fs: this.#fs,
      cwd: WORKSPACE_DIRECTORY,
      env: { HOME: TEMP_DIRECTORY, TMPDIR: TEMP_DIRECTORY },
      executionLimits: EXECUTION_LIMITS,
      customCommands: [
        this.#defineEngineCommand('python', this.#engines.python),
        this.#defineEngineCommand('python3', this.#engines.python),
        this.#defineEngineCommand('node', this.#engines.javascript),
        npmCommand,
        ...unavailableCommands,
        ...createGuardedCommands(),
      ],
    });
    // just-bash creates it as an empty file, so reading it would succeed with no bytes.
    await this.#fs.rm('/dev/zero');
    this.#observeFileSystem();
    bash.registerTransformPlugin(createBraceRangePlugin(bash));
    bash.registerTransformPlugin(createTerminalRedirectionPlugin());
    const { stdout, stderr, exitCode } = await bash.exec(command, { rawScript: true, signal });
    if (this.#engineError) throw this.#engineError;
    const { output, isTruncated } = this.#terminal.finish(signal?.aborted ? stdout : stdout + stderr);
    const disk = await readDisk(this.#fs);
    if (measureDisk(disk) > MAX_FILES_BYTES)
      return {
        output: `${output}The files exceeded ${MAX_FILES_BYTES / 1e6} MB, so this command's changes were discarded.`,
        exitCode: 1,
      };
    const finalFiles = convertToFileMap(disk);
    return {
      output,
      exitCode: isTruncated ? exitCode || 1 : exitCode,
      changes: computeChanges(this.#initialFiles, finalFiles),
      hasTestedResult:
        this.#lastTestRun !== undefined && hasTestedFiles(this.#lastTestRun, finalFiles, this.#initialFiles),
    };
  }

  #observeFileSystem() {
    const fs = this.#fs;
    for (const name of ['writeFile', 'appendFile', 'mkdir', 'rm', 'cp', 'mv'] as const) {
      const operation = fs[name].bind(fs) as (path: string, ...args: unknown[]) => Promise<void>;
      fs[name] = async (path: string, ...args: unknown[]) => {
        if (path === TERMINAL_PATH && name === 'appendFile')
          return this.#terminal.append(args[0] as FileContent, args[1]);
        await operation(path, ...args);
        if (!path.startsWith('/dev/') && this.#canReport()) {
          const startMs = performance.now();
          this.#reportDisk(await readDisk(fs), startMs);
        }
      };
    }
  }

  #canReport = () =>
    this.#reportingMs < REPORTING_ALLOWANCE_MS + REPORTING_TIME_SHARE * (performance.now() - this.#startMs);

  #reportDisk(disk: Disk, startMs: number) {
    if (measureDisk(disk) <= MAX_FILES_BYTES)
      this.#reportProgress({ changes: computeChanges(this.#initialFiles, convertToFileMap(disk)) });
    this.#reportingMs += performance.now() - startMs;
  }

  #defineEngineCommand(name: string, engine: Engine) {
    return defineCommand(name, async (args, { cwd, stdin, exportedEnv = {} }) => {
      const initialDisk = await readDisk(this.#fs);
      const streams = this.#terminal.openProcess();
      const process: Process = {
        args,
        cwd,
        env: exportedEnv,
        // just-bash represents each byte of a pipe as one character.
        stdin: Uint8Array.from(stdin as unknown as string, (character) => character.charCodeAt(0)),
        disk: new Map(initialDisk),
        write: streams.write,
        onDiskChange: (updateDisk) => {
          if (!this.#canReport()) return;
          const startMs = performance.now();
          updateDisk?.();
          this.#reportDisk(process.disk, startMs);
        },
      };
      const exitCode = await engine.run(process).catch((error: unknown) => {
        this.#engineError = error;
        return 1;
      });
      await writeDisk(this.#fs, initialDisk, process.disk);
      const { stdout, stderr, isTruncated } = streams.close();
      const output = `${stdout}\n${stderr}`;
      const testCounts = parseTestReport(output)?.counts;
      if (testCounts && testCounts !== '0 passed')
        this.#lastTestRun = { fileMap: convertToFileMap(process.disk), output };
      return { stdout, stderr, exitCode: isTruncated ? exitCode || 1 : exitCode };
    });
  }
}

/** Runs `command` on `fileMap`, without network access. It rejects if an engine that it needs cannot be loaded. */
export const runInShell = (
  command: string,
  fileMap: FileMap,
  engines: Engines,
  reportProgress: (progress: CommandProgress) => void = () => {},
  signal?: AbortSignal,
) => new CommandExecution(fileMap, engines, reportProgress).run(command, signal);
