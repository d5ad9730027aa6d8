import { detectTracePatterns } from '#machines/trace/patterns.ts';
import { splitIntoRuns } from '#machines/trace/runs.ts';
import type { Usage } from '#machines/types/events.ts';
import { diagnoseTrace } from './diagnosis/diagnose.ts';
import { estimateRelativeCost, splitTokens } from './diagnosis/token-cost.ts';
import { createLogPlayback, sumUsage } from './log-playback.ts';
import type { Log } from './read.ts';
import { getBranchEntries, LogError } from './tree.ts';
import { createYieldScheduler } from './yield.ts';

/**
 * Replays and analyses one branch of `log`. `onProgress` receives the completed fraction, from 0 to 1.
 * `subagentUsage` is recorded in other logs, and is added to the totals.
 */
export async function loadBranch(
  log: Log,
  branchIndex: number,
  title: string,
  onProgress: (fraction: number) => void,
  subagentUsage?: Usage,
) {
  const branch = log.branches[branchIndex];
  if (!branch) throw new LogError('empty');
  const yieldIfDue = createYieldScheduler();
  const entries = getBranchEntries(log, branch);
  const playback = await createLogPlayback(entries, title, (turnCount) =>
    onProgress(turnCount / (branch.turnCount + 1)),
  );
  if (subagentUsage) entries.push({ kind: 'silent', line: 0, subagentUsage });
  const runs = splitIntoRuns(playback.trace);
  await yieldIfDue();
  const patterns = detectTracePatterns(playback.trace, runs);
  await yieldIfDue();
  const usage = sumUsage(entries);
  const tokens = splitTokens({ ...usage, ...sumUsage(entries, ['cacheReadTokens']) });
  const diagnosis = diagnoseTrace(
    playback.trace,
    runs,
    patterns,
    usage.inputTokens ?? 0,
    entries,
    log.skippedLines,
    { agentName: log.agentName, relativeCost: estimateRelativeCost(tokens) },
  );
  await yieldIfDue();
  return { log, branchIndex, title, playback, runs, patterns, usage, tokens, diagnosis };
}

export type LoadedLog = Awaited<ReturnType<typeof loadBranch>>;
