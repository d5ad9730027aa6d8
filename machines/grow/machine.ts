import { assign, forwardTo, raise, sendParent, sendTo, setup, type SnapshotFrom } from 'xstate';
import { playerMachine, type PlayerContext, type PlayerEvent } from '../player/machine.ts';
import type { Backlog, GrowStopReason } from './decision.ts';
import { abortClosingAnswer, createNextIteration, type Iteration } from './iteration.ts';
import { schedulerMachine } from './scheduler.ts';

const TICK_MS = 100;

export interface GrowContext {
  backlog: Backlog;
  /** Simulated before the loop starts, because the player requires a playback. */
  firstIteration: Iteration;
  iterations: Iteration[];
  /** The step of the latest iteration at which the current phase starts, and the step that ends it, if one does. */
  phaseSteps: { startIndex: number; endIndex?: number };
  /** The user prompt that cancelled the loop, if any. */
  redirect?: string;
  isPaused: boolean;
  /** The effect of the latest Escape in this iteration, if there was one. */
  escapeEffect?: 'abortedAnswer' | 'notCancelled';
}

export type GrowEvent =
  | { type: 'advance' | 'finishRun' | 'iterate' | 'pause' | 'resume' | 'escape' | 'busy' | 'settled' }
  | { type: 'elapse'; elapsedMs: number }
  | { type: 'prompt'; text: string }
  | { type: 'selectIteration'; iterationIndex: number };

type StepRange = 'task' | 'handoff' | 'closing' | 'end';

function getIteration({ iterations }: GrowContext, index = -1): Iteration {
  const iteration = iterations.at(index);
  if (!iteration)
    throw new Error(`Iteration index ${index} is out of range for ${iterations.length} iterations.`);
  return iteration;
}

function getPhaseSteps(
  { handoffStepIndex, playback }: Iteration,
  range: StepRange,
): GrowContext['phaseSteps'] {
  const ranges = {
    task: { startIndex: 0, endIndex: handoffStepIndex },
    handoff: { startIndex: handoffStepIndex, endIndex: handoffStepIndex + 1 },
    closing: { startIndex: handoffStepIndex + 1, endIndex: playback.lastStepIndex },
    end: { startIndex: playback.lastStepIndex },
  };
  return ranges[range];
}

/** An earlier iteration opens at its first step, and the latest one at the start of the current phase. */
function createLoadEvent(context: GrowContext, iterationIndex = -1): PlayerEvent {
  const iteration = getIteration(context, iterationIndex);
  const stepIndex = iteration === getIteration(context) ? context.phaseSteps.startIndex : 0;
  return { type: 'load', playback: iteration.playback, stepIndex };
}

function hasReachedPhaseEnd({ iterations, phaseSteps }: GrowContext, player: PlayerContext): boolean {
  return (
    player.playback === iterations.at(-1)?.playback && player.stepIndex >= (phaseSteps.endIndex ?? Infinity)
  );
}

/** Moves the player to the first step of a phase. */
const showSteps = (range: StepRange) => [{ type: 'setPhaseSteps', params: range }, 'loadPlayer'] as const;

/** Advances one phase and repeats the event, until the machine reaches a phase that does not handle it. */
const finishRun = { actions: ['raiseAdvance', 'raiseFinishRun'] } as const;

/**
 * The grow loop's phases. The child scheduler starts every iteration after the first. The child player shows the
 * latest iteration: a new phase moves the player, and stepping to the end of a phase advances this machine.
 */
