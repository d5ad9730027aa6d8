import { assign, setup } from 'xstate';
import type { SimulationOptions } from '../types/run-script.ts';
import type { UserAction } from '../types/events.ts';
import {
  getUserActionStepIndexes,
  findEquivalentStepIndex,
  applyUserAction,
} from '../playback/user-actions.ts';
import { Playback } from '../playback/playback.ts';
import { computePlayhead, type Playhead } from '../playback/playhead.ts';
import { advancesPlayback } from '../playback/steps.ts';
import { hasDecisions, type Attempt } from './attempt.ts';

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

export const REQUEST_FORMATS = ['anthropic', 'openai', 'responses'] as const;
export type RequestFormat = (typeof REQUEST_FORMATS)[number];

/** The state that a link serializes. The display is derived from it. */
export interface PlayerState extends Attempt {
  stepIndex: number;
  view: ViewName;
  requestFormat?: RequestFormat;
}

export interface PlayerContext {
  /** The options, the user actions and the trace that they produce. */
  playback: Playback;
  /** The last step that the playhead has reached. */
  stepIndex: number;
  /** Set while Play is, or was paused, between that step and the next. `elapsedMs` is how long it has played from the step. */
  playhead?: Playhead & { elapsedMs: number };
  /** The event count from which the latest move came, if it was Next or Play. */
  previousEventCount?: number;
  view: ViewName;
  requestFormat?: RequestFormat;
  /** The highest step index that the learner may currently open. */
  maxStepIndex?: number;
  /** The selected call, in a step that has several. */
  selectedCallId?: string;
  /** The ratio of virtual time to real time during Play. */
  speed: number;
  /** The attempt has decisions that came from a link, and that the learner has not made themselves. */
  isShared: boolean;
  /** The latest move was a keystroke in the gate's pattern. */
  isEditingPattern?: boolean;
}

export type PlayerEvent =
  | { type: 'next' | 'back' | 'reset' | 'play' | 'pause' | 'retry' }
  | { type: 'seek'; stepIndex: number; callId?: string }
  | { type: 'setSpeed'; speed: number }
  | { type: 'view'; view: ViewName }
  | { type: 'setRequestFormat'; requestFormat: RequestFormat }
  | { type: 'setOptions'; options: Partial<SimulationOptions> }
  | { type: 'userAction'; action: UserAction; text?: string }
  | { type: 'open'; state: PlayerState; isShared?: boolean }
  | { type: 'load'; playback: Playback; stepIndex: number; maxStepIndex?: number };

export const PLAY_TICK_MS = 100;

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
  return {
    playback,
    stepIndex,
    playhead: undefined,
    previousEventCount: undefined,
    selectedCallId,
    isShared: context.isShared && hasDecisions(playback),
    isEditingPattern: false,
  };
}

export const getEventCount = ({ playback, stepIndex, playhead }: PlayerContext) =>
  (playhead ?? playback.getStep(stepIndex)).eventCount;

const advanceToNextStep = (context: PlayerContext) => ({
  ...seekToStep(context, context.stepIndex + 1),
  previousEventCount: getEventCount(context),
});

function advancePlayhead(context: PlayerContext): Partial<PlayerContext> {
  const elapsedMs = (context.playhead?.elapsedMs ?? 0) + PLAY_TICK_MS * context.speed;
  const playhead = computePlayhead(context.playback, context.stepIndex, elapsedMs);
  if (!playhead) return advanceToNextStep(context);
  const eventCount = getEventCount(context);
  return {
    playhead: { ...playhead, elapsedMs },
    ...(playhead.eventCount > eventCount && { previousEventCount: eventCount }),
  };
}

/** Returns how long Play rests at a step, at normal speed, for its note to be read. */
const getReadingTimeMs = (playback: Playback, stepIndex: number) =>
  Math.min(4000, 700 + 18 * (playback.getStepNote(stepIndex)?.length ?? 0));

const clearUserActions = (playback: Playback) =>
  playback.userActions.length > 0 ? new Playback(playback.source, playback.options) : playback;

export const hasFinished = ({ playback, stepIndex }: PlayerContext) =>
  playback.hasEnded && stepIndex === playback.lastStepIndex;

export const isAtEnd = ({ playback, stepIndex, maxStepIndex }: PlayerContext) =>
  stepIndex === maxStepIndex || (playback.isComplete && stepIndex === playback.lastStepIndex);

export const playerMachine = setup({
  types: {
    context: {} as PlayerContext,
    events: {} as PlayerEvent,
    input: {} as Pick<PlayerContext, 'playback' | 'view' | 'maxStepIndex'> & { stepIndex?: number },
  },
  guards: { isAtEnd: ({ context }) => isAtEnd(context), isAtStep: ({ context }) => !context.playhead },
  delays: {
    readingTime: ({ context }) => getReadingTimeMs(context.playback, context.stepIndex) / context.speed,
  },
}).createMachine({
  id: 'player',
  context: ({ input }) => ({ stepIndex: 0, ...input, speed: 1, isShared: false }),
  on: {
    next: { target: '.paused', actions: assign(({ context }) => advanceToNextStep(context)) },
    back: {
      target: '.paused',
      actions: assign(({ context }) => seekToStep(context, context.stepIndex - (context.playhead ? 0 : 1))),
    },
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
          // The learner did not choose the step of a shared action, and it may be too late for a goal.
          context.isShared ? 0 : (getUserActionStepIndexes(context.playback)[0] ?? 0),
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
        isShared: Boolean(isShared) && hasDecisions(state),
        view: state.view,
        requestFormat: state.requestFormat,
      })),
    },
    load: {
      target: '.paused',
      actions: assign(({ context, event: { playback, stepIndex, maxStepIndex } }) => ({
        ...seekToStep({ ...context, maxStepIndex }, stepIndex, playback),
        maxStepIndex,
        isShared: false,
      })),
    },
    setSpeed: { actions: assign({ speed: ({ event }) => event.speed }) },
    view: { actions: assign({ view: ({ event }) => event.view }) },
    setRequestFormat: { actions: assign({ requestFormat: ({ event }) => event.requestFormat }) },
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
        const isEditingPattern = 'gatePattern' in event.options;
        const targetIndex = findEquivalentStepIndex(playback, stepIndex, replayed, callId);
        return {
          ...seekToStep(context, targetIndex, replayed, callId),
          isEditingPattern,
          ...((isEditingPattern || 'gate' in event.options) && { isShared: false }),
        };
      }),
    },
    userAction: {
      actions: assign(({ context, event: { action, text } }) => {
        const playback = applyUserAction(context.playback, context.stepIndex, action, text);
        return {
          ...seekToStep(context, context.stepIndex + (advancesPlayback(action) ? 1 : 0), playback),
          isShared: false,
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
            target: 'playing.reading',
            actions: assign(({ context }) => seekToStep(context, 0)),
          },
          { target: 'playing' },
        ],
      },
    },
    playing: {
      always: { guard: 'isAtEnd', target: 'paused' },
      initial: 'advancing',
      states: {
        advancing: {
          after: {
            [PLAY_TICK_MS]: { target: 'ticked', actions: assign(({ context }) => advancePlayhead(context)) },
          },
        },
        ticked: { always: [{ guard: 'isAtStep', target: 'reading' }, 'advancing'] },
        reading: { after: { readingTime: 'advancing' } },
      },
      on: { pause: 'paused' },
    },
  },
});
