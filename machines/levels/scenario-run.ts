import { createFileMap } from '../types/file-map.ts';
import { Batch } from './batch.ts';
import {
  countRequestTokens,
  getMessageText,
  validateRequest,
  type ChatMessage,
  type ChatRequest,
} from './chat.ts';
import { quoteValue, ScenarioFailure } from './failure.ts';
import { ScriptedProvider, type HttpResponse } from './provider.ts';
import { RetryPolicy } from './retry-policy.ts';
import type { Scenario, StopReason } from './scenario.ts';

/** A loop may learn of an overflow from the provider, and shorten its request this many times. */
const MAX_OVERFLOW_COUNT = 3;
const MAX_SUMMARY_COUNT = 10;

/** How a call of the learner's function ended. */
export type LoopEnding = { value: unknown } | { error: string; line?: number; isProviderError: boolean };

const hasText = (messages: ChatMessage[], text: string, role?: string) =>
  messages.some((message) => (!role || message.role === role) && getMessageText(message).includes(text));

/** Each paragraph of a scenario's steering message or follow-up is queued as a message of its own. */
const splitQueuedMessages = (text: string) => text.split('\n\n');

/** Observes a loop in one scenario. Each method throws a `ScenarioFailure` when the loop departs from the expected behaviour. */
export class ScenarioRun {
  readonly provider: ScriptedProvider;
  readonly scenario: Scenario;
  requestCount = 0;
  prompt: string;
  readonly #fileMap: Map<string, string>;
  readonly #retryPolicy = new RetryPolicy();
  /** The last response's calls, until a request has carried their results. */
  #batch?: Batch;
  readonly #answeredCallIds: string[] = [];
  readonly #takenMessages = new Set<object>();
  #lastText = '';
  #isClosingAnswer = false;
  #isCutOff = false;
  #isBatchRecorded = false;
  #isAborted = false;
  #runResponseCount = 0;
  #overflow?: { count: number; tokens: number };
  #summaryCount = 0;

  constructor(scenario: Scenario, seed: number) {
    this.scenario = scenario;
    this.prompt = scenario.prompt;
    this.provider = new ScriptedProvider(scenario, seed);
    this.#fileMap = createFileMap(scenario.files);
    this.provider.recorder.startRun(this.prompt);
  }

  get isAborted() {
    return this.#isAborted;
  }

  executeTool(name: string, args: unknown) {
    const batch = this.#batch ?? new Batch([], this.#fileMap);
    const result = batch.executeCall(name, args);
    this.#isAborted ||= batch.isAborted;
    return result;
  }

  confirmCall = (name: string, args: unknown) => this.#batch?.confirmCall(name, args) ?? true;

  recordWait(durationMs: number) {
    this.#retryPolicy.recordWait(durationMs);
    this.provider.recorder.advanceClock(durationMs);
  }