export const growMachine = setup({
  types: {
    context: {} as GrowContext,
    events: {} as GrowEvent,
    input: {} as Backlog,
    children: {} as { scheduler: 'scheduler'; player: 'player' },
  },
  actors: {
    scheduler: schedulerMachine.provide({ actions: { sendPrompt: sendParent({ type: 'iterate' }) } }),
    player: playerMachine,
  },
  actions: {
    raiseAdvance: raise({ type: 'advance' }),
    raiseFinishRun: raise({ type: 'finishRun' }),
    notifyScheduler: sendTo('scheduler', (_, type: 'call' | 'prompt' | 'settled') => ({ type })),
    recordRedirect: assign({ redirect: ({ event }) => (event.type === 'prompt' ? event.text : undefined) }),
    startIteration: assign(({ context: { backlog, firstIteration, iterations } }) => ({
      iterations: [
        ...iterations,
        iterations.length === 0 ? firstIteration : createNextIteration(backlog, iterations),
      ],
      isPaused: false,
      escapeEffect: undefined,
    })),
    abortClosingAnswer: assign({
      iterations: ({ context }) => context.iterations.with(-1, abortClosingAnswer(getIteration(context))),
      escapeEffect: 'abortedAnswer',
    }),
    setPhaseSteps: assign({
      phaseSteps: ({ context }, range: StepRange) => getPhaseSteps(getIteration(context), range),
    }),
    loadPlayer: sendTo('player', ({ context }) => createLoadEvent(context)),
  },
  guards: { hasStopReason: ({ context }) => getIteration(context).stopReason !== undefined },
}).createMachine({
  id: 'grow',
  context: ({ input }) => ({
    backlog: input,
    firstIteration: createNextIteration(input, []),
    iterations: [],
    phaseSteps: { startIndex: 0 },
    isPaused: false,
  }),
  invoke: [
    { id: 'scheduler', src: 'scheduler' },
    {
      id: 'player',
      src: 'player',
      input: ({ context }) => ({
        playback: context.firstIteration.playback,
        view: 'transcript',
      }),
      onSnapshot: {
        guard: ({ context, event }) => hasReachedPhaseEnd(context, event.snapshot.context),
        actions: 'raiseAdvance',
      },
    },
  ],
  on: {
    pause: { actions: assign({ isPaused: true }) },
    resume: { actions: assign({ isPaused: false }) },
    selectIteration: {
      actions: sendTo('player', ({ context, event }) => createLoadEvent(context, event.iterationIndex)),
    },
  },
  initial: 'ready',
  states: {
    ready: { on: { advance: { target: 'working', actions: { type: 'notifyScheduler', params: 'prompt' } } } },
    working: { entry: ['startIteration', ...showSteps('task')], on: { advance: 'handedOff', finishRun } },
    handedOff: {
      entry: showSteps('handoff'),
      on: { advance: [{ guard: 'hasStopReason', target: 'stopped' }, { target: 'scheduled' }], finishRun },
    },
    scheduled: {
      entry: { type: 'notifyScheduler', params: 'call' },
      on: {
        prompt: {
          target: 'stopped',
          actions: ['recordRedirect', { type: 'notifyScheduler', params: 'prompt' }],
        },
      },
      initial: 'closing',
      states: {
        closing: {
          entry: showSteps('closing'),
          on: {
            advance: {
              target: 'between',
              actions: [{ type: 'notifyScheduler', params: 'settled' }, ...showSteps('end')],
            },
            escape: { actions: ['abortClosingAnswer', 'raiseAdvance'] },
            finishRun,
          },
        },
        between: {
          on: {
            iterate: '#grow.working',
            // Escape aborts any run that keeps the agent busy, and leaves the iteration scheduled.
            escape: {
              actions: [
                assign({ escapeEffect: 'notCancelled' }),
                { type: 'notifyScheduler', params: 'settled' },
              ],
            },
            busy: { actions: forwardTo('scheduler') },
            settled: { actions: forwardTo('scheduler') },
            elapse: { actions: forwardTo('scheduler') },
          },
          after: {
            [TICK_MS]: {
              target: 'between',
              reenter: true,
              actions: sendTo('scheduler', ({ context }) => ({
                type: 'elapse',
                elapsedMs: context.isPaused ? 0 : TICK_MS,
              })),
            },
          },
        },
      },
    },
    stopped: { entry: [{ type: 'notifyScheduler', params: 'settled' }, ...showSteps('end')] },
  },
});

export type GrowSnapshot = SnapshotFrom<typeof growMachine>;

export const getGrowPhase = ({ value }: GrowSnapshot) =>
  typeof value === 'string' ? value : value.scheduled;

export type GrowPhase = ReturnType<typeof getGrowPhase>;

/** Returns `undefined` until the loop has stopped. */
export function getGrowStopReason({ value, context }: GrowSnapshot): GrowStopReason | undefined {
  if (value !== 'stopped') return undefined;
  return context.redirect === undefined ? getIteration(context).stopReason : 'redirected';
}
