import type { DriverMessage } from '#machines/levels/grader.ts';
import { LOOP_FILE_NAMES } from '#machines/levels/scenario.ts';
import { chatCompletionsFormat } from '#machines/provider/chat-completions/format.ts';
import { RequestError } from '#machines/provider/request-error.ts';
import { getArgumentError } from '#machines/tools/arguments.ts';
import { EXERCISE_TOOLS } from '#machines/tools/exercise-tools.ts';
import { isShellCall } from '#machines/tools/registry.ts';
import type { ToolCall, UserMessage } from '#machines/types/events.ts';
import type { ownLoopStrings } from '../../i18n/own-loop.ts';
import type { Translate } from '../../i18n/translator.ts';
import { buildRequest, TOOL_SCHEMAS } from '../run/conversation.ts';
import type { RunHost } from '../run/run-host.ts';
import { PENDING_RESPONSE } from '../run/session-log.ts';
import type { LoopDriver } from '../run/session.ts';
import { getErrorMessage } from '../run/tools.ts';
import { getCallName, type LoopReplay, type LoopSuspension } from './replay.ts';
import { createCompletionResponse, createErrorResponse } from './responses.ts';
import { TurnRecorder, type RunEnding } from './turn-recorder.ts';

export interface OwnLoop extends Pick<LoopReplay, 'language' | 'code'> {
  /** Runs `replay` in the worker. */
  replayLoop: (replay: LoopReplay, signal: AbortSignal) => Promise<LoopSuspension>;
  t: Translate<keyof typeof ownLoopStrings.texts>;
}

/** The APIs do not all report a model's window, so the loop learns of a smaller one from an overflow error. */
const CONTEXT_WINDOW_TOKENS = 128_000;
/** Between two model calls. It ends a loop that only polls its queues. */
const MAX_HOST_CALL_COUNT = 300;

const sleep = (durationMs: number, signal: AbortSignal) =>
  new Promise<void>((resolve) =>
    AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(durationMs))]).addEventListener('abort', () =>
      resolve(),
    ),
  );

/** One run of a learner's loop. It answers each host call, and then replays the loop with one more reply. */
class OwnLoopRun {
  readonly #host: RunHost;
  readonly #loop: OwnLoop;
  readonly #recorder: TurnRecorder;
  readonly #start: object;
  /** By call id: why the gate blocked the call, or undefined if it approved. */
  readonly #blockReasons = new Map<string, string | undefined>();
  #hostCallCount = 0;
  #ending?: RunEnding;

  constructor(host: RunHost, prompt: UserMessage, loop: OwnLoop) {
    const [system, ...history] = buildRequest(host.log.record, host.log.trace).messages;
    this.#host = host;
    this.#loop = loop;
    this.#start = {
      systemPrompt: system?.text,
      history: chatCompletionsFormat.serializeMessages(history),
      prompt: prompt.text,
      isNewSession: true,
      maxTurns: host.getPolicy().maxTurns,
      contextWindow: CONTEXT_WINDOW_TOKENS,
      schemas: TOOL_SCHEMAS.map((tool) => ({ type: 'function', function: tool })),
    };
    this.#recorder = new TurnRecorder(host.log, prompt, loop.t('unansweredCall'));
  }

  async runToEnd() {
    const { language, code, replayLoop, t } = this.#loop;
    const { signal } = this.#host;
    const replies: LoopReplay['replies'] = [{ callName: 'start', value: this.#start }];
    try {
      while (!this.#ending && !signal.aborted) {
        const suspension = await replayLoop({ language, code, replies }, signal);
        if (signal.aborted) break;
        if ('failure' in suspension) this.#failRun(t(suspension.failure, { error: suspension.error ?? '' }));
        else if (++this.#hostCallCount > MAX_HOST_CALL_COUNT) this.#failRun(t('endless'));
        else
          replies.push({
            callName: getCallName(suspension.message),
            value: await this.#answerCall(suspension.message),
          });
      }
    } catch (error) {
      this.#failRun(getErrorMessage(error));
    }
    this.#recorder.endRun(this.#ending ?? {});
  }

  #failRun(text: string) {
    this.#ending = { failure: { label: LOOP_FILE_NAMES[this.#loop.language], text } };
  }

  async #answerCall(message: DriverMessage): Promise<unknown> {
    switch (message.type) {
      case 'request':
        return this.#requestResponse(message.body);
      case 'tool':
        return this.#executeTool(this.#recorder.startCall(message.name, message.args));
      case 'confirm': {
        const call = this.#recorder.startCall(message.name, message.args);
        return !call || !(await this.#checkGate(call));
      }
      case 'steering':
        return this.#recorder.takeMessages('steer');
      case 'followUp':
        return this.#recorder.takeMessages('followUp');
      case 'wait':
        return sleep(message.durationMs, this.#host.signal);
      case 'end': {
        const { ending } = message;
        this.#ending = {};
        if ('error' in ending) {
          const { error, line } = ending;
          this.#failRun(this.#loop.t(line ? 'exceptionAtLine' : 'exception', { error, line: line ?? 0 }));
        }
      }
    }
  }

  async #requestResponse(body: unknown) {
    const host = this.#host;
    let request;
    try {
      request = chatCompletionsFormat.parseRequest({ ...Object(body), model: 'live' });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      return chatCompletionsFormat.serializeError({ status: 400, message: error.message });
    }
    const { messages, tools } = request;
    const stoppedBy = host.findExceededLimit();
    if (stoppedBy) return void (this.#ending = { stoppedBy, messages });
    this.#hostCallCount = 0;
    this.#recorder.openTurn(messages);
    const turn = host.log.trace.turns.length;
    host.log.appendEvent({ type: 'assistant_start', turn, pendingResponse: PENDING_RESPONSE });
    const response = await host.requestResponse({ messages, tools });
    host.log.appendEvent({ type: 'assistant_end', turn, response });
    const { completion, error } = host.lastOutcome;
    return completion
      ? createCompletionResponse(completion, response.model ?? '', turn)
      : createErrorResponse(error, response.error);
  }

  async #checkGate(call: ToolCall) {
    if (!this.#blockReasons.has(call.id))
      this.#blockReasons.set(call.id, (await this.#host.checkGate(call))?.reason);
    return this.#blockReasons.get(call.id);
  }

  /** The reader's gate applies even if the loop did not call `confirm`. A failed command does not throw. */
  async #executeTool(call?: ToolCall) {
    const tool = call && EXERCISE_TOOLS.get(call.tool);
    if (!call || !tool) return { text: this.#loop.t('unknownCall'), throws: true };
    const argumentError = getArgumentError(call.tool, tool, call.args);
    const rejection = argumentError ?? (await this.#checkGate(call));
    const result = rejection
      ? { text: rejection, isError: true, cause: argumentError ? ('refused' as const) : ('blocked' as const) }
      : await this.#host.executeToolCall(call);
    this.#recorder.endCall(call.id, result);
    return { text: result.text, throws: result.isError && (Boolean(rejection) || !isShellCall(call)) };
  }
}

/** The run reads its queues from the log and its abort from `host.signal`, so its controls have nothing to do. */
export const createOwnLoopDriver =
  (loop: OwnLoop): LoopDriver =>
  (host, prompt) => {
    // `run_agent` always takes a prompt.
    prompt ??= { id: host.log.trace.deliveries.size + 1, via: 'prompt', text: loop.t('continuePrompt') };
    void new OwnLoopRun(host, prompt, loop).runToEnd();
    return { enqueueMessage() {}, clearQueues() {}, abort() {} };
  };
