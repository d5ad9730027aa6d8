import { Trace } from '../trace/trace.ts';
import type {
  HostEvent,
  LoopEvent,
  LoopStateName,
  ModelResponse,
  ToolResult,
  UserMessage,
} from '../types/events.ts';
import { DEFAULT_MODEL_DURATION_MS, DEFAULT_TOOL_DURATION_MS } from '../types/run-script.ts';

/** Builds the trace of a learner's loop from what the provider and the tools observe, on a virtual clock. */
export class TraceRecorder {
  readonly trace = new Trace();
  #timeMs = 0;
  #runCount = 0;
  #messageCount = 0;
  #isTurnOpen = false;

  advanceClock(durationMs: number) {
    this.#timeMs += durationMs;
  }

  startRun(prompt: string) {
    this.#emit({ type: 'agent_start', run: ++this.#runCount }, 'starting');
    this.startTurn();
    this.recordUserMessage(prompt, 'prompt');
  }

  /** Does nothing if the current turn has no response yet. */
  startTurn() {
    if (this.#isTurnOpen && !this.trace.turns.at(-1)?.response) return;
    this.#endTurn();
    this.#emit({ type: 'turn_start', turn: this.trace.turns.length + 1 }, 'openingTurn');
    this.#isTurnOpen = true;
  }

  recordUserMessage(text: string, via: UserMessage['via']) {
    this.#emit({ type: 'user_message', message: { id: ++this.#messageCount, text, via } }, 'delivering');
  }

  /** Records a request that gets no response. */
  recordRequest() {
    const pendingResponse: ModelResponse = { text: '', calls: [], stopReason: 'stop' };
    this.#emit({ type: 'assistant_start', turn: this.trace.turns.length, pendingResponse }, 'drafting');
  }

  recordResponse(response: ModelResponse) {
    const turn = this.trace.turns.length;
    this.#emit({ type: 'assistant_start', turn, pendingResponse: response }, 'drafting');
    this.advanceClock(response.stopReason === 'error' ? 0 : DEFAULT_MODEL_DURATION_MS);
    this.#emit({ type: 'assistant_end', turn, response }, 'responded');
  }

  /** `isSent` is whether the loop put a result for the call into its next request. */
  recordCall(
    id: string,
    result: ToolResult,
    { wasExecuted, isSent }: { wasExecuted: boolean; isSent: boolean },
  ) {
    this.#emit({ type: 'tool_start', id }, 'batch.announcing');
    if (wasExecuted) {
      this.#emit({ type: 'tool_run', id }, 'batch.running');
      this.advanceClock(DEFAULT_TOOL_DURATION_MS.tool);
    }
    this.#emit({ type: 'tool_end', id, result }, 'batch.callEnded');
    if (isSent) this.#emit({ type: 'tool_result', id }, 'batch.reporting');
  }

  endRun(stoppedBy?: 'grader') {
    if (this.trace.turns.at(-1)?.response) this.#endTurn();
    this.#isTurnOpen = false;
    this.#emit({ type: 'agent_end', run: this.#runCount, stoppedBy }, 'ending');
  }

  #endTurn() {
    if (this.#isTurnOpen) this.#emit({ type: 'turn_end', turn: this.trace.turns.length }, 'betweenTurns');
    this.#isTurnOpen = false;
  }

  #emit(event: LoopEvent | HostEvent, state: LoopStateName) {
    this.trace.appendEvent({ ...event, state, timeMs: this.#timeMs });
  }
}
