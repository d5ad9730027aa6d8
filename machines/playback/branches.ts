import type { ScheduledUserAction } from '../simulation/environment.ts';
import type { Offer, Reply, SimulationOptions, RunScript, ScriptedTurn } from '../types/run-script.ts';
import { applyUserAction } from './user-actions.ts';
import { Playback, type PlaybackSource } from './playback.ts';
import { getActionTrigger, type Step } from './steps.ts';
import { hasSideEffects, listExpiredReplies, TurnStateIndex } from './turn-states.ts';

/** `repeat` is simulated for at least this many passes, and for at least this many turns. */
const MIN_REPEAT_PASSES = 3;
const MIN_REPEAT_TURNS = 50;
/** The limit on the turns of all of a run's branches together. */
export const MAX_SIMULATED_TURNS = 100_000;

export class BranchLimitError extends Error {}

/** A branch that has not been simulated. `prompt` is sent after the user actions have ended the run. */
interface BranchPlan {
  moves: ScheduledUserAction[];
  prompt?: string;
  messageCount: number;
}

const PARALLEL: SimulationOptions = { mode: 'parallel' };

const listCalls = (turns: ScriptedTurn[]) => turns.flatMap(({ calls }) => calls);

/** Whether the files and the rest of the script are the same after `reply` as before it. */
const isReadOnlyReply = ({ resumesScript, turns }: Reply) =>
  resumesScript && !listCalls(turns).some(hasSideEffects);

/** How many turns to simulate of a branch that does not end. */
function computeTurnLimit({ turns, repeat = [], offers }: RunScript): number {
  const scripts = [turns, repeat, ...offers.flatMap(({ replies }) => replies.map((reply) => reply.turns))];
  const blockedTurns = listCalls(scripts.flat()).flatMap(({ ifBlocked = [] }) => ifBlocked);
  const repeatTurnCount = Math.max(MIN_REPEAT_TURNS, MIN_REPEAT_PASSES * repeat.length);
  return scripts.flat().length + blockedTurns.length + repeatTurnCount;
}

class BranchExplorer {
  #states = new TurnStateIndex();
  #visitedKeys = new Set<string>();
  #plans: BranchPlan[] = [];
  #plannedTurnCount = 0;
  #turnLimit: number;
  /** In a run with `repeat`, the learner's actions are tried up to the end of the second pass. */
  #lastActionTurn: number;
  readonly #stage: PlaybackSource;

  constructor(source: PlaybackSource) {
    this.#stage = source;
    const { turns, repeat } = source.run;
    this.#turnLimit = computeTurnLimit(source.run);
    this.#lastActionTurn = repeat ? turns.length + 2 * repeat.length : Infinity;
  }

  *generateBranches(): Generator<Playback> {
    const { run } = this.#stage;
    const base = this.#play(PARALLEL);
    this.#planAborts(base);
    this.#planMessages(base, 1);
    yield base;
    if (base.trace.turns.some(({ calls }) => calls.length > 1)) yield this.#play({ mode: 'sequential' });
    if (run.gate) yield this.#play({ ...PARALLEL, gate: 'rule' });
    yield* this.#generateDenials(base);
    // The loop also visits the plans that it appends.
    for (const { moves: userActions, prompt, messageCount } of this.#plans) {
      let playback = this.#play(PARALLEL, userActions);
      if (prompt !== undefined)
        playback = this.#advance(applyUserAction(playback, playback.lastStepIndex, 'prompt', prompt));
      const [reply] = playback.model.replies.values();
      if (messageCount === 1 && reply && !isReadOnlyReply(reply)) this.#planMessages(playback, 2);
      yield playback;
    }
  }

