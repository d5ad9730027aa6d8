import type { Trace } from '../trace/trace.ts';
import type { ToolCall, UserMessage } from '../types/events.ts';
import {
  DEFAULT_MODEL_DURATION_MS,
  type Offer,
  type Reply,
  type RunScript,
  type ScriptedCall,
  type ScriptedTurn,
} from '../types/run-script.ts';
import type { PendingResponse } from './environment.ts';

/** Escape returns queued messages to the editor as paragraphs, so one message may contain several offers. */
const delimitParagraphs = (text: string) => `\n\n${text.trim()}\n\n`;

const isClosingAnswer = (turn?: ScriptedTurn) => turn?.calls.length === 0 && !turn.error;

/** Replaces `{n}` in the text and the arguments of `turn` with `iteration`. */
export function interpolateIteration<Turn extends { text?: string; calls: Pick<ScriptedCall, 'args'>[] }>(
  turn: Turn,
  iteration: number,
): Turn {
  function interpolate<T>(value: T): T {
    const json = JSON.stringify(value ?? null);
    return json.includes('{n}') ? JSON.parse(json.replaceAll('{n}', `${iteration}`)) : value;
  }
  return {
    ...turn,
    text: interpolate(turn.text),
    calls: turn.calls.map((call) => ({ ...call, args: interpolate(call.args) })),
  };
}

/** Generates responses from a run's turns, and switches to a reply when an offered message is delivered. */
export class ScriptedModel {
  /** The reply given to each offered message so far. */
  readonly replies = new Map<Offer, Reply>();
  /** The number of the turn in which each turn id was first played. */
  readonly turnNumbersById = new Map<string, number>();
  readonly #run: RunScript;
  readonly #trace: Trace;
  /** Indexed by `ToolCall.scriptIndex`. */
  readonly #scriptedCalls: ScriptedCall[] = [];
  /** In reverse order, so that taking the next turn is O(1). */
  #remainingTurns: ScriptedTurn[];
  /** Turns that answer a message before the script resumes, in reverse order. */
  #replyTurns: ScriptedTurn[] = [];
  #repeatedTurns: ScriptedTurn[];
  #iterationCount = 0;
  #processedMessageCount = 0;
  /** After a blocked call, the files may be in a state that no reply was written for. */
  #hasDiverged = false;
  #lastTurn?: { turn: ScriptedTurn; turnNumber: number; sourceStack: ScriptedTurn[] };

  constructor(run: RunScript, trace: Trace) {
    this.#run = run;
    this.#trace = trace;
    this.#remainingTurns = run.turns.toReversed();
    this.#repeatedTurns = run.repeat ?? [];
  }

  /** Returns the script entry from which `call` was generated, or `undefined` for a call of another origin. */
  findScriptedCall({ scriptIndex }: ToolCall): ScriptedCall | undefined {
    return scriptIndex === undefined ? undefined : this.#scriptedCalls[scriptIndex];
  }

  generateResponse(): PendingResponse {
    const turnNumber = this.#trace.turns.length;
    this.#reconcileLastTurn();
    const newMessages = this.#trace.messages
      .slice(this.#processedMessageCount)
      .flatMap((message) => (message.role === 'user' ? [message.message] : []));
    this.#processedMessageCount = this.#trace.messages.length;
    const unansweredMessages = newMessages.filter(
      (message) =>
        message.via !== 'rule' && !this.#isScriptedMessage(message) && !this.#applyReplies(message),
    );
    // Continuing the previous task would look like an answer to the new prompt.
    const hasUnansweredPrompt = unansweredMessages.some(({ via }) => via === 'prompt');
    const turn = hasUnansweredPrompt ? undefined : this.#takeNextTurn(turnNumber);
    const calls = (turn?.calls ?? []).map((call, index): ToolCall => ({
      id: `${turnNumber}.${index + 1}`,
      tool: call.tool,
      args: call.args,
      label: call.label,
      beat: call.beat,
      note: call.note,
      scriptIndex: this.#scriptedCalls.push(call) - 1,
    }));
    return {
      durationMs: turn?.durationMs ?? DEFAULT_MODEL_DURATION_MS,
      response: {
        text: turn?.text ?? '',
        thinking: turn?.thinking,
        calls,
        stopReason: turn?.stopReason ?? (calls.length > 0 ? 'toolUse' : 'stop'),
        error: turn?.error,
        beat: turn?.beat,
        note: turn?.note,
        malformedText: turn?.malformedText,
        isFallback: !turn,
        givesUp: turn?.givesUp,
        unansweredMessageIds: unansweredMessages.map(({ id }) => id),
      },
    };
  }

  #isScriptedMessage(message: UserMessage): boolean {
    const firstMessage = this.#trace.messages[0];
    if (firstMessage?.role === 'user' && firstMessage.message.id === message.id) return true;
    const nextTurn = this.#remainingTurns.at(-1);
    return message.text === (nextTurn?.steer ?? nextTurn?.followUp);
  }

