import type {
  ToolCall,
  Compaction,
  HostStopReason,
  LoopEvent,
  ExecutionMode,
  ModelResponse,
  ToolResult,
  UserMessage,
} from '../types/events.ts';
import type { ToolDeclaration } from '../types/tool.ts';

type QueueMode = 'one-at-a-time' | 'all';

export interface LoopSettings {
  mode: ExecutionMode;
  tools: ReadonlyMap<string, ToolDeclaration>;
  steeringMode?: QueueMode;
  followUpMode?: QueueMode;
  /** Overrides Pi's "Tool x not found". Returning `undefined` keeps that text. */
  formatUnknownToolError?: (name: string) => string | undefined;
}

/** The statuses are listed in the order in which a call passes through them. */
export interface ToolCallState {
  call: ToolCall;
  status: 'waiting' | 'started' | 'approved' | 'running' | 'ended' | 'appended';
  result?: ToolResult;
}

export interface Batch {
  callStates: ToolCallState[];
  isSequential: boolean;
  isTruncated: boolean;
}

/** Excludes the history, which is emitted as events, so that the cost of a turn does not grow with the run. */
export interface LoopContext {
  settings: LoopSettings;
  runCount: number;
  turnCount: number;
  isAborted: boolean;
  /** The last response was an error or was aborted. */
  hasFailed: boolean;
  steering: UserMessage[];
  followUp: UserMessage[];
  /** Dequeued for the next turn. The user can no longer take these back. */
  pendingMessages: UserMessage[];
  batch: Batch;
}

export interface ToolCallBlock {
  reason?: string;
  terminate?: boolean;
}

/** The result of the host's after-turn hook. */
export interface TurnDecision {
  stopReason?: HostStopReason;
  compaction?: Compaction;
}

export type LoopInput =
  | { type: 'prompt' | 'steer' | 'followUp'; message: UserMessage }
  | { type: 'dequeue' | 'abort' }
  /** Starts the loop without a prompt. Its first turn delivers what `queue` holds. */
  | { type: 'resume'; queue: 'steering' | 'followUp' }
  | ({ type: 'continue' } & TurnDecision)
  | { type: 'response'; response: ModelResponse }
  | { type: 'hookResult'; block?: ToolCallBlock }
  | { type: 'toolFinished'; id: string; result: ToolResult };

/** The loop's events, and its requests to the effect executor. */
export type LoopOutput =
  LoopEvent | { type: 'runBeforeCallHook'; call: ToolCall } | { type: 'executeToolCalls'; calls: ToolCall[] };

/** Moves one message, or all of them in mode `all`, from `queue` to `pendingMessages`. */
export function dequeueMessages(context: LoopContext, queue: 'steering' | 'followUp'): Partial<LoopContext> {
  const count = context.settings[`${queue}Mode`] === 'all' ? context[queue].length : 1;
  return { pendingMessages: context[queue].slice(0, count), [queue]: context[queue].slice(count) };
}
