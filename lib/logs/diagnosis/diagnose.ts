import type { TracePattern } from '#machines/trace/patterns.ts';
import type { RunRecord } from '#machines/trace/runs.ts';
import type { Trace } from '#machines/trace/trace.ts';
import { findLongRuns, findRepeatedCalls, findUnchangedReads, findUncheckedEdits } from './call-findings.ts';
import { attributeInputTokens } from './token-attribution.ts';
import { findCacheMisses, findLargeMessages, findLargeSystemPrompt } from './token-findings.ts';

/** Returns the findings, most important first. `tokensBySource` is `undefined` if the log records no input tokens. */
export function diagnoseTrace(
  trace: Trace,
  runs: RunRecord[],
  patterns: Record<TracePattern, number[]>,
  totalInputTokens: number,
) {
  const attribution = totalInputTokens > 0 ? attributeInputTokens(trace, totalInputTokens) : undefined;
  const findings = [
    attribution && findLargeMessages(attribution, totalInputTokens),
    attribution && findLargeSystemPrompt(trace, attribution, totalInputTokens),
    findCacheMisses(trace, totalInputTokens),
    findRepeatedCalls(runs, patterns),
    findUnchangedReads(trace),
    findUncheckedEdits(runs),
    findLongRuns(runs),
  ].flatMap((finding) => finding ?? []);
  return {
    findings: findings.sort((a, b) => b.weight - a.weight),
    tokensBySource: attribution?.tokensBySource,
  };
}
