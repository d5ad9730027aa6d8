import { getCallBeat } from '../../trace/calls.ts';
import type { Trace } from '../../trace/trace.ts';
import { DEFAULT_MODEL_DURATION_MS, type RunScript } from '../../types/run-script.ts';
import type { AgentDefinition, PendingResponse, RunHistory } from '../environment.ts';
import { getNextSummary } from '../hooks.ts';
import { piAgent } from '../pi-agent.ts';
import { findOverflowBoundary } from './overflow.ts';
import { DEFAULT_RETRY_SETTINGS, getErrorCategory } from './provider-errors.ts';
import { Session } from './session.ts';

/** Repeats the last error if its cause remains: always for a permanent error, and until a compaction for an overflow. */
function repeatUnresolvedError({ turns, compaction }: Trace): PendingResponse | undefined {
  const lastTurn = turns.findLast(({ response }) => response && response.stopReason !== 'aborted');
  const error = lastTurn?.response?.error;
  const category = getErrorCategory(error);
  if (category !== 'permanent' && (category !== 'overflow' || lastTurn?.compaction !== compaction))
    return undefined;
  return {
    durationMs: DEFAULT_MODEL_DURATION_MS,
    response: { text: '', calls: [], stopReason: 'error', error },
  };
}

function planCompaction({ compaction }: RunScript, history: RunHistory) {
  if (!compaction) return undefined;
  const firstKeptIndex = findOverflowBoundary(history, compaction.keepRecentTokens);
  if (firstKeptIndex === undefined) return undefined;
  return { firstKeptIndex, summary: getNextSummary(compaction.summaries, history.trace) };
}

/** Pi with its session layer, for a run that has a provider error. */
export const sessionAgent: AgentDefinition = {
  ...piAgent,
  adaptEnvironment: (environment, run, _options, history) => ({
    ...environment,
    createSession: (host) =>
      new Session(
        { ...(run.retry ?? DEFAULT_RETRY_SETTINGS), planCompaction: () => planCompaction(run, history) },
        host,
      ),
    generateResponse() {
      const pending = repeatUnresolvedError(history.trace) ?? environment.generateResponse();
      // A response without tool calls would otherwise get the beat `done`.
      const lastCall = history.trace.calls.at(-1)?.call;
      if (pending.response.error) pending.response.beat ??= lastCall ? getCallBeat(lastCall) : 'you';
      return pending;
    },
  }),
};
