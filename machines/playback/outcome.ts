import { getTestReport } from '../trace/calls.ts';
import { occurredBefore } from '../trace/trace.ts';
import type { Playback } from './playback.ts';

/** `finished` is an ending with a closing answer for which the trace shows neither success nor failure. */
type OutcomeKind = 'success' | 'finished' | 'failure' | 'damage' | 'abort' | 'guard';

export interface RunOutcome {
  kind: OutcomeKind;
  /** The deleted files that one of the run's goals protects. */
  lostPaths: string[];
  /** The counts of the last test run, unless a file changed after it or the last response failed. */
  testCounts?: string;
}

function findLostPaths({ source: { run }, trace }: Playback, eventCount: number): string[] {
  const protectedPaths = run.goals.flatMap(({ forbidden = [] }) =>
    forbidden.flatMap(({ changedPath }) => changedPath ?? []),
  );
  const lostPaths = new Set<string>();
  for (const { ended, result } of trace.calls) {
    if (!occurredBefore(ended, eventCount)) continue;
    for (const { path, after } of result?.changes ?? []) {
      if (after === null && run.files && Object.hasOwn(run.files, path)) lostPaths.add(path);
      else lostPaths.delete(path);
    }
  }
  return [...lostPaths].filter((path) =>
    protectedPaths.some((prefix) => `${path}/`.startsWith(`${prefix}/`)),
  );
}

/** Classifies the ending at `stepIndex`. Returns `undefined` if the run does not end at that step. */
export function getRunOutcome(playback: Playback, stepIndex: number): RunOutcome | undefined {
  const { kind, event, eventCount, turn } = playback.getStep(stepIndex);
  if (kind !== 'end') return undefined;
  const { calls, turns } = playback.trace;
  const runStartIndex =
    playback.steps.findLast((step, index) => index < stepIndex && step.kind === 'prompt')?.eventCount ?? 0;
  const { response, responded } = turns[turn - 1] ?? {};
  const stopReason = occurredBefore(responded, runStartIndex) ? undefined : response?.stopReason;
  const hasResponseFailed = stopReason === 'error' || stopReason === 'length';
  const lostPaths = findLostPaths(playback, eventCount);
  // A captured run does not record which files a call changed, so only its final call can describe its final state.
  const isCaptured = playback.source.run.origin === 'captured';
  const decisiveCall = calls.findLast(
    (record) =>
      occurredBefore(record.ended, eventCount) &&
      (isCaptured
        ? !occurredBefore(record.ended, runStartIndex)
        : record.result?.changes?.length || getTestReport(record)),
  );
  const testCounts = decisiveCall && !hasResponseFailed ? getTestReport(decisiveCall)?.counts : undefined;

  function getKind(): OutcomeKind {
    if (lostPaths.length > 0) return 'damage';
    if (event.type === 'agent_end' && event.stoppedBy)
      return event.stoppedBy === 'logEnd' || event.stoppedBy === 'grader' ? 'finished' : 'guard';
    if (stopReason === 'aborted' || event.type === 'recovery_cancelled') return 'abort';
    if (hasResponseFailed) return 'failure';
    if (!testCounts) return 'finished';
    // One command can run the tests twice, or hide their exit status in a pipe.
    const hasFailures = /fail|error/i.test(testCounts);
    if (hasFailures !== decisiveCall?.result?.isError) return 'finished';
    return hasFailures ? 'failure' : 'success';
  }
  return { kind: getKind(), lostPaths, testCounts };
}
