import { memo, useState } from 'react';
import { diagnosisStrings } from '#lib/i18n/diagnosis.ts';
import { replayStrings } from '#lib/i18n/replay.ts';
import { deferredStepperStrings } from '#lib/i18n/stepper-deferred.ts';
import type { NumberFormatter, Translate } from '#lib/i18n/translator.ts';
import { TRACE_PATTERNS } from '#machines/trace/patterns.ts';
import type { TurnRecord } from '#machines/trace/trace.ts';
import { createSentence, formatSentences } from '#lib/logs/diagnosis/finding.ts';
import { getMostExpensiveTurns } from '#lib/logs/diagnosis/token-cost.ts';
import { sumUsage } from '#lib/logs/log-playback.ts';
import { describeOmissions, type LoadedSession } from '#lib/logs/subagents/load-session.ts';
import { Metric } from '../ui/metric.tsx';
import { LimitSlider } from '../ui/limit-slider.tsx';
import { useTranslator } from '../providers/course-provider.tsx';
import { Chart } from '../ui/chart.tsx';
import type { LoadedLog } from '#lib/logs/load-branch.ts';

/** A failed or aborted model call may record 0, which is not the size of its context. */
const getRecordedInput = ({ response }: TurnRecord) => response?.usage?.inputTokens || undefined;

const formatDollars = (cost: number, t: NumberFormatter) =>
  `$${t.formatNumber(cost, cost > 0 && cost < 1 ? 4 : 2)}`;

function formatDuration(durationMs: number, t: Translate<keyof typeof replayStrings.texts>): string {
  const minutes = Math.round(durationMs / 60_000);
  if (durationMs < 120_000) return t('seconds', { n: t.formatSeconds(durationMs) });
  return minutes < 120
    ? t('minutes', { n: minutes })
    : t('hoursAndMinutes', { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

function StepLimit({ runs }: Pick<LoadedLog, 'runs'>) {
  const t = useTranslator(replayStrings);
  const max = runs.reduce((longest, { turns }) => Math.max(longest, turns.length), 10);
  const [limit, setLimit] = useState(10);
  return (
    <div>
      <LimitSlider value={limit} max={max} onChange={setLimit} />
      <p role="status" className="muted">
        {t('cutShort', {
          n: runs.filter(({ turns }) => turns.length > limit).length,
          runs: t('runs', { n: runs.length }),
        })}
      </p>
    </div>
  );
}

export const Totals = memo(function Totals({
  loadedLog: { log, playback, runs, usage, subagents, subagentUsage },
}: {
  loadedLog: LoadedSession;
}) {
  const t = useTranslator(replayStrings);
  const stepperT = useTranslator(deferredStepperStrings);
  const { turns, calls } = playback.trace;
  const { inputTokens, outputTokens = 0, reasoningTokens, cost } = usage;
  const formatCount = (count?: number) => (count === undefined ? t('notRecorded') : t.formatNumber(count));
  const diagnosisT = useTranslator(diagnosisStrings);
  const allBranchesTokens = sumUsage(log.parents.keys()).inputTokens ?? 0;
  const branchTokens = (inputTokens ?? 0) - (subagentUsage?.inputTokens ?? 0);
  const omissions = formatSentences(describeOmissions(subagents), diagnosisT);
  const isCostInclusive = cost !== undefined && subagents.length > 0 && log.subagentFormat?.isCostInclusive;
  const remarks = [
    t('agent', { name: log.agentName }),
    subagentUsage && t('withSubagents'),
    t('failedCalls', { n: calls.filter(({ result }) => result?.isError).length }),
    reasoningTokens &&
      t('reasoning', {
        reasoning: t.formatNumber(reasoningTokens),
        other: t.formatNumber(outputTokens - reasoningTokens),
      }),
    allBranchesTokens !== branchTokens && t('otherBranches', { tokens: formatCount(allBranchesTokens) }),
  ];
  return (
    <section className="stack" aria-label={t('summary')}>
      <h2>
        {[
          stepperT('turns', { n: turns.length }),
          stepperT('calls', { n: calls.length }),
          t('runs', { n: runs.length }),
        ].join(', ')}
      </h2>
      <div className="figures">
        <Metric value={formatCount(inputTokens)}>{t('sent')}</Metric>
        <Metric value={formatCount(usage.outputTokens)}>{t('output')}</Metric>
        <Metric value={cost === undefined ? t('notRecorded') : formatDollars(cost, t)}>
          {t(isCostInclusive ? 'inclusiveCost' : 'cost')}
        </Metric>
        <Metric value={formatDuration(playback.getStepTimeMs(playback.lastStepIndex), t)}>{t('time')}</Metric>
      </div>
      {omissions && <p className="status-message">{omissions}</p>}
      <p className="muted">{remarks.filter(Boolean).join(' ')}</p>
    </section>
  );
});

/** `onSeekNext` receives event indexes. */
export const Findings = memo(function Findings({
  loadedLog: { playback, runs, patterns },
  onSeekNext,
}: {
  loadedLog: LoadedLog;
  onSeekNext: (events: number[]) => void;
}) {
  const t = useTranslator(replayStrings);
  const stepperT = useTranslator(deferredStepperStrings);
  const { trace, tokenCounter } = playback;
  const star = [...trace.deliveries.values()].some(({ message }) => message.inferred) ? '*' : '';
  const foundPatterns = TRACE_PATTERNS.filter((kind) => patterns[kind].length > 0);
  const hasUsage = trace.turns.some(getRecordedInput);
  const diagnosisT = useTranslator(diagnosisStrings);
  const { isEstimate, items: expensiveTurns } = getMostExpensiveTurns(trace);
  return (
    <div className="pair">
      <div className="stack">
        <Chart
          title={t(hasUsage ? 'sizeChart' : 'estimatedSizeChart')}
          axisLabel={stepperT('turnColumn')}
          values={trace.turns.map((turn) =>
            hasUsage ? getRecordedInput(turn) : tokenCounter.getContextTokens(turn),
          )}
        />
        <StepLimit runs={runs} />
      </div>
      <div className="stack">
        {foundPatterns.length > 0 && <p className="label">{t('found')}</p>}
        <div className="actions" role="group" aria-label={t('found')}>
          {foundPatterns.map((kind) => (
            <button key={kind} onClick={() => onSeekNext(patterns[kind])}>
              {t(kind, { n: patterns[kind].length, star })}
            </button>
          ))}
        </div>
        {foundPatterns.length > 0 && <small>{t('foundHint')}</small>}
        {expensiveTurns.length > 0 && <p className="label">{t(isEstimate ? 'largestTurns' : 'dearest')}</p>}
        <div className="actions">
          {expensiveTurns.map(({ turn, cost = 0, ...tokens }) => (
            <button key={turn.number} onClick={() => onSeekNext([turn.responded?.index ?? 0])}>
              {t('dearTurn', {
                n: turn.number,
                amount: isEstimate
                  ? formatSentences([createSentence('tokenSplit', tokens)], diagnosisT)
                  : formatDollars(cost, t),
              })}
            </button>
          ))}
        </div>
      </div>
    </div>
  );
});
