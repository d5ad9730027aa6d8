import { loopSetup } from './setup.ts';

/**
 * Pi's loop. Each macrostep emits at most one event and then waits: for `continue`, or for the model, the gate or
 * a tool. The wait is what lets a message sent at `turn_end` still open the next turn, as it does in Pi.
 *
 * The Machine view draws this definition in the order written here, with the text in `lib/i18n/machine.ts`.
 */
export const loopMachine = loopSetup.createMachine({
  id: 'loop',
  context: ({ input }) => ({
    settings: input,
    runCount: 0,
    turnCount: 0,
    isAborted: false,
    hasFailed: false,
    steering: [],
    followUp: [],
    pendingMessages: [],
    batch: { callStates: [], isSequential: false, isTruncated: false },
  }),
  on: {
    steer: { actions: 'queueSteering' },
    followUp: { actions: 'queueFollowUp' },
    dequeue: { actions: 'clearQueues' },
    abort: { actions: 'signalAbort' },
  },
  initial: 'idle',
  states: {
    idle: {
      on: {
        prompt: { target: 'starting' },
        resume: { target: 'starting' },
      },
    },
    starting: {
      entry: 'startRun',
      on: { continue: 'openingTurn' },
    },
    openingTurn: {
      entry: 'startTurn',
      on: {
        continue: [{ guard: 'hasMessages', target: 'delivering' }, { target: 'drafting' }],
      },
    },
    delivering: {
      entry: 'deliverMessage',
      exit: 'advancePendingMessages',
      on: {
        continue: [{ guard: 'hasMoreMessages', target: 'delivering', reenter: true }, { target: 'drafting' }],
      },
    },
    drafting: {
      entry: 'requestResponse',
      on: { response: { target: 'responded' } },
    },
    responded: {
      entry: 'receiveResponse',
      on: {
        continue: [{ guard: 'hasCalls', target: 'batch' }, { target: 'betweenTurns' }],
      },
    },
    batch: {
      initial: 'choosing',
      states: {
        choosing: {
          always: [
            { guard: 'hasResultToAppend', target: 'reporting' },
            { guard: 'hasCallToStart', target: 'announcing' },
            { guard: 'isAbortedBeforeExecution', target: 'callEnded', actions: 'abortApprovedCall' },
            { guard: 'hasUnfinishedCalls', target: 'running' },
            { target: '#loop.betweenTurns' },
          ],
        },
        announcing: {
          entry: 'startToolCall',
          on: {
            continue: [
              { guard: 'isInvalidCall', target: 'callEnded', actions: 'rejectToolCall' },
              { target: 'atGate' },
            ],
          },
        },
        atGate: {
          entry: 'runBeforeCallHook',
          on: {
            hookResult: [
              { guard: 'isBlocked', target: 'callEnded', actions: 'blockToolCall' },
              { target: 'choosing', actions: 'approveToolCall' },
            ],
          },
        },
        running: {
          entry: 'executeToolCalls',
          on: {
            toolFinished: { target: 'callEnded', actions: 'finishToolCall' },
          },
        },
        callEnded: {
          on: { continue: 'choosing' },
        },
        reporting: {
          entry: 'appendToolResult',
          on: { continue: 'choosing' },
        },
      },
    },
    betweenTurns: {
      entry: 'endTurn',
      on: {
        continue: [
          { guard: 'mustStop', target: 'ending' },
          { guard: 'needsCompaction', target: 'compacting', actions: 'pollQueues' },
          { guard: 'hasPendingWork', target: 'openingTurn', actions: 'pollQueues' },
          { target: 'ending' },
        ],
      },
    },
    compacting: {
      entry: 'compactContext',
      on: { continue: { target: 'openingTurn', actions: 'pollSteeringQueue' } },
    },
    ending: {
      entry: 'endRun',
      on: { continue: 'idle' },
    },
  },
});
