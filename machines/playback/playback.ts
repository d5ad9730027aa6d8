import type { ScheduledUserAction, Simulation, AgentDefinition } from '../simulation/environment.ts';
import type { ScriptedModel } from '../simulation/scripted-model.ts';
import type { Exchange, SimulationOptions, RunScript } from '../types/run-script.ts';
import { simulateRun } from '../simulation/simulate.ts';
import { getCallBeat } from '../trace/calls.ts';
import type { TokenCounter } from '../trace/token-counter.ts';
import type { Beat, TraceEvent } from '../types/events.ts';
import type { CallRecord, Trace } from '../trace/trace.ts';
import { StepSegmenter, type Step } from './steps.ts';

/** The inputs of a playback that do not change while a stepper is mounted. */
export interface PlaybackSource {
  run: RunScript;
  agent: AgentDefinition;
  isInteractive?: boolean;
  /** The learner plays the model. */
  isLearnerControlled?: boolean;
  /** For a learner's own loop: the requests that it sent, which the trace does not determine. */
  exchanges?: Exchange[];
  /** For a saved log: its events, in place of a simulation. */
  getLoggedEvents?: () => Iterable<TraceEvent>;
}

/** The number of steps of an infinite run that are simulated beyond the current step. */
const LOOK_AHEAD_STEP_COUNT = 12;

/** The trace and steps of one branch of a run. They are a pure function of the arguments, and are computed lazily. */
export class Playback {
  readonly trace: Trace;
  readonly tokenCounter: TokenCounter;
  readonly model: ScriptedModel;
  readonly steps: Step[];
  /** False while an infinite run has steps that are not yet simulated. */
  isComplete = false;
  #events: Simulation;
  #segmenter: StepSegmenter;
  readonly source: PlaybackSource;
  readonly options: SimulationOptions;
  readonly userActions: readonly ScheduledUserAction[];

  constructor(
    source: PlaybackSource,
    options: SimulationOptions,
    userActions: readonly ScheduledUserAction[] = [],
  ) {
    this.source = source;
    this.options = options;
    this.userActions = userActions;
    const { trace, tokenCounter, model, events } = simulateRun(
      source.run,
      source.agent,
      options,
      userActions,
      source.getLoggedEvents?.(),
    );
    this.trace = trace;
    this.tokenCounter = tokenCounter;
    this.model = model;
    this.#events = events;
    this.#segmenter = new StepSegmenter(trace, options.mode, source.isInteractive ?? false);
    this.steps = this.#segmenter.steps;
    // The log loader simulates a log in chunks, to keep the page responsive.
    const isFinite =
      !source.run.repeat || [options.maxTurns, options.maxSeconds, options.maxTokens].some(Boolean);
    this.simulateThrough(isFinite && !source.getLoggedEvents ? Infinity : 0);
  }

  /** Simulates through `stepIndex`, and returns it clamped to the existing steps. */
  simulateThrough(stepIndex: number): number {
    while (!this.isComplete && this.steps.length < stepIndex + LOOK_AHEAD_STEP_COUNT) {
      const next = this.#events.next();
      if (next.done) {
        this.isComplete = true;
        this.#segmenter.closeStep(this.trace.events.length);
      } else this.#segmenter.appendEvent(next.value);
    }
    return Math.max(0, Math.min(stepIndex, this.lastStepIndex));
  }

  /**
   * Returns this playback if it already extends far enough past `stepIndex`, and otherwise a longer one. The length
   * grows geometrically, so stepping through an infinite run simulates each step a constant number of times.
   */
  extendThrough(stepIndex: number): Playback {
    if (this.isComplete || this.steps.length >= stepIndex + LOOK_AHEAD_STEP_COUNT) return this;
    const extended = new Playback(this.source, this.options, this.userActions);
    extended.simulateThrough(
      Math.max(stepIndex, Math.floor(1.5 * this.steps.length) - LOOK_AHEAD_STEP_COUNT),
    );
    return extended;
  }

  /** Returns the last step that the controls offer from `stepIndex`. For an infinite run, it is a fixed distance ahead. */
  getSeekLimit(stepIndex: number): number {
    return Math.min(this.lastStepIndex, this.isComplete ? Infinity : stepIndex + LOOK_AHEAD_STEP_COUNT - 1);
  }

