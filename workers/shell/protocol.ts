import type { ScenarioResult } from '#machines/levels/grader.ts';
import type { LevelScenario } from '#machines/levels/scenario.ts';
import type { LoopReplay, LoopSuspension } from '#lib/playground/own-loop/replay.ts';
import type { Language, Recording } from '#machines/types/run-script.ts';
import type { Files } from '#machines/types/events.ts';

/** The content of `python/download.json`. */
export interface RuntimeManifest {
  /** The content-addressed directory of the runtime's files. */
  directory: string;
  /** For each language, the size of every file that it needs, and their total gzipped size. */
  languages: Record<Language, { sizes: Record<string, number>; compressedBytes: number }>;
}

/** The grader's bundle for a downloaded project. It is in the runtime's directory. */
export const GRADER_FILE_NAME = 'grader.js';

export interface LevelSubmission {
  language: Language;
  code: string;
  scenarios: LevelScenario[];
  seed: number;
}

export type WorkerRequest =
  /** `isIsolated` restarts the engine, so that no earlier command can affect the next. */
  | { type: 'load'; language: Language; isIsolated?: boolean }
  | { type: 'run'; command: string; files: Files }
  | { type: 'grade'; submission: LevelSubmission }
  | { type: 'replayLoop'; replay: LoopReplay };

/** What a command has done so far. `output` continues the earlier output, unless `isReplacement` is set. */
export type CommandProgress = { output: string; isReplacement?: boolean } | { changes: Recording['changes'] };

export type WorkerProgress = CommandProgress | { result: ScenarioResult };

export type WorkerReply =
  | { type: 'loaded' }
  | { type: 'failed'; message: string }
  | { type: 'progress'; progress: WorkerProgress }
  | { type: 'finished'; recording: Recording }
  | { type: 'graded'; output: string }
  | { type: 'suspended'; suspension: LoopSuspension };

/** Limits on one command. */
export const COMMAND_TIMEOUT_SECONDS = 10;
export const MAX_OUTPUT_CHARACTERS = 1_000_000;
export const MAX_FILES_BYTES = 3_000_000;
