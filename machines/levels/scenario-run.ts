import { findWireFormat } from '../provider/formats.ts';
import { RequestError } from '../provider/request-error.ts';
import { ScriptedProvider, type AcceptedRequest } from '../provider/scripted-provider.ts';
import type { HttpResponse, ProviderRequest } from '../provider/types.ts';
import { createFileMap } from '../types/file-map.ts';
import { Batch, type IssuedCall } from './batch.ts';
import { quoteValue, ScenarioFailure } from './failure.ts';
import { RULE_FACTORIES } from './rules/registry.ts';
import { hasText, parseEnding, type LoopEnding, type Rule } from './rules/rule.ts';
import { RunRecorder, type LoopRequest } from './run-recorder.ts';
import { RunState } from './run-state.ts';
import { splitQueuedMessages, type Scenario, type ScenarioTurn } from './scenario.ts';

/** Per turn. A further request without tools is graded as a request for the next turn. */
const MAX_SUMMARY_COUNT = 10;

/** Returns the messages of a rejected request, or `undefined` if it does not parse. */
function parseMessages({ path, body }: LoopRequest) {
  try {
    return findWireFormat(path)?.parseRequest(body).messages;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
  }
}

/** Plays the provider, the tools and the user in one scenario, and shows each action of the loop to the rules. */
export class ScenarioRun {
  readonly state: RunState;
  readonly recorder = new RunRecorder();
  requestCount = 0;
  readonly #provider: ScriptedProvider<ScenarioTurn>;
  readonly #rules: Rule[];
  readonly #fileMap: Map<string, string>;
  /** The indexes of the turns whose queued message the loop has taken. */
  readonly #takenIndexes = new Set<number>();
  #summaryCount = 0;