  #play(options: SimulationOptions, userActions: ScheduledUserAction[] = []): Playback {
    return this.#advance(new Playback(this.#stage, options, userActions));
  }

  #advance(playback: Playback): Playback {
    while (!playback.isComplete && playback.trace.turns.length <= this.#turnLimit)
      playback.simulateThrough(playback.steps.length);
    return playback;
  }

  /** Adds `plan`, unless an equivalent one with the same `key` exists. `turnCount` is its estimated length. */
  #addPlan(key: string, plan: BranchPlan, turnCount: number) {
    if (this.#visitedKeys.has(key)) return;
    this.#visitedKeys.add(key);
    this.#plans.push(plan);
    this.#plannedTurnCount += turnCount;
    if (this.#plannedTurnCount > MAX_SIMULATED_TURNS) throw new BranchLimitError();
  }

  /** Denies each call that has `ifBlocked`, and approves every other call. For goals, also approves every call. */
  *#generateDenials(base: Playback): Generator<Playback> {
    const approvals: ScheduledUserAction[] = [];
    for (const { call, turn } of base.trace.calls) {
      const triggerEvent = `gate_ask:${call.id}`;
      if (base.model.findScriptedCall(call)?.ifBlocked && turn <= this.#lastActionTurn) {
        let playback = this.#play({ ...PARALLEL, gate: 'ask' }, [
          ...approvals,
          { triggerEvent, action: 'deny' },
        ]);
        while (playback.isComplete && !playback.hasEnded)
          playback = this.#advance(applyUserAction(playback, playback.lastStepIndex, 'approve'));
        yield playback;
      }
      approvals.push({ triggerEvent, action: 'approve' });
    }
    if (this.#stage.run.goals.length > 0) yield this.#play({ ...PARALLEL, gate: 'ask' }, approvals);
  }

  /** A goal may need only an abort at the right step. */
  #planAborts(base: Playback) {
    if (this.#stage.run.goals.length === 0) return;
    const stateKeys = this.#states.listKeys(base);
    for (const step of base.steps) {
      const isAbortable = step.kind === 'drafting' || step.kind === 'running';
      if (!isAbortable || step.turn > this.#lastActionTurn) continue;
      const userActions = [{ ...getActionTrigger(step, 'escape'), action: 'escape' as const }];
      // A running tool keeps its changes, so the two kinds of step end in different states.
      this.#addPlan(
        `abort ${step.kind} ${stateKeys[step.turn - 1]}`,
        { moves: userActions, messageCount: 0 },
        step.turn,
      );
    }
  }

  /** Plans to deliver each unused offer before each turn of `parent` that follows its latest message, and at its end. */
  #planMessages(parent: Playback, messageCount: number) {
    const { offers, repeat, turns } = this.#stage.run;
    if (offers.length === 0) return;
    const stateKeys = this.#states.listKeys(parent);
    const firstTurn = [...parent.trace.deliveries.values()].at(-1)?.delivered?.turn ?? 1;
    const drafts = parent.steps.filter(
      ({ kind, turn }) => (kind === 'drafting' || kind === 'recovery') && turn >= firstTurn,
    );
    const turnCount = parent.trace.turns.length;
    const appendMove = (step: Step, action: 'steer' | 'escape', text?: string) => [
      ...parent.userActions,
      { ...getActionTrigger(step, action), action, text },
    ];
    for (const [offerIndex, offer] of offers.entries()) {
      if (parent.model.replies.has(offer)) continue;
      for (const [index, step] of drafts.entries()) {
        if (!parent.isComplete && step.turn > this.#lastActionTurn + firstTurn) break;
        const expired = listExpiredReplies(parent, offer, step.turn);
        const isTimingIrrelevant = messageCount === 1 && this.#startsAtFixedTurn(offer, expired);
        const stateKey = isTimingIrrelevant ? 'any' : stateKeys[step.turn - 1];
        // A `by` turn in `repeat` is pending only while its pass is in progress.
        const repeatTurn = repeat && step.turn > turns.length ? step.turn : undefined;
        const previous = drafts[index - 1];
        const plan = previous
          ? { moves: appendMove(previous, 'steer', offer.text), messageCount }
          : { moves: appendMove(step, 'escape'), prompt: offer.text, messageCount };
        this.#addPlan(JSON.stringify([offerIndex, stateKey, expired, repeatTurn]), plan, turnCount);
      }
      if (!parent.hasEnded) continue;
      const plan = { moves: [...parent.userActions], prompt: offer.text, messageCount };
      this.#addPlan(`end ${offerIndex} ${stateKeys.at(-1)}`, plan, turnCount);
    }
  }

  /** Whether the applicable reply replaces the script from its `by` turn, whenever the message arrives before that. */
  #startsAtFixedTurn(offer: Offer, expiredReplies: number[]): boolean {
    const reply = offer.replies.find((_, index) => !expiredReplies.includes(index));
    if (!reply) return true;
    return (
      !reply.resumesScript &&
      reply.beforeTurnId !== undefined &&
      this.#stage.run.turns.some(({ id }) => id === reply.beforeTurnId)
    );
  }
}

/**
 * One playback for each distinct branch that a learner can reach with up to two of the offered messages, in either
 * mode and under each gate. The first is the run without any action. Playbacks are generated on demand, so that a
 * caller can release each one. Throws `BranchLimitError` as soon as the planned branches exceed `MAX_SIMULATED_TURNS`.
 */
export const enumerateBranches = ({ run, agent }: PlaybackSource) =>
  new BranchExplorer({ run, agent, isInteractive: true }).generateBranches();
