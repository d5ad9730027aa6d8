import type { Course } from '#compiler/course/load-course.ts';
import { DEFAULT_SEPARATORS } from '#lib/i18n/translator.ts';
import { getRecordKey, type RecordReader, type RecordValues } from '#lib/progress/records.ts';
import type { LessonLink } from '#lib/site-data.ts';

export type ReportPrediction = ReturnType<typeof listPredictions>[number];

export interface PredictionResult {
  status: 'matched' | 'differed' | 'skipped';
  given?: string;
}

export function listPredictions({ pages, siteMetadata }: Course, lessons: LessonLink[]) {
  const [group, decimal] = siteMetadata.locale.separators ?? DEFAULT_SEPARATORS;
  const parseNumber = (text: string) => Number(text.replaceAll(group, '').replace(decimal, '.'));
  const widgetsBySlug = new Map(pages.map(({ slug, widgets }) => [slug, widgets]));
  return lessons.flatMap((lesson) =>
    Object.entries(widgetsBySlug.get(lesson.slug)?.Predict ?? {}).flatMap(
      ([id, { label, choices, outcome }]) =>
        outcome
          ? {
              id,
              lesson,
              label: label || id,
              choices,
              result: outcome.result,
              numericResult: parseNumber(outcome.result),
            }
          : [],
    ),
  );
}

export const formatPredictionValue = ({ choices }: ReportPrediction, value: string) =>
  choices.find((choice) => choice.value === value)?.label?.replaceAll('`', '') || value;

export function computePredictionResult(
  records: RecordReader,
  prediction: ReportPrediction,
): PredictionResult | undefined {
  const record = records.get(getRecordKey('prediction', prediction.lesson.slug, prediction.id));
  const { given } = (record?.value ?? {}) as RecordValues['prediction'];
  if (!given) return record && { status: 'skipped' };
  // A number input accepts 3, 3.0 and 03 for one value.
  const isNumeric = prediction.choices.length === 0;
  const value = isNumeric ? `${Number(given)}` : given;
  const isMatch = isNumeric ? Number(given) === prediction.numericResult : given === prediction.result;
  return { status: isMatch ? 'matched' : 'differed', given: formatPredictionValue(prediction, value) };
}