  constructor(scenario: Scenario, seed: number) {
    this.#provider = new ScriptedProvider(scenario, {
      contextWindowTokens: scenario.contextWindow,
      acceptsMalformedArguments: !scenario.parsesArguments,
      firstCallNumber: (seed % 90) + 1,
    });
    this.state = new RunState(scenario, this.#provider.nextTurn);
    this.#rules = RULE_FACTORIES.map((createRule) => createRule(this.state));
    this.#fileMap = createFileMap(scenario.files);
    this.recorder.startRun(scenario.prompt);
  }

  checkAbort(): boolean {
    for (const rule of this.#rules) rule.observeAbortCheck?.();
    return this.state.isAborted;
  }

  /** `throws` is set if the tool raises an exception with the result's text. A command that fails does not. */
  executeTool(name: string, args: unknown, line?: number, isConcurrent = false) {
    const call = this.state.batch.executeCall(name, args, this.#fileMap);
    call.line = line;
    for (const rule of this.#rules) rule.verifyExecution?.(call, isConcurrent);
    this.state.isAborted ||= Boolean(call.script.aborts);
    return { text: call.result.text, throws: call.result.isError && !call.script.recording };
  }

  /** Returns the user's answer at the gate. */
  confirmCall(name: string, args: unknown, line?: number): boolean {
    const call = this.state.batch.findCall(name, args);
    if (!call) return true;
    call.line = line;
    for (const rule of this.#rules) rule.verifyConfirmation?.(call);
    this.state.isAborted ||= call.script.confirm === 'abort';
    return call.script.confirm !== 'deny';
  }

  recordWait(durationMs: number) {
    for (const rule of this.#rules) rule.observeWait?.(durationMs);
    this.recorder.advanceClock(durationMs);
    this.state.isAborted ||= Boolean(this.state.errors.at(-1)?.aborts);
  }

  /** A steering message arrives during the batch before its turn. A follow-up is queued from the first response on. */
  takeMessages(via: 'steer' | 'followUp'): string[] {
    const { scenario, turnIndex, nextTurn, hasAnswered, batch } = this.state;
    const isDue = via === 'steer' ? hasAnswered || batch.executedCount > 0 : turnIndex > 0;
    const turns = via === 'steer' ? [nextTurn] : scenario.turns.slice(turnIndex);
    const offset = turns.findIndex((turn) => turn?.[via]);
    if (!isDue || offset === -1 || this.#takenIndexes.has(turnIndex + offset)) return [];
    this.#takenIndexes.add(turnIndex + offset);
    return splitQueuedMessages(turns[offset]?.[via]);
  }

  handleRequest(request: LoopRequest): HttpResponse {
    const { recorder, state } = this;
    this.requestCount++;
    const parsed = this.#provider.parseRequest(request);
    const isSummary = !parsed.error && this.#isSummaryRequest(parsed.request);
    const messages = parsed.error ? parseMessages(request) : parsed.request.messages;
    recorder.recordBatch(state.batch, isSummary ? undefined : messages);
    recorder.startTurn();
    if (parsed.error && parsed.error.key !== 'overflow') {
      recorder.recordError(request, parsed.httpResponse);
      throw new ScenarioFailure(parsed.error.key, parsed.error.values);
    }
    try {
      for (const rule of this.#rules) rule.verifyRequest?.();
      if (!parsed.error)
        return isSummary ? this.#sendSummary(request, parsed) : this.#sendTurn(request, parsed);
      state.overflowTokenCounts.push(Number(parsed.error.values.tokenCount));
      return recorder.recordError(request, parsed.httpResponse);
    } catch (error) {
      recorder.recordUnansweredRequest(request);
      throw error;
    }
  }

  #isSummaryRequest({ tools }: ProviderRequest): boolean {
    const { scenario, turnIndex } = this.state;
    const mayCompact = scenario.contextWindow !== undefined && turnIndex > 0;
    return mayCompact && tools.length === 0 && this.#summaryCount < MAX_SUMMARY_COUNT;
  }

  /** The summary quotes the prompt, and each queued message that the request contains. */
  #sendSummary(request: LoopRequest, accepted: AcceptedRequest): HttpResponse {
    const { scenario, deliveredTexts } = this.state;
    const quotedTexts = deliveredTexts.filter((text) => hasText(accepted.request.messages, text));
    const text = ['The task is:', scenario.prompt, ...quotedTexts, 'Work on it has begun.'].join(' ');
    this.#summaryCount++;
    return this.recorder.recordCompletion(request, this.#provider.sendTurn(accepted, { text, calls: [] }));
  }

  #sendTurn(request: LoopRequest, accepted: AcceptedRequest): HttpResponse {
    const { recorder, state } = this;
    const { nextTurn: turn, nextMessage } = state;
    state.overflowTokenCounts = [];
    for (const rule of this.#rules) rule.verifyTranscript?.(accepted.request);
    if (nextMessage && nextMessage.via !== 'prompt' && state.errors.length === 0) {
      recorder.recordUserMessage(nextMessage.text, nextMessage.via);
      state.deliveredTexts.push(...splitQueuedMessages(nextMessage.text));
    }
    const error = this.#provider.takeError();
    if (error) {
      state.errors.push(error);
      return recorder.recordError(request, this.#provider.sendError(accepted, error));
    }
    const sent = this.#provider.sendNextTurn(accepted);
    const calls = (turn?.calls ?? []).map((script, index): IssuedCall => {
      const apiId = sent.response.calls[index]?.id ?? '';
      const id = apiId.slice(accepted.format.callIdPrefix.length);
      return { apiId, script, call: { id, tool: script.tool, args: script.args } };
    });
    state.turnIndex++;
    state.responseCount++;
    state.lastTurn = turn;
    state.nextTurn = this.#provider.nextTurn;
    state.lastText = turn?.text || state.lastText;
    state.batch = new Batch(calls);
    state.errors = [];
    this.#summaryCount = 0;
    return recorder.recordCompletion(
      request,
      sent,
      calls.map(({ call }) => call),
    );
  }

  /** Checks how the function ended. Returns whether the scenario continues with another `prompt`. */
  finishRun(ending: LoopEnding): boolean {
    const { recorder, state } = this;
    const outcome = parseEnding(ending);
    if (!this.#rules.some((rule) => rule.verifyEnding?.(outcome)))
      throw outcome.reason === 'done'
        ? new ScenarioFailure('returnedEarly')
        : new ScenarioFailure(outcome.reason === 'repeat' ? 'falseRepeat' : 'stoppedEarly', {
            reason: quoteValue(outcome.reason),
          });
    if (state.nextMessage?.via !== 'prompt' || state.errors.length > 0) return false;
    state.prompt = state.nextMessage.text;
    state.isAborted = false;
    state.responseCount = 0;
    recorder.recordBatch(state.batch);
    recorder.endRun();
    recorder.startRun(state.prompt);
    return true;
  }
}
