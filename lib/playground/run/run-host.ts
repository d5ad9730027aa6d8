import type { ToolCallBlock } from '#machines/loop/context.ts';
import { isShellCall } from '#machines/tools/registry.ts';
import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import type { HostStopReason, ModelResponse, ToolCall, ToolResult } from '#machines/types/events.ts';
import type { ModelRequest, ModelResponse as Completion } from '../model/types.ts';
import { buildRequest, convertCompletion } from './conversation.ts';
import { createAbortedResponse } from './interruption.ts';
import type { SessionLog } from './session-log.ts';
import { executeToolCall } from './tools.ts';
import type { Draft, RunPolicy, RunServices } from './types.ts';

/**
 * The model, gate, tools and limits of one run, for whichever loop drives it. No method rejects. The loop records its
 * own events in `log`, and the host records `gate_ask` and `tool_run`.
 */
export class RunHost {
  readonly log: SessionLog;
  /** The call that waits for `answerGate`. */
  gatedCall?: ToolCall;
  /** The latest model call as the client ended it, for a loop that parses responses and errors itself. */
  lastOutcome: { completion?: Completion; error?: unknown } = {};
  readonly #services: RunServices;
  readonly getPolicy: () => RunPolicy;
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  #resolveGate?: (isApproved: boolean) => void;

  constructor(log: SessionLog, services: RunServices, getPolicy: () => RunPolicy) {
    this.log = log;
    this.#services = services;
    this.getPolicy = getPolicy;
  }

  /** Streams the response of the latest turn. `request` defaults to the conversation in `log`. */
  async requestResponse(request?: ModelRequest): Promise<ModelResponse> {
    const { log, signal } = this;
    const { modelName: model, client, describeError } = this.#services;
    const turn = log.trace.turns.length;
    if (signal.aborted) return createAbortedResponse();
    let draft: Draft = { text: '', thinking: '' };
    const appendTo = (field: keyof Draft) => (fragment: string) => {
      if (!signal.aborted) log.setDraft((draft = { ...draft, [field]: draft[field] + fragment }));
    };
    try {
      const completion = await client.streamResponse(request ?? buildRequest(log.record, log.trace), {
        signal,
        onText: appendTo('text'),
        onThinking: appendTo('thinking'),
      });
      signal.throwIfAborted();
      this.lastOutcome = { completion };
      for (const [index, { id }] of completion.calls.entries())
        log.record.wireIds[`${turn}.${index + 1}`] = id;
      return { ...convertCompletion(completion, turn), model };
    } catch (error) {
      this.lastOutcome = { error };
      const response = { ...createAbortedResponse(draft), model };
      return signal.aborted ? response : { ...response, stopReason: 'error', error: describeError(error) };
    }
  }

  /** Resolves to `undefined` if `call` may run. */
  async checkGate(call: ToolCall): Promise<ToolCallBlock | undefined> {
    const { gate, gatePattern } = this.getPolicy();
    if (
      gate === 'rule' &&
      gatePattern &&
      isShellCall(call) &&
      String(call.args.command).includes(gatePattern)
    )
      return { reason: `Blocked: commands that contain "${gatePattern}" are not allowed.` };
    if (gate !== 'ask' || this.signal.aborted) return undefined;
    const answer = new Promise<boolean>((resolve) => (this.#resolveGate = resolve));
    this.gatedCall = call;
    this.log.appendEvent({ type: 'gate_ask', id: call.id }, 'batch.atGate');
    return (await answer) ? undefined : { reason: 'Blocked by user' };
  }

  answerGate(isApproved: boolean) {
    this.gatedCall = undefined;
    this.#resolveGate?.(isApproved);
  }

  /** Runs `call` on the files as the recorded results left them, so record each `tool_end` before the next call. */
  executeToolCall(call: ToolCall): Promise<ToolResult> {
    const { record, trace } = this.log;
    const { fileMap } = getFileSnapshot(record.workspace.files, trace);
    this.log.appendEvent({ type: 'tool_run', id: call.id });
    return executeToolCall(call, fileMap, this.#services.runCommand, this.signal);
  }

  /** Call this before each further model call. */
  findExceededLimit(): HostStopReason | undefined {
    const { maxTurns, maxTokens } = this.getPolicy();
    const { modelCallCount, inputTokens, outputTokens } = this.log.getRunUsage();
    if (modelCallCount >= maxTurns) return 'steps';
    return inputTokens + outputTokens >= maxTokens ? 'cost' : undefined;
  }

  abort() {
    this.#controller.abort();
    this.answerGate(false);
  }
}
