import type { Files, TraceEvent, UserMessage } from '#machines/types/events.ts';
import type { FileMap } from '#machines/types/file-map.ts';
import type { Language, Recording } from '#machines/types/run-script.ts';
import type { ModelClient } from '../model/types.ts';

/** An exercise's starting point. */
export interface Workspace {
  name: string;
  title: string;
  language: Language;
  prompt: string;
  files: Files;
}

/** The part of a response that has been streamed so far. */
export interface Draft {
  text: string;
  thinking: string;
}

/** The model and the shell of one run. The API key is only inside `client` and `redactSecrets`. */
export interface RunServices {
  modelName: string;
  client: ModelClient;
  /** Returns the text that is recorded for an error of `client`. */
  describeError: (error: unknown) => string;
  runCommand: (command: string, fileMap: FileMap, signal: AbortSignal) => Promise<Recording>;
  /** Returns `text` without the API key. */
  redactSecrets: (text: string) => string;
}

/** The limits apply to each run, from its prompt. A change applies from the next call or turn. */
export interface RunPolicy {
  maxTurns: number;
  /** Input and output tokens. */
  maxTokens: number;
  gate?: 'ask' | 'rule';
  gatePattern: string;
}

export const DEFAULT_POLICY: RunPolicy = { maxTurns: 15, maxTokens: 100_000, gatePattern: 'rm -rf' };

/** What a session passes on to the loop that is running. */
export interface RunControls {
  enqueueMessage: (message: UserMessage) => void;
  clearQueues: () => void;
  abort: () => void;
}

/** All of a session's state. It is serializable. */
export interface SessionRecord {
  workspace: Workspace;
  /** In milliseconds since 1970. The `timeMs` of each event is relative to it. */
  startedAtMs: number;
  events: TraceEvent[];
  /** The id that the model gave each tool call, by the call's id in `events`. */
  wireIds: Record<string, string>;
  draft?: Draft;
}
