import type { Translate } from './translator.ts';

const MIN_MINUTES_AS_HOURS = 120;

/** Formats the length of `lessonCount` lessons with the string `key` or, from two hours, with its variant in half hours. */
export function formatExtent<Key extends string>(
  t: Translate<NoInfer<Key | `${Key}Hours`>>,
  key: Key,
  lessonCount: number,
  minutes: number,
) {
  if (minutes < MIN_MINUTES_AS_HOURS) return t(key, { n: lessonCount, minutes });
  const hours = Math.round(minutes / 30) / 2;
  return t(`${key}Hours`, { n: lessonCount, hours: t.formatNumber(hours, Number.isInteger(hours) ? 0 : 1) });
}
