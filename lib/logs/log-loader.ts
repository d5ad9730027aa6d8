import { assign, fromCallback, setup, type EventObject } from 'xstate';
import { loadBranch, type LoadedLog } from './load-branch.ts';
import { readLog, type Log } from './read.ts';
import { LogError } from './tree.ts';

/** The fraction of the progress bar for reading the file. The rest is for replaying the branch. */
const READ_FRACTION = 0.8;

/** `source` is a file to read, or a log that has already been read. */
interface LoadRequest {
  source: Blob | Promise<Blob> | Log;
  title: string;
  branchIndex: number;
}

type LogLoaderEvent =
  | { type: 'load'; request: LoadRequest }
  | { type: 'progress'; fraction: number }
  | { type: 'loaded'; loadedLog: LoadedLog }
  | { type: 'failed'; error: unknown };

interface LogLoaderContext {
  loadedLog?: LoadedLog;
  /** Distinguishes two loads of the same file. */
  loadCount: number;
  fraction: number;
  error?: LogError | 'unreadable';
}

async function loadLog({ source, title, branchIndex }: LoadRequest, onProgress: (fraction: number) => void) {
  const log =
    'branches' in source
      ? source
      : await readLog(await source, (fraction) => onProgress(fraction * READ_FRACTION));
  return loadBranch(log, branchIndex, title, (fraction) =>
    onProgress(READ_FRACTION + (1 - READ_FRACTION) * fraction),
  );
}

/** Loads a log or one of its branches. A new request stops the previous one's actor, whose events are then dropped. */
export const logLoaderMachine = setup({
  types: { context: {} as LogLoaderContext, events: {} as LogLoaderEvent },
  actors: {
    loadLog: fromCallback<EventObject, LoadRequest | undefined>(({ input, sendBack }) => {
      if (!input) return;
      loadLog(input, (fraction) => sendBack({ type: 'progress', fraction })).then(
        (loadedLog) => sendBack({ type: 'loaded', loadedLog }),
        (error: unknown) => sendBack({ type: 'failed', error }),
      );
    }),
  },
}).createMachine({
  id: 'logLoader',
  context: { loadCount: 0, fraction: 0 },
  on: { load: { target: '.loading', actions: assign({ fraction: 0, error: undefined }) } },
  initial: 'idle',
  states: {
    idle: {},
    loading: {
      invoke: { src: 'loadLog', input: ({ event }) => (event.type === 'load' ? event.request : undefined) },
      on: {
        progress: { actions: assign({ fraction: ({ event }) => event.fraction }) },
        loaded: {
          target: 'loaded',
          actions: assign(({ context, event }) => ({
            loadedLog: event.loadedLog,
            loadCount: context.loadCount + 1,
          })),
        },
        failed: {
          target: 'failed',
          actions: assign({
            loadedLog: undefined,
            error: ({ event }) => (event.error instanceof LogError ? event.error : 'unreadable'),
          }),
        },
      },
    },
    loaded: {},
    failed: {},
  },
});
