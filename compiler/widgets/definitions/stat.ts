import { formatNumber } from '#lib/i18n/translator.ts';
import { summarizeRun } from '#machines/playback/run-summary.ts';
import { createEnumSchema, createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { modeSchema, runNameSchema } from '../prop-schemas.ts';
import { simulateFiniteRun } from '../run-lookup.ts';

export const statWidget = defineWidget({
  name: 'Stat',
  propsSchema: createObjectSchema({
    run: runNameSchema,
    of: createEnumSchema(['calls', 'turns', 'steps', 'seconds', 'tokens', 'files', 'added', 'removed']),
    mode: modeSchema,
  }),
  isInline: true,
  loadData({ run, of: metric, mode }, context) {
    const playback = simulateFiniteRun(run, context, mode)?.playback;
    if (!playback) return undefined;
    const summary = summarizeRun(playback);
    const formatValue = (value: number, fractionDigits?: number) =>
      formatNumber(value, fractionDigits, context.resources.separators);
    const textByMetric = {
      calls: formatValue(summary.callCount),
      turns: formatValue(summary.turnCount),
      steps: formatValue(playback.steps.length),
      seconds: formatValue(summary.durationMs / 1000, 1),
      tokens: formatValue(summary.inputTokens),
      files: formatValue(summary.changedFileCount),
      added: formatValue(summary.addedLineCount),
      removed: formatValue(summary.removedLineCount),
    };
    return { text: textByMetric[metric] };
  },
});
