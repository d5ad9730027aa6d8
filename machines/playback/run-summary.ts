import { isShellCall } from '../tools/registry.ts';
import type { Goal, GoalCondition } from '../types/run-script.ts';
import { getPrimaryArgument, getTestReport } from '../trace/calls.ts';
import { computeDiff, getFileSnapshot } from '../trace/file-snapshots.ts';
import type { CallRecord, Trace } from '../trace/trace.ts';
import type { Playback } from './playback.ts';

function matchesCondition(
  { call, result, gateAsked }: CallRecord,
  { changedPath, containedText = '', passingCommand, asksAtGate }: GoalCondition,
): boolean {
  if (asksAtGate) return gateAsked !== undefined;
  if (passingCommand !== undefined)
    return (
      isShellCall(call) && result?.isError === false && getPrimaryArgument(call).includes(passingCommand)
    );
  return (result?.changes ?? []).some(
    ({ path, after }) =>
      (path === changedPath || path.startsWith(`${changedPath}/`)) && (after ?? '').includes(containedText),
  );
}

/** Returns the index of the first event that satisfies `condition`, or Infinity. */
export const findFirstEventIndex = (trace: Trace, condition: GoalCondition) =>
  trace.calls.reduce(
    (first, record) =>
      matchesCondition(record, condition) ? Math.min(first, record.ended?.index ?? Infinity) : first,
    Infinity,
  );

/** A goal without `required` needs a scripted closing answer, which an abort, a guard or a failed call prevents. */
export function isGoalMet({ required, prerequisite, forbidden = [] }: Goal, trace: Trace): boolean {
  if (forbidden.some((condition) => findFirstEventIndex(trace, condition) < Infinity)) return false;
  const response = trace.turns.at(-1)?.response;
  if (!required) return response?.stopReason === 'stop' && !response.isFallback && !response.givesUp;
  const eventIndex = findFirstEventIndex(trace, required);
  return eventIndex < Infinity && (!prerequisite || findFirstEventIndex(trace, prerequisite) < eventIndex);
}

/** Computes the metrics of a whole playback. */
export function summarizeRun({ trace, tokenCounter, source }: Playback) {
  const diffs = getFileSnapshot(source.run.files, trace).changes.map(computeDiff);
  const lastTestCall = trace.calls.findLast(getTestReport);
  const endEvent = trace.events.findLast((event) => event.type === 'agent_end');
  return {
    turnCount: trace.turns.length,
    callCount: trace.calls.length,
    changedFileCount: diffs.length,
    addedLineCount: diffs.reduce((sum, diff) => sum + diff.addedLineCount, 0),
    removedLineCount: diffs.reduce((sum, diff) => sum + diff.removedLineCount, 0),
    tests: lastTestCall && getTestReport(lastTestCall)?.counts,
    durationMs: endEvent?.timeMs ?? trace.events.at(-1)?.timeMs ?? 0,
    inputTokens: tokenCounter.getTotalInputTokens(trace.turns.length),
    gateAskCount: trace.calls.filter(({ gateAsked }) => gateAsked).length,
    stoppedBy: endEvent?.stoppedBy,
  };
}

export type RunSummary = ReturnType<typeof summarizeRun>;
