import { deferredStepperStrings } from '#lib/i18n/stepper-deferred.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { LazyDetails } from './lazy-details.tsx';
import './chart.css';

const MAX_BARS = 60;
/** Up to this many bars are labelled individually. */
const MAX_LABELED_BARS = 8;

interface ChartProps {
  title: string;
  /** The x-axis label. Bars are numbered from 1. */
  axisLabel: string;
  /** `undefined` is a value that is not known. */
  values: (number | undefined)[];
  /** The y-axis maximum, for charts that share a scale. */
  maxValue?: number;
  currentIndex?: number;
  unit?: string;
}

/** A bar chart with a table alternative. A long series is downsampled to the maximum of each range. */
export function Chart({ title, axisLabel, values, maxValue, currentIndex, unit = '' }: ChartProps) {
  const t = useTranslator(deferredStepperStrings);
  const valuesPerBar = Math.ceil(values.length / MAX_BARS) || 1;
  const bars = Array.from({ length: Math.ceil(values.length / valuesPerBar) }, (_, index) => {
    const [from, to] = [index * valuesPerBar, Math.min(values.length, (index + 1) * valuesPerBar)];
    const isCurrent = currentIndex !== undefined && from <= currentIndex && currentIndex < to;
    const knownValues = values.slice(from, to).filter((value) => value !== undefined);
    return {
      name: valuesPerBar > 1 ? `${from + 1}–${to}` : `${to}`,
      value: knownValues.length > 0 ? Math.max(...knownValues) : undefined,
      isCurrent,
    };
  });
  const scale = maxValue ?? Math.max(1, ...bars.map(({ value = 0 }) => value));
  const hasBarLabels = bars.length <= MAX_LABELED_BARS;
  const formatValue = (value?: number) => (value === undefined ? '–' : t.formatNumber(value) + unit);
  return (
    <figure className="chart">
      <figcaption>{title}</figcaption>
      <div className="bars" data-top={hasBarLabels ? undefined : formatValue(scale)} aria-hidden>
        {bars.map(({ name, value, isCurrent }, index) => (
          <div
            key={index}
            style={{ height: `${(100 * (value ?? scale)) / scale}%` }}
            data-unknown={value === undefined || undefined}
            data-current={isCurrent || undefined}
            data-value={hasBarLabels ? formatValue(value) : undefined}
            data-name={hasBarLabels ? name : undefined}
          ></div>
        ))}
      </div>
      <p className="axis" aria-hidden>
        <span>{hasBarLabels || 1}</span> {axisLabel} <span>{hasBarLabels || values.length}</span>
      </p>
      <LazyDetails summary={t('asTable')}>
        {() => (
          <table aria-label={title}>
            <thead>
              <tr>
                <th>{axisLabel}</th>
                <th>{valuesPerBar > 1 ? `${title} (${t('largest')})` : title}</th>
              </tr>
            </thead>
            <tbody>
              {bars.map(({ name, value }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>{formatValue(value)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </LazyDetails>
    </figure>
  );
}
