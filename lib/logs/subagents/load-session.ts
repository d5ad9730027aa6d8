import type { Trace } from '#machines/trace/trace.ts';
import { createSentence, type Sentence } from '../diagnosis/finding.ts';
import { loadBranch } from '../load-branch.ts';
import { sumUsage } from '../log-playback.ts';
import type { Log } from '../read.ts';
import { getBranchEntries } from '../tree.ts';
import { flattenSubagents, sumSubagentUsage, type Subagent } from './link.ts';

/** Returns the entries of `log.branches[branchIndex]`, or none if there is no such branch. */
export const listBranchEntries = (log: Log, branchIndex: number) =>
  log.branches[branchIndex] ? getBranchEntries(log, log.branches[branchIndex]) : [];

/** Returns the record in `trace` of the call that started `subagent`. A trace assigns its own call ids. */
export const findStartingCall = ({ turns }: Trace, { turn = 0, callIndex = 0 }: Subagent) =>
  turns[turn - 1]?.calls[callIndex];

/** Describes what the totals lack. */
export function describeOmissions(subagents: Subagent[]): Sentence[] {
  const descendants = flattenSubagents(subagents);
  const omittedCount = descendants.filter(({ omission }) => omission).length;
  const lineCount = descendants.reduce((sum, { session }) => sum + (session?.skippedLineCount ?? 0), 0);
  return [
    ...(omittedCount > 0 ? [createSentence('omittedSubagents', { n: omittedCount })] : []),
    ...(lineCount > 0 ? [createSentence('skippedSubagentLines', { n: lineCount })] : []),
  ];
}

/** Loads a branch like `loadBranch`, with `subagents` in its `usage` and `tokens`. `ownUsage` excludes every subagent. */
export async function loadSession(
  log: Log,
  branchIndex: number,
  title: string,
  subagents: Subagent[],
  onProgress: (fraction: number) => void = () => {},
) {
  const entries = listBranchEntries(log, branchIndex);
  const subagentUsage = sumSubagentUsage(log, entries, subagents);
  const ownUsage = sumUsage(
    entries.values().map(({ usage }) => ({ usage })),
    ['inputTokens', 'outputTokens'],
  );
  const loadedLog = await loadBranch(log, branchIndex, title, onProgress, subagentUsage);
  const inheritedUsage = entries.find((entry) => entry.inheritedUsage)?.inheritedUsage;
  if (inheritedUsage) loadedLog.diagnosis.notes.unshift(createSentence('inheritedTokens', inheritedUsage));
  return { ...loadedLog, subagents, subagentUsage, ownUsage, inheritedUsage };
}

export type LoadedSession = Awaited<ReturnType<typeof loadSession>>;
