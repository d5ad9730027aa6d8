import type { FormatResolver } from '#machines/provider/types.ts';
import type { Action, Step } from '../scenarios.ts';

type Call = [tool: string, args: Record<string, string | number | boolean | object>];

export interface Agent {
  packageName: string;
  /** Relative to `node_modules`. */
  executablePath: string;
  /** The files to create, relative to the temporary home. */
  createConfigFiles: (origin: string, packageDirectory: string) => Record<string, string>;
  createEnvironment: (origin: string) => Record<string, string>;
  createArguments: (prompt: string, isResumed: boolean) => string[];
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
