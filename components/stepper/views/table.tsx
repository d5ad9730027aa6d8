import { deferredStepperStrings } from '#lib/i18n/stepper-deferred.ts';
import { getCallStatus } from '#machines/trace/calls.ts';
import { occurredBefore } from '#machines/trace/trace.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import type { ViewProps } from './view-props.ts';
import { getVisibilityAttributes } from '../visibility.ts';
import { summarizeResult, UNFINISHED_LABEL_KEYS } from '../labels.ts';
import { CallName, formatTimeSpan } from './call.tsx';
import { ROW_HEIGHT, useVirtualRows } from './use-virtual-rows.ts';
import './shared.css';
import './table.css';

const COLUMNS = ['callColumn', 'turnColumn', 'toolColumn', 'resultColumn', 'timeColumn'] as const;

export function TableView({
  playback,
  stepIndex,
  eventCount,
  turn,
  isBetweenSteps,
  player: { send },
  maxStepIndex = Infinity,
  calls: filteredCalls,
  panel,
}: ViewProps) {
  const t = useTranslator(deferredStepperStrings);
  const { trace } = playback;
  const calls = filteredCalls ?? trace.calls;
  const { isLong, from, to } = useVirtualRows(
    calls.length,
    Math.max(
      0,
      calls.findLastIndex((record) => record.turn <= turn),
    ),
    panel,
  );
  const counts = {
    calls: t('calls', { n: trace.calls.length }),
    turns: t('turns', { n: trace.turns.length }),
  };
  const renderSpacer = (rows: number) => rows > 0 && <tr aria-hidden style={{ height: rows * ROW_HEIGHT }} />;
  return (
    <>
      {/* The first step adds no row, so this is its scroll target. The header is sticky and cannot be one. */}
      <div {...getVisibilityAttributes(stepIndex, 0)} />
      <table
        className={isLong ? 'calls long' : 'calls'}
        aria-rowcount={isLong ? calls.length + 1 : undefined}
      >
        <thead>
          <tr>
            {COLUMNS.map((name) => (
              <th key={name}>{t(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {renderSpacer(from)}
          {calls.slice(from, to).map((record, index) => {
            const callStepIndex = playback.getCallStepIndex(record);
            const isUpcoming = !occurredBefore(trace.turns[record.turn - 1]?.responded, eventCount);
            const status = getCallStatus(record, eventCount);
            // CSS hides the result of a future call, so that the inline script can reveal it.
            const hasResult =
              status === 'finished' || (isUpcoming && callStepIndex > stepIndex) || !record.ended;
            const rowStepIndex =
              isBetweenSteps && !isUpcoming
                ? Math.max(stepIndex, Math.min(callStepIndex, stepIndex + 1))
                : stepIndex;
            return (
              <tr
                key={record.number}
                {...getVisibilityAttributes(rowStepIndex, callStepIndex)}
                aria-current={callStepIndex === stepIndex ? 'step' : undefined}
                aria-rowindex={isLong ? from + index + 2 : undefined}
                onClick={() => send({ type: 'seek', stepIndex: callStepIndex, callId: record.call.id })}
              >
                <td>{record.number}</td>
                <td>{record.turn}</td>
                <td>
                  <button className="plain">
                    <CallName call={record.call} maxLength={120} />
                  </button>
                </td>
                <td className={hasResult && record.result?.isError ? 'bad' : undefined}>
                  {hasResult ? summarizeResult(record, t) : t(UNFINISHED_LABEL_KEYS[status])}
                </td>
                <td>{(hasResult && playback.hasTimes && formatTimeSpan(record, t)) || '–'}</td>
              </tr>
            );
          })}
          {renderSpacer(calls.length - to)}
        </tbody>
      </table>
      <p
        className="view-footer"
        {...getVisibilityAttributes(stepIndex, calls.length > 0 ? playback.lastStepIndex : -1)}
      >
        {calls.length === 0 && `${t('noCalls')} `}
        {playback.hasEnded &&
          maxStepIndex >= playback.lastStepIndex &&
          (playback.hasTimes
            ? t('totals', { ...counts, s: t.formatSeconds(playback.getStepTimeMs(playback.lastStepIndex)) })
            : `${counts.calls}, ${counts.turns}`)}
      </p>
    </>
  );
}
