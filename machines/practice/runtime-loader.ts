import { assign, fromPromise, setup } from 'xstate';

/** Downloads and starts the shell worker. `onProgress` receives the downloaded fraction, from 0 to 1. */
export type LoadRuntime = (onProgress: (fraction: number) => void) => Promise<void>;

export const runtimeLoaderMachine = setup({
  types: {
    input: {} as { loadRuntime: LoadRuntime },
    context: {} as { loadRuntime: LoadRuntime; downloadedFraction: number },
    events: {} as { type: 'load' } | { type: 'progress'; fraction: number },
  },
  actors: { runTask: fromPromise<void, () => Promise<void>>(({ input }) => input()) },
}).createMachine({
  id: 'runtimeLoader',
  context: ({ input }) => ({ loadRuntime: input.loadRuntime, downloadedFraction: 0 }),
  initial: 'idle',
  states: {
    idle: { on: { load: 'loading' } },
    loading: {
      entry: assign({ downloadedFraction: 0 }),
      invoke: {
        src: 'runTask',
        input:
          ({ context, self }) =>
          () =>
            context.loadRuntime((fraction) => self.send({ type: 'progress', fraction })),
        onDone: 'ready',
        onError: 'failed',
      },
      on: { progress: { actions: assign({ downloadedFraction: ({ event }) => event.fraction }) } },
    },
    failed: { on: { load: 'loading' } },
    ready: {},
  },
});
