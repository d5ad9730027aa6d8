import { STATE_BY_EVENT } from '../trace/event-states.ts';
import { Trace } from '../trace/trace.ts';
import type { HostEvent, LoopEvent, ModelResponse, ToolResult, UserMessage } from '../types/events.ts';
import { DEFAULT_MODEL_DURATION_MS, DEFAULT_TOOL_DURATION_MS } from '../types/run-script.ts';

/** Builds the trace of a learner's loop from what the provider and the tools observe, on a virtual clock. */
export class TraceRecorder {
  readonly trace = new Trace();
  /** By event index: the line of the learner's file that caused the event. */
  readonly eventLines: Record<number, number> = {};
  #timeMs = 0;
  #runCount = 0;
  #messageCount = 0;
  #isTurnOpen = false;

  advanceClock(durationMs: number) {
    this.#timeMs += durationMs;
  }

  startRun(prompt: string) {
    this.#emit({ type: 'agent_start', run: ++this.#runCount });
    this.startTurn();
    this.recordUserMessage(prompt, 'prompt');
  }

  /** Does nothing if the current turn has no response yet. */
  startTurn() {
    if (this.#isTurnOpen && !this.trace.turns.at(-1)?.response) return;
    this.#endTurn();
    this.#emit({ type: 'turn_start', turn: this.trace.turns.length + 1 });
    this.#isTurnOpen = true;
  }

  recordUserMessage(text: string, via: UserMessage['via']) {
    this.#emit({ type: 'user_message', message: { id: ++this.#messageCount, text, via } });
  }

  /** Records a request that gets no response. */
  recordRequest(line?: number) {
    const pendingResponse: ModelResponse = { text: '', calls: [], stopReason: 'stop' };
    this.#emit({ type: 'assistant_start', turn: this.trace.turns.length, pendingResponse }, line);
  }

  recordResponse(response: ModelResponse, line?: number) {
    const turn = this.trace.turns.length;
    this.#emit({ type: 'assistant_start', turn, pendingResponse: response }, line);
    this.advanceClock(response.stopReason === 'error' ? 0 : DEFAULT_MODEL_DURATION_MS);
    this.#emit({ type: 'assistant_end', turn, response }, line);
  }

  /** `isSent` is whether the loop put a result for the call into its next request. */
  recordCall(
    id: string,
    result: ToolResult,
    { wasExecuted, isSent, line }: { wasExecuted: boolean; isSent: boolean; line?: number },
  ) {
    this.#emit({ type: 'tool_start', id }, line);
    if (wasExecuted) {
      this.#emit({ type: 'tool_run', id }, line);
      this.advanceClock(DEFAULT_TOOL_DURATION_MS.tool);
    }
    this.#emit({ type: 'tool_end', id, result }, line);
    if (isSent) this.#emit({ type: 'tool_result', id });
  }

  endRun(stoppedBy?: 'grader') {
    if (this.trace.turns.at(-1)?.response) this.#endTurn();
    this.#isTurnOpen = false;
    this.#emit({ type: 'agent_end', run: this.#runCount, stoppedBy });
  }

  #endTurn() {
    if (this.#isTurnOpen) this.#emit({ type: 'turn_end', turn: this.trace.turns.length });
    this.#isTurnOpen = false;
  }

  #emit(event: LoopEvent | HostEvent, line?: number) {
    if (line !== undefined) this.eventLines[this.trace.events.length] = line;
    this.trace.appendEvent({ ...event, state: STATE_BY_EVENT[event.type] ?? 'idle', timeMs: this.#timeMs });
  }
}
