import type { Disk } from './disk.ts';

export type OutputStream = 'stdout' | 'stderr';

/** One invocation of `python` or `node`. */
export interface Process {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  stdin: Uint8Array;
  /** The engine updates it in place. */
  disk: Disk;
  /** Returns false, and writes nothing, once the process has exceeded its output limit. */
  write: (stream: OutputStream, text: string) => boolean;
  /** Call after a file changes. `updateDisk` must bring `disk` up to date, and may be skipped to save time. */
  onDiskChange: (updateDisk?: () => void) => void;
  /** The JavaScript engine interrupts the program after about this many instructions. A multiple of 10,000. */
  maxInstructionCount?: number;
  /** Answers a request from the program. Only the grader of a level provides it. */
  callHost?: (request: string) => string;
}

/** Runs a process and returns its exit status. It rejects only if the engine itself cannot be loaded. */
export interface Engine {
  load: () => Promise<unknown>;
  run: (process: Process) => Promise<number>;
  /** Discards any state that earlier processes left. */
  reset?: () => void;
}
