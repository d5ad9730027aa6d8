import { deferredStepperStrings } from '#lib/i18n/stepper-deferred.ts';
import { sumBy } from '#machines/cost/requests.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { LazyDetails } from '../../ui/lazy-details.tsx';

interface TokenSeries {
  label: string;
  fill: 'solid' | 'striped' | 'dotted' | 'pale';
  /** One token count for each model call. */
  values: number[];
}

interface TokenChartProps {
  title: string;
  /** Stacked from the bottom. */
  series: TokenSeries[];
  /** The maxima of the axes, for charts that share a scale. */
  maxTokens?: number;
  maxBarCount?: number;
  markedIndex?: number;
}

/** A stacked bar for each model call, with a table alternative. */
export function TokenChart({ title, series, maxTokens, maxBarCount, markedIndex }: TokenChartProps) {
  const t = useTranslator(deferredStepperStrings);
  const totals = (series[0]?.values ?? []).map((_, index) =>
    sumBy(series, ({ values }) => values[index] ?? 0),
  );
  const scale = maxTokens ?? Math.max(1, ...totals);
  const visibleSeries = series.filter(({ values }) => values.some(Boolean));
  const columnCount = maxBarCount ?? totals.length;
  return (
    <figure className="token-chart">
      <figcaption>{title}</figcaption>
      <div aria-hidden>
        <small>{t.formatNumber(scale)}</small>
        <div className="token-bars" style={{ gridTemplateColumns: `repeat(${columnCount}, 1fr)` }}>
          {totals.map((_, index) => (
            <div key={index} data-marked={index === markedIndex || undefined}>
              {visibleSeries.map(({ fill, values }) => (
                <span
                  key={fill}
                  data-fill={fill}
                  style={{ height: `${(100 * (values[index] ?? 0)) / scale}%` }}
                />
              ))}
            </div>
          ))}
        </div>
        <small className="token-axis">
          <span>1</span> {t('modelCall')} <span>{columnCount}</span>
        </small>
        <div className="token-legend">
          {visibleSeries.map(({ label, fill }) => (
            <small key={fill}>
              <span data-fill={fill} /> {label}
            </small>
          ))}
        </div>
      </div>
      <LazyDetails summary={t('asTable')}>
        {() => (
          <table aria-label={title}>
            <thead>
              <tr>
                <th>{t('modelCall')}</th>
                {visibleSeries.map(({ label, fill }) => (
                  <th key={fill}>{label}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {totals.map((_, index) => (
                <tr key={index}>
                  <th scope="row">{index + 1}</th>
                  {visibleSeries.map(({ fill, values }) => (
                    <td key={fill}>{t.formatNumber(values[index] ?? 0)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </LazyDetails>
    </figure>
  );
}
