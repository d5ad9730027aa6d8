import { z } from 'zod';
import { formatNumber } from '#lib/i18n/translator.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { reportError } from '../run-lookup.ts';
import { statOverridesSchema, statQueryProps } from '../stat-query.ts';
import { computeStatValue } from '../stat-value.ts';

const DIGITS_BY_METRIC: Record<string, number> = { seconds: 1, cost: 3, uncachedCost: 3 };

export const statWidget = defineWidget({
  name: 'Stat',
  propsSchema: createObjectSchema({
    ...statQueryProps,
    minus: statOverridesSchema,
    over: statOverridesSchema,
    percent: z.literal(true).optional(),
    digits: z.int().min(0).max(6).optional(),
  }),
  isInline: true,
  async preloadData({ log }, resources) {
    if (log) await resources.loadSampleLog();
  },
  loadData({ minus, over, percent, digits, ...query }, context) {
    if (percent && !over) return reportError(context, '"percent" requires "over".', 'Add the divisor.');
    const value = computeStatValue(query, context);
    if (value === undefined) return undefined;
    const subtrahend = minus
      ? computeStatValue({ ...query, ...minus, of: minus.of ?? query.of }, context)
      : 0;
    const divisor = over ? computeStatValue({ ...query, ...over, of: over.of ?? query.of }, context) : 1;
    if (subtrahend === undefined || divisor === undefined) return undefined;
    if (divisor === 0) return reportError(context, 'The value of "over" is 0.', 'Use another divisor.');
    const result = ((percent ? 100 : 1) * (value - subtrahend)) / divisor;
    const defaultDigits = over ? (percent ? 0 : 1) : DIGITS_BY_METRIC[query.of];
    return { text: formatNumber(result, digits ?? defaultDigits, context.resources.separators) };
  },
});
