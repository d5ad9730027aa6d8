import type { ReactNode } from 'react';
import { deferredStepperStrings, type DeferredStepperTranslator } from '#lib/i18n/stepper-deferred.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { getCallBeat } from '#machines/trace/calls.ts';
import { occurredBefore, type EventRef, type TurnRecord } from '#machines/trace/trace.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import type { ViewProps } from './view-props.ts';
import { useVirtualTime } from '../use-player.ts';
import { getVisibilityAttributes } from '../visibility.ts';
import { getMessageKindLabel } from '../labels.ts';
import { CallName, formatTimeSpan } from './call.tsx';
import './shared.css';
import './timeline.css';

/** A long run is paginated by this many turns. Each page has its own time axis. */
const TURNS_PER_PAGE = 24;

interface Bar {
  kind: string;
  from?: EventRef;
  to?: EventRef;
}

interface Row {
  key: string;
  rowStepIndex: number;
  call?: string;
  name: ReactNode;
  /** The event before which `name` is not known. */
  named?: EventRef;
  detail?: string;
  bars: Bar[];
}

function createTurnRows(turn: TurnRecord, playback: Playback, t: DeferredStepperTranslator): Row[] {
  const model = { kind: 'model', from: turn.requested, to: turn.responded };
  const messages = [...playback.trace.deliveries.values()].flatMap(({ message, sent, delivered }): Row[] => {
    if (message.via === 'prompt' || !sent || delivered?.turn !== turn.number) return [];
    const detail = t('journey', { sent: sent.turn, landed: delivered.turn });
    return [
      {
        key: `message${message.id}`,
        rowStepIndex: playback.getEventStepIndex(delivered.index),
        name: <b className="you">{getMessageKindLabel(message, t)}</b>,
        detail,
        bars: [{ kind: 'queue-wait', from: sent, to: delivered }],
      },
    ];
  });
  const calls = turn.calls.map((record, index): Row => {
    const { call, executed, ended } = record;
    const isKnown = playback.hasTimes && (executed || !playback.source.getLoggedEvents);
    const bar = {
      kind: `${getCallBeat(call)}${isKnown ? '' : ' unknown-time'}`,
      from: executed ?? (isKnown ? ended : turn.responded),
      to: ended,
    };
    const detail = isKnown ? formatTimeSpan(record, t) : t('unknownTime');
    return {
      key: `call${record.number}`,
      rowStepIndex: playback.getCallStepIndex(record),
      call: call.id,
      name: <CallName call={call} maxLength={80} />,
      named: turn.responded,
      detail,
      bars: index === 0 ? [model, bar] : [bar],
    };
  });
  if (calls.length > 0 || !turn.responded) return [...messages, ...calls];
  const stopReason = turn.response?.stopReason;
  const name = `${t('turn', { n: turn.number })}: ${t(stopReason === 'aborted' || stopReason === 'error' ? stopReason : 'closingAnswer')}`;
  return [
    ...messages,
    {
      key: `turn${turn.number}`,
      rowStepIndex: playback.getEventStepIndex(turn.responded.index),
      name,
      named: turn.responded,
      bars: [model],
    },
  ];
}

export function TimelineView({
  playback,
  stepIndex,
  eventCount,
  turn: turnNumber,
  isBetweenSteps,
  player,
  maxStepIndex = Infinity,
}: ViewProps) {
  const t = useTranslator(deferredStepperStrings);
  const timeMs = useVirtualTime(player);
  const first = Math.floor(Math.max(0, turnNumber - 1) / TURNS_PER_PAGE) * TURNS_PER_PAGE;
  const rows = playback.trace.turns
    .slice(first, first + TURNS_PER_PAGE)
    .flatMap((turn) => createTurnRows(turn, playback, t))
    .filter(({ rowStepIndex }) => rowStepIndex <= maxStepIndex);
  // A step without a row of its own, such as drafting or a gate, belongs to the next row, or else to the last.
  const reachedStepIndex = stepIndex + Number(isBetweenSteps);
  const currentRow = rows.find(({ rowStepIndex }) => rowStepIndex >= reachedStepIndex) ?? rows.at(-1);
  const currentStepIndex = reachedStepIndex === 0 ? 0 : (currentRow?.rowStepIndex ?? stepIndex);
  /** CSS hides the rest of a future row, so that the inline script can reveal it. */
  const hasOccurred = (rowStepIndex: number, eventRef?: EventRef) =>
    rowStepIndex > currentStepIndex || occurredBefore(eventRef, eventCount);
  const bars = rows.flatMap((row) => row.bars);
  const times = bars.flatMap(({ from, to }) => [from?.timeMs ?? [], to?.timeMs ?? []].flat());
  const start = first === 0 || times.length === 0 ? 0 : Math.min(...times);
  const length = Math.max(start + 1, ...times) - start;
  const toPercent = (ms: number) => `${((100 * ms) / length).toFixed(2)}%`;
  const legendEntries = [
    ['model', 'modelWrites'],
    ['gather', 'toolRuns'],
    ['queue-wait', 'messageWaits'],
    ['unknown-time', 'someTime'],
  ] as const;
  return (
    <div className="timeline">
      <p className="ticks" aria-hidden {...getVisibilityAttributes(stepIndex, 0)}>
        {[0, 0.5, 1].map((part) => (
          <span key={part}>
            {playback.hasTimes && t('seconds', { s: t.formatSeconds(start + part * length) })}
          </span>
        ))}
      </p>
      <ol>
        {rows.map(({ key, rowStepIndex, call, name, detail, bars: rowBars, named }) => (
          <li
            key={key}
            {...getVisibilityAttributes(currentStepIndex, rowStepIndex)}
            aria-current={rowStepIndex === stepIndex ? 'step' : undefined}
          >
            <button
              className="plain"
              onClick={() => player.send({ type: 'seek', stepIndex: rowStepIndex, callId: call })}
            >
              <span>{hasOccurred(rowStepIndex, named) || !named ? name : t('generating')}</span>{' '}
              <small>
                {(hasOccurred(rowStepIndex, rowBars.at(-1)?.to) || !rowBars.at(-1)?.to) && detail}
              </small>
              <span className="track">
                {rowBars.map(
                  ({ kind, from, to }) =>
                    from &&
                    to &&
                    hasOccurred(rowStepIndex, from) && (
                      <i
                        key={kind}
                        className={kind}
                        style={{
                          left: toPercent(from.timeMs - start),
                          width: toPercent(
                            Math.max(0, (hasOccurred(rowStepIndex, to) ? to.timeMs : timeMs) - from.timeMs),
                          ),
                        }}
                      />
                    ),
                )}
              </span>
            </button>
          </li>
        ))}
      </ol>
      <p className="view-footer">
        {playback.hasTimes && <b>{t('elapsed', { s: t.formatSeconds(timeMs) })}</b>}
        {legendEntries.map(
          ([kind, label]) =>
            (kind === 'gather' || bars.some((bar) => bar.kind.includes(kind))) && (
              <span key={kind} className="legend">
                <i className={kind} /> {t(label)}
              </span>
            ),
        )}
      </p>
    </div>
  );
}
