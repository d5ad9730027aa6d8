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

/** How a log relates to the logs of other sessions. */
export interface SessionLinks {
  id?: string;
  isSubagent?: boolean;
  /** The session that a subagent's log names as its parent. */
  parentId?: string;
  subagentIdByCallId: Map<string, string>;
}

/** How an agent records subagents that have logs of their own. */
export interface SubagentFormat {
  /** The tools that start a subagent. */
  toolNames: string[];
  /** Whether a session's recorded cost already includes its subagents'. */
  isCostInclusive?: boolean;
  /** Adds to `links` what `record` declares. It receives each record, in file order. */
  collectLinks(record: Json, links: SessionLinks): void;
  /** Returns where a user finds the log of `subagentId`: a path, or a command that exports it. */
  getLocation(subagentId: string, parentLinks: SessionLinks): string;
  /** Returns patterns for the subagents' logs, relative to the parent's directory. The parent ran on `dates` (YYYY-MM-DD). */
  listGlobs(parentLinks: SessionLinks, dates: string[]): string[];
}

export interface LogAdapter {
  agentName: string;
  /** Where a user finds this agent's logs: a directory, or a command that exports one. */
  location: string;
  /** Whether `record`, one of the first in a file, identifies this format. */
  recognizesRecord(record: Json): boolean;
  createParser(): LogParser;
  subagentFormat?: SubagentFormat;
}
