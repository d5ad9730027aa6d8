import type {
  LoopContext,
  LoopInput,
  LoopOutput,
  LoopSettings,
  ToolCallBlock,
  TurnDecision,
} from '../loop/context.ts';
import type { TokenCounter } from '../trace/token-counter.ts';
import type { Trace } from '../trace/trace.ts';
import type {
  HostEvent,
  ModelResponse,
  ToolCall,
  ToolResult,
  TraceEvent,
  UserAction,
} from '../types/events.ts';
import type { RunScript, SimulationOptions } from '../types/run-script.ts';
import type { Tool } from '../types/tool.ts';
import type { VirtualClock } from './virtual-clock.ts';

/** The model's next response and the time that generating it takes. */
export interface PendingResponse {
  durationMs: number;
  response: ModelResponse;
}

export interface ToolExecution {
  durationMs: number;
  /** Called when `durationMs` has elapsed, or at an abort after the start, which keeps only the result's `changes`. */
  execute: () => ToolResult;
  /** Executions with the same lock path run one at a time. */
  lockPath?: string;
  ignoresAbort?: boolean;
  /** Replaces the default result text if the execution is aborted. */
  abortedText?: string;
}

/** `ask` suspends the loop until the user's `approve` or `deny` action. */
type BeforeToolCallResult = 'ask' | { durationMs?: number; block?: ToolCallBlock };

/** The two hooks that Pi offers a host. */
export interface Hooks {
  beforeToolCall?: (call: ToolCall) => BeforeToolCallResult | undefined;
  afterTurn?: (turnNumber: number) => (TurnDecision & { repeatWarning?: string }) | undefined;
}

/** The session layer's access to the loop. */
export interface SessionHost {
  clock: VirtualClock;
  send: (input: LoopInput) => void;
  getContext: () => LoopContext;
  recordEvent: (event: LoopOutput | HostEvent) => void;
}

/** A layer above the loop, which can resume the loop after it ends. */
export interface SessionLayer {
  /** Called before `event` is yielded. It may set the `decision` of an `agent_end`. */
  handleEvent: (event: TraceEvent) => void;
  /** Returns whether the layer consumed `action`, in which case the loop does not receive it. */
  interceptAction: (action: UserAction) => boolean;
}

/** The model, tools and hooks that the loop runs against. */
export interface LoopEnvironment extends Hooks {
  settings: LoopSettings;
  prompt: string;
  generateResponse: () => PendingResponse;
  createToolExecution: (call: ToolCall) => ToolExecution;
  createSession?: (host: SessionHost) => SessionLayer;
}

export interface ScheduledUserAction {
  /** An event name (see `getEventName`) or `before_prompt`. The action fires once, at the first matching event. */
  triggerEvent: string;
  /** If `undefined`, the action is dispatched synchronously, before the loop continues. */
  delayMs?: number;
  action: UserAction;
  text?: string;
}

/** The events of a simulation so far. */
export interface RunHistory {
  trace: Trace;
  tokenCounter: TokenCounter;
}

export type Simulation = Generator<TraceEvent, void, void>;

/** The tools and system prompt of one kind of agent. It is passed in, so that a page loads only the agents it uses. */
export interface AgentDefinition {
  getTools: (run: RunScript) => ReadonlyMap<string, Tool>;
  /** Describes what precedes the messages in every request. For Pi, only the size is known. */
  getSystemPrompt: (run: RunScript, options: SimulationOptions) => { characterCount: number; text?: string };
  adaptEnvironment?: (
    environment: LoopEnvironment,
    run: RunScript,
    options: SimulationOptions,
    history: RunHistory,
  ) => LoopEnvironment;
  /** Returns a translated sentence for an event that only this agent emits or annotates. */
  describeEvent?: (event: TraceEvent) => string | undefined;
}