  /** Requeues what was aborted in the last turn and changed no file, or switches to a blocked call's `ifBlocked`. */
  #reconcileLastTurn() {
    if (!this.#lastTurn) return;
    const { turn, turnNumber, sourceStack } = this.#lastTurn;
    const { response, calls = [] } = this.#trace.turns[turnNumber - 1] ?? {};
    this.#lastTurn = undefined;
    const blockedRecord = calls.find(({ result }) => result?.cause === 'blocked');
    const abortedCalls = calls
      .filter(({ result }) => result?.cause === 'aborted' && !result.changes?.length)
      .flatMap(({ call }) => this.findScriptedCall(call) ?? []);
    if (blockedRecord) {
      this.#hasDiverged = true;
      this.#replyTurns = [];
      this.#replaceRemainingTurns(0, this.findScriptedCall(blockedRecord.call)?.ifBlocked ?? []);
    } else if (response?.stopReason === 'aborted') sourceStack.push(turn);
    else if (abortedCalls.length > 0) sourceStack.push({ ...turn, calls: abortedCalls });
    else if (turn.id && !this.turnNumbersById.has(turn.id)) this.turnNumbersById.set(turn.id, turnNumber);
  }

  /** Applies a reply for each offer that `message` contains. Returns whether any applied. */
  #applyReplies(message: UserMessage): boolean {
    const offers = this.#run.offers.filter((offer) =>
      delimitParagraphs(message.text).includes(delimitParagraphs(offer.text)),
    );
    return offers
      .map((offer) => (this.replies.has(offer) ? this.#repeatReply(offer) : this.#applyReply(offer)))
      .includes(true);
  }

  /** Handles a resent `offer`: continues with the pending turns or, after the script's end, gives a closing answer. */
  #repeatReply(offer: Offer): boolean {
    if (this.#hasDiverged) return false;
    if (this.#replyTurns.length + this.#remainingTurns.length + this.#repeatedTurns.length > 0) return true;
    const answer = this.replies.get(offer)?.turns.at(-1);
    // A later reply may have invalidated `answer`.
    const text = [...this.replies.keys()].at(-1) === offer ? answer?.text : offer.repeatAnswer;
    if (!answer || !text || !isClosingAnswer(answer)) return false;
    this.#replyTurns.push({ ...answer, text, note: undefined });
    return true;
  }

  #applyReply(offer: Offer): boolean {
    const findTurnIndex = (id: string) => this.#remainingTurns.findLastIndex((turn) => turn.id === id);
    const reply = offer.replies.find(
      ({ beforeTurnId }) =>
        beforeTurnId === undefined ||
        (!this.turnNumbersById.has(beforeTurnId) && findTurnIndex(beforeTurnId) !== -1),
    );
    if (!reply || this.#hasDiverged) return false;
    this.replies.set(offer, reply);
    if (reply.resumesScript) this.#replyTurns.push(...reply.turns.toReversed());
    else {
      const keptCount = reply.beforeTurnId
        ? this.#remainingTurns.length - 1 - findTurnIndex(reply.beforeTurnId)
        : 0;
      this.#replaceRemainingTurns(keptCount, reply.turns);
    }
    return true;
  }

  /** Keeps the next `keptCount` turns and replaces the rest with `turns`. */
  #replaceRemainingTurns(keptCount: number, turns: ScriptedTurn[]) {
    const keptTurns = this.#remainingTurns.slice(this.#remainingTurns.length - keptCount);
    this.#remainingTurns = [...turns.toReversed(), ...keptTurns];
    this.#repeatedTurns = [];
  }

  #takeNextTurn(turnNumber: number): ScriptedTurn | undefined {
    if (this.#remainingTurns.length === 0 && this.#repeatedTurns.length > 0) {
      const iteration = ++this.#iterationCount;
      this.#remainingTurns = this.#repeatedTurns
        .map((turn) => interpolateIteration(turn, iteration))
        .reverse();
    }
    // A reply's closing answer would end the run while other turns remain.
    while (
      isClosingAnswer(this.#replyTurns.at(-1)) &&
      this.#replyTurns.length + this.#remainingTurns.length > 1
    )
      this.#replyTurns.pop();
    const sourceStack = this.#replyTurns.length > 0 ? this.#replyTurns : this.#remainingTurns;
    const turn = sourceStack.pop();
    if (turn) this.#lastTurn = { turn, turnNumber, sourceStack };
    return turn;
  }
}
