import { memo } from 'react';
import { deferredStepperStrings } from '#lib/i18n/stepper-deferred.ts';
import { viewStrings } from '#lib/i18n/views.ts';
import { SEGMENT_KINDS, type ContextColumn, type SegmentKind } from '#machines/trace/context-columns.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { LazyDetails } from '../../ui/lazy-details.tsx';

/** Both charts are drawn in data units: x counts columns or calls, and y is the negated token count. */
const BAR_WIDTH = 0.8;
const BAR_MARGIN = (1 - BAR_WIDTH) / 2;
/** A shorter run leaves the remaining columns empty, so that its bars stay narrow. */
const MIN_COLUMN_COUNT = 4;

const toPercent = (fraction: number) => `${(100 * fraction).toFixed(2)}%`;

const createBarPath = (bottom: number, height: number) =>
  `M${BAR_MARGIN} ${-Math.round(bottom)}h${BAR_WIDTH}v${-Math.round(height)}h${-BAR_WIDTH}z`;

const formatTurnRange = ({ firstTurn, lastTurn }: ContextColumn) =>
  firstTurn === lastTurn ? `${firstTurn}` : `${firstTurn}–${lastTurn}`;

/** Draws one path for each kind, so the element count does not grow with the message count. */
const ColumnSegments = memo(function ColumnSegments({ column }: { column: ContextColumn }) {
  const pathByKind = new Map<SegmentKind, string>();
  let bottom = 0;
  for (const { kind, tokens } of column.segments) {
    pathByKind.set(kind, (pathByKind.get(kind) ?? '') + createBarPath(bottom, tokens));
    bottom += tokens;
  }
  const { uncompactedTokens } = column;
  return (
    <>
      {[...pathByKind].map(([kind, path]) => (
        <path key={kind} className={`role-${kind}`} d={path} />
      ))}
      {uncompactedTokens !== undefined && uncompactedTokens > bottom && (
        <path className="uncompacted" d={createBarPath(bottom, uncompactedTokens - bottom)} />
      )}
    </>
  );
});

const getThresholdTokens = ({ contextWindowTokens, reserveTokens }: NonNullable<RunScript['compaction']>) =>
  Math.max(0, contextWindowTokens - reserveTokens);

