/** The event and message types shared by the loop, the simulation and the views. */

export type ExecutionMode = 'parallel' | 'sequential';
export type Beat = 'you' | 'gather' | 'act' | 'verify' | 'done';
export type ToolArguments = Record<string, unknown>;
export type Files = Record<string, string>;

export interface UserMessage {
  id: number;
  text: string;
  /** `rule` is the repeat check's warning, which the host sends through the steering queue. */
  via: 'prompt' | 'steer' | 'followUp' | 'rule';
  /**
   * Set if a log does not record `via`. `timing`: inferred from timestamps. `unknown`: queued, but the queue is
   * unknown.
   */
  inferred?: 'timing' | 'unknown';
  images?: ImageContent[];
}

export interface ImageContent {
  mimeType: string;
  /** In base64. */
  data: string;
}

/** The provider's counts for one model call. */
export interface Usage {
  /** Includes cached tokens. */
  inputTokens: number;
  /** The optional fields are `undefined` if the log does not record them. */
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  /** Includes reasoning tokens. */
  outputTokens: number;
  reasoningTokens?: number;
  cost?: number;
}

export interface ToolCall {
  id: string;
  tool: string;
  args: ToolArguments;
  /** The tool's name in a log, if the adapter converted it to another `tool`. */
  loggedTool?: string;
  /** The name that is displayed instead of `tool`. */
  label?: string;
  /** Set for a shell call, from its command. It overrides the tool's beat. */
  beat?: Beat;
  note?: string;
  /** The call waits for, or reads the output of, a command that is already running. It is never a repetition. */
  isPoll?: boolean;
  /** The call is part of the response's text, so a request does not repeat it as a structured call. */
  isParsedFromText?: boolean;
  /** Identifies the script entry that produced this call. See `ScriptedModel.findScriptedCall`. */
  scriptIndex?: number;
}

export interface ModelResponse {
  text: string;
  calls: ToolCall[];
  stopReason: 'stop' | 'toolUse' | 'length' | 'error' | 'aborted';
  error?: string;
  thinking?: string;
  model?: string;
  /** The request's reasoning effort. A change can invalidate the provider's cache. */
  effort?: string;
  usage?: Usage;
  beat?: Beat;
  note?: string;
  /** The text of a first attempt at this response that violates the text protocol. */
  malformedText?: string;
  /** The script had no turn left, so this is a placeholder response. */
  isFallback?: boolean;
  /** This closing answer leaves the task undone. */
  givesUp?: boolean;
  /** The messages delivered in this turn for which the script has no reply. */
  unansweredMessageIds?: number[];
}

/** `before` or `after` is `null` if the file does not exist in that state. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

export interface TestSummary {
  /** Such as "1 failed, 1 passed". */
  counts: string;
  /** The message of the first failure. */
  reason?: string;
}

export interface ToolResult {
  /** Set if a test runner printed a summary in `text`. */
  tests?: TestSummary;
  text: string;
  isError: boolean;
  /** If every result of a batch sets this, the results do not start another turn. */
  terminate?: boolean;
  /** Set if the loop produced the result instead of the tool. `refused` means that validation failed. */
  cause?: 'aborted' | 'blocked' | 'refused';
  changes?: FileChange[];
  images?: ImageContent[];
}

export interface Compaction {
  summary: string;
  /** The index of the first message that the summary does not replace. */
  firstKeptIndex: number;
}

/** Replaces a message's text in later requests, or omits the message if `text` is `null`. */
export interface ContextEdit {
  messageIndex: number;
  text: string | null;
}

export type Guard = 'steps' | 'time' | 'cost' | 'repeat';

/** Why the host ended a run: a guard, a level's grader, or the end of a log that stops in the middle of the run. */
export type HostStopReason = Guard | 'grader' | 'logEnd';

/** What the session layer does after the loop has ended at a provider error. */
export interface SessionDecision {
  /** The first two recover. The others name the reason why no recovery is attempted. */
  kind: 'retry' | 'compaction' | 'permanentError' | 'retryLimit' | 'repeatedOverflow' | 'nothingToCompact';
  /** The time until the loop resumes: 0 if it resumes only for a queued message, and `undefined` if the run is over. */
  delayMs?: number;
  /** For `retry`: its 1-based number. */
  attempt?: number;
}

export type UserAction =
  'prompt' | 'steer' | 'followUp' | 'dequeue' | 'abort' | 'escape' | 'approve' | 'deny';

/** The atomic states of the loop machine. The Machine view displays these names. */
export type LoopStateName =
  | 'idle'
  | 'starting'
  | 'openingTurn'
  | 'delivering'
  | 'drafting'
  | 'responded'
  | `batch.${'choosing' | 'announcing' | 'atGate' | 'running' | 'callEnded' | 'reporting'}`
  | 'betweenTurns'
  | 'compacting'
  | 'ending';

/** Pi's events, and the compaction that its host may perform between turns. */
export type LoopEvent =
  | { type: 'agent_start'; run: number }
  | { type: 'turn_start'; turn: number }
  | { type: 'user_message'; message: UserMessage }
  /** `pendingResponse` is the response being generated. It is `undefined` for a model call made after an abort. */
  | { type: 'assistant_start'; turn: number; pendingResponse?: ModelResponse }
  | { type: 'assistant_end'; turn: number; response: ModelResponse }
  | { type: 'tool_start'; id: string }
  | { type: 'tool_end'; id: string; result: ToolResult }
  | { type: 'tool_result'; id: string }
  | { type: 'turn_end'; turn: number }
  | ({ type: 'compaction' } & Compaction)
  | { type: 'agent_end'; run: number; stoppedBy?: HostStopReason; decision?: SessionDecision };

/** Events of the host, for which Pi emits none. */
export type HostEvent =
  | { type: 'tool_run'; id: string }
  | { type: 'gate_ask'; id: string }
  /** The user ended the run during a backoff or an overflow's compaction. */
  | { type: 'recovery_cancelled'; run: number }
  /** A log entry outside any turn, such as a shell command that the user ran. */
  | { type: 'custom_entry'; label: string; text: string; isSent: boolean; edit?: ContextEdit }
  | { type: 'user_action'; action: UserAction; message?: UserMessage; dequeuedMessages?: UserMessage[] };

/** `timeMs` is virtual time. `state` is the loop machine's state when the event was emitted. */
export type TraceEvent = (LoopEvent | HostEvent) & { timeMs: number; state: LoopStateName };

/**
 * Returns a name such as `tool_start:a`. Recordings, links and stored progress contain these names, so they are public.
 */
export function getEventName(event: TraceEvent): string {
  if (event.type === 'user_action') return `user:${event.action}`;
  if ('id' in event) return `${event.type}:${event.id}`;
  if ('turn' in event) return `${event.type}:${event.turn}`;
  if ('run' in event) return `${event.type}:${event.run}`;
  return event.type;
}
