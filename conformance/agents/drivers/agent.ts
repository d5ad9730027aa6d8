import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { FormatResolver } from '#machines/provider/types.ts';
import type { Action, Step } from '../scenarios.ts';

type Call = [tool: string, args: Record<string, string | number | boolean | object>];

/** A conversation through an agent's RPC or server mode. */
export interface Session {
  /** Resolves when the run has ended. */
  sendPrompt: (text: string) => Promise<unknown>;
  queueMessage: (text: string) => unknown;
  compact: () => Promise<unknown>;
  /** Removes the latest prompt and its run from the conversation. */
  rewind: () => Promise<unknown>;
  close: () => Promise<unknown>;
}

export interface Agent {
  packageName: string;
  /** Relative to `node_modules`. */
  executablePath: string;
  /** The files to create, relative to the temporary home. */
  createConfigFiles: (origin: string, packageDirectory: string) => Record<string, string>;
  createEnvironment: (origin: string) => Record<string, string>;
  createArguments: (prompt: string, isResumed: boolean) => string[];
  /** Without it, the scenarios that have a queued message or a command are skipped. */
  openSession?: (spawnAgent: (args: string[]) => ChildProcessWithoutNullStreams) => Promise<Session>;
  /** `lastResult` is the text of the latest tool result. An agent without `poll` has no background commands. */
  createCalls: (step: Step, lastResult: string) => Partial<Record<Action, Call>>;
  /** A glob relative to the temporary home, or the arguments with which the agent prints its log. */
  logSource: string | string[];
  /** Returns the same for the logs of the subagent that `log` started. */
  getSubagentLogSource?: (log: string) => string | string[];
  /** The extension of a log that the agent prints. */
  logExtension?: string;
  /** For an agent whose API is not one of `WIRE_FORMATS`. */
  findFormat?: FormatResolver;
}

export const API_KEY = 'made-up-key';
export const PLATFORM = `linux-${process.arch}`;