/** Stacks the messages of each model call against the run's window and compaction threshold, if it has them. */
export function StackChart({
  columns,
  turnNumber,
  compaction,
}: {
  columns: ContextColumn[];
  turnNumber: number;
  compaction: RunScript['compaction'];
}) {
  const t = useTranslator(deferredStepperStrings);
  const tView = useTranslator(viewStrings);
  const largestTokens = Math.max(1, ...columns.map((column) => column.uncompactedTokens ?? column.tokens));
  const maxTokens = Math.max(largestTokens, compaction?.contextWindowTokens ?? 0);
  const columnCount = Math.max(MIN_COLUMN_COUNT, columns.length);
  const currentIndex = columns.findIndex(({ lastTurn }) => lastTurn >= turnNumber);
  return (
    <div className="stack-chart">
      <div className="plot">
        <svg
          viewBox={`0 ${-maxTokens} ${columnCount} ${maxTokens}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={t('sizeChart')}
        >
          <rect className="current-column" x={currentIndex} y={-maxTokens} width={1} height={maxTokens} />
          {columns.map((column, index) => (
            <g
              key={column.firstTurn}
              className={index > currentIndex ? 'upcoming' : undefined}
              transform={`translate(${index})`}
            >
              <ColumnSegments column={column} />
            </g>
          ))}
        </svg>
        {compaction ? (
          <>
            <p
              className="limit window"
              style={{ bottom: toPercent(compaction.contextWindowTokens / maxTokens) }}
            >
              <span>{tView('window', { n: t.formatNumber(compaction.contextWindowTokens) })}</span>
            </p>
            {/* The legend labels this line, because a label in the plot would overlap the columns. */}
            <p
              className="limit threshold"
              style={{ bottom: toPercent(getThresholdTokens(compaction) / maxTokens) }}
            />
          </>
        ) : (
          <p className="limit maximum">
            <span>{t.formatNumber(maxTokens)}</span>
          </p>
        )}
      </div>
      <p className="call-axis" aria-hidden>
        <b style={{ left: toPercent((currentIndex + 0.5) / columnCount) }}>{turnNumber}</b>
      </p>
    </div>
  );
}

/** Plots the running total beside the straight line that calls of the first call's size would give. */
export function TotalChart({
  columns,
  turnNumber,
  totalTokens,
  firstCallTokens,
}: {
  columns: ContextColumn[];
  turnNumber: number;
  totalTokens: number;
  firstCallTokens: number;
}) {
  const t = useTranslator(deferredStepperStrings);
  const tView = useTranslator(viewStrings);
  const { lastTurn: turnCount = 1, totalTokens: finalTokens = 0 } = columns.at(-1) ?? {};
  const maxTokens = Math.max(1, finalTokens, firstCallTokens * turnCount);
  const createCurvePath = (points: ContextColumn[]) =>
    `M0 0${points.map((point) => `L${point.lastTurn} ${-point.totalTokens}`).join('')}`;
  const pastColumns = columns.filter(({ lastTurn }) => lastTurn < turnNumber);
  const pastPath = `${createCurvePath(pastColumns)}L${turnNumber} ${-totalTokens}`;
  return (
    <div className="total-chart">
      <div className="plot">
        <svg
          viewBox={`0 ${-maxTokens} ${turnCount} ${maxTokens}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={t('totalChart')}
        >
          <path className="area" d={`${pastPath}V0z`} />
          <path className="baseline" d={`M0 0L${turnCount} ${-firstCallTokens * turnCount}`} />
          <path className="curve upcoming" d={createCurvePath(columns)} />
          <path className="curve" d={pastPath} />
        </svg>
        <i style={{ left: toPercent(turnNumber / turnCount), bottom: toPercent(totalTokens / maxTokens) }} />
        <p>
          {tView('runningTotal')} <b>{t.formatNumber(totalTokens)}</b>
        </p>
      </div>
    </div>
  );
}

export function ChartLegend({
  columns,
  compaction,
}: {
  columns: ContextColumn[];
  compaction: RunScript['compaction'];
}) {
  const t = useTranslator(deferredStepperStrings);
  const tView = useTranslator(viewStrings);
  const labelByKind: Record<SegmentKind, string> = {
    fixed: t('fixed'),
    unattributed: tView('unattributed'),
    summary: t('summary'),
    user: t('prompt'),
    assistant: t('model'),
    toolResult: tView('toolResults'),
    custom: tView('otherMessages'),
  };
  const drawnKinds = new Set(columns.flatMap(({ segments }) => segments.map(({ kind }) => kind)));
  return (
    <p className="chart-legend">
      {SEGMENT_KINDS.filter((kind) => drawnKinds.has(kind)).map((kind) => (
        <span key={kind}>
          <i className={`swatch role-${kind}`} /> {labelByKind[kind]}
        </span>
      ))}
      {compaction && (
        <span>
          <i className="swatch threshold-line" />{' '}
          {tView('threshold', { n: t.formatNumber(getThresholdTokens(compaction)) })}
        </span>
      )}
      {columns.some(({ uncompactedTokens }) => uncompactedTokens) && (
        <span>
          <i className="swatch uncompacted" /> {tView('beforeCompaction')}
        </span>
      )}
      <span>
        <i className="swatch baseline" /> {tView('firstCallBaseline')}
      </span>
    </p>
  );
}

/** The text alternative of both charts. */
export function ChartTable({ columns }: { columns: ContextColumn[] }) {
  const t = useTranslator(deferredStepperStrings);
  const isSampled = columns.some(({ firstTurn, lastTurn }) => firstTurn < lastTurn);
  return (
    <LazyDetails className="chart-table" summary={t('asTable')}>
      {() => (
        <table aria-label={t('sizeChart')}>
          <thead>
            <tr>
              <th>{t('modelCall')}</th>
              <th>{isSampled ? `${t('sizeChart')} (${t('largest')})` : t('sizeChart')}</th>
              <th>{t('totalChart')}</th>
            </tr>
          </thead>
          <tbody>
            {columns.map((column) => (
              <tr key={column.firstTurn}>
                <th scope="row">{formatTurnRange(column)}</th>
                <td>{t.formatNumber(column.tokens)}</td>
                <td>{t.formatNumber(column.totalTokens)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </LazyDetails>
  );
}
