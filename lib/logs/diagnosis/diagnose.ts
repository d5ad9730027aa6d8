import type { TracePattern } from '#machines/trace/patterns.ts';
import type { RunRecord } from '#machines/trace/runs.ts';
import type { Trace } from '#machines/trace/trace.ts';
import type { LogEntry } from '../entry.ts';
import { findLongRuns, findRepeatedCalls, findUnchangedReads, findUncheckedEdits } from './call-findings.ts';
import { assessCoverage, describeCoverage } from './coverage.ts';
import { findLargeSystemPrompt, type SessionSummary } from './system-prompt-finding.ts';
import { attributeInputTokens } from './token-attribution.ts';
import { findCacheMisses, findLargeMessages } from './token-findings.ts';

/** Sums the recorded input of the model calls that wrote summaries. */
function sumCompactionTokens(entries: LogEntry[]) {
  return entries.reduce((sum, entry, index) => {
    if (entry.kind !== 'compaction') return sum;
    // Codex records the usage before the compaction, as a model call without items.
    const previous = entries[index - 1];
    const usage = entry.isUsageElsewhere && previous?.kind === 'silent' ? previous.usage : entry.usage;
    return sum + (usage?.inputTokens ?? 0);
  }, 0);
}

/** Returns the findings, most important first. `tokensBySource` is `undefined` if the log records no input tokens. */
export function diagnoseTrace(
  trace: Trace,
  runs: RunRecord[],
  patterns: Record<TracePattern, number[]>,
  totalInputTokens: number,
  entries: LogEntry[] = [],
  skippedLines: number[] = [],
  session?: SessionSummary,
) {
  const coverage = assessCoverage(trace, entries, skippedLines);
  const subagentTokens = entries.reduce((sum, entry) => sum + (entry.subagentUsage?.inputTokens ?? 0), 0);
  const attribution =
    totalInputTokens > 0
      ? attributeInputTokens(
          trace,
          totalInputTokens,
          { compactions: sumCompactionTokens(entries), subagents: subagentTokens },
          coverage.notices.length > 0,
        )
      : undefined;
  const findings = [
    attribution && findLargeMessages(attribution, totalInputTokens, coverage),
    attribution && session && findLargeSystemPrompt(trace, attribution, totalInputTokens, coverage, session),
    findCacheMisses(trace, totalInputTokens, coverage),
    findRepeatedCalls(runs, patterns, coverage),
    findUnchangedReads(trace, coverage),
    findUncheckedEdits(runs, coverage),
    findLongRuns(runs, coverage),
  ].flatMap((finding) => finding ?? []);
  return {
    findings: findings.sort((a, b) => b.weight - a.weight),
    tokensBySource: attribution?.tokensBySource,
    notes: describeCoverage(coverage),
    unrecognized: coverage.unrecognized,
  };
}
