import { assign, setup } from 'xstate';

export const COUNTDOWN_MS = 3000;
/** The prompt with which the scheduler starts an iteration. It paraphrases the package's trigger phrase. */
export const LOOP_PROMPT = 'Continue to work through the backlog.';

export type SchedulerEvent =
  /** `call` is a call of the `grow_loop` tool, and `prompt` is any user prompt. */
  | { type: 'call' | 'prompt' | 'busy' | 'settled' | 'escape' }
  | { type: 'queue'; hasQueuedMessages: boolean }
  | { type: 'elapse'; elapsedMs: number };

/** The `grow_loop` tool's scheduler. It has no timer: `elapse` events advance its countdown. */
export const schedulerMachine = setup({
  types: {
    context: {} as {
      remainingMs: number;
      isIdle: boolean;
      hasQueuedMessages: boolean;
    },
    events: {} as SchedulerEvent,
  },
  guards: { isAgentIdle: ({ context }) => context.isIdle && !context.hasQueuedMessages },
  actions: { sendPrompt: () => {} },
}).createMachine({
  id: 'scheduler',
  context: { remainingMs: COUNTDOWN_MS, isIdle: true, hasQueuedMessages: false },
  on: {
    // A tool call implies that the agent is busy.
    call: {
      target: '.waiting',
      actions: assign({ isIdle: false }),
    },
    prompt: { target: '.inactive', actions: assign({ isIdle: false }) },
    busy: { actions: assign({ isIdle: false }) },
    settled: { actions: assign({ isIdle: true }) },
    queue: { actions: assign({ hasQueuedMessages: ({ event }) => event.hasQueuedMessages }) },
  },
  initial: 'inactive',
  states: {
    inactive: {},
    waiting: { always: { guard: 'isAgentIdle', target: 'countdown' } },
    countdown: {
      entry: assign({ remainingMs: COUNTDOWN_MS }),
      on: {
        elapse: {
          actions: assign({ remainingMs: ({ context, event }) => context.remainingMs - event.elapsedMs }),
        },
      },
      always: { guard: ({ context }) => context.remainingMs <= 0, target: 'due' },
    },
    due: { always: [{ guard: 'isAgentIdle', target: 'running' }, { target: 'waiting' }] },
    running: {
      entry: [assign({ isIdle: false }), 'sendPrompt'],
      always: { guard: ({ context }) => context.isIdle, target: 'inactive' },
    },
  },
});
