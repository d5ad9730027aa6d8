import { deferredStepperStrings, type DeferredStepperTranslator } from '#lib/i18n/stepper-deferred.ts';
import { getLaneBar } from '#machines/playback/diagram-scene.ts';
import { getCallStatus, getCompletionRank, getPrimaryArgument, getToolLabel } from '#machines/trace/calls.ts';
import type { CallRecord } from '#machines/trace/trace.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { truncateText, UNFINISHED_LABEL_KEYS } from '../labels.ts';
import { useVirtualTime, type PlayerActor } from '../use-player.ts';

const MAX_LANE_COUNT = 4;

function describeEnding(record: CallRecord, batch: CallRecord[], t: DeferredStepperTranslator) {
  const { cause, isError } = record.result ?? {};
  if (cause === 'blocked' || cause === 'aborted') return t(cause);
  const outcome = t(isError ? 'laneFailed' : 'laneFinished');
  return batch.length > 1 ? t('laneRank', { outcome, n: getCompletionRank(record, batch) }) : outcome;
}

const toPercent = (fraction: number) => `${(100 * fraction).toFixed(1)}%`;

/** One batch: a lane for each tool call, in request order, with a bar on the batch's time axis. */
export function ToolLanes({
  player,
  batch,
  eventCount,
}: {
  player: PlayerActor;
  batch: CallRecord[];
  eventCount: number;
}) {
  const t = useTranslator(deferredStepperStrings);
  const timeMs = useVirtualTime(player);
  const shownCalls = batch.length > MAX_LANE_COUNT ? batch.slice(0, MAX_LANE_COUNT - 1) : batch;
  return (
    <ol className="tool-lanes" aria-label={t('batch')}>
      {shownCalls.map((record, index) => {
        const status = getCallStatus(record, eventCount);
        const isFinished = status === 'finished';
        const bar = (isFinished || status === 'running') && getLaneBar(record, batch, timeMs);
        return (
          <li key={index}>
            <span className="lane-name">
              <b>{getToolLabel(record.call)}</b> {truncateText(getPrimaryArgument(record.call), 60)}
            </span>{' '}
            <small className={isFinished && record.result?.isError ? 'bad' : `lane-${status}`}>
              {isFinished ? describeEnding(record, batch, t) : t(UNFINISHED_LABEL_KEYS[status])}
            </small>
            {bar && (
              <i className="lane-bar" style={{ left: toPercent(bar.offset), width: toPercent(bar.length) }} />
            )}
          </li>
        );
      })}
      {shownCalls.length < batch.length && (
        <li className="muted">{t('moreLanes', { n: batch.length - shownCalls.length })}</li>
      )}
    </ol>
  );
}
