import { assign, setup } from 'xstate';
import type { ScheduledUserAction } from '../simulation/environment.ts';
import type { SimulationOptions } from '../types/run-script.ts';
import type { UserAction } from '../types/events.ts';
import {
  getUserActionStepIndexes,
  findEquivalentStepIndex,
  applyUserAction,
} from '../playback/user-actions.ts';
import { Playback } from '../playback/playback.ts';
import { StepTimeline } from '../playback/step-timeline.ts';
import { advancesPlayback } from '../playback/steps.ts';

export const VIEW_NAMES = [
  'transcript',
  'table',
  'timeline',
  'files',
  'context',
  'request',
  'machine',
] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** The state that a link serializes. The display is derived from it. */
export interface PlayerState {
  stepIndex: number;
  view: ViewName;
  options: SimulationOptions;
  userActions: readonly ScheduledUserAction[];
}

export interface PlayerContext {
  /** The options, the user actions and the trace that they produce. */
  playback: Playback;
  stepIndex: number;
  view: ViewName;
  /** The highest step index that the learner may currently open. */
  maxStepIndex?: number;
  /** The selected call, in a step that has several. */
  selectedCallId?: string;
  /** The latest attempts that were played to their end. */
  attempts: Playback[];
  /** The attempt that the latest keystroke in the gate's pattern added. The next keystroke replaces it. */
  provisionalAttempt?: Playback;
  /** The ratio of virtual time to real time during Play and animations. */
  speed: number;
  /** The serialized attempts that came from links and that the learner has not made themselves. */
  sharedAttempts: string[];
}

export type PlayerEvent =
  | { type: 'next' | 'back' | 'reset' | 'play' | 'pause' | 'retry' }
  | { type: 'seek'; stepIndex: number; callId?: string }
  | { type: 'setSpeed'; speed: number }
  | { type: 'restoreAttempts'; attempts: Attempt[] }
  | { type: 'view'; view: ViewName }
  | { type: 'setOptions'; options: Partial<SimulationOptions> }
  | { type: 'userAction'; action: UserAction; text?: string }
  | { type: 'open'; state: PlayerState; isShared?: boolean }
  | { type: 'load'; playback: Playback; stepIndex: number; maxStepIndex?: number };

const MAX_ATTEMPT_COUNT = 100;
const PLAY_START_DELAY_MS = 400;

type Attempt = Pick<PlayerState, 'options' | 'userActions'>;

/** What a learner decides in an attempt: the gate and the user actions. */
export const serializeAttempt = ({ options, userActions }: Attempt) =>
  JSON.stringify([
    options.gate,
    options.gatePattern,
    userActions.map(({ action, triggerEvent, delayMs, text }) => [action, triggerEvent, delayMs, text]),
  ]);

const getAttemptKey = (attempt: Attempt) => `${attempt.options.mode}${serializeAttempt(attempt)}`;

const hasDecisions = ({ options, userActions }: Attempt) =>
  userActions.length > 0 || options.gate !== undefined;

export const isSharedAttempt = ({ playback, sharedAttempts }: PlayerContext) =>
  hasDecisions(playback) && sharedAttempts.includes(serializeAttempt(playback));

function markAttempt({ sharedAttempts }: PlayerContext, attempt: Attempt, isShared = false) {
  const serialized = serializeAttempt(attempt);
  const others = sharedAttempts.filter((other) => other !== serialized);
  return { sharedAttempts: isShared ? [...others, serialized] : others };
}

/** The context update that every navigation event shares. */
function seekToStep(
  context: PlayerContext,
  target: number,
  basePlayback = context.playback,
  selectedCallId?: string,
) {
  const limitedTarget = Math.min(target, context.maxStepIndex ?? Infinity);
  const playback = basePlayback.extendThrough(limitedTarget);
  const stepIndex = Math.max(0, Math.min(limitedTarget, playback.lastStepIndex));
  const isNew = () => !context.attempts.some((attempt) => getAttemptKey(attempt) === getAttemptKey(playback));
  const finishesAttempt =
    hasDecisions(playback) && playback.hasEnded && stepIndex === playback.lastStepIndex && isNew();
  const attempts = finishesAttempt
    ? [...context.attempts, playback].slice(-MAX_ATTEMPT_COUNT)
    : context.attempts;
  return { playback, stepIndex, selectedCallId, attempts, provisionalAttempt: undefined };
}

/** Returns how long Play shows a step at normal speed: its animation, and then time to read its note. */
export function getStepDurationMs(playback: Playback, stepIndex: number): number {
  const readingMs = Math.min(4000, 700 + 18 * (playback.getStepNote(stepIndex)?.length ?? 0));
  return new StepTimeline(playback, stepIndex).durationMs + readingMs;
}

const clearUserActions = (playback: Playback) =>
  playback.userActions.length > 0 ? new Playback(playback.source, playback.options) : playback;

