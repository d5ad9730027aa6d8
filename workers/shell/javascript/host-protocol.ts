/** The interface between the JavaScript engine and the guest code that runs inside it. Values cross it as JSON. */

export interface Program {
  path: string;
  /** The program's text, if it is not a file. */
  source?: string;
  args: string[];
  /** Set under `node --test`, which prints one summary for all files. */
  testOptions?: { namePattern?: string };
}

export interface TestResults {
  counts: Record<'tests' | 'suites' | 'pass' | 'fail' | 'skipped' | 'todo', number>;
  /** The name and the error of each failed test, formatted. */
  failures: string[];
}

export interface HostFunctions {
  getContext(): {
    argv: string[];
    cwd: string;
    env: Record<string, string>;
    stdin: string;
    namePattern?: string;
  };
  write(stream: 'stdout' | 'stderr', text: string): void;
  exit(status: number): void;
  getEntryType(path: string): 'file' | 'directory' | undefined;
  readFile(path: string): string;
  /** Creates a directory if `text` is `null`. */
  writeEntry(path: string, text: string | null): void;
  listDirectory(path: string): string[];
  removeEntry(path: string): void;
  resolveModule(specifier: string, importerPath: string): string;
  loadCommonJs(path: string): string;
  reportTests(results: TestResults): void;
  callGrader(request: string): string;
}

/** The functions that the guest defines on `globalThis[GUEST_KEY]`. */
export interface GuestFunctions {
  requireModule(path: string): unknown;
  listExports(path: string): string;
  runCommonJs(path: string, source: string): void;
  /** Runs the earliest timer if it is due. Returns the milliseconds until the next one, or -1 if there is none. */
  runTimer(): number;
  /** Called when nothing is left to run. Returns whether that produced more work. */
  handleIdle(): boolean;
  reportError(error: unknown): void;
  /** Called after the host's stack has overflowed. QuickJS still holds the abandoned frames, so the trace lists them. */
  reportStackOverflow(): void;
  getExitCode(): number;
}

export const GUEST_KEY = '__guest';
/** A host function that evaluates source text under a file name, which `eval` cannot set. */
export const COMPILER_KEY = '__compile';
export const HOST_KEY = '__host';
export const GUEST_FILE_NAME = 'node:internal';
