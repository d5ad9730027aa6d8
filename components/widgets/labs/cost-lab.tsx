import { useMemo, useState } from 'react';
import { labStrings } from '#lib/i18n/labs.ts';
import { deferredStepperStrings } from '#lib/i18n/stepper-deferred.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { createLimitedPlayback, isSolved, listInputTokenCounts } from '#machines/playback/limits.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { Chart } from '../../ui/chart.tsx';
import { Metric } from '../../ui/metric.tsx';
import { LimitSlider } from '../../ui/limit-slider.tsx';
import './labs.css';

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export default function CostLab({ id, finishing, stuck, limit: first, max }: WidgetProps<'CostLab'>) {
  const t = useTranslator(labStrings);
  const axis = useTranslator(deferredStepperStrings)('modelCall');
  const [limit, setLimit] = useState(Math.min(first, max));
  // A limit changes nothing before it is reached, so one run under `max` gives the prompts under each limit.
  const { isFinishingSolved, finishingTokenCounts, stuckTokenCounts } = useMemo(() => {
    const finishingPlayback = createLimitedPlayback(finishing, { maxTurns: max });
    return {
      isFinishingSolved: isSolved(finishingPlayback),
      finishingTokenCounts: listInputTokenCounts(finishingPlayback),
      stuckTokenCounts: listInputTokenCounts(createLimitedPlayback(stuck, { maxTurns: max })),
    };
  }, [finishing, stuck, max]);
  const [few, many] = [finishingTokenCounts.slice(0, limit), stuckTokenCounts.slice(0, limit)];
  const isSolvedWithinLimit = isFinishingSolved && finishingTokenCounts.length <= limit;
  const top = Math.max(...few, ...many);
  return (
    <div id={id} className="lab" role="group" aria-label={t('cost')} data-search-ignore="">
      <LimitSlider value={limit} max={max} onChange={setLimit} />
      <div className="figures" role="status">
        <Metric value={t.formatNumber(sum(few))}>
          {t(isSolvedWithinLimit ? 'finishingTotal' : 'cutTotal', { n: few.length })}
        </Metric>
        <Metric value={t.formatNumber(sum(many))}>{t('stuckTotal', { n: many.length })}</Metric>
        <Metric value={`${t.formatNumber(sum(many) / sum(few), 1)}×`}>
          {t('ratio', { calls: t.formatNumber(many.length / few.length, 1) })}
        </Metric>
      </div>
      <div className="pair">
        <Chart title={t('finishing')} axisLabel={axis} values={few} maxValue={top} />
        <Chart title={t('stuck')} axisLabel={axis} values={many} maxValue={top} />
      </div>
    </div>
  );
}
