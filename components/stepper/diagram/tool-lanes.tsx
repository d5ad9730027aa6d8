import { deferredStepperStrings, type DeferredStepperTranslator } from '#lib/i18n/stepper-deferred.ts';
import type { LaneStatus, ToolLane } from '#machines/playback/diagram-scene.ts';
import { getPrimaryArgument } from '#machines/trace/calls.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { truncateText } from '../labels.ts';
import { getTimingAttributes } from './timing.ts';

const MAX_LANE_COUNT = 4;

function getStatusLabel(
  { record, completionRank }: ToolLane,
  status: LaneStatus,
  isBatch: boolean,
  t: DeferredStepperTranslator,
) {
  if (status !== 'finished')
    return t(({ waiting: 'laneWaiting', gated: 'laneGated', running: 'running' } as const)[status]);
  const { cause, isError } = record.result ?? {};
  if (cause === 'blocked' || cause === 'aborted') return t(cause);
  const outcome = t(isError ? 'laneFailed' : 'laneFinished');
  return isBatch ? t('laneRank', { outcome, n: completionRank }) : outcome;
}

/** One batch: a lane for each tool call, in request order, with a bar on the batch's time axis. */
export function ToolLanes({ lanes }: { lanes: ToolLane[] }) {
  const t = useTranslator(deferredStepperStrings);
  const [firstLane] = lanes;
  if (!firstLane) return null;
  const shownLanes = lanes.length > MAX_LANE_COUNT ? lanes.slice(0, MAX_LANE_COUNT - 1) : lanes;
  return (
    <ol className="tool-lanes" aria-label={t('batch')} {...getTimingAttributes(firstLane.interval)}>
      {shownLanes.map((lane) => {
        const { record, statuses, bar } = lane;
        return (
          <li key={record.number}>
            <span className="lane-name">
              <b>{record.call.tool}</b> {truncateText(getPrimaryArgument(record.call), 60)}
            </span>{' '}
            {statuses.map(({ status, ...interval }) => (
              <small
                key={status}
                className={status === 'finished' && record.result?.isError ? 'bad' : `lane-${status}`}
                {...getTimingAttributes(interval)}
              >
                {getStatusLabel(lane, status, lanes.length > 1, t)}
              </small>
            ))}
            {bar && (
              <i
                className={bar.finalProgress === 0 ? 'lane-bar in-progress' : 'lane-bar'}
                style={{
                  left: `${(100 * bar.offset).toFixed(1)}%`,
                  width: `${(100 * bar.length).toFixed(1)}%`,
                  '--start': bar.startMs,
                  '--length': (bar.endMs ?? bar.startMs) - bar.startMs,
                }}
              />
            )}
          </li>
        );
      })}
      {shownLanes.length < lanes.length && (
        <li className="muted">{t('moreLanes', { n: lanes.length - shownLanes.length })}</li>
      )}
    </ol>
  );
}
