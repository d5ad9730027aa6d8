import { formatNumber } from '#lib/i18n/translator.ts';

export const computePercentile = (values: number[], fraction: number) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * fraction)] ?? NaN;
export const computeMedian = (values: number[]) => computePercentile(values, 0.5);

/**
 * Measures `subjects` round-robin for `roundCount` rounds, so that changes in machine load affect them equally.
 * Returns a function that gives the median of a metric for each subject.
 */
export async function measureInterleaved<Subject, Key extends string>(
  subjects: Subject[],
  roundCount: number,
  measure: (subject: Subject) => Promise<Record<Key, number>>,
) {
  const samples = subjects.map((): Record<Key, number>[] => []);
  for (let round = 0; round < roundCount; round++) {
    for (const [index, subject] of subjects.entries()) samples[index]?.push(await measure(subject));
  }
  return (key: Key) =>
    samples.map((subjectSamples) => computeMedian(subjectSamples.map((sample) => sample[key])));
}

export const printResult = (label: string, formattedValues: string) =>
  console.log(`${label.padEnd(52)} ${formattedValues}`);

/** Prints each value, and the ratio of `subjectValue` to the lowest baseline, checked against `maxRatio` if given. */
export function printComparison(
  label: string,
  unit: string,
  names: string[],
  [subjectValue = NaN, ...baselineValues]: number[],
  maxRatio?: number,
) {
  const formattedValues = [subjectValue, ...baselineValues]
    .map((value, index) => `${names[index]} ${formatNumber(value)} ${unit}`)
    .join(', ');
  const ratio = subjectValue / Math.min(...baselineValues);
  printResult(
    label,
    `${formattedValues}: ratio ${ratio.toFixed(2)}${maxRatio === undefined ? '' : `, ${ratio <= maxRatio ? 'meets' : 'MISSES'} ${maxRatio}`}`,
  );
}