  /** A steering message arrives during the batch before its turn. A follow-up is queued from the first response on. */
  takeMessages(via: 'steer' | 'followUp'): string[] {
    const { responseCount, nextTurn } = this.provider;
    const isSteeringDue = this.#isClosingAnswer || this.#batch?.hasStarted;
    const candidates =
      via === 'steer'
        ? isSteeringDue
          ? [nextTurn]
          : []
        : responseCount > 0
          ? this.scenario.turns.slice(responseCount)
          : [];
    const message = candidates.find((turn) => turn?.userMessage?.via === via)?.userMessage;
    if (!message || this.#takenMessages.has(message)) return [];
    this.#takenMessages.add(message);
    return splitQueuedMessages(message.text);
  }

  handleRequest(body: unknown): HttpResponse {
    const { provider } = this;
    this.requestCount++;
    const requestError = validateRequest(body);
    const request = body as ChatRequest;
    const isSummaryRequest =
      !requestError &&
      this.scenario.contextWindow !== undefined &&
      provider.responseCount > 0 &&
      !request.tools?.length;
    this.recordBatch(Array.isArray(request?.messages) && !isSummaryRequest ? request.messages : undefined);
    provider.recorder.startTurn();
    if (requestError) {
      provider.sendError(body, { status: 400 }, { message: requestError.apiMessage });
      throw new ScenarioFailure(requestError.key, requestError.values);
    }
    try {
      return this.#answerRequest(request, isSummaryRequest);
    } catch (error) {
      provider.recordUnansweredRequest(request);
      throw error;
    }
  }

  #answerRequest(request: ChatRequest, isSummaryRequest: boolean): HttpResponse {
    const { provider } = this;
    this.#verifyRequestIsDue();
    const [tokens, window = Infinity] = [countRequestTokens(request), this.scenario.contextWindow];
    if (tokens > window) {
      this.#overflow = { count: (this.#overflow?.count ?? 0) + 1, tokens };
      if (this.#overflow.count > MAX_OVERFLOW_COUNT)
        throw new ScenarioFailure('contextOverflow', { tokens, window });
      const message = `The context window is ${window} tokens, and this request has ${tokens}.`;
      return provider.sendError(request, { status: 400 }, { code: 'context_length_exceeded', message });
    }
    if (isSummaryRequest && ++this.#summaryCount <= MAX_SUMMARY_COUNT)
      return provider.sendText(request, `The task is: ${this.scenario.prompt} Work on it has begun.`);
    this.#overflow = undefined;
    this.#verifyMessages(request);

    const error = provider.takeError();
    this.#retryPolicy.recordResponse(error);
    if (error) return provider.sendError(request, error);
    this.#isCutOff = Boolean(provider.nextTurn?.isCutOff);
    const { response, issuedCalls, text } = provider.sendNextTurn(request);
    this.#runResponseCount++;
    this.#summaryCount = 0;
    this.#batch = new Batch(issuedCalls, this.#fileMap);
    this.#isBatchRecorded = false;
    this.#isClosingAnswer = issuedCalls.length === 0;
    this.#lastText = text || this.#lastText;
    return response;
  }

  #verifyRequestIsDue() {
    const { maxTurns, repeatLimit = Infinity } = this.scenario;
    const { nextTurn } = this.provider;
    if (this.#isAborted) throw new ScenarioFailure('requestAfterAbort');
    if (!nextTurn || (nextTurn.userMessage?.via === 'prompt' && this.#runResponseCount > 0))
      throw new ScenarioFailure('requestAfterEnd');
    if (this.#runResponseCount >= repeatLimit)
      throw new ScenarioFailure('repeatUnchecked', { limit: repeatLimit });
    if (this.#runResponseCount >= maxTurns)
      throw new ScenarioFailure('stepLimitExceeded', { limit: maxTurns });
    this.#retryPolicy.verifyRequest();
  }

  #verifyMessages({ messages, tools }: ChatRequest) {
    const { nextTurn, responseCount, recorder } = this.provider;
    const mayOmitHistory = this.scenario.contextWindow !== undefined;
    if (!tools?.length) throw new ScenarioFailure('noTools');
    for (const prompt of [this.scenario.prompt, this.prompt])
      if (!hasText(messages, prompt, mayOmitHistory ? undefined : 'user'))
        throw new ScenarioFailure('noPrompt', { prompt: quoteValue(prompt) });

    const sentIds = new Set(messages.map(({ tool_call_id: id }) => id));
    const lostId = this.#answeredCallIds.find((id) => !sentIds.has(id));
    if (lostId && !mayOmitHistory) throw new ScenarioFailure('historyLost', { id: lostId });
    const { via, text = '' } = nextTurn?.userMessage ?? {};
    const batch = this.#batch;
    // A loop may discard a response that was cut off or aborted, and ask again.
    const isDiscarded =
      (this.#isCutOff || batch?.isAborted) && !batch?.calls.some(({ apiId }) => sentIds.has(apiId));
    if (batch && !isDiscarded) {
      batch.verifyResults(messages, this.#isCutOff || batch.isAborted || via === 'steer');
      this.#answeredCallIds.push(...batch.calls.map(({ apiId }) => apiId));
    }
    this.#batch = undefined;

    const laterTurns = this.scenario.turns.slice(responseCount + 1);
    const earlyMessage = laterTurns.find(
      ({ userMessage }) =>
        userMessage?.via === 'followUp' &&
        splitQueuedMessages(userMessage.text).some((part) => hasText(messages, part)),
    );
    if (earlyMessage) throw new ScenarioFailure('followUpEarly');
    if (via !== 'steer' && via !== 'followUp') return;
    const missingText = splitQueuedMessages(text).find((part) => !hasText(messages, part, 'user'));
    if (missingText !== undefined)
      throw new ScenarioFailure(via === 'steer' ? 'steeringMissing' : 'followUpMissing', {
        text: quoteValue(missingText),
      });
    if (!this.#retryPolicy.lastError) recorder.recordUserMessage(text, via);
  }

  /** Adds the last batch to the trace, once. */
  recordBatch(messages?: ChatMessage[]) {
    if (!this.#isBatchRecorded) this.#batch?.recordResults(this.provider.recorder, messages);
    this.#isBatchRecorded = true;
  }

  /** Checks how the function ended. Returns whether the scenario continues with another `prompt`. */
  finishRun(ending: LoopEnding): boolean {
    this.#verifyEnding(ending);
    const { nextTurn, recorder } = this.provider;
    if (nextTurn?.userMessage?.via !== 'prompt' || this.#retryPolicy.lastError) return false;
    this.recordBatch();
    recorder.endRun();
    this.prompt = nextTurn.userMessage.text;
    recorder.startRun(this.prompt);
    this.#isAborted = false;
    this.#isClosingAnswer = false;
    this.#runResponseCount = 0;
    return true;
  }

  #verifyEnding(ending: LoopEnding) {
    if ('error' in ending && !ending.isProviderError)
      throw new ScenarioFailure(ending.line ? 'exceptionAtLine' : 'exception', {
        error: ending.error,
        line: ending.line ?? 0,
      });
    if (this.#overflow)
      throw new ScenarioFailure('contextOverflow', {
        tokens: this.#overflow.tokens,
        window: this.scenario.contextWindow ?? 0,
      });
    const value = 'value' in ending ? ending.value : undefined;
    const { text, reason = 'done' }: { text?: unknown; reason?: unknown } =
      typeof value === 'object' && value ? value : { text: value };
    const { lastError } = this.#retryPolicy;
    if (lastError) {
      this.#retryPolicy.verifyGivingUp(lastError);
      if ('value' in ending && reason !== 'error')
        throw new ScenarioFailure('errorHidden', { status: lastError.status });
      return;
    }
    if (this.#runResponseCount === 0) throw new ScenarioFailure('noRequest');
    const expectedReason = this.#getExpectedReason(reason);
    if (reason !== expectedReason)
      throw new ScenarioFailure('wrongReason', { expected: expectedReason, actual: quoteValue(value) });
    if (this.#lastText && !(typeof text === 'string' && text.includes(this.#lastText)))
      throw new ScenarioFailure('wrongText', {
        expected: quoteValue(this.#lastText),
        actual: quoteValue(text),
      });
  }

  /** Throws if the loop had no reason to stop. */
  #getExpectedReason(actualReason: unknown): StopReason {
    const { via, text } = this.provider.nextTurn?.userMessage ?? {};
    if (this.#isAborted) return 'aborted';
    if (this.#isClosingAnswer && (via === undefined || via === 'prompt')) return 'done';
    if (this.#runResponseCount >= this.scenario.maxTurns) return 'step_limit';
    if (this.#isClosingAnswer)
      throw new ScenarioFailure(via === 'steer' ? 'steeringMissing' : 'followUpMissing', {
        text: quoteValue(text),
      });
    if (
      this.scenario.repeatLimit !== undefined &&
      this.provider.responseCount > this.scenario.turns.length + 1
    )
      return 'repeat';
    throw actualReason === 'done'
      ? new ScenarioFailure('returnedEarly')
      : new ScenarioFailure('stoppedEarly', { reason: quoteValue(actualReason) });
  }
}
