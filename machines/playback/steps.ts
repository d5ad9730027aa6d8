import type { ScheduledUserAction } from '../simulation/environment.ts';
import { getEventName, type ExecutionMode, type TraceEvent, type UserAction } from '../types/events.ts';
import type { CallRecord, Trace } from '../trace/trace.ts';

/** A prefix of the trace that the stepper can display. */
export interface Step {
  kind: 'prompt' | 'drafting' | 'gate' | 'running' | 'results' | 'answer' | 'recovery' | 'end';
  /** The step shows the first `eventCount` events of the trace. */
  eventCount: number;
  turn: number;
  /** The calls that the step adds or updates. */
  calls: CallRecord[];
  /** The event that ends the step. */
  event: TraceEvent;
}

/** These actions advance the run, so they appear in the step after the one where they were made. */
export const advancesPlayback = (action: UserAction) =>
  ['prompt', 'escape', 'abort', 'approve', 'deny'].includes(action);

/** The simulated delay before the learner answers a gate or sends another prompt. */
const THINKING_MS = 2000;

/** Anchors an action to a step's event rather than its index, so that it stays valid when the options change. */
export function getActionTrigger(
  step: Step,
  action: UserAction,
): Pick<ScheduledUserAction, 'triggerEvent' | 'delayMs'> {
  if (step.kind === 'prompt') return { triggerEvent: `turn_start:${step.turn}` };
  const includesThinkingTime = step.kind === 'end' || action === 'approve' || action === 'deny';
  return { triggerEvent: getEventName(step.event), delayMs: includesThinkingTime ? THINKING_MS : 1 };
}

/** Segments a growing trace into steps. An interactive run also has steps while calls are running. */
export class StepSegmenter {
  readonly steps: Step[] = [];
  /** Its `eventCount` is set when it is closed. */
  #openStep?: Step;
  #hasLaunchedBatch = false;
  readonly #trace: Trace;
  readonly #mode: ExecutionMode;
  readonly #interactive: boolean;

  constructor(trace: Trace, mode: ExecutionMode, interactive: boolean) {
    this.#trace = trace;
    this.#mode = mode;
    this.#interactive = interactive;
  }

  /** Call with each event, immediately after it is appended to the trace. */
  appendEvent(event: TraceEvent) {
    if (event.type === 'user_action' && !advancesPlayback(event.action)) return;
    if (event.type === 'tool_start') this.#hasLaunchedBatch = false;
    if (event.type === 'tool_run' && this.#hasLaunchedBatch) return;
    if (event.type === 'tool_run') this.#hasLaunchedBatch = true;
    // A closing answer and the end of its run are one step.
    if (event.type !== 'agent_end' || this.#openStep?.kind !== 'answer')
      this.closeStep(this.#trace.events.length - 1);
    const boundary = this.#getStepBoundary(event);
    this.#openStep = boundary && {
      kind: boundary.kind,
      calls: boundary.calls ?? [],
      event,
      turn: this.#trace.turns.length,
      eventCount: 0,
    };
  }

  closeStep(eventCount: number) {
    if (!this.#openStep) return;
    this.#openStep.eventCount = eventCount;
    this.steps.push(this.#openStep);
    this.#openStep = undefined;
  }

  #getStepBoundary(event: TraceEvent): { kind: Step['kind']; calls?: CallRecord[] } | undefined {
    const batch = this.#trace.turns.at(-1)?.calls ?? [];
    const getStepCalls = (id: string) => (this.#mode === 'sequential' ? [this.#trace.getCall(id)] : batch);
    if (event.type === 'user_message' && event.message.via === 'prompt') return { kind: 'prompt' };
    if (event.type === 'recovery_cancelled') return { kind: 'end' };
    if (event.type === 'agent_end') {
      const delayMs = event.decision?.delayMs;
      return delayMs === 0 ? undefined : { kind: delayMs ? 'recovery' : 'end' };
    }
    if (event.type === 'gate_ask') return { kind: 'gate', calls: [this.#trace.getCall(event.id)] };
    if (this.#interactive) {
      // The model writes nothing in a request that the provider rejects.
      if (event.type === 'assistant_start' && event.pendingResponse && !event.pendingResponse.error)
        return { kind: 'drafting' };
      if (event.type === 'tool_run') return { kind: 'running', calls: getStepCalls(event.id) };
    } else {
      const isLast = event.type === 'tool_result' && getStepCalls(event.id).at(-1)?.call.id === event.id;
      if (isLast) return { kind: 'results', calls: getStepCalls(event.id) };
      if (event.type === 'turn_end' && batch.length === 0) return { kind: 'answer' };
      // A failed response's calls never start, and a log may lack a result.
      if (event.type === 'turn_end' && !batch.at(-1)?.appended) return { kind: 'results', calls: batch };
    }
  }
}
