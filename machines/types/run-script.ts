import type { ToolArguments, Beat, Files, ExecutionMode, TestSummary } from './events.ts';

/** A validated run file with its workspace. It is serializable, because pages receive it as a prop. */
export interface RunScript {
  name: string;
  title: string;
  /** The events of a `live` run come from a real model. See `createEventPlayback`. */
  origin: 'authored' | 'captured' | 'live';
  /** The numbers of the recorded run's turns that precede and follow `turns`. */
  excerpt?: { turnsBefore: number; turnsAfter: number };
  /** Markers replace parts of long outputs and arguments. */
  isTrimmed?: boolean;
  prompt: string;
  note?: string;
  /** The workspace at the start of the run. */
  files?: Files;
  /** Workspace files that the run never uses, and whose contents are therefore not in `files`. */
  omittedPaths?: string[];
  agent?: CustomAgent;
  /** The subset of Pi's tools that the model has, as with `pi --tools`. All of them, if `undefined`. */
  toolNames?: string[];
  /** The error for an unknown tool lists the available tools. */
  listsToolsOnError?: boolean;
  /** What the `search` tool of `agent` returns when no fact matches. */
  noResultText?: string;
  /** Appended to the system prompt of `agent`. */
  extraInstruction?: string;
  turns: ScriptedTurn[];
  /** Played after `turns`, indefinitely. */
  repeat?: ScriptedTurn[];
  offers: Offer[];
  goals: Goal[];
  gate?: { match: string; reason?: string };
  /** Set if a turn has a provider error, in which case the run requires the session layer. */
  retry?: RetrySettings;
  compaction?: {
    contextWindowTokens: number;
    reserveTokens: number;
    keepRecentTokens: number;
    summaries: string[];
  };
}

export interface RetrySettings {
  maxRetries: number;
  baseDelayMs: number;
}

/** File tools are slower than real ones, so that their timeline bars are visible on a phone. */
export const DEFAULT_TOOL_DURATION_MS = {
  read: 600,
  edit: 700,
  write: 700,
  bash: 1500,
  search: 500,
  calculator: 200,
  tool: 500,
};
export const DEFAULT_MODEL_DURATION_MS = 1000;

/** A failed attempt at a model call. */
export interface ScriptedError {
  /** The HTTP status, or 0 for a connection error. */
  status: number;
  retryAfterSeconds?: number;
  /** The provider answers every later request with this error too. */
  isPersistent?: boolean;
  /** With `status` 0: a streamed response starts, and the connection closes in the middle of its last call or text. */
  dropsStream?: boolean;
}

export interface ScriptedTurn {
  id?: string;
  beat?: Beat;
  note?: string;
  text?: string;
  thinking?: string;
  /** A user message that is sent during the previous turn and delivered at the start of this one. */
  steer?: string;
  followUp?: string;
  stopReason?: 'error' | 'aborted';
  /** The message of a provider error. See `PROVIDER_ERRORS`. */
  error?: string;
  /** See `ModelResponse.malformedText`. It is used only with the text protocol. */
  malformedText?: string;
  /** See `ModelResponse.givesUp`. */
  givesUp?: boolean;
  /** The scripted provider fails with each of these before it sends this turn. */
  errors?: ScriptedError[];
  /** The response reaches the output token limit. */
  isCutOff?: boolean;
  /** `text` is a refusal. */
  isRefusal?: boolean;
  /** A stream alternates between the argument fragments of `calls`, if its API allows that. */
  interleavesCalls?: boolean;
  durationMs: number;
  calls: ScriptedCall[];
}

/** The observed effect of a shell command. */
export interface Recording {
  output: string;
  exitCode: number;
  /** The timeout that stopped the command, if one did. `applyBashLimits` converts it to a notice. */
  timeoutSeconds?: number;
  /** The new content of each changed file, or `null` if it was removed. */
  changes?: Record<string, string | null>;
  /** Whether tests ran on the files as the command left them. Only the exercise runtime observes this. */
  hasTestedResult?: boolean;
}

/** The engines of the exercise runtime. `javascript` also runs TypeScript. */
export type Language = 'python' | 'javascript';

export interface ScriptedCall {
  tool: string;
  args: ToolArguments;
  /** See `ToolCall.label`. */
  label?: string;
  /** The scripted provider sends this in place of the JSON of `args`. */
  rawArguments?: string;
  /** See `ToolCall.beat`. */
  beat?: Beat;
  /** Identifies the call's entry in the run file, for diagnostics. */
  sourceIndex?: number;
  durationMs: number;
  note?: string;
  recording?: Recording;
  /** Derived from `recording`. */
  tests?: TestSummary;
  /** The turns that replace the rest of the script if a gate blocks this call. */
  ifBlocked?: ScriptedTurn[];
}

export interface Offer {
  text: string;
  replies: Reply[];
  /** The closing answer to a resent offer, if the reply to another offer may have invalidated its own. */
  repeatAnswer?: string;
}

/** The model gives an offer's first reply whose `beforeTurnId` turn has not started. */
export interface Reply {
  beforeTurnId?: string;
  /** If set, `turns` are inserted immediately. Otherwise they replace the script from `beforeTurnId` onward. */
  resumesScript?: boolean;
  turns: ScriptedTurn[];
}

export interface GoalCondition {
  changedPath?: string;
  containedText?: string;
  passingCommand?: string;
  asksAtGate?: boolean;
}

export interface Goal {
  id?: string;
  text: string;
  hint: string;
  required?: GoalCondition;
  prerequisite?: GoalCondition;
  forbidden?: GoalCondition[];
}

/** A goal's id in saved progress. */
export const getGoalId = ({ id, text }: Pick<Goal, 'id' | 'text'>) => id ?? text;

/** An agent other than Pi. `facts` is the corpus of its `search` tool. */
export interface CustomAgent {
  systemPrompt: string;
  facts: string[];
}

/** The host's configuration. Pi itself has only `mode`. */
export interface SimulationOptions {
  mode: ExecutionMode;
  gate?: 'ask' | 'rule';
  /** The text that the `rule` gate looks for in a command. */
  gatePattern?: string;
  maxTurns?: number;
  maxSeconds?: number;
  maxTokens?: number;
  checksRepeats?: boolean;
  usesTextProtocol?: boolean;
}

/** A request that a learner's loop sent, as it was sent. `status` is 0 if it got no response. */
export interface Exchange {
  turn: number;
  request: unknown;
  messageCount: number;
  status: number;
  response: object;
}
