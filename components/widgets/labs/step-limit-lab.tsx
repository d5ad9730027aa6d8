import { useMemo, useRef, useState } from 'react';
import { labStrings } from '#lib/i18n/labs.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { createLimitedPlayback, isSolved } from '#machines/playback/limits.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useControlledPlayer } from '../../stepper/use-player.ts';
import { Chart } from '../../ui/chart.tsx';
import { Metric } from '../../ui/metric.tsx';
import { LimitSlider } from '../../ui/limit-slider.tsx';
import { LabStepper } from './lab-stepper.tsx';
import './labs.css';

function Task({ run, limit }: { run: RunScript; limit: number }) {
  const player = useControlledPlayer(
    useMemo(() => createLimitedPlayback(run, { maxTurns: limit }), [run, limit]),
  );
  return <LabStepper player={player} />;
}

export default function StepLimitLab({ id, runs, max }: WidgetProps<'StepLimitLab'>) {
  const t = useTranslator(labStrings);
  const [limit, setLimit] = useState(Math.min(2, max));
  const [selectedIndex, setSelectedIndex] = useState(0);
  const stepper = useRef<HTMLDivElement>(null);
  // A limit changes nothing before it is reached, so one run under the highest gives the outcome under each.
  const requiredTurnCounts = useMemo(
    () =>
      runs
        .map((run) => createLimitedPlayback(run, { maxTurns: max }))
        .map((playback) => (isSolved(playback) ? playback.trace.turns.length : Infinity)),
    [runs, max],
  );
  const countSolvedTasks = (maxTurns: number) =>
    requiredTurnCounts.filter((turnCount) => turnCount <= maxTurns).length;
  const solvedPercentages = Array.from({ length: max }, (_, index) =>
    Math.round((100 * countSolvedTasks(index + 1)) / runs.length),
  );
  const task = runs[selectedIndex];
  function selectTask(index: number) {
    setSelectedIndex(index);
    stepper.current?.scrollIntoView({ block: 'nearest' });
  }
  return (
    <div id={id} className="lab" role="group" aria-label={t('limit')} data-search-ignore="">
      <LimitSlider value={limit} max={max} onChange={setLimit} />
      <div className="pair">
        <div>
          <div role="status">
            <Metric value={t('solvedShare', { share: solvedPercentages[limit - 1] ?? 0 })}>
              {t('solvedCount', { n: countSolvedTasks(limit), total: runs.length })}
            </Metric>
          </div>
          <Chart
            title={t('shareChart')}
            axisLabel={t('limit')}
            values={solvedPercentages}
            maxValue={100}
            unit="%"
            currentIndex={limit - 1}
          />
        </div>
        <ul className="tasks" aria-label={t('tasks')}>
          {runs.map((run, index) => {
            const requiredTurnCount = requiredTurnCounts[index] ?? Infinity;
            return (
              <li key={run.name}>
                <button
                  className="plain"
                  aria-pressed={index === selectedIndex}
                  onClick={() => selectTask(index)}
                >
                  <span>{run.title}</span>{' '}
                  <span className={requiredTurnCount <= limit ? 'badge good' : 'badge bad'}>
                    {requiredTurnCount <= limit
                      ? t('solved', { n: requiredTurnCount })
                      : t('cutShort', { n: limit })}
                  </span>
                </button>
              </li>
            );
          })}
        </ul>
      </div>
      <div ref={stepper}>{task && <Task key={task.name} run={task} limit={limit} />}</div>
    </div>
  );
}
