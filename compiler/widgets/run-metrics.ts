import { formatNumber } from '#lib/i18n/translator.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { summarizeRun } from '#machines/playback/run-summary.ts';
import type { LoadContext } from './definition.ts';

export const METRICS = ['calls', 'turns', 'steps', 'seconds', 'tokens', 'files', 'added', 'removed'] as const;
export type Metric = (typeof METRICS)[number];

export function computeMetrics(playback: Playback): Record<Metric, number> {
  const summary = summarizeRun(playback);
  return {
    calls: summary.callCount,
    turns: summary.turnCount,
    steps: playback.steps.length,
    seconds: summary.durationMs / 1000,
    tokens: summary.inputTokens,
    files: summary.changedFileCount,
    added: summary.addedLineCount,
    removed: summary.removedLineCount,
  };
}

/** Returns `metric` of the whole `playback`, in the course's number format. */
export function formatMetric(metric: Metric, playback: Playback, { resources }: LoadContext): string {
  return formatNumber(
    computeMetrics(playback)[metric],
    metric === 'seconds' ? 1 : undefined,
    resources.separators,
  );
}
