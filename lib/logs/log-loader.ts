import { assign, fromCallback, setup, type EventObject } from 'xstate';
import type { LogPreview } from './preview.ts';
import { readLog, type Log } from './read.ts';
import { indexSubagentLogs, linkSubagents, type Subagent } from './subagents/link.ts';
import { listBranchEntries, loadSession, type LoadedSession } from './subagents/load-session.ts';
import { LogError } from './tree.ts';

/** The fraction of the progress bar for reading the file. The rest is for replaying the branch. */
const READ_FRACTION = 0.8;

/** `source` is a file to read, or a log that has already been read. */
interface LoadRequest {
  source: Blob | Promise<Blob> | Log;
  title: string;
  branchIndex: number;
  /** The logs that were opened with `source`, among which its subagents are searched for. */
  previews?: Promise<LogPreview[]>;
  /** Set if the subagents of `source` are already linked. */
  subagents?: Subagent[];
}

type LogLoaderEvent =
  | { type: 'load'; request: LoadRequest }
  | { type: 'close' }
  | { type: 'progress'; fraction: number }
  | { type: 'loaded'; loadedLog: LoadedSession }
  | { type: 'failed'; error: unknown };

interface LogLoaderContext {
  loadedLog?: LoadedSession;
  /** Distinguishes two loads of the same file. */
  loadCount: number;
  fraction: number;
  error?: LogError | 'unreadable';
}

async function loadLog(request: LoadRequest, onProgress: (fraction: number) => void) {
  const { source, title, branchIndex, previews } = request;
  const log =
    'branches' in source
      ? source
      : await readLog(await source, (fraction) => onProgress(fraction * READ_FRACTION));
  const index = indexSubagentLogs((await previews) ?? [], readLog);
  const subagents =
    request.subagents ?? (await linkSubagents(log, listBranchEntries(log, branchIndex), index));
  return loadSession(log, branchIndex, title, subagents, (fraction) =>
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
  on: {
    load: { target: '.loading', actions: assign({ fraction: 0, error: undefined }) },
    close: { target: '.idle', actions: assign({ loadedLog: undefined, error: undefined }) },
  },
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
