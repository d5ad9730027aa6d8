import type { Json, LogEntry } from '../entry.ts';

interface ParsedLog {
  entries: LogEntry[];
  /** The log declares a later format version than the adapter knows. */
  isNewer?: boolean;
  /** Set if another agent wrote the log in this format. */
  agentName?: string;
}

/** Converts the records of one log, in file order, to entries. */
export interface LogParser {
  /**
   * Returns `false` if `record` is damaged, so that `line` is reported as skipped. For a record of an unknown type, add
   * an entry with `createUnrecognizedBody` and return `true`.
   */
  parseRecord(record: Json, line: number): boolean;
  finish(): ParsedLog | Promise<ParsedLog>;
}

export interface LogAdapter {
  agentName: string;
  /** Where a user finds this agent's logs: a directory, or a command that exports one. */
  location: string;
  /** Whether `record`, one of the first in a file, identifies this format. */
  recognizesRecord(record: Json): boolean;
  createParser(): LogParser;
}