export const isAtEnd = ({ playback, stepIndex, maxStepIndex }: PlayerContext) =>
  stepIndex === maxStepIndex || (playback.isComplete && stepIndex === playback.lastStepIndex);

export const playerMachine = setup({
  types: {
    context: {} as PlayerContext,
    events: {} as PlayerEvent,
    input: {} as Pick<PlayerContext, 'playback' | 'view' | 'maxStepIndex'> & { stepIndex?: number },
  },
  actions: { advance: assign(({ context }) => seekToStep(context, context.stepIndex + 1)) },
  guards: { isAtEnd: ({ context }) => isAtEnd(context) },
  delays: {
    stepDuration: ({ context }) => getStepDurationMs(context.playback, context.stepIndex) / context.speed,
  },
}).createMachine({
  id: 'player',
  context: ({ input }) => ({ stepIndex: 0, ...input, speed: 1, attempts: [], sharedAttempts: [] }),
  on: {
    next: { target: '.paused', actions: 'advance' },
    back: { target: '.paused', actions: assign(({ context }) => seekToStep(context, context.stepIndex - 1)) },
    seek: {
      target: '.paused',
      actions: assign(({ context, event }) =>
        seekToStep(context, event.stepIndex, context.playback, event.callId),
      ),
    },
    reset: {
      target: '.paused',
      actions: assign(({ context }) => seekToStep(context, 0, clearUserActions(context.playback))),
    },
    retry: {
      target: '.paused',
      actions: assign(({ context }) =>
        seekToStep(
          context,
          getUserActionStepIndexes(context.playback)[0] ?? 0,
          clearUserActions(context.playback),
        ),
      ),
    },
    open: {
      target: '.paused',
      actions: assign(({ context, event: { state, isShared } }) => ({
        ...seekToStep(
          context,
          state.stepIndex,
          new Playback(context.playback.source, state.options, state.userActions),
        ),
        ...markAttempt(context, state, isShared),
        view: state.view,
      })),
    },
    load: {
      target: '.paused',
      actions: assign(({ context, event: { playback, stepIndex, maxStepIndex } }) => ({
        ...seekToStep({ ...context, maxStepIndex }, stepIndex, playback),
        maxStepIndex,
      })),
    },
    setSpeed: { actions: assign({ speed: ({ event }) => event.speed }) },
    restoreAttempts: {
      actions: assign({
        attempts: ({ context: { attempts, playback }, event }) => {
          const attemptsByKey = new Map(
            [...event.attempts, ...attempts].map((attempt) => [getAttemptKey(attempt), attempt]),
          );
          return [...attemptsByKey.values()]
            .map(({ options, userActions }) => new Playback(playback.source, options, userActions))
            .filter((attempt) => attempt.hasEnded)
            .slice(-MAX_ATTEMPT_COUNT);
        },
      }),
    },
    view: { actions: assign({ view: ({ event }) => event.view }) },
    setOptions: {
      actions: assign(({ context, event }) => {
        const { playback, stepIndex } = context;
        const callId = context.selectedCallId ?? playback.getStep(stepIndex).calls.at(-1)?.call.id;
        const userActions = 'gate' in event.options ? [] : playback.userActions;
        const replayed = new Playback(
          playback.source,
          { ...playback.options, ...event.options },
          userActions,
        ).extendThrough(stepIndex * 2);
        const changesGate = 'gate' in event.options || 'gatePattern' in event.options;
        const isTyping = 'gatePattern' in event.options;
        const attempts = context.attempts.filter(
          (attempt) => !isTyping || attempt !== context.provisionalAttempt,
        );
        const targetIndex = findEquivalentStepIndex(playback, stepIndex, replayed, callId);
        return {
          ...seekToStep({ ...context, attempts }, targetIndex, replayed, callId),
          provisionalAttempt: isTyping ? replayed : undefined,
          ...(changesGate && markAttempt(context, replayed)),
        };
      }),
    },
    userAction: {
      actions: assign(({ context, event: { action, text } }) => {
        const playback = applyUserAction(context.playback, context.stepIndex, action, text);
        return {
          ...seekToStep(context, context.stepIndex + (advancesPlayback(action) ? 1 : 0), playback),
          ...markAttempt(context, playback),
        };
      }),
    },
  },
  initial: 'paused',
  states: {
    paused: {
      on: {
        play: [
          {
            guard: ({ context }) => isAtEnd(context) && context.playback.hasEnded,
            target: 'playing.showing',
            actions: assign(({ context }) => seekToStep(context, 0)),
          },
          { target: 'playing' },
        ],
      },
    },
    playing: {
      always: { guard: 'isAtEnd', target: 'paused' },
      initial: 'starting',
      states: {
        starting: { after: { [PLAY_START_DELAY_MS]: { target: 'showing', actions: 'advance' } } },
        showing: { after: { stepDuration: { target: 'showing', reenter: true, actions: 'advance' } } },
      },
      on: { pause: 'paused' },
    },
  },
});