  get lastStepIndex() {
    return this.steps.length - 1;
  }

  /** Whether the run or excerpt terminated. False for an infinite run, and for one that is waiting at a gate. */
  get hasEnded() {
    return this.isComplete && (this.steps.at(-1)?.kind === 'end' || this.source.run.excerpt !== undefined);
  }

  getStep(stepIndex: number): Step {
    const step = this.steps[stepIndex];
    if (!step) throw new Error(`Step index ${stepIndex} is out of range for ${this.steps.length} steps.`);
    return step;
  }

  /** Returns the index of the first step that includes the event at `index`. */
  getEventStepIndex(index: number): number {
    let [low, high] = [0, this.steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.getStep(middle).eventCount > index) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Returns the turn that is in progress after `eventCount` events, which include those of the step at `stepIndex`. */
  getTurnNumber(stepIndex: number, eventCount: number): number {
    const step = this.getStep(stepIndex);
    const laterEvents = this.trace.events.slice(step.eventCount, eventCount);
    return step.turn + laterEvents.filter(({ type }) => type === 'turn_start').length;
  }

  /** Returns the index of the step that shows a call. */
  getCallStepIndex({ turn, executed, gateAsked, ended, appended }: CallRecord): number {
    const eventRef =
      (this.source.isInteractive ? (executed ?? gateAsked ?? ended) : appended) ??
      this.trace.turns[turn - 1]?.responded;
    return Math.min(this.getEventStepIndex(eventRef?.index ?? 0), this.lastStepIndex);
  }

  /** False for a captured run file, which records order but not durations. */
  get hasTimes() {
    return this.source.run.origin === 'authored' || this.source.getLoggedEvents !== undefined;
  }

  /** Milliseconds since the run began. */
  getStepTimeMs(stepIndex: number): number {
    return this.trace.events[this.getStep(stepIndex).eventCount - 1]?.timeMs ?? 0;
  }

  /** Returns a turn's authored beat, or else the beat of its last call. */
  getTurnBeat(turnNumber: number): Beat {
    const response = this.trace.turns[turnNumber - 1]?.pendingResponse;
    const call = response?.calls.at(-1);
    // A failed model call can be retried, so it is not the run's answer.
    return (
      response?.beat ?? (call ? getCallBeat(call) : response?.stopReason === 'error' ? 'gather' : 'done')
    );
  }

  getStepBeat(stepIndex: number): Beat {
    const { kind, turn, calls } = this.getStep(stepIndex);
    if (kind === 'prompt') return 'you';
    if (kind === 'end') return 'done';
    const authoredBeat = this.trace.turns[turn - 1]?.pendingResponse?.beat;
    const lastCall = calls.at(-1)?.call;
    return authoredBeat ?? (lastCall ? getCallBeat(lastCall) : this.getTurnBeat(turn));
  }

  /** Whether a check fails in this step, or this step gathers context after a failed check. */
  isRetryStep(stepIndex: number): boolean {
    const { kind, turn, calls } = this.getStep(stepIndex);
    const hasFailedCheck = (turnNumber: number, checks = this.trace.turns[turnNumber - 1]?.calls ?? []) =>
      this.getTurnBeat(turnNumber) === 'verify' &&
      checks.some(({ result }) => result?.isError && !result.cause);
    return (
      (kind === 'results' && hasFailedCheck(turn, calls)) ||
      (this.getStepBeat(stepIndex) === 'gather' && hasFailedCheck(turn - 1))
    );
  }

  /** The author's note for a step, if it has one. */
  getStepNote(stepIndex: number): string | undefined {
    const { kind, turn, calls } = this.getStep(stepIndex);
    if (kind === 'prompt') return stepIndex === 0 ? this.source.run.note : undefined;
    const { pendingResponse, response } = this.trace.turns[turn - 1] ?? {};
    if (kind === 'end')
      return this.source.isInteractive || response?.calls.length ? undefined : response?.note;
    if (kind === 'gate' || kind === 'running') return undefined;
    return (calls.length === 1 && calls[0]?.call.note) || pendingResponse?.note;
  }
}
